"""The sprite material: shader code for an emitter's textures and blend mode."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...glsl.linker import HELPERS, Source, link, preprocess
from ...model.appearance.blending import Blend
from ...model.appearance.sheets import SpriteSheet
from ...model.appearance.textures import listed
from ...model.layers.emitter import Emitter
from ...shaders import source
from ..textures import flipbook
from ..textures.atlas import Atlas, Flipbook, Row
from ..textures.built_in import painted
from .appearance import sheets_of

TEXTURE, PROJECTION = "Texture", "Projection"


@dataclass(frozen=True)
class Sprite:
    files: tuple[str, ...]  # In shaders/sprites/.
    round: bool
    smallest: float  # Half the size, in pixels, below which its detail would flicker between pixels.
    margin: float  # How far its softened edge reaches beyond its size.


SPRITES = {
    "glow": Sprite(("glow",), round=True, smallest=1.25, margin=0.0),
    "disc": Sprite(("disc",), round=True, smallest=0.75, margin=0.5625),
    "ring": Sprite(("disc", "ring"), round=True, smallest=1.5, margin=0.5625),
    "square": Sprite(("square",), round=False, smallest=0.5, margin=0.5625),
    "star": Sprite(("square", "star"), round=False, smallest=1.5, margin=0.5625),
    "spark": Sprite(("spark",), round=False, smallest=1.25, margin=0.0),
    "shockwave": Sprite(("square", "shockwave"), round=True, smallest=1.5, margin=0.5625),
}
_IMAGE = SPRITES["square"]


def _first_that_holds(signature: str, cases: list[str]) -> str:
    """A function made of ``if (...) return ...;`` lines. The last needs no condition."""
    *others, last = cases
    body = "".join(f"    {line}\n" for line in [*others, last[last.index("return") :]])
    return f"{signature} {{\n{body}}}\n"


def _sheet_function(emitter: Emitter) -> str:
    """GLSL that says which rows of the table a particle plays. A still is a sheet of one frame."""
    lines, extra, following = [], 0, 0
    several = len(listed(emitter.texture)) > 1
    for index, (sheet, stem) in sheets_of(emitter).items():
        if index > following:
            lines.append(f"if (texture_index() < {index - 0.5}) return still(texture_index() + {extra}.0);")
        cycle = "lifetime()" if sheet.cycle is None else f"u_{stem}" if stem else str(sheet.cycle)
        played = flipbook.constructor(sheet, index + extra, cycle, "unorm16(a_first_frame)")
        lines.append(f"if (texture_index() < {index + 0.5}) " * several + f"return {played};")
        extra, following = extra + sheet.frame_count - 1, index + 1
    if following < len(listed(emitter.texture)):
        lines.append(f"return still(texture_index() + {extra}.0);")
    return _first_that_holds("Sheet sheet()", lines)


def pictured(texture: Any) -> Any:
    """A stored texture as the atlas takes it, or the name of a sprite that the fragment shader computes."""
    texture = painted(texture)
    return Flipbook.of(texture) if isinstance(texture, SpriteSheet) else texture


class SpriteMaterial:
    """The switches and files that draw an emitter's sprites."""

    def __init__(self, emitter: Emitter) -> None:
        textures = [pictured(texture) for texture in listed(emitter.texture)]
        played = [sheet for sheet, _ in sheets_of(emitter).values()]
        self._sheet_glsl = [flipbook.glsl(played), _sheet_function(emitter)] if played else []
        self._blends = any(sheet.blend for sheet in played)
        self.computed = list(dict.fromkeys(texture for texture in textures if isinstance(texture, str)))
        sprites = [SPRITES[texture] if isinstance(texture, str) else _IMAGE for texture in textures]
        self.atlas = None
        if len(textures) > 1 or not self.computed:
            rows: list[Row] = [self.computed.index(t) + 1 if isinstance(t, str) else t for t in textures]
            self.atlas = Atlas.of(rows)
        custom_blend = isinstance(emitter.blend, Blend)
        reshaped = emitter.stretch is not None or emitter.aspect is not None
        self.turns = reshaped or custom_blend or not all(sprite.round for sprite in sprites)
        self.margin = max(sprite.margin for sprite in sprites)
        self.smallest = max(sprite.smallest for sprite in sprites)
        self._switches = {
            "USE_ROTATION": self.turns,
            "USE_STRETCH": emitter.stretch is not None,
            "USE_ASPECT": emitter.aspect is not None,
            "USE_ATLAS": self.atlas,
            "USE_SHEET": played,
            "USE_TEXTURE_LIST": len(textures) > 1,
            "WORLD_SIZE": emitter.size_unit == "world",
            "PREMULTIPLY": not custom_blend or emitter.blend.premultiply,
            "CLIP_TO_QUAD": custom_blend,
            "USE_FACING": emitter.facing is not None,
            "USE_NEAREST": emitter.filter == "nearest",
            "USE_SOFT": emitter.soft is not None,
            "FADE_ALPHA_ONLY": custom_blend and emitter.blend.source == "src_alpha",
            "WRITES_DEPTH": emitter.depth_write,
        }

    def _file(self, name: str) -> str:
        return preprocess(source(name), self._switches)

    @property
    def _sizes(self) -> str:
        sizes = f"const float MIN_HALF_SIZE = {self.smallest}, MARGIN = {self.margin};"
        return sizes + "  // In pixels. The margin is room for a softened edge."

    @property
    def vertex(self) -> list[Source]:
        main = "looks/flat.vert" if self._switches["USE_FACING"] else "sprite.vert"
        projection = [Source(PROJECTION, text) for text in (self._sizes, self._file(main))]
        if not self.atlas:
            return projection
        pick = [source(f"sheets/{'blended' if self._blends else 'sheet'}.vert")] if self._sheet_glsl else []
        readers = [Source(HELPERS, source(f"sprites/{name}.glsl")) for name in ("table", "levels", "cell")]
        choice = [*self._sheet_glsl, *pick, self._file("sprites/atlas.vert")]
        return [*readers, *(Source(TEXTURE, text) for text in choice), *projection]

    @property
    def fragment(self) -> str:
        names = [name for sprite in self.computed for name in SPRITES[sprite].files]
        files = [f"sprites/{name}.glsl" for name in ["square", *names]]
        files += [
            f"looks/{name}.glsl" for name in ("flat", "nearest", "soft")
        ]  # The linker drops any not in use.
        if self.atlas:
            files += ["sprites/blended.frag" if self._blends else "sprites/still.frag", "sprites/atlas.frag"]
            choices = ["if (v_kind < 0.5) return image(at, extent);"]
            choices += [
                f"if (v_kind < {i + 1.5}) return vec4({n}(at, extent));" for i, n in enumerate(self.computed)
            ]
        else:
            choices = [f"return vec4({self.computed[0]}(at, extent));"]
        texel = _first_that_holds("vec4 texel(vec2 at, vec2 extent)", choices)
        texts = [self._sizes, *map(self._file, files), texel, self._file("sprite.frag")]
        return link(tuple(Source("", text) for text in texts))
