"""An emitter and its descendants as draws: one for each, whose vertex shader also holds its ancestors' motion."""

from __future__ import annotations

import functools
import re

from ..model.emitter import Emitter
from ..model.timing import Member, Timeline
from ..shaders import source
from . import columns, packing
from .columns import Column
from .drawlist import Blob, DrawList, Probe
from .layers import Compiled, add_draw, attributes_of, compile_layer
from .looks import Outfit, blend_factors, write_color, write_looks
from .motion import write_motion
from .schedule import plan
from .terms import Block

PARENT = "_parent"


@functools.lru_cache(maxsize=64)
def _as_parent(glsl: str) -> str:
    """An emitter's GLSL with its functions, uniforms and attributes renamed, to sit beside its child's."""
    functions = "|".join(set(re.findall(r"^\w+ (\w+)\(", glsl, re.MULTILINE)))
    return re.sub(rf"\b(?:[au]_\w+|(?:{functions})(?=\())", rf"\g<0>{PARENT}", glsl)


class Population:
    """The particles of one member of a family."""

    def __init__(
        self, timeline: Timeline, member: Member, parent: Population | None, seed: int, stream: int
    ) -> None:
        self.member, self.parent = member, parent
        self.name = ".".join([str(stream), *member.route])
        self.motion, self.color, self.looks = self.blocks = [
            Block(member, (seed, self.name)) for _ in range(3)
        ]
        write_motion(self.motion, timeline.period)
        write_color(self.color)
        write_looks(self.looks)
        self.outfit = Outfit(member.emitter)
        body, files, named = self._line(self.blocks)
        declarations, self.buffers = packing.declare(named)
        shared = map(source, dict.fromkeys(["header.glsl", "common.glsl", *files]))
        self.vertex = "\n".join([*shared, declarations, body, source("particle.glsl"), *self.outfit.vertex])
        self.fragment = self.outfit.fragment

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

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        return {p.name: (p.vertex, p.fragment) for p in self.populations}

    @property
    def buffers(self) -> dict[str, dict[str, Column]]:
        drawn = [p for p in self.populations if p.member.count]
        return {p.name: p.buffers | ({"indices": p.order} if p.order else {}) for p in drawn}

    def write(self, drawlist: DrawList) -> None:
        # A trail lies behind the particle that sheds it.
        for population in sorted(self.populations, key=lambda p: -p.member.route.count("trail")):
            if population.member.count:
                self._write(drawlist, population)

    def _write(self, drawlist: DrawList, population: Population) -> None:
        def text(glsl: str) -> str:
            return drawlist.keep(Blob.of(glsl))

        member, outfit = population.member, population.outfit
        textures, texture_uniforms = outfit.atlas.add_to(drawlist) if outfit.atlas else ({}, {})
        drawlist.parts[f"values:{population.name}"] = population.uniforms | texture_uniforms
        add_draw(
            drawlist,
            population.name,
            plan(self.timeline, member, population.launches, outfit),
            vertex=text(population.vertex),
            fragment=text(population.fragment),
            attributes=attributes_of(drawlist, population.buffers),
            indices=population.order and drawlist.keep(population.order.blob),
            textures=textures,
            values={ancestor.name: PARENT * depth for depth, ancestor in enumerate(population.ancestry)},
            primitive="sprites",
            ranges=[[0, member.count]],
            blend=blend_factors(member.emitter.blend),
            depth_test=True,
            census=Probe(vertex=text(source("census.vert")), fragment=text(source("census.frag"))),
        )


compile_layer.register(Emitter, Family)
