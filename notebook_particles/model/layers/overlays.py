"""Drawings that explain motion, for an emitter's `overlays`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...messages import short_repr
from ..properties.arrays import numbers
from ..properties.base import Value
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag, Option, one_or_several
from .base import Layer

FOLLOWED = 12  # Particles, when none are chosen.
MOST_FOLLOWED = 1000
MOST_MARKS = 1024  # Segments of a path, strobe images of a particle, or ticks along an axis.
MOST_OVERLAYS = 8


def line_width(default: float) -> NumericProperty:
    return NumericProperty(
        default, "scalar", "The width of the lines.", unit="px", soft_range=(0.5, 6), min=0, max=64
    )


def _rows(value: Any, where: str) -> tuple[int, ...]:
    rows = np.atleast_1d(numbers(value, where, "the numbers of particles"))
    if rows.ndim > 1 or rows.dtype.kind == "b" or (rows < 0).any() or (rows != np.floor(rows)).any():
        raise ValueError(f"{where} needs the numbers of particles, from 0 up; got {short_repr(value)}.")
    if not 1 <= len(rows) <= MOST_FOLLOWED:
        raise ValueError(f"{where} takes 1 to {MOST_FOLLOWED:,} particles, got {len(rows):,}.")
    return tuple(map(int, rows))


def _particles() -> CustomProperty:
    return CustomProperty(
        None, _rows, f"The particles to follow. {FOLLOWED}, evenly spread, if not given.", group=None
    )


class Overlay(Value):
    """A drawing that follows some of an emitter's particles."""

    abstract = True

    def rows(self, count: int) -> tuple[int, ...]:
        """The particles that it follows, out of `count`."""
        chosen: tuple[int, ...] | None = self.arguments().get("particles")
        shown = min(count, FOLLOWED)
        return chosen or tuple((2 * i + 1) * count // (2 * shown) for i in range(shown))


class Paths(Overlay):
    """The line that each particle has travelled. It stays until the particle is launched again."""

    particles = _particles()
    color = NumericProperty(None, "color", "The colour of the line. When off, the particle's own.")
    width = line_width(1.5)
    whole = Flag(False, "Also draw the part that is still to come.")
    segments = NumericProperty(
        128,
        "integer",
        "The number of line segments in a whole path.",
        soft_range=(8, 512),
        min=1,
        max=MOST_MARKS,
    )


class Arrows(Overlay):
    """An arrow from each living particle, along its velocity or its acceleration."""

    of = Option("velocity", ("velocity", "acceleration"), "What the arrow shows.")
    particles = _particles()
    scale = NumericProperty(
        0.25, "scalar", "The arrow's length, in world units, for a vector of length 1.", min=0
    )
    color = NumericProperty(
        None, "color", "The colour of the arrows. When off, green for velocity and orange for acceleration."
    )
    width = line_width(2.0)


class Strobe(Overlay):
    """Faint images of each particle at equal steps of its age, as in a photograph by a flashing light."""

    interval = NumericProperty(
        0.2, "scalar", "The time between flashes.", unit="s", soft_range=(0.02, 1), min=0.001
    )
    particles = _particles()
    opacity = NumericProperty(0.45, "scalar", "The opacity of each strobe image.", min=0, max=1)

    def flashes(self, lifetime: float) -> int:
        return math.ceil(lifetime / float(self.interval))


def overlays(value: Any, where: str) -> tuple[Overlay, ...]:
    """One overlay, a list of them or None, as a tuple."""
    listed = one_or_several(value, where, MOST_OVERLAYS, "overlays")
    for item in listed:
        if not isinstance(item, Overlay):
            hint = " That is a layer: effect.add(...) it." if isinstance(item, Layer) else ""
            raise TypeError(f"{where} takes Paths(), Arrows() and Strobe(), got {short_repr(item)}.{hint}")
    return tuple(listed)


def check_overlays(listed: tuple[Overlay, ...], count: int, lifetime: float) -> None:
    """Raise unless they suit `count` particles that live up to `lifetime`."""
    for overlay in listed:
        if (last := max(overlay.rows(count), default=-1)) >= count:
            raise ValueError(
                f"Emitter.overlays: {type(overlay).__name__} follows particle {last}, but there are only "
                f"{count}, numbered from 0."
            )
        if isinstance(overlay, Strobe) and (flashes := overlay.flashes(lifetime)) > MOST_MARKS:
            raise ValueError(
                f"Emitter.overlays: a Strobe flashes {flashes:,} times in a life of {lifetime:g} s, and the "
                f"limit is {MOST_MARKS:,}. Lengthen its interval."
            )
