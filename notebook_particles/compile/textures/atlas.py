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

from ...drawlist import Blob, DrawList, Sampler
from ...model import limits
from ...model.appearance.images import ImageData
from ...model.appearance.sheet_layout import Grid, cut
from ...model.appearance.sheets import SpriteSheet
from ...model.properties.arrays import Array

SIDE = 4096
Size = tuple[int, int]


class Flipbook(NamedTuple):
    """What the atlas needs of a sheet. Its cycle is not part of that, so a slider leaves the atlas alone."""

    image: ImageData
    grid: Grid
    start: int
    durations: tuple[float, ...]

    @classmethod
    def of(cls, sheet: SpriteSheet) -> Flipbook:
        return cls(sheet.image, sheet.grid, sheet.start, sheet.durations or (1.0,) * sheet.frame_count)


Row = ImageData | Flipbook | int  # An int is the number of a sprite that the fragment shader computes.
_alive: weakref.WeakValueDictionary[tuple[Row, ...], Atlas] = weakref.WeakValueDictionary()


def _unrolled(rows: tuple[Row, ...]) -> Iterator[tuple[ImageData | int, float]]:
    """The rows of the table, one for each frame, and the fraction of its cycle at which each begins."""
    for row in rows:
        if isinstance(row, Flipbook):
            *begins, total = itertools.accumulate(row.durations, initial=0.0)
            cells = itertools.islice(cut(row.image.pixels, row.grid), row.start, None)
            for pixels, begin in zip(cells, begins, strict=False):
                yield ImageData(pixels), begin / total
        else:
            yield row, 0.0


def _levels(picture: ImageData, longest: float) -> list[tuple[Size, Size]]:
    """The corner and size of each level in an image's tile, as `shaders/sprites/levels.glsl` computes them."""
    height, width = picture.pixels.shape[:2]
    shrink = min(1.0, longest / max(width, height))
    w, h = width, height = max(1, round(width * shrink)), max(1, round(height * shrink))
    levels = [((0, 0), (w, h))]
    while max(w, h) > 1:
        corner = width + 2, height - h + 3 * (len(levels) - 1)
        w, h = (w + 1) // 2, (h + 1) // 2
        levels.append((corner, (w, h)))
    return levels


def _tile(levels: list[tuple[Size, Size]]) -> Size:
    return max(x + w for (x, _), (w, _) in levels), max(y + h for (_, y), (_, h) in levels)


def _shelve(sizes: list[Size]) -> tuple[list[Size], Size]:
    """The corner of each rectangle, inside its one-texel gutter, and the size of the whole."""
    area = sum((w + 2) * (h + 2) for w, h in sizes)
    widest = max((w + 2 for w, _ in sizes), default=1)
    width = min(SIDE, widest * max(1, math.ceil(math.sqrt(area) / widest)))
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
                blob=drawlist.add_blob(blob),
                width=width,
                height=height,
                filter="linear" if name == "atlas" else "nearest",
            )
            uniforms[f"u_{name}_size"] = [float(width), float(height)]
        return samplers, uniforms

    @property
    def first_image(self) -> list[float]:
        """The corner and size, in texels, of the table's first row."""
        return [float(number) for number in self._arrays[1][0, 2:4].ravel()]

    @functools.cached_property
    def _textures(self) -> list[tuple[Blob, int, int]]:
        return [(Blob.of(array), array.shape[1], len(array)) for array in self._arrays]

    @functools.cached_property
    def _arrays(self) -> tuple[Array, Array]:
        rows = list(_unrolled(self.rows))
        pictures = list(dict.fromkeys(row for row, _ in rows if isinstance(row, ImageData)))
        longest = float(min(limits.TEXTURE_SIDE, max((max(p.pixels.shape) for p in pictures), default=1)))
        while True:
            levels = [_levels(picture, longest) for picture in pictures]
            corners, (width, height) = _shelve([_tile(chain) for chain in levels])
            if height <= SIDE:
                break
            longest *= 0.85
        pixels = np.zeros((height, width, 4), np.uint8)
        places = {}
        for picture, corner, chain in zip(pictures, corners, levels, strict=True):
            _paint(pixels, picture, corner, chain)
            places[picture] = corner, chain[0][1]
        table = np.ones((len(rows), 5, 2), "<u2")
        for entry, (row, begin) in zip(table, rows, strict=True):
            if isinstance(row, ImageData):
                entry[:] = [(0, 0), row.pixels.shape[1::-1], *places[row], divmod(int(begin * 2**24), 65536)]
            else:
                entry[0] = row
        return pixels, table


def _paint(pixels: Array, picture: ImageData, corner: Size, levels: list[tuple[Size, Size]]) -> None:
    """Draw each level, and repeat its edges into its gutter."""
    image = Image.fromarray(picture.pixels).convert("RGBa")
    for offset, (w, h) in levels:
        x, y = corner[0] + offset[0], corner[1] + offset[1]
        image = image.resize((w, h), Image.Resampling.HAMMING)
        cell = pixels[y - 1 : y + h + 1, x - 1 : x + w + 1]
        cell[1:-1, 1:-1] = np.asarray(image)
        cell[0], cell[-1] = cell[1], cell[-2]
        cell[:, 0], cell[:, -1] = cell[:, 1], cell[:, -2]
