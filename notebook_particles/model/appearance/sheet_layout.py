"""Cutting an image into a grid of cells, and laying frames out as one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from .. import limits
from ..properties.arrays import Array, frozen

Size = tuple[int, int]  # Width and height.


class Grid(NamedTuple):
    """How a sheet is divided. The gaps are in pixels: around the whole, and between cells."""

    rows: int
    cols: int
    margin: int = 0
    spacing: int = 0


def _cuts(length: int, count: int, grid: Grid) -> tuple[list[int], int]:
    """Where each of `count` cells starts along a side, and their common length.

    A pixel that straddles two cells may hold either's colour, so it goes to neither.
    """
    if grid.margin or grid.spacing:  # Cells are then whole pixels, and any left over lie at the far end.
        pitch = (length - 2 * grid.margin + grid.spacing) // count
        return [grid.margin + pitch * i for i in range(count)], pitch - grid.spacing
    edges = np.arange(count + 1) * length
    first, last = -(-edges[:-1] // count), edges[1:] // count
    size = max(1, int((last - first).min()))
    middles = (edges[:-1] + edges[1:]) / (2 * count)
    starts = np.where(last > first, first + (last - first - size) // 2, middles.astype(int))
    return [int(start) for start in starts], size


def cell_size(pixels: Array, grid: Grid) -> Size:
    return _cuts(pixels.shape[1], grid.cols, grid)[1], _cuts(pixels.shape[0], grid.rows, grid)[1]


def cut(pixels: Array, grid: Grid) -> Iterator[Array]:
    """The cells, all of one size, row by row from the top left."""
    lefts, width = _cuts(pixels.shape[1], grid.cols, grid)
    tops, height = _cuts(pixels.shape[0], grid.rows, grid)
    return (pixels[top : top + height, left : left + width] for top in tops for left in lefts)


def squarest_grid(count: int, size: Size) -> tuple[int, int]:
    """The rows and columns that hold `count` frames in the smallest square."""
    cols = min(range(1, count + 1), key=lambda n: max(n * size[0], math.ceil(count / n) * size[1]))
    return math.ceil(count / cols), cols


def join(frames: Iterable[Array], size: Size, rows: int, cols: int) -> Array:
    """A sheet that fits a texture. Each frame is centred in a cell of `size`, and shrunk by itself."""
    scale = min(1.0, (limits.TEXTURE_SIDE // cols) / size[0], (limits.TEXTURE_SIDE // rows) / size[1])

    def shrunk(side: int) -> int:
        return max(1, math.floor(side * scale + 1e-6))

    width, height = map(shrunk, size)
    sheet = Image.new("RGBA", (cols * width, rows * height))
    for number, pixels in enumerate(frames):
        row, column = divmod(number, cols)
        fitted = min(width, shrunk(pixels.shape[1])), min(height, shrunk(pixels.shape[0]))
        corner = column * width + (width - fitted[0]) // 2, row * height + (height - fitted[1]) // 2
        sheet.paste(Image.fromarray(pixels).resize(fitted, Image.Resampling.HAMMING), corner)
    return frozen(np.asarray(sheet), np.uint8)
