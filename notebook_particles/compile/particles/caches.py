"""The caches that let a shader resume an integration instead of starting again from the launch.

A system with forces has a cache of *states*: each particle's last whole step. A child of such a system has a cache
of *births*: where and when its parent triggered it. Both are filled by the system's own vertex shader with another
main(), so an edited shader is followed too.
"""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from ...drawlist import Blob, Cache, DrawList, Program, Sampler, Schedule, Uniforms
from ...glsl.linker import Source, link, preprocess
from ...glsl.syntax import as_function, without_comments
from ...headless.shader_log import diagnose
from ...model.layers.timeline import EmitterNode, Timeline
from ...model.values.bounds import scalar_bounds
from ...shaders import source
from ..layers.base import add_draw, attributes_of
from ..shader import attributes
from ..shader.attributes import AttributeBuffer
from .integration import cache_interval, is_resumed
from .motion import birth_switches
from .schedule import live_range
from .vertex_shader import PARENT

if TYPE_CHECKING:
    from .system import ParticleSystem

FOREVER = 1e30
AGE_NOW = "float wanted_age() { return u_time - birth_time(); }"
# Less a margin for rounding, so that the stored step is never too late for the age that is then drawn.
AGE_BEFORE = "float age_before(float age) { return age - 2e-6 * (abs(birth_time()) + lifetime()); }\n"
_CHECKPOINTS = 8  # In a life.
_FEWEST_INTERVALS = 64  # Between checkpoints.
_EMPTY = Blob.of(np.zeros(4, np.uint8))


@functools.lru_cache(maxsize=64)
def reads(vertex: str, cache: str) -> bool:
    """Whether a vertex shader reads its "states" or "births". An edit may have taken that out."""
    return f"read_cell(u_{cache}," in without_comments(vertex)


@functools.lru_cache(maxsize=64)
def _filler(vertex: str, main: str) -> Blob:
    return Blob.of(as_function(vertex) + source("caches/write.vert") + main)


def check_resumable(system: ParticleSystem) -> None:
    """Raise if an edited shader reads a cache, but lacks something that it takes to fill it."""
    mains = {
        "states": f"{AGE_NOW}\n{source('caches/states.vert')}",
        "births": preprocess(source("caches/births.vert"), birth_switches(system.node)),
    }
    for cache, main in mains.items():
        if reads(system.vertex, cache):
            for problem in diagnose(_filler(system.vertex, main).text, source("caches/cell.frag")):
                raise ValueError(
                    f"Emitter.shader reads u_{cache}, which cannot be filled any more: {problem.message}"
                )


@functools.cache
def _progress() -> tuple[Blob, Blob]:
    files = ("caches/cells.glsl", "caches/progress.vert")
    vertex = link(tuple(Source("", source(name)) for name in files))
    return Blob.of(vertex), Blob.of(source("caches/progress.frag"))


def _size(cells: int) -> list[float]:
    across = math.ceil(math.sqrt(cells))
    return [2.0 * across, 2.0 * math.ceil(cells / across)]


def _outlives(timeline: Timeline, node: EmitterNode) -> float:
    """The most seconds for which a child, with its descendants, needs its birth after it is triggered."""
    if birth_switches(node)["TRIGGERED_BY_IMPACT"]:  # Its time of birth is stored nowhere else.
        return FOREVER
    own = node.last_death - (node.parent.last_death if node.parent else 0.0)
    return own + max(
        (_outlives(timeline, each) for each in timeline.nodes if each.parent is node), default=0.0
    )


class Inputs(TypedDict):
    """The fields of a `Draw`, less its images."""

    textures: dict[str, Sampler]
    uniforms: dict[str, str]


@dataclass
class Caches:
    """Adds the caches for one draw of a system to a list.

    Parameters
    ----------
    variant
        Empty for the system's own draw, whose caches follow the clock. For another draw, it sets the caches' IDs
        apart, and all births are found at once.
    rows
        The system's rows that the draw is of, if not all.
    wanted_age, buffers
        GLSL that defines the age to store for each row, and any further attributes that it reads.
    time_scale
        How many seconds one unit of ``u_time`` stands for.
    """

    drawlist: DrawList
    system: ParticleSystem
    variant: str = ""
    rows: AttributeBuffer | None = None
    wanted_age: str = AGE_NOW
    buffers: dict[str, AttributeBuffer] = field(default_factory=dict)
    time_scale: float = 1.0
    held: list[AttributeBuffer] = field(default_factory=list)  # Keeps them alive, for the next edit to find.

    def add(self) -> Inputs:
        """Add them, and return what the draw must be given."""
        system, groups = self.system, self.system.groups
        samplers, uniforms = self._inputs(system, own=True)
        if reads(system.vertex, "states"):
            samplers["u_states"], uniforms["u_states_size"] = self._states(), _size(self._count(system))
        if uniforms:
            self.drawlist.parts[f"uniforms:{self._name(system, 'cells')}"] = uniforms
            groups[self._name(system, "cells")] = ""
        return Inputs(textures=samplers, uniforms=groups)

    @property
    def _timeline(self) -> Timeline:
        return self.system.ancestry[-1].node.emitter.timeline

    def _count(self, system: ParticleSystem) -> int:
        return system.node.count if self.rows is None else len(self.rows.array)

    def _siblings(self, system: ParticleSystem) -> int:
        return system.node.emitter.count if self.rows is None else 1

    def _shares_births(self, system: ParticleSystem) -> bool:
        """Whether one cell serves all of a parent's children."""
        return system.node.trigger != "trail" and self._siblings(system) > 1

    def _original(self, system: ParticleSystem) -> bool:
        """Whether to pass over its edit, as a descendant's shader does."""
        return system is not self.system and system.shaders.changes("vertex")

    def _vertex(self, system: ParticleSystem) -> str:
        return system.generated.text if self._original(system) else system.vertex

    def _name(self, system: ParticleSystem, cache: str) -> str:
        return f"{system.name}.{cache}{self.variant}{'.original' * self._original(system)}"

    def _inputs(self, system: ParticleSystem, own: bool) -> tuple[dict[str, Sampler], Uniforms]:
        """What a system's shader needs to read vector fields, its ancestors' births, and perhaps its `own`."""
        samplers = {
            name + PARENT * depth: Sampler(
                blob=self.drawlist.add_blob(blob),
                width=width,
                height=height,
                type="float32",
                filter="nearest",
            )
            for depth, each in enumerate(system.ancestry)
            for name, (blob, width, height) in each.motion.textures.items()
        }
        uniforms: Uniforms = {}
        for depth, each in enumerate(system.ancestry[:-1]):
            uniforms[f"u_siblings{PARENT * depth}"] = [float(self._siblings(each))]
            if (own or depth) and reads(self._vertex(each), "births"):
                cells = self._count(each) // (self._siblings(each) if self._shares_births(each) else 1)
                samplers[f"u_births{PARENT * depth}"] = self._births(each, cells)
                uniforms[f"u_births_size{PARENT * depth}"] = _size(cells)
        return samplers, uniforms if samplers or not own else {}

    def _empty(self) -> Sampler:
        return Sampler(blob=self.drawlist.add_blob(_EMPTY), width=1, height=1, filter="nearest")

    def _states(self) -> Sampler:
        system, node = self.system, self.system.node
        interval, life = cache_interval(node.emitter), scalar_bounds(node.emitter.lifetime)[1]
        if life <= interval:
            return self._empty()
        # The children that a death triggers resume from the last step before it.
        mourners = [
            each for each in self._timeline.nodes if each.parent is node and each.trigger == "on_death"
        ]
        keep = max((each.last_death - node.last_death for each in mourners), default=0.0)
        samplers, uniforms = self._inputs(system, own=True)
        uniforms["u_keep"] = [FOREVER if self.variant else keep]
        self._add(
            self._name(system, "states"),
            system,
            _filler(system.vertex, f"{self.wanted_age}\n{source('caches/states.vert')}"),
            samplers,
            uniforms,
            interval=interval / self.time_scale,
            checkpoints=max(math.ceil(life / interval / _CHECKPOINTS), _FEWEST_INTERVALS),
            cells_of=system,
            rows=live_range(self._timeline, node, system.launches, late=keep),
        )
        return Sampler(cache=self._name(system, "states"), delay=0.0, filter="nearest")

    def _births(self, system: ParticleSystem, cells: int) -> Sampler:
        name, node, parent = self._name(system, "births"), system.node, system.parent
        sampler = Sampler(cache=name, delay=0.0, filter="nearest")
        if f"cache:{name}" in self.drawlist.parts:
            return sampler
        assert parent
        # One interval for all of a family's births, so that an ancestor's are there when a descendant's are found.
        family = (each.emitter for each in self._timeline.nodes if is_resumed(each.emitter))
        interval = 2.0**60 if self.variant else min(map(cache_interval, family))
        keep = FOREVER if self.variant else _outlives(self._timeline, node)
        samplers, uniforms = self._inputs(system, own=False)
        uniforms |= {"u_keep": [keep], "u_ahead": [FOREVER if self.variant else interval]}
        uniforms[f"u_states_size{PARENT}"] = _size(parent.node.count)
        samplers[f"u_states{PARENT}"] = self._empty()
        states = f"{parent.name}.states"
        if not self.variant and not self._original(parent) and f"cache:{states}" in self.drawlist.parts:
            # A trail's oldest living particle was shed this long ago.
            delay = node.last_death - parent.node.last_death if node.trigger == "trail" else 0.0
            samplers[f"u_states{PARENT}"] = Sampler(cache=states, delay=delay, filter="nearest")
        cells_of = parent if self._shares_births(system) else system
        if cells_of is parent:
            uniforms["u_siblings"] = [1.0]
        span = live_range(
            self._timeline, cells_of.node, system.launches, early=interval + node.first_birth, late=keep
        )
        self._add(
            name,
            system,
            _filler(self._vertex(system), preprocess(source("caches/births.vert"), birth_switches(node))),
            samplers,
            uniforms,
            interval=interval,
            checkpoints=0,
            cells_of=cells_of,
            rows=span if keep < FOREVER else None,
        )
        return sampler

    def _add(
        self,
        name: str,
        system: ParticleSystem,
        vertex: Blob,
        samplers: dict[str, Sampler],
        uniforms: Uniforms,
        *,
        interval: float,
        checkpoints: int,
        cells_of: ParticleSystem,
        rows: list[float] | None,
    ) -> None:
        """A cache with a cell for each row of `cells_of`, which is `system` or its parent."""
        drawlist, cells = self.drawlist, self._count(cells_of)
        buffers = system.generated.buffers if self._original(system) else system.buffers
        if chosen := self._chosen(system, cells_of):
            buffers = {key: attributes.selected(buffer, chosen) for key, buffer in buffers.items()}
        self.held += buffers.values()
        width, height = size = _size(cells)
        drawlist.parts[f"uniforms:{name}"] = {**uniforms, "u_cache_size": size}
        progress = Program(
            vertex=drawlist.add_blob(_progress()[0]), fragment=drawlist.add_blob(_progress()[1])
        )
        drawlist.parts[f"cache:{name}"] = Cache(
            width=int(width),
            height=int(height),
            interval=interval,
            checkpoints=checkpoints,
            progress=progress,
        )
        follows_clock = not self.variant and not system.shaders.changes("vertex")
        order = cells_of.order if follows_clock else None
        fields: dict[str, Any] = {
            "vertex": drawlist.add_blob(vertex),
            "fragment": drawlist.add_blob(Blob.of(source("caches/cell.frag"))),
            "attributes": attributes_of(drawlist, buffers | (self.buffers if system is self.system else {})),
            "indices": order and drawlist.add_blob(order.blob),
            "textures": samplers,
            "uniforms": {**system.groups, name: ""},
        }
        timing = Schedule(repeats=None, clocks={}, live_range=rows if follows_clock else None, size=None)
        add_draw(drawlist, name, timing, primitive="sprites", ranges=[[0, cells]], **fields)

    def _chosen(self, system: ParticleSystem, cells_of: ParticleSystem) -> AttributeBuffer | None:
        """The row of `system` whose attributes each cell takes, unless it is the cell's own."""
        if rows := self.rows:
            descendants = self.system.node.count // system.node.count
            return attributes.row_numbers((rows.key, descendants), lambda: rows.array // descendants)
        count, stride = system.node.count, system.node.count // cells_of.node.count
        return (
            attributes.row_numbers((count, stride), lambda: np.arange(0, count, stride))
            if stride > 1
            else None
        )
