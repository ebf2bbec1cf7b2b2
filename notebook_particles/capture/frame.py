"""One rendered picture."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
from PIL import Image

from ..model.numeric import Array
from ..model.scene import Scene


class Frame:
    """A picture of an effect: ``np.asarray(frame)`` is (height, width, 4) uint8, top row first, straight alpha."""

    def __init__(self, pixels: Array, *, time: float, scale: float, renderer: str, scene: Scene) -> None:
        self.pixels, self.time, self.scale, self.renderer, self.scene = pixels, time, scale, renderer, scene

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def to_pillow(self) -> Image.Image:
        return Image.fromarray(self.pixels)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.to_pillow().save(file, "PNG", compress_level=3)
        return file.getvalue()
