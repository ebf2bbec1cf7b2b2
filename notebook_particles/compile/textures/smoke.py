"""The one built-in sprite that is an image: noise is too slow to compute for every fragment."""

from __future__ import annotations

import functools

import numpy as np
from PIL import Image

from ...model.appearance.images import ImageData
from ...model.properties.arrays import Array, frozen
from ...model.values.random import random_floats

SIDE = 128


def _clouds(name: str) -> Array:
    """Fractal noise from about -1 to 1."""
    total = np.zeros((SIDE, SIDE))
    for octave, cells in enumerate((5, 9, 18, 36)):
        grid = Image.fromarray(random_floats(("smoke", name, cells), cells, cells).astype(np.float32) * 2 - 1)
        total += np.asarray(grid.resize((SIDE, SIDE), Image.Resampling.BICUBIC)) * 0.55 ** (octave + 1)
    return total


@functools.cache
def smoke() -> ImageData:
    """A ragged, softly shaded puff."""
    y, x = (np.mgrid[:SIDE, :SIDE] + 0.5) * (2 / SIDE) - 1
    falloff = np.clip(1 - x * x - y * y, 0, 1)
    density = np.clip(falloff * (1.0 + 1.1 * _clouds("density")) - 0.08, 0, 1)
    alpha = density * density * (3 - 2 * density) * np.sqrt(falloff)
    shade = np.clip(0.9 + 0.2 * _clouds("shade"), 0, 1)
    return ImageData(frozen(np.rint(255 * np.stack([shade, shade, shade, alpha], axis=-1)), np.uint8))
