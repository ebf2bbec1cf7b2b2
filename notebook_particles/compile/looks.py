"""The parts of both shaders that say how a particle looks."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.blending import FACTORS, Blend
from ..model.distributions import Uniform
from ..model.emitter import Emitter
from ..model.paths import entry
from ..model.textures import listed
from ..shaders import source
from .atlas import Atlas
from .smoke import smoke
from .terms import Block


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
}
_IMAGE = SPRITES["square"]
_ONE, _OVER = FACTORS["one"], FACTORS["one_minus_src_alpha"]


def blend_factors(blend: str | Blend) -> list[int]:
    if isinstance(blend, Blend):
        colour = [FACTORS[blend.source], FACTORS[blend.destination]]
    else:
        colour = [_ONE, _ONE if blend == "add" else _OVER]
    # Alpha records what is covered, whatever the colours do, so an opaque background stays opaque.
    return colour + ([0, _ONE] if colour[1] == _ONE else [_ONE, _OVER])


def write_color(block: Block) -> None:
    """Define color(life). It is apart from the other looks because children may inherit it."""
    emitter = block.member.emitter
    inherits = emitter.inherit_color and block.member.parent is not None
    block.accessor(entry(emitter, "color"), "own_color" if inherits else "color")
    if inherits:
        block.launch["color"] = block.launch.pop("own_color")
        block.function("vec4 color(float life)", "own_color(life) * vec4(color_parent(trigger()).rgb, 1.0)")


def write_looks(block: Block) -> None:
    emitter = block.member.emitter
    for name in ("fade_time", "size", "aspect", "rotation", "spin", "stretch"):
        block.accessor(entry(emitter, name))
    block.function(
        "float aim()", "degrees(atan(velocity().y, velocity().x + 1e-20))" if emitter.aim else "0.0"
    )
    index, textures = entry(emitter, "texture_index"), len(listed(emitter.texture))
    if textures == 1:
        index = index._replace(value=None)
    elif index.value is None:
        index = index._replace(value=Uniform(0, textures - 1))
    block.accessor(index)


class Outfit:
    """What an emitter's textures and blend mode ask of its shaders."""

    def __init__(self, emitter: Emitter) -> None:
        textures = [smoke() if texture == "smoke" else texture for texture in listed(emitter.texture)]
        self.computed = list(dict.fromkeys(texture for texture in textures if isinstance(texture, str)))
        sprites = [SPRITES[texture] if isinstance(texture, str) else _IMAGE for texture in textures]
        self.atlas = None
        if len(textures) > 1 or not self.computed:
            self.atlas = Atlas.of([self.computed.index(t) + 1 if isinstance(t, str) else t for t in textures])
        custom_blend = isinstance(emitter.blend, Blend)
        reshaped = emitter.stretch is not None or emitter.aspect is not None
        self.turns = reshaped or custom_blend or not all(sprite.round for sprite in sprites)
        self.margin = max(sprite.margin for sprite in sprites)
        self.smallest = max(sprite.smallest for sprite in sprites)
        self._switches = {
            "TURNS": (self.turns, "Round sprites need no rotation."),
            "STRETCHES": (emitter.stretch is not None, "Along the motion on screen."),
            "WORLD_SIZE": (emitter.size_unit == "world", "Or else in pixels."),
            "PREMULTIPLY": (not custom_blend or emitter.blend.premultiply, "Colour by alpha."),
            "CUT_OUT": (custom_blend, "For blends in which even a clear fragment changes the picture."),
        }

    def _constants(self, *names: str) -> str:
        return "".join(
            f"const bool {n} = {str(self._switches[n][0]).lower()};  // {self._switches[n][1]}\n"
            for n in names
        )

    @property
    def vertex(self) -> list[str]:
        sizes = (
            f"const float SMALLEST = {self.smallest};  // The least half size drawn, in pixels.\n"
            f"const float MARGIN = {self.margin};  // Room for a softened edge.\n"
        )
        files = ["sprites/table.glsl", "sprites/atlas.vert"] if self.atlas else ["sprites/plain.vert"]
        constants = self._constants("TURNS", "STRETCHES", "WORLD_SIZE", "PREMULTIPLY") + sizes
        return [constants, *map(source, [*files, "sprite.vert"])]

    @property
    def fragment(self) -> str:
        names = [name for sprite in self.computed for name in SPRITES[sprite].files]
        files = [
            f"sprites/{name}.glsl" for name in dict.fromkeys(["square", *names] if self.atlas else names)
        ]
        if self.atlas:
            files.append("sprites/atlas.frag")
            choices = ["    if (v_kind < 0.5) return image(at, extent);"]
            choices += [
                f"    if (v_kind < {i + 1.5}) return vec4({n}(at, extent));"
                for i, n in enumerate(self.computed)
            ]
            choices[-1] = "    " + choices[-1][choices[-1].index("return") :]
        else:
            choices = [f"    return vec4({self.computed[0]}(at, extent));"]
        texel = "\n".join(["vec4 texel(vec2 at, vec2 extent) {", *choices, "}\n"])
        constants = self._constants("TURNS", "CUT_OUT")
        return "\n".join(
            [source("header.glsl"), constants, *map(source, files), texel, source("sprite.frag")]
        )
