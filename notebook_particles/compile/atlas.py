"""All of a layer's images in one texture, each at several sizes. `shaders/sprites/table.glsl` reads it.

WebGL1 cannot index an array of samplers, and drivers' own mipmaps are slow and differ from one another.
"""

from __future__ import annotations

import functools
import itertools
import math
import weakref
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..model import limits
from ..model.cells import cut
from ..model.images import Picture
from ..model.numeric import Array
from ..model.sheets import SpriteSheet
from .drawlist import Blob, DrawList, Sampler

SIDE = 4096
LEVELS = 12  # From 2048 texels down to 1.
Size = tuple[int, int]


class Reel(NamedTuple):
    """What the atlas needs of a sheet. Its cycle is not part of that, so a slider leaves the atlas alone."""

    image: Picture
    rows: int
    cols: int
    durations: tuple[float, ...]

    @classmethod
    def of(cls, sheet: SpriteSheet) -> Reel:
        return cls(sheet.image, sheet.rows, sheet.cols, sheet.durations or (1.0,) * sheet.frame_count)


Row = Picture | Reel | int  # An int is the number of a sprite that the fragment shader computes.
_alive: weakref.WeakValueDictionary[tuple[Row, ...], Atlas] = weakref.WeakValueDictionary()


def _unrolled(rows: tuple[Row, ...]) -> Iterator[tuple[Picture | int, float]]:
    """The rows of the table, one for each frame, and the fraction of its cycle at which each begins."""
    for row in rows:
        if isinstance(row, Reel):
            *begins, total = itertools.accumulate(row.durations, initial=0.0)
            for pixels, begin in zip(cut(row.image.pixels, row.rows, row.cols), begins, strict=False):
                yield Picture(pixels), begin / total
        else:
            yield row, 0.0


def _levels(picture: Picture, longest: float) -> list[Size]:
    height, width = picture.pixels.shape[:2]
    shrink = min(1.0, longest / max(width, height))
    sizes = [(max(1, round(width * shrink)), max(1, round(height * shrink)))]
    while max(sizes[-1]) > 1:
        sizes.append(((sizes[-1][0] + 1) // 2, (sizes[-1][1] + 1) // 2))
    return sizes


def _shelve(sizes: list[Size]) -> tuple[list[Size], Size]:
    """The corner of each rectangle, inside its one-texel gutter, and the size of the whole."""
    area = sum((w + 2) * (h + 2) for w, h in sizes)
    width = min(SIDE, max(math.isqrt(area) + 1, max((w + 2 for w, _ in sizes), default=1)))
    corners = [(0, 0)] * len(sizes)
    x = top = bottom = 0
    for i in sorted(range(len(sizes)), key=lambda i: -sizes[i][1]):
        w, h = sizes[i]
        if x + w + 2 > width:
            x, top = 0, bottom
        corners[i] = (x + 1, top + 1)
        x, bottom = x + w + 2, max(bottom, top + h + 2)
    return corners, (width, max(bottom, 1))


class Atlas:
    """The pixels are premultiplied; they are laid out when first needed."""

    def __init__(self, rows: tuple[Row, ...]) -> None:
        self.rows = rows

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Atlas:
        return _alive.setdefault(tuple(rows), cls(tuple(rows)))

    def add_to(self, drawlist: DrawList) -> tuple[dict[str, Sampler], dict[str, list[float]]]:
        """Add the blobs, and return the samplers and uniforms that a draw needs."""
        samplers: dict[str, Sampler] = {}
        uniforms = {}
        for name, (blob, width, height) in zip(("atlas", "table"), self._textures, strict=True):
            samplers[f"u_{name}"] = Sampler(
                blob=drawlist.keep(blob),
                width=width,
                height=height,
                filter="linear" if name == "atlas" else "nearest",
            )
            uniforms[f"u_{name}_size"] = [float(width), float(height)]
        return samplers, uniforms

    @functools.cached_property
    def _textures(self) -> list[tuple[Blob, int, int]]:
        rows = list(_unrolled(self.rows))
        pictures = list(dict.fromkeys(row for row, _ in rows if isinstance(row, Picture)))
        longest = float(min(limits.TEXTURE_SIDE, max((max(p.pixels.shape) for p in pictures), default=1)))
        while True:
            levels = [_levels(picture, longest) for picture in pictures]
            corners, (width, height) = _shelve([size for sizes in levels for size in sizes])
            if height <= SIDE:
                break
            longest *= 0.85
        pixels = np.zeros((height, width, 4), np.uint8)
        places = iter(corners)
        cells = {
            p: _paint(pixels, p, [(next(places), size) for size in sizes])
            for p, sizes in zip(pictures, levels, strict=True)
        }
        table = np.ones((len(rows), 3 + 2 * LEVELS, 2), "<u2")
        for entry, (row, begin) in zip(table, rows, strict=True):
            if isinstance(row, Picture):
                entry[:] = [(0, 0), row.pixels.shape[1::-1], *cells[row], divmod(int(begin * 2**24), 65536)]
            else:
                entry[0] = row
        return [(Blob.of(pixels), width, height), (Blob.of(table), table.shape[1], len(table))]


def _paint(pixels: Array, picture: Picture, cells: list[tuple[Size, Size]]) -> list[Size]:
    """Draw each level, and return the corner and size of all `LEVELS`, repeating the smallest."""
    image = Image.fromarray(picture.pixels).convert("RGBa")
    for (x, y), (w, h) in cells:
        image = image.resize((w, h), Image.Resampling.HAMMING)
        cell = pixels[y - 1 : y + h + 1, x - 1 : x + w + 1]
        cell[1:-1, 1:-1] = np.asarray(image)
        cell[0], cell[-1] = cell[1], cell[-2]
        cell[:, 0], cell[:, -1] = cell[:, 1], cell[:, -2]
    return [pair for cell in cells + cells[-1:] * (LEVELS - len(cells)) for pair in cell]
