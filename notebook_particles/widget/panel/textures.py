"""The images that the texture picker offers, with their names and thumbnails."""

from __future__ import annotations

import base64
import io
import weakref
from pathlib import PureWindowsPath
from typing import Any

from PIL import Image

from ...model.appearance.images import ImageData
from ...model.appearance.sheets import SpriteSheet

THUMBNAIL = 56  # Pixels.

# An upload has no path that copied code could open, so its name is kept here, for as long as its pixels live.
upload_names: weakref.WeakKeyDictionary[ImageData, str] = weakref.WeakKeyDictionary()


class Gallery:
    """Every image that a panel has seen, so that picking a built-in sprite loses none."""

    def __init__(self) -> None:
        self.images: list[ImageData] = []
        self.thumbnails: list[dict[str, str]] = []

    def choice(self, texture: Any) -> str | int:
        """What the browser calls a texture: a built-in's name, or an image's place in the gallery."""
        image = texture.image if isinstance(texture, SpriteSheet) else texture
        if not isinstance(image, ImageData):
            return str(image)
        if image not in self.images:
            self.images.append(image)
            self.thumbnails = [*self.thumbnails, {"name": _name(image), "url": _thumbnail(image)}]
        return self.images.index(image)

    def texture(self, choice: str | int) -> str | ImageData:
        return self.images[choice] if isinstance(choice, int) else choice


def _name(image: ImageData) -> str:
    height, width = image.pixels.shape[:2]
    return PureWindowsPath(upload_names.get(image) or image.path or "").name or f"{width} \u00d7 {height}"


def _thumbnail(image: ImageData) -> str:
    small = Image.fromarray(image.pixels)
    small.thumbnail((THUMBNAIL, THUMBNAIL))
    small.save(png := io.BytesIO(), "PNG")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
