"""Prescribed motion: the path that an emitter travels, and a particle's orbit."""

from __future__ import annotations

from typing import Any, ClassVar

from .. import limits
from ..properties.base import REQUIRED, Entry, ItemList, Value
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag
from ..values.distributions import sequence
from ..values.shapes import Direction, point
from .formula import Formula

PATH_POINT = point(REQUIRED, "A point that the emitter passes.")


def _points(value: Any, where: str) -> tuple[Any, ...]:
    points = sequence(value, where)
    if not 2 <= len(points) <= limits.PATH_POINTS:
        raise ValueError(f"{where} takes 2 to {limits.PATH_POINTS} points, got {len(points)}.")
    return tuple(PATH_POINT.convert(item, where) for item in points)


class Path(Value):
    """Points that an emitter passes at equal times, once in each period. A bare list is short for this."""

    item_list = ItemList("point", ("points",))
    points = CustomProperty(REQUIRED, _points, "The path's points, in order.")
    closed = Flag(False, "Return to the first point.")
    smooth = Flag(True, "Curve through the points, instead of turning at each.")

    def children(self, entry: Entry) -> list[Entry]:
        points = [Entry((*entry.address, "points", i), PATH_POINT, p) for i, p in enumerate(self.points)]
        return [*points, *super().children(entry)[1:]]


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

    radius = NumericProperty(
        0.5,
        "scalar",
        "The radius of the orbit.",
        unit="units",
        soft_range=(0, 2),
        varies=True,
        curves=True,
        keyed=True,
    )
    angle = NumericProperty(
        (0, 360),
        "scalar",
        "The angle at launch, anticlockwise from +x.",
        unit="°",
        soft_range=(0, 360),
        varies=True,
        keyed=True,
    )
    rate = NumericProperty(
        90.0,
        "scalar",
        "The angular speed, anticlockwise.",
        unit="°/s",
        soft_range=(-720, 720),
        varies=True,
        keyed=True,
    )
    normal = Direction((0, 0, 1), "The axis of the orbit.", keyed=True)
