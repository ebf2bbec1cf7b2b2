"""Particles that are meshes. Each vertex repeats its particle's attributes, and reads the mesh from a texture."""

from __future__ import annotations

import functools
import re
import weakref
from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

from ...drawlist import Blob, DrawList, Sampler, Uniforms
from ...glsl.linker import Source, link, preprocess
from ...glsl.syntax import as_function
from ...model.layers.geometry import Geometry, creased, rotation_matrix
from ...model.layers.mesh import MeshLayer
from ...model.properties.arrays import Array
from ...model.values.bounds import bounds
from ...shaders import source
from ..layers.base import add_draw, attributes_of
from ..layers.mesh_buffers import MeshBuffers, default_uv
from ..layers.surface import Surface
from ..shader import attributes
from ..shader.attributes import AttributeBuffer, column
from ..shader.builder import ShaderBuilder, comment_for
from .caches import Inputs
from .sprite_material import PROJECTION, SpriteMaterial

if TYPE_CHECKING:
    from .system import ParticleSystem

_SHADING = 0.8  # Where the mesh names none.
_ACROSS = 1024  # The most vertices in a row of the texture.
_ROW = "a_particle_row"


class _Shape:
    """A mesh as particles take it: centred, with its longest side 1, and turned by its `rotation`."""

    def __init__(self, geometry: Geometry, rotation: tuple[float, ...]) -> None:
        self._given = geometry  # Keeps the arrays alive, so that no others can take their ids.
        mapped = geometry if geometry.uv is not None else geometry._replace(uv=default_uv(geometry.vertices))
        split = creased(mapped)
        low, high = bounds(split.vertices)
        unit = (split.vertices - (low + high) / 2) / ((high - low).max() or 1)
        self.buffers = MeshBuffers(
            split._replace(vertices=unit @ rotation_matrix(np.array(rotation)).T), False
        )
        self.count = len(unit)
        self._across = min(self.count, _ACROSS)

    @property
    def places(self) -> Array:
        """The first of each vertex's three texels. Column 0 is left out, to stand for no vertex."""
        line, place = np.divmod(np.arange(self.count), self._across)
        return np.stack([1 + 3 * place, line], axis=1)

    @functools.cached_property
    def texture(self) -> tuple[Blob, int, int]:
        x, y = self.places.T
        texels = np.zeros((y[-1] + 1, 1 + 3 * self._across, 4), np.float32)
        for part, name in enumerate(("a_position", "a_normal", "a_color")):
            if buffer := self.buffers.attributes.get(name):
                texels[y, x + part, :3] = buffer.array
        texels[y, x, 3], texels[y, x + 1, 3] = self.buffers.attributes["a_uv"].array.T
        return Blob.of(texels), texels.shape[1], len(texels)


_shapes: weakref.WeakValueDictionary[Hashable, _Shape] = weakref.WeakValueDictionary()


def _shape_of(mesh: MeshLayer) -> _Shape:
    key = (*map(id, mesh.geometry), mesh.rotation)
    return _shapes.get(key) or _shapes.setdefault(key, _Shape(mesh.geometry, mesh.rotation))


class MeshMaterial(SpriteMaterial):
    """The shaders that draw each particle as a mesh. It adds what they read to `looks`."""

    def __init__(self, looks: ShaderBuilder) -> None:
        emitter = looks.node.emitter
        super().__init__(emitter)
        self.turns = True
        mesh: MeshLayer = emitter.mesh
        self.cull, self.shape, self._surface = mesh.cull, _shape_of(mesh), Surface(mesh.texture, mesh.filter)
        values = {"base_color": mesh.base_color, "texture_mix": mesh.texture_mix}
        values["shading"] = _SHADING if mesh.shading is None else mesh.shading
        for name, value in values.items():
            looks.uniform(name, value, comment_for(mesh.properties[name]))
        self._declarations = [each.text for each in looks.own]
        looks.attribute("tumble", attributes.random((*looks.stream, "tumble"), looks.node.count, 2))
        if sheet := self._surface.sheet:
            looks.uniforms["u_texture_cycle"] = [sheet.cycle]
        self._mesh_switches = {
            "WORLD_SIZE": emitter.size_unit == "world",
            "TWO_SIDED": not mesh.cull,
            "USE_COLORS": mesh.geometry.colors is not None,
            "USE_SHEET": sheet,
        }

    @property
    def vertex(self) -> list[Source]:
        main = preprocess(source("mesh_particles/particle.vert"), self._mesh_switches)
        return [
            *self._surface.vertex("u_texture_cycle", "fract(a_tumble.x / 256.0)"),
            Source(PROJECTION, main),
        ]

    @property
    def fragment(self) -> str:
        surface = self._surface.opaque(self.shape.buffers.tiles, shaded=False, colored=False)
        painter = [as_function(text, "paint_surface") for text in surface]
        texts = [*self._declarations, *painter, source("mesh_particles/particle.frag")]
        return link(tuple(Source("", text) for text in texts))

    def add_to(self, drawlist: DrawList) -> tuple[dict[str, Sampler], Uniforms]:
        """Add the blobs, and return the samplers and uniforms that a draw needs."""
        samplers, uniforms = self._surface.add_to(drawlist)
        blob, width, height = self.shape.texture
        samplers["u_mesh"] = Sampler(
            blob=drawlist.add_blob(blob), width=width, height=height, type="float32", filter="nearest"
        )
        return samplers, uniforms | {"u_mesh_size": [float(width), float(height)]}


class MeshDraw:
    """The triangles of all of one system's particles, drawn with its own shaders."""

    def __init__(self, system: ParticleSystem, material: MeshMaterial) -> None:
        self.system, self._material, self.name = system, material, f"{system.name}.mesh"

    def _for_each_particle(self, indices: AttributeBuffer) -> AttributeBuffer:
        count, shape = self.system.node.count, self._material.shape
        return column(
            ("each particle", indices.key, count),
            np.uint32,
            1,
            "index",
            lambda: shape.count * np.arange(count, dtype=np.uint32)[:, None] + indices.array.T,
        )

    @functools.cached_property
    def edges(self) -> AttributeBuffer:
        return self._for_each_particle(self._material.shape.buffers.edges)

    @functools.cached_property
    def buffers(self) -> dict[str, AttributeBuffer]:
        system, count, shape = self.system, self.system.node.count, self._material.shape
        own = dict(system.buffers)
        if "a_vertex_id" in system.vertex:
            own[_ROW] = column(("row", count), np.float32, 1, "index", lambda: np.arange(count))
        places = column(
            ("mesh texels", shape.count, count),
            np.uint16,
            2,
            "index",
            lambda: np.tile(shape.places, (count, 1)),
        )
        return {
            **{name: attributes.inherited(buffer, shape.count) for name, buffer in own.items()},
            "a_mesh_vertex": places,
            "indices": self._for_each_particle(shape.buffers.indices),
        }

    def write(self, drawlist: DrawList, inputs: Inputs) -> None:
        """`inputs` are those of the system's own draw."""
        system, buffers = self.system, dict(self.buffers)
        indices, timing = buffers.pop("indices"), system.schedule(system.ancestry[-1].node.emitter.timeline)
        timing["live_range"] = timing["size"] = None  # Both are for sprites.
        add_draw(
            drawlist,
            self.name,
            timing,
            vertex=drawlist.add_blob(Blob.of(re.sub(r"\ba_vertex_id\b", _ROW, system.vertex))),
            fragment=drawlist.add_blob(Blob.of(system.fragment)),
            attributes=attributes_of(drawlist, buffers),
            indices=drawlist.add_blob(indices.blob),
            ranges=[[0, len(indices.array)]],
            textures=self._material.add_to(drawlist)[0] | inputs["textures"],
            uniforms=inputs["uniforms"],
            depth_test=True,
            depth_write=True,
            cull=self._material.cull,
        )
