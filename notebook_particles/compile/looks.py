"""The functions of the vertex shader that give a particle's looks, and its blend factors."""

from __future__ import annotations

from ..model.blending import FACTORS, Blend
from ..model.distributions import Uniform
from ..model.emitter import Emitter
from ..model.paths import entry
from ..model.sheets import SpriteSheet
from ..model.textures import listed
from . import columns
from .terms import Block, name_of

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
    _write_sheet_values(block)


def sheets_of(emitter: Emitter) -> dict[int, tuple[SpriteSheet, str]]:
    """Each sheet by its texture index, with the stem of the uniform that holds its cycle."""
    in_list = isinstance(emitter.texture, tuple)
    return {
        i: (texture, name_of(("texture", i, "cycle") if in_list else ("texture", "cycle")))
        for i, texture in enumerate(listed(emitter.texture))
        if isinstance(texture, SpriteSheet)
    }


def _write_sheet_values(block: Block) -> None:
    found = sheets_of(block.member.emitter).values()
    for sheet, stem in found:
        if sheet.cycle is not None:
            block.uniform(stem, sheet.cycle)
    if any(sheet.random_start for sheet, _ in found):
        block.attribute("first_frame", columns.dice((*block.stream, "first_frame"), block.member.count, 1))
