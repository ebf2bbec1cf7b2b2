"""Animations, videos and sequences. A format's module is imported when it is first used."""

from __future__ import annotations

import math
import pkgutil
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from ...headless.render import scaled_size
from ...model.scene import Scene
from .. import animation
from ..atomic_write import atomic_writes
from ..frames import SCALE
from . import sequence
from .sequence import is_sequence as is_sequence


class Format(NamedTuple):
    writer: (
        str  # ``module:function``, which takes a path, frames, their timing and whether they are transparent.
    )
    most_fps: float = math.inf
    most_bytes: float = math.inf  # Of all the frames, if the writer has to hold them.


# Browsers show a delay of 10 ms or less as 100 ms, and a GIF counts in steps of 10.
FORMATS = {
    ".gif": Format("gif:write", most_fps=50),
    ".apng": Format("apng:write", most_fps=90),
    ".webp": Format("webp:write", most_fps=90, most_bytes=1280 << 20),
    ".mp4": Format("video:write_mp4"),
    ".webm": Format("video:write_webm"),
}


def save(
    scene: Scene,
    path: Path,
    *,
    duration: float | None = None,
    fps: float = 30,
    t: float = 0,
    scale: float = 1,
    executor: Executor | None = None,
    progress: bool = True,
) -> None:
    """Record `duration` seconds from `t`."""
    kind = None if is_sequence(path) else FORMATS[path.suffix.lower()]
    when = animation.timing(scene, t, duration, fps, kind.most_fps if kind else math.inf)
    width, height = scaled_size(scene.width, scene.height, SCALE.convert(scale, "scale"))
    if kind and (size := 4 * width * height * when.count) > kind.most_bytes:
        raise ValueError(
            f"A {path.suffix} is made in memory. {when.count:,} frames of {width} x {height} take {size >> 20:,} MiB, "
            f"and the limit is {kind.most_bytes / 2**20:,.0f}. Lower the duration, fps or scale, or use another format."
        )
    transparent = scene.background is None or scene.background[3] < 1
    with animation.recording(scene, when, scale, executor, progress, path.name) as frames:
        if not kind:
            sequence.write(path, frames, when.count)
            return
        with atomic_writes() as temporary_for:
            pkgutil.resolve_name(f"{__name__}.{kind.writer}")(temporary_for(path), frames, when, transparent)
