"""Blend modes: how a sprite's colour is combined with what is behind it."""

from __future__ import annotations

from typing import Any

from ..properties.base import REQUIRED, Value
from ..properties.simple import Flag, Option

FACTORS = {
    "zero": 0,
    "one": 1,
    "src_color": 768,
    "one_minus_src_color": 769,
    "src_alpha": 770,
    "one_minus_src_alpha": 771,
    "dst_alpha": 772,
    "one_minus_dst_alpha": 773,
    "dst_color": 774,
    "one_minus_dst_color": 775,
    "src_alpha_saturate": 776,
}


class Blend(Value):
    """Any pair of GL blend factors: ``sprite * source + background * destination``."""

    source = Option(REQUIRED, tuple(FACTORS), "The factor for the sprite's colour.")
    destination = Option(REQUIRED, tuple(FACTORS)[:-1], "The factor for the colour behind the sprite.")
    premultiply = Flag(True, "Multiply the particle's colour by its alpha first. The texture always is.")


class Blending(Option):
    """A named mode or a `Blend`."""

    def __init__(self, default: Any, choices: tuple[Any, ...], help: str, **options: Any) -> None:
        super().__init__(default, choices, help, holds=(Blend,), **options)

    def convert(self, value: Any, where: str) -> Any:
        return value if isinstance(value, Blend) else super().convert(value, where)
