"""Drawings that explain motion. Axes and grids are layers; the rest go in an emitter's `overlays`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .declared import Value, brief
from .layer import Layer
from .numeric import Array, numbers
from .properties import Converted, Flag, Option
from .quantity import Quantity

FOLLOWED = 12  # Particles, when none are chosen.
MOST_FOLLOWED = 1000
MOST_MARKS = 1024  # Segments of a path, ghosts of a particle, or ticks along an axis.
MOST_OVERLAYS = 8


def _width(default: float) -> Quantity:
    return Quantity(default, "scalar", "Of the lines.", unit="px", span=(0.5, 6), least=0, most=64)


def _rows(value: Any, where: str) -> tuple[int, ...]:
    rows = np.atleast_1d(numbers(value, where, "the numbers of particles"))
    if rows.ndim > 1 or rows.dtype.kind == "b" or (rows < 0).any() or (rows != np.floor(rows)).any():
        raise ValueError(f"{where} needs the numbers of particles, from 0 up; got {brief(value)}.")
    if not 1 <= len(rows) <= MOST_FOLLOWED:
        raise ValueError(f"{where} takes 1 to {MOST_FOLLOWED:,} particles, got {len(rows):,}.")
    return tuple(map(int, rows))


def _particles() -> Converted:
    return Converted(None, _rows, f"Which particles; {FOLLOWED}, evenly spread, if not given.", group=None)


class Overlay(Value):
    """A drawing that follows some of an emitter's particles."""

    def rows(self, count: int) -> tuple[int, ...]:
        """The particles that it follows, out of `count`."""
        chosen: tuple[int, ...] | None = self.arguments().get("particles")
        shown = min(count, FOLLOWED)
        return chosen or tuple((2 * i + 1) * count // (2 * shown) for i in range(shown))


class Paths(Overlay):
    """The line that each particle has travelled. It stays until the particle is launched again."""

    particles = _particles()
    color = Quantity(None, "color", "The particle's own when off.")
    width = _width(1.5)
    whole = Flag(False, "Also draw the part that is still to come.")
    segments = Quantity(
        128, "integer", "Straight pieces in a whole path.", span=(8, 512), least=1, most=MOST_MARKS
    )


class Arrows(Overlay):
    """An arrow from each living particle, along its velocity or its acceleration."""

    of = Option("velocity", ("velocity", "acceleration"), "What the arrow shows.")
    particles = _particles()
    scale = Quantity(0.25, "scalar", "The arrow's length, in world units, for a vector of length 1.", least=0)
    color = Quantity(None, "color", "Green for velocity and orange for acceleration when off.")
    width = _width(2.0)


class Strobe(Overlay):
    """Ghosts of each particle at equal steps of its age, as in a photograph by a flashing light."""

    interval = Quantity(0.2, "scalar", "Between flashes.", unit="s", span=(0.02, 1), least=0.001)
    particles = _particles()
    opacity = Quantity(0.45, "scalar", "Of a ghost.", least=0, most=1)

    def flashes(self, lifetime: float) -> int:
        return math.ceil(lifetime / float(self.interval))


def overlays(value: Any, where: str) -> tuple[Overlay, ...]:
    """One overlay, a list of them or None, as a tuple."""
    listed = [] if value is None else list(value) if isinstance(value, list | tuple) else [value]
    if len(listed) > MOST_OVERLAYS:
        raise ValueError(f"{where} takes at most {MOST_OVERLAYS} overlays, got {len(listed)}.")
    for item in listed:
        if not isinstance(item, Overlay):
            hint = " That is a layer: effect.add(...) it." if isinstance(item, Layer) else ""
            raise TypeError(f"{where} takes Paths(), Arrows() and Strobe(), got {brief(item)}.{hint}")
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


class Ruler(Layer):
    """Lines that measure the box between two corners."""

    low = Quantity(None, "vector", "One corner; opposite `high` if not given.", unit="units", span=(-2, 2))
    high = Quantity((0.8, 0.8, 0), "vector", "The other corner.", unit="units", span=(-2, 2))
    step = Quantity(
        None,
        "scalar",
        "Between marks; a round number if not given.",
        unit="units",
        span=(0.05, 1),
        least=1e-6,
    )

    @property
    def corners(self) -> tuple[Array, Array]:
        high = np.array(self.high)
        return -high if self.low is None else np.array(self.low), high

    @property
    def spacing(self) -> float:
        """The `step` in force."""
        low, high = self.corners
        least = float((high - low).max()) / 12
        power = 10.0 ** math.floor(math.log10(least))
        return float(self.step or next(n * power for n in (1, 2, 5, 10) if n * power >= least))

    def marks(self, axis: int) -> Array:
        """The multiples of the step that lie along an axis."""
        low, high = (corner[axis] / self.spacing for corner in self.corners)
        return np.arange(math.ceil(low - 1e-6), math.floor(high + 1e-6) + 1) * self.spacing

    def _check(self) -> None:
        title, (low, high) = type(self).__name__, self.corners
        if (low > high).any() or (high - low).max() < 1e-6:
            raise ValueError(f"{title}.high must lie beyond low, {tuple(low.tolist())}; got {self.high}.")
        if (marks := (high - low).max() / self.spacing) > MOST_MARKS:
            raise ValueError(f"{title}.step makes {marks:,.0f} marks, and the limit is {MOST_MARKS:,}.")


class Axes(Ruler):
    """Numbered axes through the origin, from `low` to `high`. One with no length is left out.

    ``Axes(low=(0, 0), high=(40, 20))`` draws x and y; ``Axes(high=(1, 1, 1))`` draws all three, both ways.
    """

    color = Quantity("#9aa3b2", "color", "Of the lines and numbers.")
    width = _width(1.5)
    labels = Flag(True, "Write the numbers and the names of the axes.")


class Grid(Ruler):
    """A grid over the rectangle from `low` to `high`, or over the three sides of a box that meet at `low`.

    ``Grid(high=(1, 1, 0))`` stands in the xy plane; ``Grid(high=(1, 0, 1))`` is a floor.
    """

    color = Quantity(("#9aa3b2", 0.25), "color", "Of the lines.")
    width = _width(1.0)

    def _check(self) -> None:
        super()._check()
        if np.count_nonzero(np.subtract(*self.corners)) < 2:
            raise ValueError(f"Grid.high must differ from low along two axes or three, got {self.high}.")
