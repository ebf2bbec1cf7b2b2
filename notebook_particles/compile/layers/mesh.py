"""A cube or a mesh as one draw."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...drawlist import Blob, Clock, Draw, DrawList, Schedule
from ...glsl.linker import HELPERS, INPUTS, Source, link, preprocess
from ...model.appearance.sheets import SpriteSheet
from ...model.layers.geometry import rotation_matrix
from ...model.layers.mesh import Cube, MeshLayer
from ...model.properties.arrays import Array
from ...model.properties.numeric import WIDTHS, NumericProperty
from ...model.values.random import random_floats
from ...shaders import source
from ..shader.attributes import AttributeBuffer
from ..shader.builder import comment_for
from ..shader.overrides import ShaderOverride
from ..shader.packing import GLSL_TYPES
from .base import CompiledLayer, add_draw, attributes_of, compile_layer
from .debug_views import mesh_changes
from .mesh_buffers import MeshBuffers
from .surface import Surface


def _numeric(layer: MeshLayer) -> dict[str, NumericProperty]:
    """Its numeric properties. Each is a uniform."""
    return {name: each for name, each in layer.properties.items() if isinstance(each, NumericProperty)}


def _vertex_shader(layer: MeshLayer, surface: Surface) -> str:
    switches = {"USE_SHEET": surface.sheet, "USE_COLORS": layer.geometry.colors is not None}
    sources = [
        Source(HELPERS, source("common.glsl")),
        Source(INPUTS, _declarations(layer)),
        *surface.vertex("u_texture_cycle", "u_first_frame"),
        Source("Projection", preprocess(source("solids/solid.vert"), switches)),
    ]
    return link(tuple(sources), ("Texture", "Projection"))


def _declarations(layer: MeshLayer) -> str:
    return "\n".join(
        f"uniform {GLSL_TYPES[WIDTHS[each.kind]]} u_{name};  // {comment_for(each)}"
        for name, each in _numeric(layer).items()
    )


def _fragment_shader(layer: MeshLayer, surface: Surface, tiles: bool) -> str:
    texts = surface.opaque(tiles, shaded=layer.shading is not None, colored=layer.geometry.colors is not None)
    return link(tuple(Source("", text) for text in [_declarations(layer), *texts]))


def _reach(mesh: MeshLayer, directions: Array) -> Array:
    """How far a mesh gets along each direction: exactly, or the sphere around it if it spins about several axes."""
    vertices = mesh.size * mesh.geometry.vertices.astype(float)
    spinning = [axis for axis, period in enumerate(mesh.turn_times) if period]
    if len(spinning) > 1:
        own = np.linalg.norm(vertices, axis=1).max() * np.linalg.norm(directions, axis=1)
    elif spinning:
        # Between the turns that come before and after, each vertex goes round a circle.
        [axis] = spinning
        angles = np.array(mesh.rotation)
        vertices = vertices @ rotation_matrix(angles * (np.arange(3) < axis)).T
        local = directions @ rotation_matrix(angles * (np.arange(3) > axis))
        radii, across = (np.linalg.norm(np.delete(v, axis, axis=1), axis=1) for v in (vertices, local))
        own = (np.outer(local[:, axis], vertices[:, axis]) + np.outer(across, radii)).max(axis=1)
    else:
        own = (directions @ rotation_matrix(np.array(mesh.rotation)) @ vertices.T).max(axis=1)
    return np.asarray(directions @ mesh.position + own)


class CompiledMesh(CompiledLayer):
    """A `Cube` or a `Mesh`. Everything that a slider moves is a uniform or the period of a clock."""

    layer: MeshLayer
    solid = True

    def __init__(self, layer: MeshLayer, seed: int, stream: int) -> None:
        super().__init__(layer, seed, stream)
        self._strips, self._cull = isinstance(layer, Cube) and layer.primitive == "strip", layer.cull
        self._mesh = MeshBuffers(layer.geometry, self._strips)
        self._surface = surface = Surface(layer.texture, layer.filter)
        values = {
            f"u_{name}": value for name in _numeric(layer) if (value := getattr(layer, name)) is not None
        }
        # An axis that does not spin needs no clock, but a uniform left unset would hold another solid's.
        periods = {axis: period or 1.0 for axis, period in zip("xyz", layer.turn_times, strict=True)}
        if isinstance(layer.texture, SpriteSheet):
            periods["sheet"] = values["u_texture_cycle"] = layer.texture.cycle
            values["u_first_frame"] = random_floats((seed, self.name, "first_frame"), 1, 1).item()
        self._uniforms = {name: list(v) if isinstance(v, tuple) else [v] for name, v in values.items()}
        self._clocks = {f"u_clock_{name}": Clock(offset=0.0, period=p) for name, p in periods.items()}
        generated = {
            "vertex": _vertex_shader(layer, surface),
            "fragment": _fragment_shader(layer, surface, self._mesh.tiles),
        }
        self._shaders = ShaderOverride(
            layer,
            generated,
            self._uniforms,
            self._mesh.attributes,
            spare=_declarations(layer) + source("common.glsl"),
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
        return _reach(self.layer, directions)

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
