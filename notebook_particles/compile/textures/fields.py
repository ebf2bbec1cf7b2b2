"""The samples of an emitter's vector fields, one after another in one float texture."""

from __future__ import annotations

import math

import numpy as np

from ...drawlist import Blob
from ...model import limits
from ...model.properties.arrays import Array, once_per_array


def texels(*grids: Array) -> int:
    return sum(grid[..., 0].size for grid in grids)


def texture_size(*grids: Array) -> tuple[int, int]:
    """The width, which is a power of two, and the height."""
    width = min(1 << (texels(*grids) - 1).bit_length(), limits.TEXTURE_SIDE)
    return width, math.ceil(texels(*grids) / width)


@once_per_array
def field_texture(*grids: Array) -> tuple[Blob, int, int]:
    """The RGBA float32 image, with its width and height."""
    width, height = texture_size(*grids)
    image = np.zeros((width * height, 4), np.float32)
    for i, grid in enumerate(grids):
        first, components = texels(*grids[:i]), grid.shape[-1]
        image[first : first + texels(grid), :components] = grid.reshape(-1, components)
    return Blob.of(image), width, height
