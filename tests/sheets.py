"""Sheets whose cells can be told apart by colour alone."""

import io

import numpy as np
from PIL import Image

from notebook_particles import Cube
from tests.canvas import on_paper, one, pixels

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(16, axis=0).repeat(16, axis=1)


def color(cell):
    return [10 + 15 * (cell % 16), 255 * (cell % 2), 10 + 60 * (cell // 16 % 4)]


def painted(rows, cols, height=None, width=None, rounding=np.round):
    """A sheet with `color(i)` all over cell i."""
    height, width = height or 12 * rows, width or 12 * cols
    tops = rounding(np.arange(rows + 1) * height / rows).astype(int)
    lefts = rounding(np.arange(cols + 1) * width / cols).astype(int)
    cells = np.array([color(i) for i in range(rows * cols)], np.uint8).reshape(rows, cols, 3)
    return cells.repeat(np.diff(tops), axis=0).repeat(np.diff(lefts), axis=1)


def frames(count, height=8, width=8):
    return [np.full((height, width, 3), color(i), np.uint8) for i in range(count)]


def animation(kind, delays, **options):
    first, *rest = map(Image.fromarray, frames(len(delays)))
    file = io.BytesIO()
    first.save(file, kind, save_all=True, append_images=rest, duration=delays, lossless=True, **options)
    return file.getvalue()


def on_cube(sheet, size=20, side=32):
    return on_paper(Cube(sheet, size=size, texture_mix=1), side=side)


def on_particle(sheet, size=20, side=32, **properties):
    return on_paper(one(texture=sheet, size=size, **{"lifetime": 50, "loop": True, **properties}), side=side)


def middle(effect, t):
    return pixels(effect, t)[effect.height // 2, effect.width // 2, :3].tolist()
