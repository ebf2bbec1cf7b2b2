"""A cube or a mesh as one draw."""

from __future__ import annotations

import math

from ..model.cells import cell_size
from ..model.mesh import Cube, Solid
from ..model.randomness import unit_variates
from ..model.sheets import SpriteSheet
from ..shaders import source
from . import sheets
from .atlas import Atlas
from .columns import Column
from .drawlist import Blob, Clock, DrawList, Plan
from .edits import Editable
from .layers import Compiled, add_draw, attributes_of, compile_layer
from .looks import SPRITES, pictured
from .surfaces import Surface

_UNIFORMS = ("position", "size", "rotation", "spin", "base_color", "texture_mix", "shading")


class Body(Compiled):
    """Everything that a slider moves is a uniform or the period of a clock."""

    solid = True

    def __init__(self, layer: Solid, seed: int, stream: int) -> None:
        self.name = str(stream)
        self._strips, self._cull = isinstance(layer, Cube) and layer.primitive == "strip", layer.cull
        self.surface = Surface(layer.geometry, self._strips)
        values = {f"u_{name}": getattr(layer, name) for name in _UNIFORMS}
        self._uniforms = {name: list(v) if isinstance(v, tuple) else [v] for name, v in values.items()}
        # An axis that does not spin needs no clock, but a uniform left unset would hold another solid's.
        self._clocks = {
            f"u_clock_{axis}": Clock(offset=0.0, period=period or 1.0)
            for axis, period in zip("xyz", layer.turn_times, strict=True)
        }
        self._atlas: Atlas | None = None
        self._pick_frame = [source("solids/still.vert")]
        self._paint = [source("solids/plain.frag")]
        if layer.texture is not None:
            texture = layer.texture
            texel = self._play(texture, seed) if isinstance(texture, SpriteSheet) else self._still(texture)
            tiles = (
                f"const bool TILES = {str(self.surface.tiles).lower()};  // Where uv goes beyond 0 to 1.\n"
            )
            self._paint = [tiles, *texel, source("solids/solid.frag")]
        header = source("header.glsl")
        vertex = "\n".join([header, source("common.glsl"), *self._pick_frame, source("solids/solid.vert")])
        generated = {"vertex": vertex, "fragment": "\n".join([header, *self._paint])}
        self._shaders = Editable(layer, generated, self._uniforms, self.surface.attributes)

    def _still(self, texture: object) -> list[str]:
        """The GLSL that defines `texel`."""
        image = pictured(texture)
        if isinstance(image, str):
            files = [source(f"sprites/{name}.glsl") for name in SPRITES[image].files]
            return [*files, f"#define built_in {image}\n", source("solids/built_in.frag")]
        self._atlas = Atlas.of([image])
        self._uniforms["u_texels"] = [float(math.prod(image.pixels.shape[:2]))]
        return [*map(source, ["sprites/table.glsl", "solids/image.frag", "solids/still.frag"])]

    def _play(self, sheet: SpriteSheet, seed: int) -> list[str]:
        """The GLSL that defines `texel`."""
        self._atlas = Atlas.of([pictured(sheet)])
        self._clocks["u_clock_sheet"] = Clock(offset=0.0, period=sheet.cycle)
        self._uniforms |= {
            "u_texels": [float(math.prod(cell_size(sheet.image.pixels, sheet.rows, sheet.cols)))],
            "u_texture_cycle": [sheet.cycle],
            "u_first_frame": [unit_variates((seed, self.name, "first_frame"), 1, 1).item()],
        }
        played = sheets.constructor(sheet, 0, "u_texture_cycle", "u_first_frame")
        self._pick_frame = [
            *([source("sprites/table.glsl")] if sheet.durations else []),
            sheets.glsl([sheet]),
            f"uniform float u_texture_cycle, u_first_frame;\nSheet sheet() {{ return {played}; }}\n",
            source("solids/sheet.vert"),
        ]
        blends = f"const bool BLENDS = {str(sheet.blend).lower()};  // Each frame into the next.\n"
        return [blends, *map(source, ["sprites/table.glsl", "solids/image.frag", "solids/sheet.frag"])]

    @property
    def editable(self) -> dict[str, Editable]:
        return {self.name: self._shaders}

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        return {self.name: (self._shaders.sources["vertex"], self._shaders.sources["fragment"])}

    @property
    def buffers(self) -> dict[str, dict[str, Column]]:
        return {self.name: self.surface.attributes | {"indices": self.surface.indices}}

    def write(self, drawlist: DrawList) -> None:
        vertex, fragment = (drawlist.keep(Blob.of(glsl)) for glsl in self.programs[self.name])
        textures, texture_uniforms = self._atlas.add_to(drawlist) if self._atlas else ({}, {})
        drawlist.parts[f"values:{self.name}"] = self._uniforms | texture_uniforms | self._shaders.uniforms
        add_draw(
            drawlist,
            self.name,
            Plan(runs=None, clocks=self._clocks, window=None, size=None),
            vertex=vertex,
            fragment=fragment,
            attributes=attributes_of(drawlist, self.surface.attributes),
            indices=drawlist.keep(self.surface.indices.blob),
            textures=textures,
            values={self.name: ""},
            primitive="triangle_strip" if self._strips else "triangles",
            ranges=self.surface.ranges,
            depth_test=True,
            depth_write=True,
            cull=self._cull,
        )


compile_layer.register(Solid, Body)
