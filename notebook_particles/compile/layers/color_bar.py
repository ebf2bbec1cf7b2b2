"""The colour bar: one draw for its colours and lines, and one for its text. Both read the layer's own limits."""

from __future__ import annotations

from ...drawlist import DrawList
from ...model.appearance.font import font
from ...model.layers.color_bar import ColorBar
from ...model.properties.arrays import Array
from ..shader.attributes import AttributeBuffer
from ..shader.by_value import Scale, map_function
from ..textures.glyphs import GlyphAtlas
from .base import CompiledLayer, Screen, compile_layer, is_visible
from .screen import add_quads, inks, screen_shader

_NUMERALS = "0123456789.\N{MINUS SIGN}"  # In the order that `ticks.glsl` expects.
_TIMES_TEN = "\N{MULTIPLICATION SIGN}10"
_NO_SCALE = "needs color=ByValue(...)"
_OF_LAYER = "_of_layer"
_MOST_INTERVALS = 8
_EM, _MARGIN = 14.0, 12.0  # Of the label, in pixels.


def _label(given: str | None, scale: Scale) -> str:
    label = given if given is not None else scale.value.of if isinstance(scale.value.of, str) else ""
    if not scale.origin:
        return label
    sign = "\N{MINUS SIGN}" if scale.origin > 0 else "+"
    return f"{label or 'value'} {sign} {abs(scale.origin):.15g}"


def _reading(scale: Scale | None) -> str:
    """GLSL for the bar's limits and colours, from the uniforms of the layer that it explains."""
    if scale is None:
        return "float bar_low() { return 0.0; }\nfloat bar_high() { return 1.0; }"
    keys = [f"u_color_to_{i}{_OF_LAYER}" for i in range(len(scale.value.to) * (scale.value.table is None))]
    lines = [f"uniform vec4 {key};" for key in keys]
    for end in ("low", "high"):
        lines += [
            f"uniform float u_color_{end}{_OF_LAYER};",
            f"float bar_{end}() {{ return u_color_{end}{_OF_LAYER}; }}",
        ]
    return "\n".join([*lines, map_function("bar_map", scale.value, keys)])


class CompiledColorBar(CompiledLayer):
    """It has no draws of its own in the scene. They depend on other layers, so `write_screen` makes them."""

    layer: ColorBar
    margin = 80.0

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        return {}

    @property
    def buffers(self) -> dict[str, dict[str, AttributeBuffer]]:
        return {}

    def reach(self, directions: Array) -> None:
        """It is not in the world."""

    def write(self, drawlist: DrawList) -> None:
        """See `write_screen`."""

    def write_screen(self, drawlist: DrawList, screen: Screen) -> list[str]:
        scene = screen.scene
        bars = [layer for layer in scene.layers if isinstance(layer, ColorBar)]
        groups = [group for group in screen.scales if group[0].name == "color"]
        number = bars.index(self.layer)
        scale = None
        if number < len(groups):
            scale = next((each for each in groups[number] if is_visible(each.system)), None)
            if scale is None:
                return []
        label = _label(self.layer.label, scale) if scale else f"{self.layer.label or 'ColorBar'} {_NO_SCALE}"
        # Bars share the picture's height, the first at the top.
        room = scene.height / len(bars)
        middle, length = scene.height - (number + 0.5) * room, max(min(0.7 * room, room - 52, 420), room / 3)
        em = min(_EM, max(room - _MARGIN, 1) / (font().width(label) or 1))
        baseline = scene.width - _MARGIN - 0.2 * em
        atlas = GlyphAtlas(_NUMERALS + _TIMES_TEN + label)
        textures, uniforms = atlas.add_to(drawlist)
        drawlist.parts[f"uniforms:{self.name}"] = {
            **uniforms,
            **inks(self.layer.color, scene.background),
            "u_advances": [font().advances[c] for c in _NUMERALS[-3:]],
            "u_span": [middle - length / 2, middle + length / 2],
            "u_right": [baseline - 1.4 * em if label else scene.width - _MARGIN],
            "u_intervals": [min(max(length // 28, 5), _MOST_INTERVALS)],
            "u_label": [baseline, middle, 0.0, em],
        }
        reading, ticks = _reading(scale), range(_MOST_INTERVALS + 1)
        read = {self.name: ""} | ({scale.system.name: _OF_LAYER} if scale else {})
        text: list[tuple[float, ...]] = [(0, *glyph) for glyph in atlas.glyphs(label, align=0.5)]
        names = [f"{self.name}.text"]
        if scale:
            text += [(1, *glyph) for glyph in atlas.glyphs(_TIMES_TEN)]
            text += [(2, character, 0) for character in (0, 1, len(_NUMERALS) - 1)]
            text += [(3, character, tick) for tick in ticks for character in range(len(_NUMERALS))]
            lines = [(1, 0), (1, 1), (2, 0), (2, 1), *((3, tick) for tick in ticks)]
            shaders = (
                screen_shader(reading, "ticks.glsl", "bar_layout.glsl", "bar.vert"),
                screen_shader(reading, "bar.frag"),
            )
            add_quads(drawlist, self.name, shaders, lines, [(0, 0), *lines], uniforms=read)
            names.insert(0, self.name)
        vertex = screen_shader(reading, "ticks.glsl", "bar_layout.glsl", "text.vert", "bar_text.vert")
        add_quads(
            drawlist,
            names[-1],
            (vertex, screen_shader("", "text.frag")),
            text,
            text,
            uniforms=read,
            textures=textures,
        )
        return names


compile_layer.register(ColorBar, CompiledColorBar)
