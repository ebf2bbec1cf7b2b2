"""The functions of the vertex shader that give a particle's looks, and its blend factors."""

from __future__ import annotations

from ...model.appearance.blending import FACTORS, Blend
from ...model.appearance.sheets import SpriteSheet
from ...model.appearance.textures import listed
from ...model.layers.emitter import Emitter
from ...model.properties.addresses import entry
from ...model.properties.base import same
from ...model.values.distributions import Uniform
from ..shader import attributes
from ..shader.builder import ShaderBuilder, comment_for
from ..shader.by_value import needs_state
from ..shader.values import define, expression, name_of
from ..textures.built_in import painted
from .integration import colliders_of, is_resumed

LOOKS = "Looks"
_ONE, _OVER = FACTORS["one"], FACTORS["one_minus_src_alpha"]


def blend_factors(blend: str | Blend) -> list[int]:
    if isinstance(blend, Blend):
        colour = [FACTORS[blend.source], FACTORS[blend.destination]]
    else:
        colour = [_ONE, _ONE if blend == "add" else _OVER]
    # Alpha records what is covered, whatever the colours do, so an opaque background stays opaque.
    return colour + ([0, _ONE] if colour[1] == _ONE else [_ONE, _OVER])


def _define_look(builder: ShaderBuilder, name: str, function: str) -> None:
    """Define the function for a property. A `ByValue` of the motion makes it take the particle's state too."""
    given = entry(builder.node.emitter, name)
    if not needs_state(given.value):
        return define(builder, given, function)
    value = expression(builder, given)
    builder.function(
        f"{'vec4' if name == 'color' else 'float'} {function}(float life, State now)", value.glsl
    )
    builder.launch[function] = value.launch


def write_color(builder: ShaderBuilder) -> None:
    """Define color(life). It is apart from the other looks because children may inherit it."""
    emitter = builder.node.emitter
    inherits = emitter.inherit_color and builder.node.parent is not None
    _define_look(builder, "color", "own_color" if inherits else "color")
    if inherits and (parent := builder.node.parent):
        builder.launch["color"] = builder.launch.pop("own_color")
        takes, passes = (", State now", ", now") if needs_state(emitter.color) else ("", "")
        then = (
            "trigger_run().state"
            if is_resumed(parent.emitter)
            else "parent_state_at(trigger() * parent_lifetime())"
        )
        inherited = f"parent_color(trigger(){f', {then}' * needs_state(parent.emitter.color)})"
        builder.function(
            f"vec4 color(float life{takes})", f"own_color(life{passes}) * vec4({inherited}.rgb, 1.0)"
        )


def write_looks(builder: ShaderBuilder, turns: bool) -> None:
    """Define the other looks, and particle_at(t). A round sprite never `turns`."""
    emitter = builder.node.emitter
    for name in ("fade_time", "size", "aspect", "rotation", "spin", "stretch"):
        _define_look(builder, name, name)
    index, textures = entry(emitter, "texture_index"), len(listed(emitter.texture))
    if textures > 1:
        define(builder, index if index.value is not None else index._replace(value=Uniform(0, textures - 1)))
    _write_sheet_values(builder)
    # These come last, because saved shader edits rely on the order of the attributes above.
    bright, flat = not same(emitter.intensity, 1.0), emitter.facing is not None
    for name in ["facing", "soft", *["intensity"] * bright]:
        define(builder, entry(emitter, name))
    if flat:
        builder.include("looks/plane.glsl")
    builder.include(
        "particle.glsl",
        USE_ROTATION=turns,
        USE_AIM=emitter.aim,
        USE_COLLIDERS=colliders_of(emitter),
        USE_INTENSITY=bright,
        USE_FACING=flat,
        COLOR_BY_STATE=needs_state(emitter.color),
        SIZE_BY_STATE=needs_state(emitter.size),
    )


def sheets_of(emitter: Emitter) -> dict[int, tuple[SpriteSheet, str | None]]:
    """Each sheet by its texture index, with the stem of the uniform that holds its cycle. A built-in has none."""
    in_list = isinstance(emitter.texture, tuple)
    found = {}
    for i, texture in enumerate(listed(emitter.texture)):
        if isinstance(sheet := painted(texture), SpriteSheet):
            stem = name_of(("texture", i, "cycle") if in_list else ("texture", "cycle"))
            found[i] = sheet, stem if sheet is texture else None
    return found


def _write_sheet_values(builder: ShaderBuilder) -> None:
    found = sheets_of(builder.node.emitter).values()
    for sheet, stem in found:
        if stem and sheet.cycle is not None:
            builder.uniform(stem, sheet.cycle, comment_for(sheet.properties["cycle"]))
    if any(sheet.random_start for sheet, _ in found):
        builder.attribute(
            "first_frame", attributes.random((*builder.stream, "first_frame"), builder.node.count, 1)
        )
