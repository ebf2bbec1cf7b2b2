"""Prescribed motion: the path that an emitter travels, and a particle's orbit."""

from __future__ import annotations

from typing import Any, ClassVar

from . import limits
from .declared import REQUIRED, Value
from .distributions import sequence
from .formula import Formula
from .properties import Converted, Flag
from .quantity import Quantity
from .shapes import Direction, point

PATH_POINT = point(REQUIRED, "A point that the emitter passes.")


def _points(value: Any, where: str) -> tuple[Any, ...]:
    points = sequence(value, where)
    if not 2 <= len(points) <= limits.PATH_POINTS:
        raise ValueError(f"{where} takes 2 to {limits.PATH_POINTS} points, got {len(points)}.")
    return tuple(PATH_POINT.convert(item, where) for item in points)


class Path(Value):
    """Points that an emitter passes at equal times, once in each period. A bare list is short for this."""

    points = Converted(REQUIRED, _points, "The points, in order.")
    closed = Flag(False, "Return to the first point.")
    smooth = Flag(True, "Curve through the points, instead of turning at each.")


class PathFormula(Formula):
    """Where an emitter is, `t` seconds into its period. `Emitter` takes a bare function or string too."""

    variables: ClassVar[dict[str, str]] = {"t": "float"}


def path(value: Any, where: str) -> Value:
    if isinstance(value, Path | PathFormula):
        return value
    if callable(value) or isinstance(value, str):
        return PathFormula.given_as(value, where)
    return Path(_points(value, where))


class Orbit(Value):
    """A circle or spiral, added to a particle's other motion."""

    radius = Quantity(0.5, "scalar", "From the centre.", unit="units", span=(0, 2), varies=True, curves=True)
    angle = Quantity(
        (0, 360), "scalar", "At launch, anticlockwise from +x.", unit="°", span=(0, 360), varies=True
    )
    rate = Quantity(90.0, "scalar", "Anticlockwise.", unit="°/s", span=(-720, 720), varies=True)
    normal = Direction((0, 0, 1), "The axis that it turns about.")
