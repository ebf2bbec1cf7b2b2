"""Shapes for `position` and `velocity`. Each is filled evenly, and has a twin in `shaders/shapes/`."""

from __future__ import annotations

from typing import Any

import numpy as np

from .declared import REQUIRED, Value
from .numeric import Array
from .properties import Flag
from .quantity import Quantity, Shape


class Direction(Quantity):
    """A vector whose length does not matter, and so cannot be zero."""

    def __init__(self, default: Any, help: str) -> None:
        super().__init__(default, "vector", help, span=(-1, 1))

    def convert(self, value: Any, where: str) -> Any:
        vector = super().convert(value, where)
        if np.linalg.norm(vector) < 1e-12:
            raise ValueError(f"{where} is a direction, so it cannot be (0, 0, 0).")
        return vector


def point(default: Any, help: str) -> Quantity:
    return Quantity(default, "vector", help, unit="units", span=(-2, 2))


def _radius(help: str, default: float = 1.0) -> Quantity:
    return Quantity(default, "scalar", help, unit="units", span=(0, 2), least=0, varies=True)


def _speed() -> Quantity:
    return Quantity(1.0, "scalar", "The length of each vector.", unit="units/s", span=(0, 4), varies=True)


def unit(vectors: Array) -> Array:
    """Rows scaled to length 1; zero stays zero."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-18))


def _around(axis: Array, along: Any, across: Any, turn: Array) -> Array:
    """`along` the axis and `across` it, a fraction `turn` of the way round."""
    axis = unit(axis)
    x, y, z = axis.T
    flat = np.hypot(x, y)[:, None] > 1e-6
    side = np.where(flat, unit(np.stack([-y, x, 0 * z], axis=1)), (1, 0, 0))
    rim = side * np.cos(2 * np.pi * turn) + np.cross(axis, side) * np.sin(2 * np.pi * turn)
    return np.asarray(axis * along + rim * across)


class Cone(Shape):
    """Directions within `angle` of `direction`, spread evenly, each `speed` long."""

    shader, dice = "cone", 2
    speed = _speed()
    angle = Quantity(30.0, "scalar", "The half-angle; 180 is every way.", unit="°", span=(0, 180), least=0)
    direction = Direction((0, 1, 0), "The cone's axis.")
    flat = Flag(False, "Make a flat fan instead: in the xy plane, if the direction lies in it.")

    def _check(self) -> None:
        # A wider fan overlaps itself, and is denser there. A solid cone has no such reading.
        if self.angle > 180 and not self.flat:
            raise ValueError(f"Cone.angle must be at most 180, got {self.angle:g}. It is the half-angle.")

    @staticmethod
    def place(dice: Array, *values: Any) -> Array:
        speed, angle, direction, flat = values
        half, u = np.radians(angle), dice[:, :1]
        tilt = np.where(flat, half * (2 * u - 1), 2 * np.arcsin(np.sqrt(u) * np.sin(half / 2)))
        return np.asarray(speed * _around(direction, np.cos(tilt), np.sin(tilt), dice[:, 1:] * (1 - flat)))


class Sphere(Shape):
    """A ball, or its surface."""

    shader, dice = "sphere", 3
    radius = _radius("From the centre to the surface.")
    center = point((0, 0, 0), "The middle.")
    surface = Flag(False, "Only the surface.")

    @staticmethod
    def place(dice: Array, *values: Any) -> Array:
        radius, center, surface = values
        height = 2 * dice[:, :1] - 1
        direction = _around(np.array([[0.0, 1.0, 0.0]]), height, np.sqrt(1 - height**2), dice[:, 1:2])
        return np.asarray(center + radius * np.where(surface, 1, np.cbrt(dice[:, 2:])) * direction)


class Disc(Shape):
    """A filled circle, or its rim."""

    shader, dice = "disc", 2
    radius = _radius("From the centre to the rim.")
    center = point((0, 0, 0), "The middle.")
    normal = Direction((0, 0, 1), "The way it faces. (0, 1, 0) lays it on the ground.")
    surface = Flag(False, "Only the rim.")

    @staticmethod
    def place(dice: Array, *values: Any) -> Array:
        radius, center, normal, surface = values
        return np.asarray(
            center + _around(normal, 0, radius * np.where(surface, 1, np.sqrt(dice[:, :1])), dice[:, 1:])
        )


class Ring(Shape):
    """A circle, or a flat band around one."""

    shader, dice = "ring", 2
    radius = _radius("From the centre to the middle of the band.")
    width = _radius("Of the band, from its inner edge to its outer.", 0.0)
    center = point((0, 0, 0), "The middle.")
    normal = Direction((0, 0, 1), "The way it faces. (0, 1, 0) lays it on the ground.")

    @staticmethod
    def place(dice: Array, *values: Any) -> Array:
        radius, width, center, normal = values
        inner, outer = np.maximum(radius - width / 2, 0), radius + width / 2
        distance = np.sqrt(inner**2 + (outer**2 - inner**2) * dice[:, :1])
        return np.asarray(center + _around(normal, 0, distance, dice[:, 1:]))


class Line(Shape):
    """The straight line from `start` to `end`."""

    shader, dice = "line", 1
    start = point(REQUIRED, "One end.")
    end = point(REQUIRED, "The other end.")

    @staticmethod
    def place(dice: Array, *values: Any) -> Array:
        start, end = values
        return np.asarray(start + (end - start) * dice)


class Outward(Value):
    """A velocity that points from the centre of the `position` shape through each particle."""

    speed = _speed()
    center = point(None, "The point to fly from, which a `path` does not move; else the middle of the shape.")


class Velocity(Quantity):
    """A vector that may also be `Outward`."""

    def convert(self, value: Any, where: str) -> Any:
        return value if isinstance(value, Outward) else super().convert(value, where)
