"""Ribbons: trails drawn as one continuous strip behind each particle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..appearance.textures import Textures
from ..properties.base import Value
from ..properties.numeric import NumericProperty

if TYPE_CHECKING:
    from .emitter import Emitter


class Ribbon(Value):
    """A strip along each particle's recent path: ``Emitter(trail=Ribbon(0.5, width=OverLife([8, 0])))``.

    An `OverLife` runs from the head of the ribbon to its tail.
    """

    # fmt: off
    seconds = NumericProperty(
        0.5, "scalar", "How much of the particle's past the ribbon covers.",
        unit="s", soft_range=(0, 3), min=0, affects={"timing"})
    width = NumericProperty(
        8.0, "scalar", "The ribbon's width, in the emitter's `size_unit`.",
        unit="px", soft_range=(0, 64), min=0, varies=True, curves=True)
    color = NumericProperty(
        "white", "color", "The ribbon's colour. It multiplies the texture.",
        varies=True, curves=True)
    texture = Textures(
        None, "An image or a built-in sprite's name, stretched from head to tail.",
        lists=False)
    # fmt: on


def check_shapes(emitter: Emitter) -> None:
    """Raise if an emitter's `facing`, `mesh` and ribbons cannot work with its other properties."""
