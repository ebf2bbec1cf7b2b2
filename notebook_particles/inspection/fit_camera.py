"""Fits the camera to the bounds of every layer and the path of every particle."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..compile.layers.base import is_visible
from ..compile.particles.system import ParticleSystem
from ..compile.scene import compiled_layers
from ..drawlist import DrawList
from ..model.properties.arrays import Array
from ..model.scene import Scene
from ..model.values.bounds import scalar_bounds
from .launch_values import launch_values
from .state import STATUS, sample
from .systems import Systems, particle_systems

_BORDER = 1.06


def _parabola_extremes(system: ParticleSystem, normals: Array) -> Iterator[Array]:
    """How far each parabola reaches along each normal, at its ends and its turn. It needs no GL."""
    values = launch_values([(0, system)])
    p, v, a = (
        normals.astype(np.float32) @ values[name].T for name in ("position", "velocity", "acceleration")
    )
    life = values["lifetime"]
    turn = np.clip(np.divide(-v, a, out=np.zeros_like(v), where=a < 0), 0, life)
    for age in (0, life, turn):
        yield p + age * (v + 0.5 * a * age)


def _sampled_extremes(drawlist: DrawList, system: ParticleSystem, normals: Array) -> Iterator[Array]:
    # Many particles fill out the space between samples by themselves; a few need more samples.
    moments = int(np.clip(400_000 // system.node.count, 12, 400))
    for life in np.linspace(0, 1, moments):
        rows = sample(drawlist, system, [life], by_life=True)[0]
        yield normals @ rows[rows[:, STATUS] == 0, :3].T


def _reach(scene: Scene, drawlist: DrawList, systems: Systems, normals: Array) -> Array:
    """The farthest that any layer or sprite gets along each normal."""
    farthest = np.full(len(normals), -np.inf)
    for layer in compiled_layers(scene):
        if layer.layer.visible and (own := layer.reach(normals)) is not None:
            farthest = np.maximum(farthest, own)
    for _, system in systems:
        emitter = system.node.emitter
        if not system.node.count:
            continue
        radius = scalar_bounds(emitter.size)[1] / 2 if emitter.size_unit == "world" else 0.0
        for along in (
            _parabola_extremes(system, normals)
            if system.is_parabola
            else _sampled_extremes(drawlist, system, normals)
        ):
            reached = along.max(axis=1, initial=-np.inf) + radius * np.linalg.norm(normals, axis=1)
            farthest = np.maximum(farthest, reached)
    return farthest


def fit_camera(scene: Scene) -> None:
    """Move the scene's camera, keeping its direction, so that everything is in view."""
    scene.camera.update(**_camera_changes(scene))


def _camera_changes(scene: Scene) -> dict[str, Any]:
    drawlist, systems = particle_systems(scene, readable_only=True)
    systems = [(number, system) for number, system in systems if is_visible(system)]
    camera = scene.camera
    axes = camera.axes
    # The share of the picture's width and height that is left once sprites sized in pixels have their room.
    emitters = [system.node.emitter for _, system in systems]
    sprite = max((scalar_bounds(e.size)[1] for e in emitters if e.size_unit == "pixels"), default=0.0)
    room = (
        np.array([max(side - sprite, side / 2) for side in (scene.width, scene.height)])
        / scene.height
        / _BORDER
    )
    slopes = room * math.tan(math.radians(camera.fov) / 2) * (camera.height is None)
    # The four sides of the view, each as a plane to be slid up against the paths; then the axes, both ways.
    sides = [sign * axes[i] + slopes[i] * axes[2] for i in (0, 1) for sign in (1, -1)]
    reach = _reach(scene, drawlist, systems, np.array([*sides, *axes, *-axes]))
    if not np.isfinite(reach).all():
        return {}
    high, low = reach[4:7], -reach[7:]
    size = float(np.linalg.norm(high - low))
    if size < 1e-6 * max(1.0, float(np.abs(high).max())):  # A single point has no size to fit.
        size = float(np.linalg.norm(np.subtract(camera.eye, camera.target)))
    centre = np.append((reach[0:4:2] - reach[1:4:2]) / 2, (high[2] + low[2]) / 2)
    spans = reach[0:4:2] + reach[1:4:2]
    if camera.height is None:
        depth = max(float((spans / (2 * slopes)).max()), high[2] + (0.05 if (high > low).any() else 1) * size)
        lens = {"near": min(depth - high[2], size) / 10, "far": 4 * (depth - low[2] + size)}
    else:
        depth = high[2] + size
        height = float((spans / room).max())
        lens = {
            "near": -10 * size,
            "far": 12 * size,
            "height": height if height > 1e-3 * size else camera.height,
        }
    return {"eye": np.append(centre[:2], depth) @ axes, "target": centre @ axes, **lens}
