"""Paths, arrows and strobes. Each runs its emitter's own vertex shader at other times, so none can disagree with it."""

from __future__ import annotations

import functools
import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from ...drawlist import Blob, DrawList, Repeats, Sampler, Schedule
from ...glsl.linker import preprocess
from ...glsl.syntax import as_function, inputs
from ...headless.shader_log import diagnose
from ...model.appearance.colors import Color
from ...model.layers.overlays import Arrows, Paths, Strobe
from ...model.properties.addresses import Entry, children, entry
from ...model.values.bounds import scalar_bounds
from ...shaders import source
from ..layers.base import add_draw, attributes_of
from ..shader import instrument
from ..shader.attributes import AttributeBuffer, column, row_numbers, selected
from ..shader.builder import ShaderBuilder
from ..shader.values import define
from .appearance import blend_factors
from .caches import AGE_BEFORE, Caches, check_resumable, reads

if TYPE_CHECKING:
    from .system import ParticleSystem

_ARROW_COLORS = {"velocity": Color((0.24, 0.80, 0.45, 1.0)), "acceleration": Color((1.0, 0.58, 0.18, 1.0))}
_MIN_STROBE_IMAGES = 128  # Spare ones cost next to nothing, and let a slider shorten the interval.


def line_shaders(before: str, *files: str) -> tuple[str, str]:
    """The shaders of thick lines: `before`, what it lacks of the line's inputs, then the rest."""
    declared = {i.name for i in inputs(before)}
    lacking = [i for i in inputs(source("overlays/inputs.glsl")) if i.name not in declared]
    declarations = "".join(f"{i.storage} {i.type} {i.name};\n" for i in lacking)
    vertex = [before, declarations, *(source(f"overlays/{name}") for name in ("line.glsl", *files))]
    return "\n".join(vertex), "\n".join([source("header.glsl"), source("overlays/line.frag")])


def followed_shader(system: ParticleSystem, keep_varyings: bool) -> str:
    """A system's vertex shader, to be run at any time. It resumes from the state `overlay_next` rows further on."""
    shader = instrument.at_any_time(system.vertex, keep_varyings)
    shader = shader.replace("u_states_size, a_vertex_id)", "u_states_size, a_vertex_id + overlay_next)")
    return shader.replace("float shown_time;", "float shown_time, overlay_next = 0.0;")


def mark_numbers(count: int, marks: int) -> AttributeBuffer:
    """0 to `marks` - 1, for each of `count` particles."""
    return column(
        ("marks", count, marks), np.float32, 1, "as stored", lambda: np.tile(np.arange(marks), count)
    )


class CompiledOverlay:
    """One overlay of one particle system: a sprite for each mark of each particle that it follows."""

    def __init__(self, system: ParticleSystem, given: Entry) -> None:
        self.system, self.overlay = system, given.value
        overlay, node = self.overlay, system.node
        self.name = f"{system.name}.{type(overlay).__name__.lower()}{given.address[-1]}"
        self.rows = tuple(row for row in overlay.rows(node.count) if row < node.count)
        builder = ShaderBuilder(node, ())
        self._resumes = reads(system.vertex, "states")
        switches = {"PATHS": isinstance(overlay, Paths), "STROBE": isinstance(overlay, Strobe)}
        for setting in children(given):
            name = str(setting.address[-1])
            if name == "color" and isinstance(overlay, Arrows):
                setting = setting._replace(value=setting.value or _ARROW_COLORS[overlay.of])
            elif name == "of":
                setting = setting._replace(value=overlay.of == "acceleration")
                name = "shows_acceleration"
            define(builder, setting, f"overlay_{name}")
            if setting.value is None:  # The particle's own colour.
                builder.function(f"vec4 overlay_{name}()", "vec4(-1.0)")
        period = system.ancestry[-1].node.emitter.timeline.period
        self._period = period if system.ancestry[-1].node.emitter.loop else None
        looped = builder.uniform("overlay_period", self._period or 0.0, "The length of one loop, or 0 (s).")
        builder.function("float overlay_period()", looped)
        self.uniforms = builder.uniforms

        own = [each.text for each in builder.own]
        self._wanted_age = "\n".join([*own, AGE_BEFORE, preprocess(source("overlays/wanted.glsl"), switches)])
        emitter = followed_shader(system, keep_varyings=isinstance(overlay, Strobe))
        before = "\n".join([emitter, "// The overlay.\n", *own, source("overlays/follow.glsl")])
        if isinstance(overlay, Strobe):
            flashes = overlay.flashes(scalar_bounds(node.emitter.lifetime)[1])
            self._marks = max(_MIN_STROBE_IMAGES, 2 ** math.ceil(math.log2(flashes + 1)))
            self.vertex = "\n".join([before, source("overlays/strobe.vert")])
            self.fragment = "\n".join([as_function(system.fragment), source("overlays/strobe.frag")])
        else:
            self._marks = overlay.segments + self._resumes if isinstance(overlay, Paths) else 1
            self.vertex, self.fragment = line_shaders(before, f"{type(overlay).__name__.lower()}.vert")

    @functools.cached_property
    def _followed(self) -> AttributeBuffer:
        """The particle's row for each mark."""
        rows, marks = self.rows, self._marks
        return row_numbers((rows, marks), lambda: np.repeat(rows, marks))

    @functools.cached_property
    def buffers(self) -> dict[str, AttributeBuffer]:
        followed = {name: selected(whole, self._followed) for name, whole in self.system.buffers.items()}
        return {"a_overlay_mark": mark_numbers(len(self.rows), self._marks), **followed}

    def write(
        self, drawlist: DrawList, schedule: Schedule, shared: dict[str, Any], images: dict[str, Sampler]
    ) -> None:
        """`schedule`, `shared` and `images` are those of the system's own draw."""
        marks = {"a_overlay_mark": self.buffers["a_overlay_mark"]}
        variant = self.name.removeprefix(self.system.name)
        inputs = Caches(drawlist, self.system, variant, self._followed, self._wanted_age, marks).add()
        repeats, is_strobe = schedule["repeats"], isinstance(self.overlay, Strobe)
        if repeats and not isinstance(self.overlay, Arrows):  # These outlast their particles.
            period = self._period
            repeats = (
                Repeats(period=period, begin=repeats["begin"], end=repeats["end"] + period)
                if period
                else None
            )
        add_draw(
            drawlist,
            self.name,
            Schedule(
                repeats=repeats,
                clocks=schedule["clocks"],
                live_range=None,
                size=schedule["size"] if is_strobe else None,
            ),
            vertex=drawlist.add_blob(Blob.of(self.vertex)),
            fragment=drawlist.add_blob(Blob.of(self.fragment)),
            attributes=attributes_of(drawlist, self.buffers),
            ranges=[[0, len(self.rows) * self._marks]],
            textures=images | inputs["textures"],
            uniforms=inputs["uniforms"],
            **(shared if is_strobe else {**shared, "blend": blend_factors("alpha")}),
        )


def compiled_overlays(system: ParticleSystem) -> list[CompiledOverlay]:
    if not system.node.count or not system.readable:
        return []
    return [CompiledOverlay(system, given) for given in children(entry(system.node.emitter, "overlays"))]


def check_followable(system: ParticleSystem) -> None:
    """Raise if its overlays cannot be drawn, or its caches filled, with its edited shader."""
    check_resumable(system)
    node = system.node
    if not node.emitter.overlays and not node.emitter.ribbons:
        return
    what = "Emitter.overlays" if node.emitter.overlays else "Ribbons"
    if not system.readable:
        raise ValueError(f"{what} cannot follow the edited vertex shader, which {instrument.UNREADABLE}.")
    if taken := re.search(
        r"\b(?:shown_time|(?:[auv]_)?(?:overlay|ribbon)_\w+)", system.vertex + system.fragment
    ):
        raise ValueError(f"{what} need the name {taken[0]}, which the shader uses. Rename it.")
    for ribbon in system.ribbons:
        for problem in diagnose(ribbon.vertex, ribbon.fragment):
            raise ValueError(f"Ribbons cannot be drawn with this shader: {problem.message}")
