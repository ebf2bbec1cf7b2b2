"""Frames of a scene, made here or by an executor."""

from __future__ import annotations

import functools
import itertools
import pickle
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future

from ..headless import render
from ..headless.render import Rendered
from ..inspection.faults import FaultCounter, fault_counter
from ..messages import short_repr, warn
from ..model.properties.node import SCENE_LOCK
from ..model.properties.numeric import NumericProperty
from ..model.scene import TIME, Scene
from .frame import Frame
from .snapshot import Snapshot, snapshot

SCALE = NumericProperty(1.0, "scalar", "Multiplies the width and height.", min=1e-3)
BATCH_FRAMES = 8
BATCH_BYTES = 16 << 20
AHEAD_BYTES = 256 << 20  # Of frames that are ordered from an executor and not yet used.

_Checked = tuple[Rendered, dict[str, int]]  # With the number that are hidden for each reason.


def render_frames(
    scene: Scene,
    times: Iterable[float | None],
    scale: float = 1,
    executor: Executor | None = None,
    *,
    check: bool = True,
) -> Generator[Frame, None, None]:
    """A frame for each time, in order and at most one ahead, of the scene as it is at this call.

    With `check`, it warns once if particles are hidden because their paths cannot be followed.
    """
    if not isinstance(times, Iterable):
        raise TypeError(
            f"times must be a list of seconds, got {short_repr(times)}. For one frame, use render(t)."
        )
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(
            f"executor takes a running Executor, such as ProcessPoolExecutor(); got {short_repr(executor)}."
        )
    scale = SCALE.convert(scale, "scale")
    with SCENE_LOCK:
        frozen, faults = snapshot(scene), fault_counter(scene)
    canvas = faults.drawlist.parts["canvas"]
    width, height = render.scaled_size(canvas["width"], canvas["height"], scale)
    moments = (canvas["poster"] if t is None else TIME.convert(t, "t") for t in times)
    checked = (
        _render(faults, moments, scale, check)
        if executor is None
        else _share(executor, frozen, moments, scale, 4 * width * height)
    )
    return (
        Frame(pixels, time=t, scale=scale, renderer=name, scene=frozen)
        for t, pixels, name in _warned(checked)
    )


def _render(
    faults: FaultCounter, moments: Iterable[float], scale: float, check: bool = True
) -> Iterator[_Checked]:
    counts: deque[dict[str, int]] = deque()

    def times() -> Iterator[float]:
        wanted = check
        for t in moments:
            counts.append(faults.at(t) if wanted else {})
            wanted = wanted and not counts[-1]  # One warning is enough.
            yield t

    for rendered in render.render(faults.drawlist, times(), scale):
        yield rendered, counts.popleft()


def _warned(checked: Iterator[_Checked]) -> Iterator[Rendered]:
    has_warned = False
    for rendered, lost in checked:
        if lost and not has_warned:
            has_warned = True
            reasons = ", ".join(f"{number:,} {reason}" for reason, number in lost.items())
            warn(
                f"Particles are hidden at t = {rendered[0]:g} s, because their paths cannot be followed: {reasons}. "
                "Soften the force where it grows without bound. effect.state(t).fault says which they are."
            )
        yield rendered


def _share(
    executor: Executor, frozen: Snapshot, moments: Iterator[float], scale: float, frame_bytes: int
) -> Iterator[_Checked]:
    parcel = pickle.dumps(frozen.as_scene(), pickle.HIGHEST_PROTOCOL)
    size = max(1, min(BATCH_FRAMES, BATCH_BYTES // frame_bytes))
    ahead = max(2, AHEAD_BYTES // (size * frame_bytes + len(parcel) + (1 << 20)))
    batches = iter(lambda: list(itertools.islice(moments, size)), [])
    ordered: deque[Future[list[_Checked]]] = deque()
    try:
        while True:
            for batch in itertools.islice(batches, ahead - len(ordered)):
                ordered.append(executor.submit(_render_batch, parcel, batch, scale))
            if not ordered:
                return
            yield from ordered[0].result()
            ordered.popleft()
    finally:
        for future in ordered:
            future.cancel()


@functools.lru_cache(maxsize=1)
def _unpacked(parcel: bytes) -> FaultCounter:
    return FaultCounter(pickle.loads(parcel).thaw())


def _render_batch(parcel: bytes, moments: list[float], scale: float) -> list[_Checked]:
    return list(_render(_unpacked(parcel), moments, scale))
