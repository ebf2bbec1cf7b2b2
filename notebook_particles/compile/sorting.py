"""Depth order: which draws the players must sort, and when they need not."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from ..drawlist import Blob, Draw, DrawList, Pass, Probe, Shortcut, Sort
from ..model.appearance.blending import FACTORS
from ..model.layers.emitter import Emitter
from ..model.motion.colliders import Ball, Container, Floor, Plane
from ..model.motion.forces import Attractor, Radial, Vortex, Wind
from ..model.motion.motion_paths import Path
from ..model.scene import Scene
from ..model.values.bounds import bounds
from ..model.values.shapes import Cone, Outward
from ..shaders import source
from .layers.base import CompiledLayer
from .particles.sprite_material import SpriteMaterial
from .particles.system import ParticleSystem

_READS_BACKGROUND = {factor for name, factor in FACTORS.items() if "dst" in name or "saturate" in name}


def _is_additive(draw: Draw) -> bool:
    blend = draw["blend"]
    adds = blend is not None and blend[1] == FACTORS["one"] and blend[0] not in _READS_BACKGROUND
    return adds and not draw["depth_write"]


def _constant(value: Any, part: int | slice) -> Any:
    """A part of a value, such as its z, if that is always the same. Otherwise NaN, which equals nothing."""
    low, high = (np.atleast_1d(end)[part].tolist() for end in bounds(value))
    return low if low == high else float("nan")


def _z(value: Any) -> float:
    return float(_constant(value, 2))


def _is_along_z(direction: Any) -> bool:
    return bool(_constant(direction, slice(2)) == [0, 0])


def _keeps_plane(mover: Any, z: float) -> bool:
    """Whether a velocity, force or collider is sure to leave particles in the plane at `z`."""
    match mover:
        case Cone():
            return mover.flat and _z(mover.direction) == 0
        case Outward():
            return z == (0 if mover.center is None else _z(mover.center))
        case Wind():
            return _z(mover.velocity) == 0
        case Attractor():
            return _z(mover.position) == z
        case Radial() | Ball():
            return z == (0 if mover.center is None else _z(mover.center))
        case Vortex():
            return _is_along_z(mover.axis)
        case Plane():
            return _z(mover.normal) == 0
        case Container():
            return _z(mover.low) == _z(mover.high) or _z(mover.low) <= z <= _z(mover.high)
    return isinstance(mover, Floor)


def _plane(system: ParticleSystem) -> float:
    """The z of all its particles at all times, or NaN if that cannot be told without running its shader."""
    emitter: Emitter = system.node.emitter
    z, velocity, path = _z(emitter.position), emitter.velocity, emitter.path
    is_flat = (
        (not system.parent or z == 0)
        and not (emitter.flow or system.shaders.changes("vertex"))
        and (path is None or (isinstance(path, Path) and all(point[2] == 0 for point in path.points)))
        and (emitter.orbit is None or _is_along_z(emitter.orbit.normal))
        and _z(emitter.acceleration) == 0
    )
    z += _plane(system.parent) if system.parent else 0
    launch = _keeps_plane(velocity, z) if isinstance(velocity, Cone | Outward) else _z(velocity) == 0
    return (
        z if is_flat and launch and all(_keeps_plane(force, z) for force in emitter.force) else float("nan")
    )


def _light(system: ParticleSystem) -> list[Any]:
    """The one colour and intensity that all its fragments blend towards. It holds NaN if there is none."""
    emitter, material = system.node.emitter, system.material
    is_plain = isinstance(material, SpriteMaterial) and not material.atlas and not system.shaders.edit
    if not is_plain or emitter.blend != "alpha" or emitter.depth_write or emitter.inherit_color:
        return [float("nan")]
    return [*np.atleast_1d(_constant(emitter.color, slice(3))), _constant(emitter.intensity, 0)]


def _are_equal(values: list[Any]) -> bool:
    return all(np.array_equal(value, values[0]) for value in values)


def _shortcuts(systems: list[ParticleSystem], names: list[str]) -> list[Shortcut]:
    """`names` are the draws to sort: those of `systems`, and of their ribbons and overlays."""
    found = []
    if {system.name for system in systems} >= set(names) and _are_equal([_light(s) for s in systems]):
        colours = {name for system in systems for name in system.color.uniforms}
        lights = {name for system in systems for name in system.looks.uniforms if "intensity" in name}
        found.append(Shortcut(head_on=False, uniforms=sorted(colours | lights)))
    if _are_equal([_plane(system) for system in systems]):
        moving = {name for system in systems for each in system.ancestry for name in each.motion.uniforms}
        found.append(Shortcut(head_on=True, uniforms=sorted(moving)))
    return found


@functools.cache
def _probe_shaders() -> list[Blob]:
    return [Blob.of(source(f"sorting/depth.{stage}")) for stage in ("vert", "frag")]


def sort_pass(drawlist: DrawList, drawn: Pass, layers: list[CompiledLayer], scene: Scene) -> None:
    """Make `drawn`, the pass that draws `layers`, follow the scene's `order`."""
    if scene.order != "depth":
        return
    draws: dict[str, Draw] = {name: drawlist.parts[f"draw:{name}"] for name in drawn["draws"]}
    # Meshes go first, and the depth buffer puts them in order.
    drawn["draws"].sort(key=lambda name: draws[name]["primitive"] == "sprites")
    of_particles = {name for layer in layers if layer.systems for name in layer.visible_draws}
    of_particles -= {system.name for layer in layers for system in layer.systems if system.mesh}
    names = [
        name for name in drawn["draws"] if name in of_particles and draws[name]["primitive"] == "sprites"
    ]
    additive = [name for name in names if _is_additive(draws[name])]
    if additive == names:
        return
    # A system that is drawn as a mesh has no sprites, but its ribbons do.
    systems = [
        system
        for layer in layers
        for system in layer.systems
        if system.name in names
        or any(each.name in names for each in system.ribbons)
        or system.node.emitter.overlays
    ]
    vertex, fragment = map(drawlist.add_blob, _probe_shaders())
    drawn["sort"] = Sort(
        draws=names,
        additive=additive,
        probe=Probe(vertex=vertex, fragment=fragment),
        shortcuts=_shortcuts(systems, names),
    )
