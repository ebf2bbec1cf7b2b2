"""The camera that frames the space that paths and solids take up."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..compile.particles.system import ParticleSystem
from ..drawlist import DrawList
from ..model.layers.mesh import MeshLayer
from ..model.properties.arrays import Array
from ..model.scene import Scene
from ..model.values.bounds import scalar_bounds
from .launch_values import Rows, launch_values
from .state import STATUS, sample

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
    # Many particles fill out the space between samples by themselves; a few need more looks.
    moments = int(np.clip(400_000 // system.node.count, 12, 400))
    for life in np.linspace(0, 1, moments):
        rows = sample(drawlist, system, [life], by_life=True)[0]
        yield normals @ rows[rows[:, STATUS] == 0, :3].T


def _turned(degrees: Array) -> Array:
    """The matrix of a solid's rotation: about x, then y, then z."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(about_z @ about_y @ about_x)


def _solid_reach(solid: MeshLayer, normals: Array) -> Array:
    """How far a solid gets along each normal: exactly, or the sphere around it if it spins about several axes."""
    vertices = solid.size * solid.geometry.vertices.astype(float)
    spinning = [axis for axis, period in enumerate(solid.turn_times) if period]
    if len(spinning) > 1:
        own = np.linalg.norm(vertices, axis=1).max() * np.linalg.norm(normals, axis=1)
    elif spinning:
        # Between the turns that come before and after, each vertex goes round a circle.
        [axis] = spinning
        angles = np.array(solid.rotation)
        vertices = vertices @ _turned(angles * (np.arange(3) < axis)).T
        local = normals @ _turned(angles * (np.arange(3) > axis))
        radii, across = (np.linalg.norm(np.delete(v, axis, axis=1), axis=1) for v in (vertices, local))
        own = (np.outer(local[:, axis], vertices[:, axis]) + np.outer(across, radii)).max(axis=1)
    else:
        own = (normals @ _turned(np.array(solid.rotation)) @ vertices.T).max(axis=1)
    return np.asarray(normals @ solid.position + own)


def _reach(scene: Scene, drawlist: DrawList, rows: Rows, normals: Array) -> Array:
    """The farthest that any sprite or solid gets along each normal."""
    farthest = np.full(len(normals), -np.inf)
    for solid in (layer for layer in scene.layers if isinstance(layer, MeshLayer)):
        farthest = np.maximum(farthest, _solid_reach(solid, normals))
    for _, system in rows:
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


def fitted_camera(scene: Scene, drawlist: DrawList, rows: Rows) -> dict[str, Any]:
    """The changes that make the camera frame every path and solid from the direction that it has."""
    camera = scene.camera
    axes = camera.axes
    # The share of the picture's width and height that is left once sprites sized in pixels have their room.
    emitters = [system.node.emitter for _, system in rows]
    sprite = max((scalar_bounds(e.size)[1] for e in emitters if e.size_unit == "pixels"), default=0.0)
    room = (
        np.array([max(side - sprite, side / 2) for side in (scene.width, scene.height)])
        / scene.height
        / _BORDER
    )
    slopes = room * math.tan(math.radians(camera.fov) / 2) * (camera.height is None)
    # The four sides of the view, each as a plane to be slid up against the paths; then the axes, both ways.
    sides = [sign * axes[i] + slopes[i] * axes[2] for i in (0, 1) for sign in (1, -1)]
    reach = _reach(scene, drawlist, rows, np.array([*sides, *axes, *-axes]))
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
