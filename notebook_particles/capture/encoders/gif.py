"""Animated GIF."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import GifImagePlugin, Image

from ..animation import Timing
from ..frame import Frame
from .palette import TRANSPARENT, quantized

RUN_BYTES = 40 << 20  # Of the frames that are held to share a palette.
Box = tuple[int, int, int, int]


def _run(first: Frame, frames: Iterator[Frame], transparent: bool) -> Iterator[tuple[Image.Image, Box]]:
    """Some frames in one palette, each with the part of it that needs drawing."""
    run = [frame.pixels for frame in (first, *itertools.islice(frames, RUN_BYTES // first.pixels.nbytes))]
    before = whole = (0, 0, first.width, first.height)
    for image in quantized(run, transparent):
        lit = whole if transparent else image.getbbox() or (0, 0, 1, 1)  # The background is index 0.
        lefts, tops, rights, bottoms = zip(before, lit, strict=True)
        yield image, (min(lefts), min(tops), max(rights), max(bottoms))
        before = lit


def write(path: Path, frames: Iterator[Frame], timing: Timing, transparent: bool) -> None:
    images = (image for first in frames for image in _run(first, frames, transparent))
    # Disposal 2 wipes each frame before the next, so that they do not pile up.
    options: dict[str, Any] = {"transparency": TRANSPARENT, "disposal": 2} if transparent else {"disposal": 1}
    with path.open("wb") as file:
        for (image, box), delay in zip(images, timing.delays(100), strict=True):
            if not file.tell():
                header = {"loop": 0, "background": options.get("transparency", 0)}
                file.writelines(GifImagePlugin.getheader(image.copy(), info=header)[0])
            pieces = GifImagePlugin.getdata(
                image.crop(box), box[:2], duration=10 * delay, include_color_table=True, **options
            )
            file.writelines(pieces)
            pieces.clear()  # Pillow leaves the list in a reference cycle, where it would wait for the collector.
        file.write(b";")
