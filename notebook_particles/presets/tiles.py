"""Paints the numbered tiles of `numbered_sheet`."""

import colorsys
import functools

import numpy as np
from PIL import Image

from ..model.appearance.images import ImageData, read_image
from ..model.properties.arrays import Array

_CELL = 192  # Pixels.
Point = tuple[float, float]


def _arc(x: float, y: float, wide: float, tall: float, start: float, stop: float) -> list[Point]:
    angles = np.radians(np.linspace(start, stop, 32))
    return list(zip(x + wide * np.cos(angles), y + tall * np.sin(angles), strict=True))


_SIX = [*_arc(0.35, -0.3, 0.9, 1.3, 95, 180), *_arc(0, -0.42, 0.55, 0.58, 180, 540)]
# One stroke for each digit, with y from -1 to 1. Fonts differ between machines, and these do not.
_DIGITS: list[list[Point]] = [
    _arc(0, 0, 0.56, 1, 0, 360),
    [(-0.3, 0.62), (0.15, 1), (0.15, -1)],
    [*_arc(0, 0.48, 0.52, 0.52, 165, -38), (-0.52, -1), (0.55, -1)],
    [*_arc(-0.02, 0.54, 0.48, 0.46, 155, -90), *_arc(-0.02, -0.46, 0.55, 0.54, 90, -155)],
    [(0.3, -1), (0.3, 1), (-0.6, -0.45), (0.6, -0.45)],
    [(0.46, 1), (-0.36, 1), *_arc(-0.02, -0.38, 0.57, 0.62, 135, -148)],
    _SIX,
    [(-0.54, 1), (0.54, 1), (-0.18, -1)],
    [*_arc(0, 0.55, 0.46, 0.45, -90, 270), *_arc(0, -0.45, 0.55, 0.55, 90, 450)],
    [(-x, -y) for x, y in _SIX],
]


def _numeral(number: int) -> Array:
    """How much of each pixel of a cell the number covers."""
    from PIL import ImageDraw  # It loads FreeType, which would slow every import of the package.

    side, digits = 3 * _CELL, str(number)
    unit = 0.15 * side
    mask = Image.new("L", (side, side))
    pen, radius = ImageDraw.Draw(mask), 0.16 * unit
    for place, digit in enumerate(digits):
        shift = (-0.9, 0.56)[place] if len(digits) > 1 else 0.0
        points = [(side / 2 + (x + shift) * unit, side / 2 - y * unit) for x, y in _DIGITS[int(digit)]]
        pen.line(points, 255, round(2 * radius))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return np.asarray(np.atleast_3d(np.asarray(mask.reduce(3))) / 255)


def _cell(frame: int) -> Array:
    """A neon tile: the frame's number, inside a dial on which a light goes clockwise from the top."""

    def within(distance: Array) -> Array:
        return np.asarray(np.clip(0.5 - distance * _CELL / 2, 0, 1))

    def hue(turn: float, saturation: float) -> Array:
        return np.array(colorsys.hsv_to_rgb((0.5 + turn) % 1, saturation, 1))

    y, x = (np.mgrid[:_CELL, :_CELL, :1][:2] + 0.5) * (2 / _CELL) - 1
    ink = hue(frame / 16, 0.78) + (hue(frame / 16 + 0.13, 0.78) - hue(frame / 16, 0.78)) * (0.5 + 0.5 * y)
    to_rim = np.hypot(np.maximum(abs(x) - 0.8, 0), np.maximum(abs(y) - 0.8, 0)) - 0.14
    to_rim += np.minimum(np.maximum(abs(x), abs(y)) - 0.8, 0)
    radius, hour = np.hypot(x, y), np.arctan2(x, -y) / (2 * np.pi) * 16
    tick = np.round(hour)
    to_tick = np.maximum(abs(radius - 0.69) - 0.055, abs(hour - tick) * radius * np.pi / 8 - 0.105)
    since = (frame - tick) % 16
    light = np.array([0.015, 0.02, 0.05]) + ink * (0.07 * within(to_rim) + 0.3 * np.exp(-14 * abs(to_rim)))
    light += ink * 0.75 * within(abs(to_rim) - 0.012)
    light += (ink * (0.13 + 0.87 * np.exp(-since / 4)) + 0.6 * (since == 0)) * within(to_tick)
    return np.asarray(np.clip(light + _numeral(frame + 1) * (0.8 + 0.2 * ink - light), 0, 1))


@functools.cache
def numbered_tiles() -> ImageData:
    rows = [np.hstack([_cell(4 * row + column) for column in range(4)]) for row in range(4)]
    return read_image(np.vstack(rows), "numbered_sheet")
