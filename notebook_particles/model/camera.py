"""The camera."""

from __future__ import annotations

import itertools
from typing import Any, cast

import numpy as np

from ..drawlist import CameraPart, Track
from ..headless.matrices import basis, camera_at
from . import limits
from .properties.arrays import Array
from .properties.node import Node
from .properties.numeric import NumericProperty
from .values.bounds import scalar_bounds
from .values.keyframes import Keyframes, changed, key_times, value_at
from .values.shapes import Direction, point, unit


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


class Camera(Node):
    """Where the effect is seen from. Dragging a view changes it."""

    eye = point((0, 0, 1), "The position of the camera.", keyed=True)
    target = point((0, 0, 0), "The point that the camera looks at.", keyed=True)
    up = Direction((0, 1, 0), "Which way is up in the picture.", keyed=True)
    fov = NumericProperty(
        85.0,
        "scalar",
        "The vertical field of view.",
        unit="°",
        soft_range=(10, 120),
        min=0.01,
        max=179,
        keyed=True,
    )
    near = NumericProperty(0.1, "scalar", "Nothing nearer than this is drawn.", unit="units", keyed=True)
    far = NumericProperty(
        20.0, "scalar", "Nothing farther than this is drawn.", unit="units", soft_range=(1, 100), keyed=True
    )
    height = NumericProperty(
        None,
        "scalar",
        "The height of an orthographic view. None is perspective.",
        unit="units",
        soft_range=(0.1, 10),
        min=1 / limits.MAGNITUDE,
        keyed=True,
    )
    spin = NumericProperty(
        0.0,
        "scalar",
        "How fast the camera circles its target, anticlockwise about `up`.",
        unit="°/s",
        soft_range=(-90, 90),
        min=-360_000,
        max=360_000,
        affects={"timing"},
    )

    @classmethod
    def orthographic(cls, height: float, **rest: Any) -> Camera:
        """A view without perspective, `height` world units from bottom to top, looking along -z."""
        height = cls.properties["height"].convert(height, "Camera.height")
        target = cls.properties["target"].convert(rest.get("target", (0, 0, 0)), "Camera.target")
        tallest = scalar_bounds(height)[1]
        depth = min(100 * tallest, limits.MAGNITUDE)
        eye = changed(target, lambda place: np.add(place, (0, 0, tallest)))
        return cls(**{"eye": eye, "near": -depth, "far": depth, "height": height, **rest})

    @property
    def axes(self) -> Array:
        """Rows: the picture's right and up, and the way back towards the eye, at time 0."""
        return np.array(basis(*(value_at(value, 0) for value in (self.eye, self.target, self.up))))

    @property
    def moves(self) -> bool:
        """Whether it has keys or spins."""
        return bool(self.spin or key_times(self))

    @property
    def part(self) -> CameraPart:
        """It as the players take it. A field that has keys also holds its value at time 0."""
        values = {name: getattr(self, name) for name in self.properties}
        keys = {
            name: Track(times=list(v.times), values=list(map(_listed, v.values)), ease=v.ease)
            for name, v in values.items()
            if isinstance(v, Keyframes)
        }
        part: Any = {name: _listed(value_at(v, 0)) for name, v in values.items() if name != "spin" or v}
        return cast(CameraPart, part | ({"keys": keys} if keys else {}))

    def at(self, t: float) -> Camera:
        """A still camera that sees what this one does at `t` seconds."""
        return Camera(**camera_at(self.part, t))

    def _check_keys(self, times: list[float]) -> None:
        for time in times:
            try:
                Camera(**{name: value_at(getattr(self, name), time) for name in self.properties})
            except ValueError as error:
                raise ValueError(f"At {time:g} s: {error}") from None
        for start, stop in itertools.pairwise(times):
            moments = np.linspace(start, stop, 256, endpoint=False)[:, None]
            eye, target, up = (
                v.interpolate(v.values, moments) if isinstance(v, Keyframes) else v + 0 * moments
                for v in (self.eye, self.target, self.up)
            )
            right = unit(np.cross(up, eye - target))
            if ((right[1:] * right[:-1]).sum(axis=1) <= 0).any():
                raise ValueError(
                    f"Between {start:g} and {stop:g} s, Camera.eye passes through its target or straight over it, "
                    "where the picture would flip. Add a key that takes it round, or use spin."
                )

    def _check(self) -> None:
        if times := key_times(self):
            return self._check_keys(times)
        if self.eye == self.target:
            raise ValueError(f"Camera.eye and target are both {self.eye}, so it looks nowhere.")
        if np.linalg.norm(np.cross(unit(np.array(self.up)), unit(np.subtract(self.eye, self.target)))) < 1e-9:
            raise ValueError(
                f"Camera.up {self.up} lies along the line of sight. Give another, such as (0, 0, -1)."
            )
        if self.height is None and self.near <= 0:
            raise ValueError(f"Camera.near must be above 0 in perspective, got {self.near:g}.")
        if self.far <= self.near:
            raise ValueError(f"Camera.far ({self.far:g}) must be beyond near ({self.near:g}).")
