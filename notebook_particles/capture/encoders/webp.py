"""Animated WebP, lossless: the lossy kind smears small particles and bands glows."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from ..animation import Timing
from ..frame import Frame


def write(path: Path, frames: Iterator[Frame], timing: Timing, transparent: bool) -> None:
    first, *rest = (frame.to_pillow() for frame in frames)
    first.save(
        path,
        "WEBP",
        save_all=True,
        append_images=rest,
        duration=list(timing.delays(1000)) if rest else 0,
        loop=0,
        lossless=True,
        quality=20,  # For lossless, these two are effort. More takes many times as long, for little.
        method=0,
        kmax=1,  # Only key frames, so that still moments are encoded once and not twice.
    )
