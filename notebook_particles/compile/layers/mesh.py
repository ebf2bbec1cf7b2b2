"""A cube or a mesh as one draw."""

from __future__ import annotations

from typing import Any

from ...drawlist import Blob, Clock, DrawList, Schedule
from ...glsl.linker import HELPERS, INPUTS, Source, link, preprocess
from ...model.appearance.sheets import SpriteSheet
from ...model.layers.mesh import Cube, MeshLayer
from ...model.properties.numeric import WIDTHS
from ...model.values.random import unit_variates
from ...shaders import source
from ..particles.sprite_material import SPRITES, pictured
from ..shader.attributes import AttributeBuffer
from ..shader.builder import comment_for
from ..shader.overrides import ShaderOverride
from ..shader.packing import GLSL_TYPES
from ..textures import flipbook
from ..textures.atlas import Atlas
from .base import CompiledLayer, add_draw, attributes_of, compile_layer
from .mesh_buffers import MeshBuffers

_UNIFORMS = ("position", "size", "rotation", "spin", "base_color", "texture_mix", "shading")
_READS_ATLAS = ("sprites/levels.glsl", "solids/image.frag")


def _vertex_shader(layer: MeshLayer) -> str:
    sheet, plays = layer.texture, isinstance(layer.texture, SpriteSheet)
    sources = [Source(HELPERS, source("common.glsl")), Source(INPUTS, _declarations(layer))]
    if plays:
        played = flipbook.constructor(sheet, 0, "u_texture_cycle", "u_first_frame")
        texts = [flipbook.glsl([sheet]), f"Sheet sheet() {{ return {played}; }}", source("solids/sheet.vert")]
        sources += [
            Source(HELPERS, source("sprites/table.glsl")),
            *(Source("Texture", text) for text in texts),
        ]
    sources.append(Source("Projection", preprocess(source("solids/solid.vert"), {"USE_SHEET": plays})))
    return link(tuple(sources), ("Texture", "Projection"))


def _declarations(layer: MeshLayer) -> str:
    declared: dict[str, Any] = {name: layer.properties[name] for name in _UNIFORMS}
    return "\n".join(
        f"uniform {GLSL_TYPES[WIDTHS[each.kind]]} u_{name};  // {comment_for(each)}"
        for name, each in declared.items()
    )


def _fragment_shader(layer: MeshLayer, tiles: bool) -> str:
    texture = layer.texture
    switches = {"USE_SHADING": layer.shading is not None, "USE_TILING": tiles}
    definitions = []
    if texture is None:
        files = ["solids/plain.frag"]
    elif isinstance(texture, SpriteSheet):
        switches["USE_FRAME_BLENDING"] = texture.blend
        files = [*_READS_ATLAS, "solids/sheet.frag", "solids/solid.frag"]
    elif isinstance(texture, str) and texture in SPRITES:
        definitions.append(f"float built_in(vec2 at, vec2 extent) {{ return {texture}(at, extent); }}")
        files = [*(f"sprites/{name}.glsl" for name in SPRITES[texture].files), "solids/built_in.frag"]
        files.append("solids/solid.frag")
    else:
        files = [*_READS_ATLAS, "solids/still.frag", "solids/solid.frag"]
    texts = [_declarations(layer), *definitions, *(preprocess(source(name), switches) for name in files)]
    return link(tuple(Source("", text) for text in texts))


class CompiledMesh(CompiledLayer):
    """Everything that a slider moves is a uniform or the period of a clock."""

    solid = True

    def __init__(self, layer: MeshLayer, seed: int, stream: int) -> None:
        self.name = str(stream)
        self._strips, self._cull = isinstance(layer, Cube) and layer.primitive == "strip", layer.cull
        self.surface = MeshBuffers(layer.geometry, self._strips)
        image = pictured(layer.texture)
        self._atlas = None if isinstance(image, str | None) else Atlas.of([image])
        values = {f"u_{name}": value for name in _UNIFORMS if (value := getattr(layer, name)) is not None}
        # An axis that does not spin needs no clock, but a uniform left unset would hold another solid's.
        periods = {axis: period or 1.0 for axis, period in zip("xyz", layer.turn_times, strict=True)}
        if isinstance(layer.texture, SpriteSheet):
            periods["sheet"] = values["u_texture_cycle"] = layer.texture.cycle
            values["u_first_frame"] = unit_variates((seed, self.name, "first_frame"), 1, 1).item()
        self._uniforms = {name: list(v) if isinstance(v, tuple) else [v] for name, v in values.items()}
        self._clocks = {f"u_clock_{name}": Clock(offset=0.0, period=p) for name, p in periods.items()}
        generated = {"vertex": _vertex_shader(layer), "fragment": _fragment_shader(layer, self.surface.tiles)}
        self._shaders = ShaderOverride(
            layer,
            generated,
            self._uniforms,
            self.surface.attributes,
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
        return {self.name: self.surface.attributes | {"indices": self.surface.indices}}

    def write(self, drawlist: DrawList) -> None:
        vertex, fragment = (drawlist.add_blob(Blob.of(glsl)) for glsl in self.programs[self.name])
        textures, texture_uniforms = self._atlas.add_to(drawlist) if self._atlas else ({}, {})
        if self._atlas:
            texture_uniforms["u_image"] = self._atlas.first_image
        drawlist.parts[f"uniforms:{self.name}"] = self._uniforms | texture_uniforms | self._shaders.uniforms
        add_draw(
            drawlist,
            self.name,
            Schedule(repeats=None, clocks=self._clocks, live_range=None, size=None),
            vertex=vertex,
            fragment=fragment,
            attributes=attributes_of(drawlist, self.surface.attributes),
            indices=drawlist.add_blob(self.surface.indices.blob),
            textures=textures,
            uniforms={self.name: ""},
            primitive="triangle_strip" if self._strips else "triangles",
            ranges=self.surface.ranges,
            depth_test=True,
            depth_write=True,
            cull=self._cull,
        )


compile_layer.register(MeshLayer, CompiledMesh)
