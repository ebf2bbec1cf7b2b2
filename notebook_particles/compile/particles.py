"""An emitter and its descendants as draws: one for each, whose vertex shader also holds its ancestors' motion."""

from __future__ import annotations

import functools
import re
from typing import Any

import numpy as np

from ..model.emitter import Emitter
from ..model.glsl import without_comments
from ..model.numeric import Array
from ..model.paths import entry, inside
from ..model.timing import Member, Timeline
from ..shaders import source
from . import columns, packing, probing
from .columns import Column
from .drawlist import Blob, DrawList, Plan, SizeBound
from .edits import Editable
from .layers import Compiled, add_draw, attributes_of, compile_layer
from .looks import blend_factors, write_color, write_looks
from .motion import write_motion
from .outfit import Outfit
from .overlays import Drawing, drawings
from .schedule import plan
from .terms import Block, Term

PARENT = "_parent"


@functools.lru_cache(maxsize=64)
def _as_parent(glsl: str) -> str:
    """An emitter's GLSL with its functions, uniforms and attributes renamed, to sit beside its child's."""
    functions = "|".join(set(re.findall(r"^\w+ (\w+)\(", glsl, re.MULTILINE)))
    return re.sub(rf"\b(?:[au]_\w+|(?:{functions})(?=\())", rf"\g<0>{PARENT}", glsl)


def draw_name(stream: int, member: Member) -> str:
    """The ID of a member's draw and of its group of values."""
    return ".".join([str(stream), *member.route])


def _own_attributes(block: Block) -> dict[str, Column]:
    """`Emitter.attributes` as plain floats, so that a shader needs no decoding to read them."""
    rows, own = block.member.count, {}
    for given in inside(entry(block.member.emitter, "attributes")):
        name = str(given.address[-1])
        if isinstance(given.value, np.ndarray):
            own[name] = columns.literal(given.value, block.parents)
        else:
            make = functools.partial(_each, block.term(given), rows)
            own[name] = columns.column(
                (block.stream, name, given.value, rows), np.float32, 1, "as stored", make
            )
    return own


def _each(term: Term, rows: int) -> Array:
    return np.broadcast_to(term.launch(), (rows, 1))


class Population:
    """The particles of one member of a family."""

    def __init__(
        self, timeline: Timeline, member: Member, parent: Population | None, seed: int, stream: int
    ) -> None:
        self.member, self.parent = member, parent
        self.name = draw_name(stream, member)
        self.motion, self.color, self.looks = self.blocks = [
            Block(member, (seed, self.name)) for _ in range(3)
        ]
        write_motion(self.motion, timeline.period)
        write_color(self.color)
        write_looks(self.looks)
        self.outfit = Outfit(member.emitter)
        body, files, named = self._line(self.blocks)
        declarations, buffers = packing.declare(named)
        shared = map(source, dict.fromkeys(["header.glsl", "common.glsl", *files]))
        vertex = "\n".join([*shared, declarations, body, source("particle.glsl"), *self.outfit.vertex])
        generated = {"vertex": vertex, "fragment": self.outfit.fragment}
        own = _own_attributes(Block(member, (seed, self.name)))
        self.shaders = Editable(member.emitter, generated, self.uniforms, buffers, own)
        self.vertex, self.fragment = self.shaders.sources.values()
        self.buffers = self.shaders.buffers

    @property
    def readable(self) -> bool:
        """Whether its vertex shader still says where its particles are."""
        return not self.shaders.changes("vertex") or probing.is_readable(self.vertex)

    @property
    def is_parabola(self) -> bool:
        """Whether its paths follow from the launch values alone, with no shader run."""
        emitter = self.member.emitter
        bent = self.parent or emitter.force or emitter.path or emitter.orbit or emitter.drag is not None
        return not bent and not self.shaders.changes("vertex")

    def plan(self, timeline: Timeline) -> Plan:
        planned = plan(timeline, self.member, self.launches, self.outfit)
        if self.shaders.changes("vertex"):  # It may show any particle at any moment, at any size.
            planned["window"] = planned["size"] = None
        if not self.readable and (runs := planned["runs"]):
            # It may not hide its own dead, and then the last instant of one turn would double the next's first.
            runs["end"] -= 3e-6 * max(abs(runs["begin"]), abs(runs["end"]))
        if self.shaders.edit and (
            "a_corner" not in without_comments(self.vertex)
            or "gl_PointCoord" in without_comments(self.fragment)
        ):
            planned["size"] = SizeBound(pixels=0, world=0)  # Only points will do.
        return planned

    def _line(self, blocks: list[Block]) -> tuple[str, list[str], dict[str, Column]]:
        """The GLSL, shared files and columns of `blocks`, after what they need from their ancestors."""
        glsl, emitter = "", self.member.emitter
        files: list[str] = []
        named: dict[str, Column] = {}
        if self.parent:
            with_color = emitter.inherit_color and len(blocks) > 1
            glsl, files, named = self.parent._line(self.parent.blocks[: 2 if with_color else 1])
            glsl = f"{_as_parent(glsl)}\n// Its {self.member.trigger} emitter.\n\n"
            named = {name + PARENT: columns.inherited(c, emitter.count) for name, c in named.items()}
        for block in blocks:
            glsl += "\n".join(block.lines) + "\n"
            files += block.files
            named |= block.columns
        return glsl, files, named

    @property
    def ancestry(self) -> list[Population]:
        """This population, its parent, and so on up to the root."""
        return [self, *(self.parent.ancestry if self.parent else [])]

    @property
    def uniforms(self) -> dict[str, list[float]]:
        return {name: value for block in self.blocks for name, value in block.uniforms.items()}

    @property
    def launches(self) -> Column | None:
        """The root's launch times or their variates, if they vary."""
        return self.ancestry[-1].motion.columns.get("a_launch_time")

    @functools.cached_property
    def order(self) -> Column | None:
        """The rows in the order that their roots launch, if that is not the order that they are in."""
        if self.launches is None or self.launches.order is None:
            return None
        return columns.family_order(self.launches.order, self.member.count // self.ancestry[-1].member.count)


class Family(Compiled):
    """An emitter and its descendants."""

    def __init__(self, root: Emitter, seed: int, stream: int) -> None:
        self.timeline = root.timeline
        by_route: dict[tuple[str, ...], Population] = {}
        for member in self.timeline.members:
            parent = by_route[member.parent.route] if member.parent else None
            by_route[member.route] = Population(self.timeline, member, parent, seed, stream)
        self.populations = list(by_route.values())
        self.solid = any(member.emitter.depth_write for member in self.timeline.members)
        self.drawings: list[Drawing] = [drawing for p in self.populations for drawing in drawings(p)]

    @property
    def editable(self) -> dict[str, Editable]:
        return {p.name: p.shaders for p in self.populations}

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        drawn: list[Population | Drawing] = [*self.populations, *self.drawings]
        return {each.name: (each.vertex, each.fragment) for each in drawn}

    @property
    def buffers(self) -> dict[str, dict[str, Column]]:
        drawn = [p for p in self.populations if p.member.count]
        buffers = {p.name: p.buffers | ({"indices": p.order} if p.order else {}) for p in drawn}
        return buffers | {drawing.name: drawing.buffers for drawing in self.drawings}

    def write(self, drawlist: DrawList) -> None:
        # A trail lies behind the particle that sheds it.
        for population in sorted(self.populations, key=lambda p: -p.member.route.count("trail")):
            if population.member.count:
                self._write(drawlist, population)

    def _write(self, drawlist: DrawList, population: Population) -> None:
        member, outfit = population.member, population.outfit
        textures, texture_uniforms = outfit.atlas.add_to(drawlist) if outfit.atlas else ({}, {})
        overlays = [drawing for drawing in self.drawings if drawing.population is population]
        # A value in the list gets a slider in an exported page, so leave out any that no shader reads.
        unread = {} if member.emitter.on_death or member.emitter.trail else population.shaders.unread
        drawlist.parts[f"values:{population.name}"] = {
            **{name: value for name, value in population.uniforms.items() if name not in unread},
            **texture_uniforms,
            **population.shaders.uniforms,
            **{name: value for drawing in overlays for name, value in drawing.uniforms.items()},
        }
        planned = population.plan(self.timeline)
        shared: dict[str, Any] = {
            "textures": textures,
            "values": {ancestor.name: PARENT * depth for depth, ancestor in enumerate(population.ancestry)},
            "primitive": "sprites",
            "blend": blend_factors(member.emitter.blend),
            "depth_test": True,
        }
        for drawing in overlays:
            drawing.write(drawlist, planned, shared)
        add_draw(
            drawlist,
            population.name,
            planned,
            vertex=drawlist.keep(Blob.of(population.vertex)),
            fragment=drawlist.keep(Blob.of(population.fragment)),
            attributes=attributes_of(drawlist, population.buffers),
            indices=population.order and drawlist.keep(population.order.blob),
            ranges=[[0, member.count]],
            depth_write=member.emitter.depth_write,
            census=probing.census(drawlist, population.vertex, population.readable),
            **shared,
        )


compile_layer.register(Emitter, Family)
