"""Arithmetic on (height, width, 4) uint8 pictures."""

from __future__ import annotations

import numpy as np
from PIL import Image

from ..model.properties.arrays import Array

OPAQUE = 0xFF000000


def packed(pixels: Array) -> Array:
    """Each pixel as one number, with red in the low byte and alpha in the high."""
    return np.ascontiguousarray(pixels).view("<u4")[..., 0]


def is_opaque(pixels: Array) -> bool:
    return bool(packed(pixels).min() >= OPAQUE)


def premultiplied(pixels: Array) -> Array:
    """With colour scaled by alpha, which is also how it looks over black."""
    return pixels if is_opaque(pixels) else np.asarray(Image.fromarray(pixels).convert("RGBa"))
