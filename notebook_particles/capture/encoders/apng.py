"""Animated PNG. Pillow's own writer holds every frame in memory, so this joins its single frames instead."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Iterator
from pathlib import Path

from PIL.PngImagePlugin import getchunks, putchunk

from ..animation import Timing
from ..frame import Frame
from ..png import COMPRESSION, SIGNATURE


def write(path: Path, frames: Iterator[Frame], timing: Timing, transparent: bool) -> None:
    serial = (struct.pack(">I", number) for number in itertools.count())
    with path.open("wb") as file:
        file.write(SIGNATURE)
        for number, (frame, delay) in enumerate(zip(frames, timing.delays(1000), strict=True)):
            image = frame.to_pillow()
            (_, header, _), *chunks = getchunks(image, compress_level=COMPRESSION)
            if number == 0:
                putchunk(file, b"IHDR", header)
                putchunk(file, b"acTL", struct.pack(">II", timing.count, 0))
            # The whole canvas, replacing the frame before instead of blending over it.
            putchunk(
                file, b"fcTL", next(serial), struct.pack(">IIIIHHBB", *image.size, 0, 0, delay, 1000, 0, 0)
            )
            for data in (data for kind, data, _ in chunks if kind == b"IDAT"):
                if number == 0:
                    putchunk(file, b"IDAT", data)
                else:
                    putchunk(file, b"fdAT", next(serial), data)
        putchunk(file, b"IEND")
