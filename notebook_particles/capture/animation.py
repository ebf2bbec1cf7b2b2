"""Which moments an animation shows, and for how long."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import dataclass

from ..messages import warn, with_progress
from ..model.layers.emitter import Emitter
from ..model.properties.numeric import NumericProperty
from ..model.scene import TIME, Scene
from .frame import Frame
from .frames import render_frames

MOST_FRAMES = 1_000_000
DURATION = NumericProperty(1.0, "scalar", "Seconds to record.", min=0.001)
FPS = NumericProperty(30.0, "scalar", "Frames a second.", min=0.1, max=1000)
_PATIENCE = 0.5  # Seconds before a progress bar appears.


@dataclass(frozen=True)
class Timing:
    """`count` frames that share `duration` evenly. The end is left out, since in a loop it is the start."""

    start: float
    duration: float
    count: int
    fps: float  # As asked for. It differs from count / duration where that is not a whole number of frames.

    @property
    def times(self) -> Iterator[float]:
        rate = self.count / self.duration
        rate = self.fps if math.isclose(rate, self.fps) else rate
        return (self.start + i / rate for i in range(self.count))

    def delays(self, ticks_a_second: int) -> Iterator[int]:
        """Each frame's time in whole ticks. Rounding the ends, not the lengths, keeps the total right."""
        step = self.duration * ticks_a_second / self.count
        ends = (math.floor(i * step + 0.5) for i in range(self.count + 1))
        return (max(1, end - begin) for begin, end in itertools.pairwise(ends))


def length(scene: Scene, start: float, duration: float | None) -> float:
    """`duration`, checked, or else one loop, with a warning if it does not close when recorded from `start`."""
    if duration is not None:
        return float(DURATION.convert(duration, "duration"))
    if scene.duration < DURATION.min:
        raise ValueError(
            "Nothing in this effect moves, so it has no length. Give a duration, or save a .png."
        )
    if scene.playback == "endless":
        warn(
            f"The loop has a seam: the periods in this effect do not meet again soon, so it is cut at "
            f"{scene.duration:g} s. Give them a common period, or choose a duration."
        )
    elif scene.playback == "loop" and (cut := _one_shots_at(scene, start, start + scene.duration)):
        warn(
            f"The loop has a seam: {cut[0]} plays once beside layers that loop, so the picture at "
            f"{start + scene.duration:g} s is not the one at {start:g} s. Give it loop=True and "
            f"period={scene.duration:g}, or choose a duration."
        )
    return scene.duration


def _one_shots_at(scene: Scene, *times: float) -> list[str]:
    """The names of the emitters that play once and are under way at any of these times."""
    return [
        f"layers[{number}]"
        for number, layer in enumerate(scene.layers)
        if isinstance(layer, Emitter) and layer.count and not layer.loop
        if any(layer.timeline.first_launch <= t < layer.timeline.last_death - 1e-6 for t in times)
    ]


def timing(scene: Scene, t: float, duration: float | None, fps: float, most_fps: float = math.inf) -> Timing:
    start, fps = TIME.convert(t, "t"), FPS.convert(fps, "fps")
    seconds = length(scene, start, duration)
    if fps > most_fps:
        warn(f"Players slow this format down past {most_fps:g} frames a second, so it is saved at that rate.")
    count = round(seconds * fps)
    if count > seconds * most_fps:
        count, fps = math.floor(seconds * most_fps + 1e-6), min(fps, most_fps)
    if count > MOST_FRAMES:
        raise ValueError(f"{seconds:g} s at {fps:g} fps is {count:,} frames; the limit is {MOST_FRAMES:,}.")
    return Timing(start, seconds, max(1, count), fps)


@contextmanager
def recording(
    scene: Scene, when: Timing, scale: float, executor: Executor | None, progress: bool, title: str
) -> Iterator[Iterator[Frame]]:
    """The frames, behind a progress bar. Leaving the block cancels any that are still being rendered."""
    with (
        closing(render_frames(scene, when.times, scale, executor)) as frames,
        closing(with_progress(frames, when.count, _PATIENCE, desc=title, unit=" frames")) as counted,
    ):
        yield counted if progress else frames
