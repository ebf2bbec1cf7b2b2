"""What a layer can be drawn with: built-in sprites and users' images."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from . import limits
from .declared import Property, suggestion
from .images import read_image

BUILT_IN = ("glow", "disc", "square", "spark", "star", "ring", "smoke")


def _one(value: Any, where: str) -> Any:
    if isinstance(value, str) and value in BUILT_IN:
        return value
    if isinstance(value, str) and re.fullmatch(r"\w*", value) and not Path(value).is_file():
        raise ValueError(
            f"{where}: {value!r} is neither a file nor a built-in sprite ({', '.join(BUILT_IN)})."
            + suggestion(value, BUILT_IN)
        )
    return read_image(value, where)


class Textures(Property):
    """Stored as a built-in's name or a `Picture`, or as a tuple of those."""

    def convert(self, value: Any, where: str) -> Any:
        if not isinstance(value, list | tuple):
            return _one(value, where)
        if not 1 <= len(value) <= limits.TEXTURES:
            raise ValueError(f"{where} takes 1 to {limits.TEXTURES} textures, got {len(value)}.")
        return tuple(_one(item, f"{where}[{i}]") for i, item in enumerate(value))


def listed(texture: Any) -> tuple[Any, ...]:
    """A stored texture property as a tuple."""
    return texture if isinstance(texture, tuple) else (texture,)
