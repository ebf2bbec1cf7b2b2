"""Walls that particles bounce off. Each has a function in `shaders/colliders/`."""

from __future__ import annotations

from typing import ClassVar

import numpy as np

from ..properties.base import Value
from ..properties.numeric import NumericProperty
from ..values import shapes


def _bounce(across: str = "speed into the wall") -> NumericProperty:
    help = f"The share of {across} kept at each impact."
    return NumericProperty(0.5, "scalar", help, min=0, max=1, varies=True)


def _friction(default: float, along: str = "speed along the wall") -> NumericProperty:
    help = f"The share of {along} lost at each impact. Any friction holds a resting particle still."
    return NumericProperty(default, "scalar", help, min=0, max=1, varies=True)


class Collider(Value):
    """A solid that particles bounce off. Its GLSL function takes p, then the properties in their declared order."""

    abstract = True
    shader: ClassVar[str]
    curved: ClassVar[bool] = False
    tilted: ClassVar[bool] = False  # Whether its normal can lie off the axes.


class Floor(Collider):
    """A level floor. Particles bounce ever lower and come to rest; one launched below it starts on it."""

    shader = "floor"
    y = NumericProperty(0.0, "scalar", "The height of the floor.", unit="units", soft_range=(-2, 2))
    bounce = _bounce("vertical speed")
    friction = _friction(0.1, "horizontal speed")


class Plane(Collider):
    """An endless wall at any tilt. Particles stay on the side that `normal` points to."""

    shader = "plane"
    tilted = True
    point = shapes.point((0, 0, 0), "A point on the wall.")
    normal = shapes.Direction((0, 1, 0), "The direction that the wall faces.")
    bounce = _bounce()
    friction = _friction(0.0)


class Container(Collider):
    """The inside of a box. An axis with no length has no walls, so corners given as (x, y) make a flat box."""

    shader = "container"
    low = shapes.point((-1, -1, -1), "The corner with the least x, y and z.")
    high = shapes.point((1, 1, 1), "The corner with the greatest x, y and z.")
    bounce = _bounce()
    friction = _friction(0.1)

    def _check(self) -> None:
        if np.greater(self.low, self.high).any() or self.low == self.high:
            raise ValueError(f"Container: low {self.low} must lie below high {self.high}.")


class Ball(Collider):
    """The outside of a sphere."""

    shader = "ball"
    curved = tilted = True
    center = shapes.point((0, 0, 0), "The centre of the ball.")
    radius = NumericProperty(
        0.5, "scalar", "The radius of the ball.", unit="units", soft_range=(0.01, 2), min=1e-18
    )
    bounce = _bounce()
    friction = _friction(0.0)
