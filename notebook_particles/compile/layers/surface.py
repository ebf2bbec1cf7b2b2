"""One texture over a surface: that of a solid, a mesh particle or a ribbon."""

from __future__ import annotations

from typing import Any

from ...drawlist import DrawList, Filter, Sampler, Uniforms
from ...glsl.linker import HELPERS, Source, preprocess
from ...model.appearance.sheets import SpriteSheet
from ...shaders import source
from ..particles.sprite_material import SPRITES, TEXTURE, pictured
from ..textures import flipbook
from ..textures.atlas import Atlas


class Surface:
    """The GLSL and the atlas for a stored `texture`, which may be None."""

    def __init__(self, texture: Any, filter: Filter) -> None:
        self._filter = filter
        self.sheet = texture if isinstance(texture, SpriteSheet) else None
        image = pictured(texture)
        self.computed = image if isinstance(image, str) else None  # The name of a built-in sprite.
        self.atlas = None if isinstance(image, str | None) else Atlas.of([image])

    def vertex(self, cycle: str, first_frame: str) -> list[Source]:
        """For a sheet, defines pick_frame(seconds). The arguments are GLSL expressions."""
        if not self.sheet:
            return []
        played = f"Sheet sheet() {{ return {flipbook.constructor(self.sheet, 0, cycle, first_frame)}; }}"
        texts = [flipbook.glsl([self.sheet]), played, source("solids/sheet.vert")]
        return [Source(HELPERS, source("sprites/table.glsl")), *(Source(TEXTURE, text) for text in texts)]

    @property
    def fragment(self) -> list[str]:
        """Defines texel(uv, pixels), which is premultiplied, and for a computed sprite built_in(at, extent)."""
        if name := self.computed:
            alias = f"float built_in(vec2 at, vec2 extent) {{ return {name}(at, extent); }}"
            return [
                *(source(f"sprites/{file}.glsl") for file in SPRITES[name].files),
                alias,
                source("solids/built_in.frag"),
            ]
        files = [
            "sprites/levels.glsl",
            "solids/image.frag",
            f"solids/{'sheet' if self.sheet else 'still'}.frag",
        ]
        switches = {"USE_FRAME_BLENDING": self.sheet and self.sheet.blend}
        return [preprocess(source(file), switches) for file in files] if self.atlas else []

    def opaque(self, tiles: bool, shaded: bool, colored: bool) -> list[str]:
        """The pieces of a solid's fragment shader, less its uniforms."""
        main = source("solids/solid.frag" if self.fragment else "solids/plain.frag")
        return [
            *self.fragment,
            preprocess(main, {"USE_TILING": tiles, "USE_SHADING": shaded, "USE_COLORS": colored}),
        ]

    def add_to(self, drawlist: DrawList) -> tuple[dict[str, Sampler], Uniforms]:
        """Add the blobs, and return the samplers and uniforms that a draw needs."""
        if not self.atlas:
            return {}, {}
        samplers, uniforms = self.atlas.add_to(drawlist)
        samplers["u_atlas"]["filter"] = self._filter
        return samplers, uniforms | {"u_image": self.atlas.first_image}
