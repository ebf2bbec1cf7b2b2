"""Shapes for `position` and `velocity`. Each is filled evenly, and has its GLSL in `shaders/shapes/`."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from ..properties.arrays import Array
from ..properties.base import REQUIRED
from ..properties.numeric import NumericProperty, Shape
from ..properties.simple import Flag
from .base import NumericValue
from .bounds import bounds, middle, scalar_bounds
from .keyframes import Keyframes, value_at


class Direction(NumericProperty):
    """A vector whose length does not matter, and so cannot be zero."""

    def __init__(self, default: Any, help: str, keyed: bool = False) -> None:
        super().__init__(default, "vector", help, soft_range=(-1, 1), keyed=keyed)

    def convert(self, value: Any, where: str) -> Any:
        vector = super().convert(value, where)
        if isinstance(vector, Keyframes):
            turns = itertools.pairwise(unit(np.array(vector.values)))
            if vector.ease != "step" and any(np.linalg.norm(a + b) < 1e-6 for a, b in turns):
                raise ValueError(
                    f"{where} would pass through (0, 0, 0) between two opposite keys. Add a key between "
                    "them to say which way it turns."
                )
        elif np.linalg.norm(vector) < 1e-12:
            raise ValueError(f"{where} is a direction, so it cannot be (0, 0, 0).")
        return vector


def point(default: Any, help: str, **options: Any) -> NumericProperty:
    return NumericProperty(default, "vector", help, unit="units", soft_range=(-2, 2), **options)


def _radius(help: str, default: float = 1.0) -> NumericProperty:
    return NumericProperty(
        default, "scalar", help, unit="units", soft_range=(0, 2), min=0, varies=True, keyed=True
    )


def _speed() -> NumericProperty:
    return NumericProperty(
        1.0,
        "scalar",
        "The length of each vector.",
        unit="units/s",
        soft_range=(0, 4),
        varies=True,
        keyed=True,
    )


def unit(vectors: Array) -> Array:
    """Rows scaled to length 1; zero stays zero."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-37))


def _around(axis: Array, along: Any, across: Any, turn: Array) -> Array:
    """`along` the axis and `across` it, a fraction `turn` of the way round."""
    axis = unit(axis)
    x, y, z = axis.T
    flat = np.hypot(x, y)[:, None] > 1e-6
    side = np.where(flat, unit(np.stack([-y, x, 0 * z], axis=1)), (1, 0, 0))
    rim = side * np.cos(2 * np.pi * turn) + np.cross(axis, side) * np.sin(2 * np.pi * turn)
    return np.asarray(axis * along + rim * across)


def _largest(value: Any) -> float:
    return max(map(abs, scalar_bounds(value)))


def _box(center: Any, radius: float, normal: Any = (0, 0, 0)) -> tuple[Array, Array]:
    """The bounds of a ball or, given a normal, of a circle."""
    normal = (0, 0, 0) if isinstance(normal, Keyframes) else normal  # A circle that turns stays in its ball.
    half = radius * np.sqrt(np.maximum(1 - unit(np.array(normal, float)) ** 2, 0))
    low, high = bounds(center)
    return low - half, high + half


class Cone(Shape):
    """Directions within `angle` of `direction`, spread evenly, each `speed` long."""

    shader, samples = "cone", 2
    speed = _speed()
    angle = NumericProperty(
        30.0,
        "scalar",
        "The cone's half-angle. 180 is every direction.",
        unit="°",
        soft_range=(0, 180),
        min=0,
        keyed=True,
    )
    direction = Direction((0, 1, 0), "The cone's axis.", keyed=True)
    flat = Flag(False, "Make a flat fan. It lies in the xy plane if the direction does.")

    def _check(self) -> None:
        # A wider fan overlaps itself, and is denser there. A solid cone has no such reading.
        if (angle := scalar_bounds(self.angle)[1]) > 180 and not self.flat:
            raise ValueError(f"Cone.angle must be at most 180, got {angle:g}. It is the half-angle.")

    def bounds(self) -> tuple[Any, Any]:
        return _box((0, 0, 0), _largest(self.speed))

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        speed, angle, direction, flat = values
        half, u = np.radians(angle), samples[:, :1]
        tilt = np.where(flat, half * (2 * u - 1), 2 * np.arcsin(np.sqrt(u) * np.sin(half / 2)))
        return np.asarray(speed * _around(direction, np.cos(tilt), np.sin(tilt), samples[:, 1:] * (1 - flat)))


class Sphere(Shape):
    """A ball, or its surface."""

    shader, samples = "sphere", 3
    radius = _radius("The radius of the sphere.")
    center = point((0, 0, 0), "The centre of the shape.", keyed=True)
    surface = Flag(False, "Use only the surface of the sphere.")

    def bounds(self) -> tuple[Any, Any]:
        return _box(self.center, _largest(self.radius))

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        radius, center, surface = values
        height = 2 * samples[:, :1] - 1
        direction = _around(np.array([[0.0, 1.0, 0.0]]), height, np.sqrt(1 - height**2), samples[:, 1:2])
        return np.asarray(center + radius * np.where(surface, 1, np.cbrt(samples[:, 2:])) * direction)


class Disc(Shape):
    """A filled circle, or its rim."""

    shader, samples = "disc", 2
    radius = _radius("The radius of the disc.")
    center = point((0, 0, 0), "The centre of the shape.", keyed=True)
    normal = Direction(
        (0, 0, 1), "The direction that the shape faces. (0, 1, 0) lays it on the ground.", keyed=True
    )
    surface = Flag(False, "Use only the rim of the disc.")

    def bounds(self) -> tuple[Any, Any]:
        return _box(self.center, _largest(self.radius), self.normal)

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        radius, center, normal, surface = values
        return np.asarray(
            center
            + _around(normal, 0, radius * np.where(surface, 1, np.sqrt(samples[:, :1])), samples[:, 1:])
        )


class Ring(Shape):
    """A circle, or a flat band around one."""

    shader, samples = "ring", 2
    radius = _radius("The radius of the ring, to the middle of its band.")
    width = _radius("The width of the ring's band.", 0.0)
    center = point((0, 0, 0), "The centre of the shape.", keyed=True)
    normal = Direction(
        (0, 0, 1), "The direction that the shape faces. (0, 1, 0) lays it on the ground.", keyed=True
    )

    def bounds(self) -> tuple[Any, Any]:
        return _box(self.center, _largest(self.radius) + _largest(self.width) / 2, self.normal)

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        radius, width, center, normal = values
        inner, outer = np.maximum(radius - width / 2, 0), radius + width / 2
        distance = np.sqrt(inner**2 + (outer**2 - inner**2) * samples[:, :1])
        return np.asarray(center + _around(normal, 0, distance, samples[:, 1:]))


class Line(Shape):
    """The straight line from `start` to `end`."""

    shader, samples = "line", 1
    start = point(REQUIRED, "One end of the line.", keyed=True)
    end = point(REQUIRED, "The other end of the line.", keyed=True)

    def bounds(self) -> tuple[Any, Any]:
        ends = np.array([*bounds(self.start), *bounds(self.end)])
        return ends.min(axis=0), ends.max(axis=0)

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        start, end = values
        return np.asarray(start + (end - start) * samples)


def centre_of(position: Any) -> Any:
    """The middle of a `position`: a vector, or `Keyframes` of them if it moves."""
    if isinstance(position, Keyframes):
        centres = [
            value_at(centre_of(key), t) for t, key in zip(position.times, position.values, strict=True)
        ]
        return position.replace(values=centres)
    if isinstance(position, Line):
        ends = position.start, position.end
        if keyed := [end for end in ends if isinstance(end, Keyframes)]:
            times = max((end.times for end in keyed), key=len)
            centres = [tuple(np.mean([value_at(end, t) for end in ends], axis=0).tolist()) for t in times]
            return keyed[0].replace(times=times, values=centres)
    center = getattr(position, "center", None)
    return center if isinstance(center, Keyframes) else tuple(map(float, middle(position)))


class Outward(NumericValue):
    """A velocity that points from the centre of the `position` shape through each particle."""

    speed = _speed()
    center = point(
        None,
        "The point to fly away from. A `path` does not move it. By default, the shape's middle.",
        unset="auto",
        keyed=True,
    )

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        return isinstance(declared, Velocity) and declared.keyed  # Its speed takes keys; it cannot be one.

    def bounds(self) -> tuple[Any, Any]:
        return _box((0, 0, 0), _largest(self.speed))


class Velocity(NumericProperty):
    """A vector that may also be `Outward`."""
