"""Glyphs as signed distance fields, which stay sharp at any size. `shaders/screen/text.vert` places them."""

from __future__ import annotations

import functools
import math

import numpy as np

from ...drawlist import Blob, DrawList, Sampler, Uniforms
from ...model.appearance.font import font
from ...model.properties.arrays import Array

_CELL = 80  # Texels along a side.
_EM = 44  # Texels.
_CORNER = (-0.38, -0.52)  # Of a cell, in ems from the pen.
_REACH = 0.25  # The greatest distance that is stored, in ems.
_PIECES = 4  # Straight ones, for each curve.


@functools.lru_cache(maxsize=1024)
def _distance_field(character: str) -> Array:
    """Bytes, bottom row first: 255 deep inside, 127.5 on the outline. It uses only exactly rounded arithmetic."""
    start, control, end = font().outlines[character].transpose(1, 0, 2)[:, :, None]
    if not len(start):
        return np.zeros((_CELL, _CELL), np.uint8)
    s = np.arange(_PIECES + 1)[:, None] / _PIECES
    points = ((1 - s) * (1 - s) * start + 2 * s * (1 - s) * control + s * s * end).astype(np.float32)
    (x0, y0), (x1, y1) = (ends.reshape(-1, 2).T[:, :, None, None] for ends in (points[:, :-1], points[:, 1:]))
    x, y = (((np.arange(_CELL) + 0.5) / _EM + corner).astype(np.float32) for corner in _CORNER)
    y = y[:, None]
    dx, dy, px, py = x1 - x0, y1 - y0, x - x0, y - y0
    along = np.clip((px * dx + py * dy) / np.maximum(dx * dx + dy * dy, np.float32(1e-12)), 0, 1)
    distance = np.sqrt((np.square(px - along * dx) + np.square(py - along * dy)).min(axis=0))
    # The winding number: edges that cross the ray to the right, counted with their direction.
    direction = (y1 > y).astype(np.int8) - (y0 > y)
    inside = (direction * ((dx * py - dy * px) * direction > 0)).sum(axis=0) != 0
    signed = np.where(inside, distance, -distance)
    return np.asarray(np.floor(128 + 127.5 * np.clip(signed / _REACH, -1, 1)), np.uint8)


class GlyphAtlas:
    """The characters of `text`, numbered in the order that they first appear. Four share each RGBA cell."""

    def __init__(self, text: str) -> None:
        self.numbers = {character: number for number, character in enumerate(dict.fromkeys(text))}

    def glyphs(self, text: str, align: float = 0.0) -> list[tuple[int, float]]:
        """Each character's number, and its pen in ems from the point a share `align` along the text."""
        *pens, width = font().pens(text)
        return [(self.numbers[c], pen - align * width) for c, pen in zip(text, pens, strict=True)]

    def add_to(self, drawlist: DrawList) -> tuple[dict[str, Sampler], Uniforms]:
        """Add the image, and return the sampler and uniforms that the text shaders need."""
        blob, columns, rows = _image("".join(self.numbers))
        sampler = Sampler(
            blob=drawlist.add_blob(blob), width=columns * _CELL, height=rows * _CELL, filter="linear"
        )
        grid, cell = [float(columns), float(rows)], [*_CORNER, _CELL / _EM, _REACH]
        return {"u_glyphs": sampler}, {"u_glyph_grid": grid, "u_glyph_cell": cell}


@functools.lru_cache(maxsize=16)
def _image(characters: str) -> tuple[Blob, int, int]:
    cells = max(math.ceil(len(characters) / 4), 1)
    rows = math.ceil(cells / 16)
    columns = math.ceil(cells / rows)
    fields = np.array([_distance_field(c) for c in characters.ljust(4 * rows * columns)])
    return Blob.of(fields.reshape(rows, columns, 4, _CELL, _CELL).transpose(0, 3, 1, 4, 2)), columns, rows
