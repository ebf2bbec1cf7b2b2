"""Axes and grids: layers that measure the scene."""

from __future__ import annotations

import math

import numpy as np

from ..properties.arrays import Array
from ..properties.numeric import NumericProperty
from ..properties.simple import Flag
from .base import Layer
from .overlays import MOST_MARKS, line_width

_SMALLEST = 1e-15


class Ruler(Layer):
    """Lines that measure the box between two corners."""

    abstract = True
    low = NumericProperty(
        None,
        "vector",
        "One corner of the box. Opposite `high` if not given.",
        unit="units",
        soft_range=(-2, 2),
    )
    high = NumericProperty(
        (0.8, 0.8, 0), "vector", "The other corner of the box.", unit="units", soft_range=(-2, 2)
    )
    step = NumericProperty(
        None,
        "scalar",
        "The distance between marks. A round number if not given.",
        unit="units",
        soft_range=(0.05, 1),
        min=_SMALLEST,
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
        if (low > high).any() or (high - low).max() < _SMALLEST:
            raise ValueError(f"{title}.high must lie beyond low, {tuple(low.tolist())}; got {self.high}.")
        if (marks := (high - low).max() / self.spacing) > MOST_MARKS:
            raise ValueError(f"{title}.step makes {marks:,.0f} marks, and the limit is {MOST_MARKS:,}.")


class Axes(Ruler):
    """Numbered axes through the origin, from `low` to `high`. One with no length is left out.

    ``Axes(low=(0, 0), high=(40, 20))`` draws x and y; ``Axes(high=(1, 1, 1))`` draws all three, both ways.
    """

    color = NumericProperty("#9aa3b2", "color", "The colour of the lines and numbers.")
    width = line_width(1.5)
    labels = Flag(True, "Write the numbers and the names of the axes.")


class Grid(Ruler):
    """A grid over the rectangle from `low` to `high`, or over the three sides of a box that meet at `low`.

    ``Grid(high=(1, 1, 0))`` stands in the xy plane; ``Grid(high=(1, 0, 1))`` is a floor.
    """

    color = NumericProperty(("#9aa3b2", 0.25), "color", "The colour of the lines.")
    width = line_width(1.0)

    def _check(self) -> None:
        super()._check()
        if np.count_nonzero(np.subtract(*self.corners)) < 2:
            raise ValueError(f"Grid.high must differ from low along two axes or three, got {self.high}.")
