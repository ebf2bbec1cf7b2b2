"""Paths, arrows and ghosts. Each runs its emitter's own vertex shader at other times, so none can disagree with it."""

from __future__ import annotations

import functools
import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.bounds import scalar_bounds
from ..model.colors import Color
from ..model.glsl import inputs
from ..model.numeric import Array
from ..model.overlays import Arrows, Paths, Strobe
from ..model.paths import Entry, entry, inside
from ..shaders import source
from . import probing
from .columns import Column, column
from .drawlist import Blob, DrawList, Plan, Runs
from .layers import add_draw, attributes_of
from .looks import blend_factors
from .terms import Block

if TYPE_CHECKING:
    from .particles import Population

_ARROW_COLORS = {"velocity": Color((0.24, 0.80, 0.45, 1.0)), "acceleration": Color((1.0, 0.58, 0.18, 1.0))}
_FEWEST_GHOSTS = 128  # Spare ones cost next to nothing, and let a slider shorten the interval.


def line_shaders(before: str, *files: str) -> tuple[str, str]:
    """The shaders of thick lines: `before`, what it lacks of the line's inputs, then the rest."""
    declared = {i.name for i in inputs(before)}
    lacking = [i for i in inputs(source("overlays/inputs.glsl")) if i.name not in declared]
    declarations = "".join(f"{i.storage} {i.type} {i.name};\n" for i in lacking)
    vertex = [before, declarations, *(source(f"overlays/{name}") for name in ("line.glsl", *files))]
    return "\n".join(vertex), "\n".join([source("header.glsl"), source("overlays/line.frag")])


def _repeated(whole: Column, rows: tuple[int, ...], times: int) -> Column:
    def make() -> Array:
        return np.repeat(whole.array[list(rows)], times, axis=0)

    return column(("followed", whole.key, rows, times), whole.dtype, whole.width, whole.decoding, make)


class Drawing:
    """One overlay of one population: a sprite for each mark of each particle that it follows."""

    def __init__(self, population: Population, given: Entry) -> None:
        self.population, self.overlay = population, given.value
        overlay, member = self.overlay, population.member
        self.name = f"{population.name}.{type(overlay).__name__.lower()}{given.address[-1]}"
        self._rows = tuple(row for row in overlay.rows(member.count) if row < member.count)
        block = Block(member, ())
        for setting in inside(given):
            name = str(setting.address[-1])
            if name == "color" and isinstance(overlay, Arrows):
                setting = setting._replace(value=setting.value or _ARROW_COLORS[overlay.of])
            elif name == "of":
                setting = setting._replace(value=overlay.of == "acceleration")
                name = "shows_acceleration"
            block.accessor(setting, f"overlay_{name}", unset="vec4(-1.0)")
        period = population.ancestry[-1].member.emitter.timeline.period
        self._period = period if population.ancestry[-1].member.emitter.loop else None
        block.function("float overlay_period()", block.uniform("overlay_period", self._period or 0.0))
        self.uniforms = block.uniforms

        emitter = probing.at_any_time(population.vertex, keep_varyings=isinstance(overlay, Strobe))
        before = "\n".join([emitter, "// The overlay.\n", *block.lines, source("overlays/follow.glsl")])
        if isinstance(overlay, Strobe):
            flashes = overlay.flashes(scalar_bounds(member.emitter.lifetime)[1])
            self._marks = max(_FEWEST_GHOSTS, 2 ** math.ceil(math.log2(flashes + 1)))
            self.vertex = "\n".join([before, source("overlays/strobe.vert")])
            self.fragment = "\n".join(
                [probing.as_function(population.fragment), source("overlays/strobe.frag")]
            )
        else:
            self._marks = overlay.segments if isinstance(overlay, Paths) else 1
            self.vertex, self.fragment = line_shaders(before, f"{type(overlay).__name__.lower()}.vert")

    @functools.cached_property
    def buffers(self) -> dict[str, Column]:
        rows, marks = self._rows, self._marks
        numbers = column(
            ("marks", len(rows), marks),
            np.float32,
            1,
            "as stored",
            lambda: np.tile(np.arange(marks), len(rows)),
        )
        followed = {name: _repeated(whole, rows, marks) for name, whole in self.population.buffers.items()}
        return {"a_overlay_mark": numbers, **followed}

    def write(self, drawlist: DrawList, plan: Plan, shared: dict[str, Any]) -> None:
        """`plan` and `shared` are those of the population's own draw."""
        runs, is_ghost = plan["runs"], isinstance(self.overlay, Strobe)
        if runs and not isinstance(self.overlay, Arrows):  # These outlast their particles.
            period = self._period
            runs = Runs(period=period, begin=runs["begin"], end=runs["end"] + period) if period else None
        add_draw(
            drawlist,
            self.name,
            Plan(runs=runs, clocks=plan["clocks"], window=None, size=plan["size"] if is_ghost else None),
            vertex=drawlist.keep(Blob.of(self.vertex)),
            fragment=drawlist.keep(Blob.of(self.fragment)),
            attributes=attributes_of(drawlist, self.buffers),
            ranges=[[0, len(self._rows) * self._marks]],
            **(shared if is_ghost else {**shared, "blend": blend_factors("alpha")}),
        )


def drawings(population: Population) -> list[Drawing]:
    if not population.member.count or not population.readable:
        return []
    return [Drawing(population, given) for given in inside(entry(population.member.emitter, "overlays"))]


def check_followable(population: Population) -> None:
    """Raise if its overlays cannot be drawn."""
    member = population.member
    if not member.emitter.overlays:
        return
    if not population.readable:
        raise ValueError(
            f"Emitter.overlays cannot follow the edited vertex shader, which {probing.UNREADABLE}."
        )
    if taken := re.search(
        r"\b(?:shown_time|(?:[auv]_)?overlay_\w+)", population.vertex + population.fragment
    ):
        raise ValueError(f"Emitter.overlays need the name {taken[0]}, which the shader uses. Rename it.")
