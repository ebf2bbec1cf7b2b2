"""What a layer can be drawn with: built-in sprites, users' images and sprite sheets."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from ...messages import suggestion
from .. import limits
from ..properties.base import Property
from .images import read_image
from .sheets import SpriteSheet

BUILT_IN = ("glow", "disc", "square", "spark", "star", "ring", "shockwave", "smoke", "puff", "flame")
BUILT_IN_FRAMES = {"smoke": 4, "flame": 16}  # These are sheets.
MOST_SHEETS = 64  # In one list. Each takes a uniform.


def _one(value: Any, where: str) -> Any:
    if isinstance(value, SpriteSheet) or (isinstance(value, str) and value in BUILT_IN):
        return value
    if isinstance(value, str) and re.fullmatch(r"\w*", value) and not Path(value).is_file():
        raise ValueError(
            f"{where}: {value!r} is neither a file nor a built-in sprite ({', '.join(BUILT_IN)})."
            + suggestion(value, BUILT_IN)
        )
    return read_image(value, where)


class Textures(Property):
    """Stored as a built-in's name, an `ImageData` or a `SpriteSheet`, or with `lists` a tuple of those."""

    def __init__(self, default: Any, help: str, *, lists: bool = True, **options: Any) -> None:
        super().__init__(default, help, **options)
        self.lists = lists

    def convert(self, value: Any, where: str) -> Any:
        if not isinstance(value, list | tuple):
            return _one(value, where)
        if not self.lists:
            raise TypeError(f"{where} takes one texture. To play a list, write SpriteSheet(images, cycle=1).")
        if not 1 <= len(value) <= limits.TEXTURES:
            raise ValueError(f"{where} takes 1 to {limits.TEXTURES} textures, got {len(value)}.")
        textures = tuple(_one(item, f"{where}[{i}]") for i, item in enumerate(value))
        sheets = [texture for texture in textures if isinstance(texture, SpriteSheet)]
        images = len(textures) + sum(sheet.frame_count - 1 for sheet in sheets)
        images += sum(BUILT_IN_FRAMES.get(name, 1) - 1 for name in textures if isinstance(name, str))
        if len(sheets) > MOST_SHEETS or images > limits.TEXTURES:
            raise ValueError(
                f"{where} takes {MOST_SHEETS} sheets and {limits.TEXTURES:,} frames and images at most, "
                f"got {len(sheets)} and {images:,}."
            )
        return textures


def listed(texture: Any) -> tuple[Any, ...]:
    """A stored texture property as a tuple."""
    return texture if isinstance(texture, tuple) else (texture,)
