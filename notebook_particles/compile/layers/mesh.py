"""A cube or a mesh as one draw."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from ...drawlist import Blob, Clock, Draw, DrawList, Schedule
from ...glsl.linker import HELPERS, Source, link, preprocess
from ...model.appearance.sheets import SpriteSheet
from ...model.layers.geometry import rotation_matrix
from ...model.layers.mesh import Cube, MeshLayer
from ...model.properties.arrays import Array
from ...model.properties.numeric import NumericProperty
from ...model.values.bounds import bounds
from ...model.values.keyframes import Keyframes, key_times
from ...model.values.origins import origin_of_box
from ...model.values.random import random_floats
from ...shaders import source
from ..shader.attributes import AttributeBuffer
from ..shader.keyframes import Now, now
from ..shader.overrides import ShaderOverride
from ..shader.places import Origin, less
from ..shader.values import measured
from .base import CompiledLayer, add_draw, attributes_of, compile_layer
from .debug_views import mesh_changes
from .mesh_buffers import MeshBuffers
from .surface import Surface

# For each ease, the area under its curve from 0 to x.
_AREAS = {"linear": "0.5 * x * x", "smooth": "x * x * x * (1.0 - 0.5 * x)", "step": "0.0"}


def _centre(mesh: MeshLayer, origin: Origin) -> Origin:
    """What to measure its vertices from, if they are in map coordinates themselves and it keeps still."""
    moves = np.any(_keys(mesh.spin)) or key_times(mesh, "rotation", "size")
    return origin_of_box(*bounds(mesh.geometry.vertices)) if any(origin) and not moves else (0.0, 0.0, 0.0)


def _values(layer: MeshLayer, origin: Origin, centre: Origin) -> dict[str, Now]:
    """Its numeric properties. Each is a uniform, or a function of the time."""
    numeric = {name: each for name, each in layer.properties.items() if isinstance(each, NumericProperty)}
    values = {name: getattr(layer, name) for name in numeric}
    if any(origin):
        carried = _keys(layer.size)[0] * rotation_matrix(_keys(layer.rotation)[0]) @ centre
        values["position"] = less(layer.position, origin - carried)
    return {name: now(each, values[name], name) for name, each in numeric.items()}


def _keyed_spin(keys: Keyframes, main: str) -> str:
    """The vertex shader `main` for a spin that has keys. The clocks turn it at the last key's speed, less a lag."""
    terms = [
        f"(u_spin_{i + 1} - u_spin_{i}) * (spin_delay(u_spin_times_{i}, u_spin_times_{i + 1}, u_time)"
        f" - spin_delay(u_spin_times_{i}, u_spin_times_{i + 1}, 0.0))"
        for i in range(len(keys.times) - 1)
    ]
    delay = source("solids/spin_delay.glsl").replace("AREA", _AREAS[keys.ease])
    lag = "vec3 spin_lag() {\n    return " + "\n        + ".join(terms) + ";\n}"
    return "\n".join(
        [
            delay,
            lag,
            main.replace("u_spin *", f"u_spin_{len(terms)} *").replace(
                "u_rotation", "u_rotation - spin_lag()"
            ),
        ]
    )


def _shaders(layer: MeshLayer, surface: Surface, values: dict[str, Now], tiles: bool) -> dict[str, str]:
    def keyed(text: str) -> str:
        return re.sub(
            r"\bu_(\w+)", lambda use: values[use[1]].expression if use[1] in values else use[0], text
        )

    colored = layer.geometry.colors is not None
    shaded = layer.shading is not None
    switches = {"USE_SHEET": surface.sheet, "USE_COLORS": colored, "USE_SHADING": shaded}
    main = preprocess(source("solids/solid.vert"), switches)
    if isinstance(layer.spin, Keyframes):
        main = _keyed_spin(layer.spin, main)
    shared = [
        Source(HELPERS, source("common.glsl")),
        *(Source("Keyframes", v.declarations) for v in values.values()),
    ]
    vertex = [*shared, *surface.vertex("u_texture_cycle", "u_first_frame"), Source("Projection", keyed(main))]
    fragment = surface.opaque(tiles, shaded=shaded, colored=colored)
    return {
        "vertex": link(tuple(vertex), ("Keyframes", "Texture", "Projection")),
        "fragment": link((*shared, *(Source("", keyed(text)) for text in fragment))),
    }


def _keys(value: Any) -> Array:
    """A row for each key, or one for a constant."""
    return np.array(value.values if isinstance(value, Keyframes) else [value])


def mesh_reach(mesh: MeshLayer, vertices: Array, directions: Array) -> Array:
    """How far a mesh gets along each direction: exactly, or the sphere around it if it turns about several axes."""
    vertices, rotations = vertices.astype(float), _keys(mesh.rotation)
    turning = np.flatnonzero(_keys(mesh.spin).any(axis=0) | (rotations != rotations[0]).any(axis=0))
    angles = rotations[0]
    if len(turning) > 1:
        own = np.linalg.norm(vertices, axis=1).max() * np.linalg.norm(directions, axis=1)
    elif len(turning):
        # Between the turns that come before and after, each vertex goes round a circle.
        [axis] = turning
        vertices = vertices @ rotation_matrix(angles * (np.arange(3) < axis)).T
        local = directions @ rotation_matrix(angles * (np.arange(3) > axis))
        radii, across = (np.linalg.norm(np.delete(v, axis, axis=1), axis=1) for v in (vertices, local))
        own = (np.outer(local[:, axis], vertices[:, axis]) + np.outer(across, radii)).max(axis=1)
    else:
        own = (directions @ rotation_matrix(angles) @ vertices.T).max(axis=1)
    return np.asarray(
        (directions @ _keys(mesh.position).T).max(axis=1) + np.outer(own, _keys(mesh.size)).max(axis=1)
    )


class CompiledMesh(CompiledLayer):
    """A `Cube` or a `Mesh`. Everything that a slider moves is a uniform or the period of a clock."""

    layer: MeshLayer
    solid = True

    def __init__(self, layer: MeshLayer, seed: int, stream: int) -> None:
        super().__init__(layer, seed, stream)
        self._strips, self._cull = isinstance(layer, Cube) and layer.primitive == "strip", layer.cull
        self._mesh = MeshBuffers(layer.geometry, self._strips)
        self._surface = surface = Surface(layer.texture, layer.filter)
        centre = _centre(layer, self.origin)
        self._mesh.attributes["a_position"] = measured(layer.geometry.vertices, centre)
        values = _values(layer, self.origin, centre)
        self._uniforms = {
            name: numbers for each in values.values() for name, numbers in each.uniforms.items()
        }
        # An axis that does not spin needs no clock, but a uniform left unset would hold another solid's.
        periods = {axis: period or 1.0 for axis, period in zip("xyz", layer.turn_times, strict=True)}
        if isinstance(layer.texture, SpriteSheet):
            periods["sheet"] = layer.texture.cycle
            self._uniforms["u_texture_cycle"] = [layer.texture.cycle]
            self._uniforms["u_first_frame"] = [random_floats((seed, self.name, "first_frame"), 1, 1).item()]
        self._clocks = {f"u_clock_{name}": Clock(offset=0.0, period=p) for name, p in periods.items()}
        self._shaders = ShaderOverride(
            layer,
            _shaders(layer, surface, values, self._mesh.tiles),
            self._uniforms,
            self._mesh.attributes,
            spare="\n".join([*(each.declarations for each in values.values()), source("common.glsl")]),
        )

    @property
    def editable(self) -> dict[str, ShaderOverride]:
        return {self.name: self._shaders}

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        return {self.name: (self._shaders.sources["vertex"], self._shaders.sources["fragment"])}

    @property
    def buffers(self) -> dict[str, dict[str, AttributeBuffer]]:
        return {self.name: self._mesh.attributes | {"indices": self._mesh.indices}}

    def reach(self, directions: Array) -> Array:
        return mesh_reach(self.layer, self.layer.geometry.vertices, directions)

    def debug_changes(self, drawlist: DrawList, draw: Draw, view: str) -> dict[str, Any]:
        return mesh_changes(drawlist, draw, view, self._mesh.edges)

    def write(self, drawlist: DrawList) -> None:
        vertex, fragment = (drawlist.add_blob(Blob.of(glsl)) for glsl in self.programs[self.name])
        textures, texture_uniforms = self._surface.add_to(drawlist)
        drawlist.parts[f"uniforms:{self.name}"] = self._uniforms | texture_uniforms | self._shaders.uniforms
        add_draw(
            drawlist,
            self.name,
            Schedule(repeats=None, clocks=self._clocks, live_range=None, size=None),
            vertex=vertex,
            fragment=fragment,
            attributes=attributes_of(drawlist, self._mesh.attributes),
            indices=drawlist.add_blob(self._mesh.indices.blob),
            textures=textures,
            uniforms={self.name: ""},
            primitive="triangle_strip" if self._strips else "triangles",
            ranges=self._mesh.ranges,
            depth_test=True,
            depth_write=True,
            cull=self._cull,
        )


compile_layer.register(MeshLayer, CompiledMesh)
