"""Fits the camera to the bounds of every layer and the path of every particle."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..compile.layers.base import is_visible
from ..compile.origin import scene_origin
from ..compile.particles.system import ParticleSystem
from ..compile.scene import compiled_layers
from ..drawlist import DrawList
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.properties.arrays import Array
from ..model.scene import Scene
from ..model.values.bounds import scalar_bounds
from ..model.values.keyframes import Keyframes, changed, key_times, value_at
from ..model.values.shapes import unit
from .launch_values import launch_values
from .state import STATUS, keys_of, origins_of, sample
from .systems import Systems, particle_systems

_BORDER = 1.06
_SMALLEST = 1e-15  # Of a thing that a camera can frame.


def _parabola_extremes(system: ParticleSystem, normals: Array) -> Iterator[Array]:
    """How far each parabola reaches along each normal, at its ends and its turn. It needs no GL."""
    values = launch_values([(0, system)])
    p, v, a = (
        normals.astype(np.float32) @ values[name].T for name in ("position", "velocity", "acceleration")
    )
    life = values["lifetime"]
    turn = np.clip(np.divide(-v, a, out=np.zeros_like(v), where=a < 0), 0, life)
    origin = (normals @ system.motion.origin)[:, None] if any(system.motion.origin) else 0
    for age in (0, life, turn):
        yield p + age * (v + 0.5 * a * age) + origin


def _sampled_extremes(drawlist: DrawList, system: ParticleSystem, normals: Array) -> Iterator[Array]:
    # Many particles fill out the space between samples by themselves; a few need more samples.
    origins = origins_of(system)
    moments = int(np.clip(400_000 // system.node.count, 12 * len(origins), max(400, 12 * len(origins))))
    for origin, life in itertools.product(origins, np.linspace(0, 1, moments // len(origins))):
        rows = sample(drawlist, system, [life], by_life=True, origins=origin)[0]
        yield normals @ rows[rows[:, STATUS] == 0, :3].T


def _width(emitter: Emitter) -> float:
    """Of the widest thing drawn at a particle. A mesh fills a cube, which can turn its diagonal to the eye."""
    own = scalar_bounds(emitter.size)[1] * (1.0 if emitter.mesh is None else math.sqrt(3))
    return max([own, *(scalar_bounds(each.width)[1] for each in emitter.ribbons if each.width is not None)])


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
        radius = _width(emitter) / 2 if emitter.size_unit == "world" else 0.0
        for along in (
            _parabola_extremes(system, normals)
            if system.is_parabola and not keys_of(system)
            else _sampled_extremes(drawlist, system, normals)
        ):
            reached = along.max(axis=1, initial=-np.inf) + radius * np.linalg.norm(normals, axis=1)
            farthest = np.maximum(farthest, reached)
    return farthest


def _is_point(size: float, place: Array, origin: Array) -> bool:
    """Whether a thing has no size to fit, beyond what rounding its `place` gives it."""
    return size < max(
        1e-6 * float(np.abs(place - origin).max()), 1e-14 * float(np.abs(place).max()), _SMALLEST
    )


def fit_camera(scene: Scene) -> None:
    """Move the scene's camera, keeping its direction, so that everything is in view at all times."""
    scene.camera.update(**_camera_changes(scene))


def _moving_changes(
    camera: Camera, reach: Callable[[Array], Array], room: float, origin: Array
) -> dict[str, Any]:
    """Aim at a ball that holds everything, and scale the camera's move so that the ball fits at its closest."""
    directions = unit(np.array([d for d in itertools.product(range(-2, 3), repeat=3) if any(d)], float))
    reached = reach(np.array([*np.eye(3), *-np.eye(3), *directions]))
    if not np.isfinite(reached).all():
        return {}
    centre = (reached[:3] - reached[3:6]) / 2
    radius = 1.05 * float((reached[6:] - directions @ centre).max())  # It may bulge between the directions.
    if _is_point(radius, centre, origin):
        return {"target": centre, "eye": _eye(camera, centre, 1.0)}
    times = key_times(camera) or [0.0]
    moments = np.union1d(times, np.linspace(times[0], times[-1], 200))
    arms = _eye(camera, np.zeros(3), 1.0)
    distances = np.array([np.linalg.norm(value_at(arms, t)) for t in moments])
    if camera.height is None:
        slopes = room * np.tan(np.radians([value_at(camera.fov, t) for t in moments]) / 2)
        scale = float((radius / np.sin(np.arctan(slopes)) / distances).max())
        lens = {
            "near": (scale * distances.min() - radius) / 10,
            "far": 4 * (scale * distances.max() + radius),
        }
    else:
        scale, zoom = 2 * radius / distances.min(), 2 * radius / room / scalar_bounds(camera.height)[0]
        far = 12 * scale * distances.max()
        lens = {"near": -far, "far": far, "height": changed(camera.height, lambda height: height * zoom)}
    return {"eye": _eye(camera, centre, scale), "target": centre, **lens}


def _eye(camera: Camera, target: Array, scale: float) -> Any:
    """The eye that looks at `target` from the camera's directions, `scale` times as far away."""
    keys = next((each for each in (camera.eye, camera.target) if isinstance(each, Keyframes)), None)
    places = [
        target + scale * np.subtract(value_at(camera.eye, t), value_at(camera.target, t))
        for t in (keys.times if keys else [0.0])
    ]
    return keys.replace(values=places) if keys else places[0]


def _camera_changes(scene: Scene) -> dict[str, Any]:
    drawlist, systems = particle_systems(scene, readable_only=True)
    systems = [(number, system) for number, system in systems if is_visible(system)]
    camera = scene.camera
    axes, origin = camera.axes, np.array(scene_origin(scene.layers))
    # The share of the picture's width and height that is left once sprites sized in pixels have their room.
    emitters = [system.node.emitter for _, system in systems]
    sprite = max((_width(e) for e in emitters if e.size_unit == "pixels"), default=0.0)
    margin = max((each.margin for each in compiled_layers(scene) if each.layer.visible), default=0.0)
    sizes = np.array([scene.width, scene.height])
    room = np.maximum(sizes - sprite - (2 * margin, 0), sizes / 2) / scene.height / _BORDER
    if camera.moves:
        return _moving_changes(
            camera, lambda normals: _reach(scene, drawlist, systems, normals), room.min(), origin
        )
    slopes = room * math.tan(math.radians(camera.fov) / 2) * (camera.height is None)
    # The four sides of the view, each as a plane to be slid up against the paths; then the axes, both ways.
    sides = [sign * axes[i] + slopes[i] * axes[2] for i in (0, 1) for sign in (1, -1)]
    reach = _reach(scene, drawlist, systems, np.array([*sides, *axes, *-axes]))
    if not np.isfinite(reach).all():
        return {}
    high, low = reach[4:7], -reach[7:]
    size = float(np.linalg.norm(high - low))
    if _is_point(size, high, axes @ origin):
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
