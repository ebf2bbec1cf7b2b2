"""The camera."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..headless.matrices import basis
from . import limits
from .properties.arrays import Array
from .properties.node import Node
from .properties.numeric import NumericProperty
from .values.shapes import Direction, point, unit


class Camera(Node):
    """Where the effect is seen from. Dragging a view changes it."""

    eye = point((0, 0, 1), "The position of the camera.")
    target = point((0, 0, 0), "The point that the camera looks at.")
    up = Direction((0, 1, 0), "Which way is up in the picture.")
    fov = NumericProperty(
        85.0, "scalar", "The vertical field of view.", unit="°", soft_range=(10, 120), min=0.01, max=179
    )
    near = NumericProperty(0.1, "scalar", "Nothing nearer than this is drawn.", unit="units")
    far = NumericProperty(
        20.0, "scalar", "Nothing farther than this is drawn.", unit="units", soft_range=(1, 100)
    )
    height = NumericProperty(
        None,
        "scalar",
        "The height of an orthographic view. None is perspective.",
        unit="units",
        soft_range=(0.1, 10),
        min=1 / limits.MAGNITUDE,
    )

    @classmethod
    def orthographic(cls, height: float, **rest: Any) -> Camera:
        """A view without perspective, `height` world units from bottom to top, looking along -z."""
        height = cls.properties["height"].convert(height, "Camera.height")
        x, y, z = cls.properties["target"].convert(rest.get("target", (0, 0, 0)), "Camera.target")
        depth = min(100 * height, limits.MAGNITUDE)
        return cls(**{"eye": (x, y, z + height), "near": -depth, "far": depth, "height": height, **rest})

    @property
    def axes(self) -> Array:
        """Rows: the picture's right and up, and the way back towards the eye."""
        return np.array(basis(self.eye, self.target, self.up))

    def _check(self) -> None:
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
