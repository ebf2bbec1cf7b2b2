"""The camera as the two matrices that shaders take."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..drawlist import CameraPart
from .tracks import value_at

Vector = Sequence[float]


def _unit_cross(a: Vector, b: Vector) -> list[float]:
    crossed = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    return [x / math.hypot(*crossed) for x in crossed]


def basis(eye: Vector, target: Vector, up: Vector) -> list[list[float]]:
    """A look-at camera's unit vectors: right, up and back. `up` must not lie along the line of sight.

    Plain Python is much quicker than NumPy for three numbers.
    """
    back = [e - t for e, t in zip(eye, target, strict=True)]
    right = _unit_cross(up, back)
    upward = _unit_cross(back, right)
    return [right, upward, _unit_cross(right, upward)]


def camera_at(camera: CameraPart, t: float) -> CameraPart:
    """The still camera that sees what this one does at the effect's time `t`."""
    keys, spin = camera.get("keys", {}), camera.get("spin", 0)
    if not keys and not spin:
        return camera
    now: Any = {name: value for name, value in camera.items() if name not in ("keys", "spin")}
    now |= {name: value_at(track, t) for name, track in keys.items()}
    if spin:
        angle = math.radians(spin * t % 360)
        arm = [e - c for e, c in zip(now["eye"], now["target"], strict=True)]
        right = _unit_cross(now["up"], arm)
        outward = _unit_cross(right, now["up"])
        radius = sum(a * o for a, o in zip(arm, outward, strict=True))
        now["eye"] = [
            e + radius * (o * (math.cos(angle) - 1) + r * math.sin(angle))
            for e, o, r in zip(now["eye"], outward, right, strict=True)
        ]
    still: CameraPart = now
    return still


def view(camera: CameraPart, origin: Vector = (0, 0, 0)) -> list[float]:
    """The view matrix, from world space, measured from `origin`, to eye space, in column-major order."""
    eye = camera["eye"]
    axes = basis(eye, camera["target"], camera["up"])
    shift = [-sum(a * (e - o) for a, e, o in zip(axis, eye, origin, strict=True)) for axis in axes]
    return [*(x for column in zip(*axes, strict=True) for x in (*column, 0.0)), *shift, 1.0]


def projection(camera: CameraPart, aspect: float) -> list[float]:
    """The projection matrix, from eye to clip space, in column-major order."""
    near, far, height = camera["near"], camera["far"], camera["height"]
    if height is None:
        zoom = 1 / math.tan(math.radians(camera["fov"]) / 2)
        depth = [(far + near) / (near - far), -1, 0, 0, 2 * far * near / (near - far), 0]
    else:
        zoom = 2 / height
        depth = [2 / (near - far), 0, 0, 0, (far + near) / (near - far), 1]
    return [zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, *depth]
