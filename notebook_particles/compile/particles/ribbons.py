"""Ribbons. Each segment is a quad, whose corners run the emitter's own vertex shader at earlier ages."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from ...drawlist import Blob, DrawList, Repeats, Sampler, Schedule
from ...glsl.linker import Source, link, preprocess
from ...model.layers.ribbon import Ribbon
from ...model.properties.addresses import Entry, children, entry
from ...shaders import source
from ..layers.base import add_draw, attributes_of
from ..layers.debug_views import debug_fragment
from ..layers.surface import Surface
from ..shader import attributes, instrument, packing
from ..shader.attributes import AttributeBuffer
from ..shader.builder import ShaderBuilder
from ..shader.values import define
from .appearance import blend_factors
from .caches import AGE_BEFORE, Caches, reads
from .overlays import followed_shader, mark_numbers
from .schedule import live_range
from .sprite_material import SPRITES

if TYPE_CHECKING:
    from .system import ParticleSystem

_OWN = "_of_ribbon"  # Added to the names of its texture's inputs, because the emitter may have a texture too.
_TEXTURE_INPUT = re.compile(r"\bu_(?:atlas|table|image|texture_cycle)\w*")


def _sources(*texts: str) -> tuple[Source, ...]:
    return tuple(Source("", _TEXTURE_INPUT.sub(rf"\g<0>{_OWN}", text)) for text in texts)


class CompiledRibbon:
    """One ribbon behind each particle of a system."""

    def __init__(self, system: ParticleSystem, given: Entry, number: int) -> None:
        self.system, self.name = system, f"{system.name}.ribbon{number}"
        ribbon = given.value
        self.seconds: float = ribbon.seconds
        emitter = system.node.emitter
        self._blend = blend_factors("add" if emitter.blend == "add" else "alpha")
        self._surface = surface = Surface(ribbon.texture, emitter.filter)
        segments = ribbon.segments_for(emitter)
        # A row holds one sample's stored state, and there are two more samples than segments.
        self._marks = segments + 2 * reads(system.vertex, "states")

        ages, looks = (ShaderBuilder(system.node, system.motion.stream) for _ in range(2))
        settings = {str(each.address[-1]): each for each in children(given)}
        define(ages, settings["seconds"], "ribbon_seconds")
        define(ages, settings["segments"]._replace(value=segments), "ribbon_segments")
        for name in ("width", "color"):
            define(looks, settings[name], f"ribbon_{name}")
        define(looks, entry(emitter, "intensity"), "ribbon_intensity")
        if surface.sheet and surface.sheet.random_start:
            looks.attribute(
                "ribbon_frame", attributes.random((*looks.stream, self.name), system.node.count, 1)
            )
        self.uniforms = ages.uniforms | looks.uniforms
        self._buffers = system.buffers | looks.buffers
        if len(self._buffers) >= packing.MAX_ATTRIBUTES + ("a_vertex_id" not in system.vertex):
            raise ValueError(
                f"Emitter.trail: a particle and its Ribbon have {len(self._buffers)} properties that vary, which "
                "is more than a shader can read. Make some of them constant."
            )

        self._ages = "\n".join([*(each.text for each in ages.own), AGE_BEFORE, source("ribbons/ages.glsl")])
        smallest = (
            f"const float MIN_HALF_WIDTH = {SPRITES[surface.computed or 'square'].smallest};  // In pixels."
        )
        switches = {
            "EDITED": system.shaders.changes("vertex"),
            "OWN_WIDTH": ribbon.width is not None,
            "OWN_COLOR": ribbon.color is not None,
            "WORLD_SIZE": emitter.size_unit == "world",
            "USE_SHEET": surface.sheet,
            "USE_PROFILE": surface.computed,
            "USE_IMAGE": surface.atlas,
        }
        cycle = "u_texture_cycle" if surface.sheet and surface.sheet.cycle else "lifetime()"
        pieces = _sources(
            source("common.glsl"),
            packing.declare(looks.buffers)[0],
            *(
                each.text
                for each in [*looks.shared, *looks.own, *surface.vertex(cycle, "unorm16(a_ribbon_frame)")]
            ),
            self._ages,
            source("overlays/follow.glsl"),
            smallest,
            preprocess(source("ribbons/ribbon.vert"), switches),
        )
        self.vertex = instrument.extended(followed_shader(system, keep_varyings=False), pieces)
        self.fragment = link(
            _sources(*surface.fragment, smallest, preprocess(source("ribbons/ribbon.frag"), switches))
        )

    @functools.cached_property
    def _followed(self) -> AttributeBuffer:
        """The particle's row for each mark, in the order of launch."""
        count, order, marks = self.system.node.count, self.system.order, self._marks
        return attributes.row_numbers(
            (count, order and order.key, marks),
            lambda: np.repeat(order.array if order else np.arange(count), marks),
        )

    @functools.cached_property
    def buffers(self) -> dict[str, AttributeBuffer]:
        followed = {name: attributes.selected(whole, self._followed) for name, whole in self._buffers.items()}
        return {"a_overlay_mark": mark_numbers(self.system.node.count, self._marks), **followed}

    def _schedule(self, particles: Schedule) -> Schedule:
        system, seconds = self.system, self.seconds
        timeline, repeats = system.ancestry[-1].node.emitter.timeline, particles["repeats"]
        rows = particles["live_range"] and live_range(timeline, system.node, system.launches, late=seconds)
        return Schedule(
            repeats=repeats
            and Repeats(period=repeats["period"], begin=repeats["begin"], end=repeats["end"] + seconds),
            clocks=particles["clocks"],
            live_range=rows and [number * self._marks for number in rows],
            size=None,
        )

    def write(self, drawlist: DrawList, schedule: Schedule, images: dict[str, Sampler]) -> None:
        """`schedule` and `images` are those of the system's own draw."""
        marks = {"a_overlay_mark": self.buffers["a_overlay_mark"]}
        variant = self.name.removeprefix(self.system.name)
        wanted_age = f"attribute float a_overlay_mark;\n{self._ages}"
        self._caches = Caches(drawlist, self.system, variant, self._followed, wanted_age, marks)
        inputs = self._caches.add()
        samplers, uniforms = self._surface.add_to(drawlist)
        if (sheet := self._surface.sheet) and sheet.cycle:
            uniforms["u_texture_cycle"] = [sheet.cycle]
        drawlist.parts[f"uniforms:{self.name}"] = uniforms
        add_draw(
            drawlist,
            self.name,
            self._schedule(schedule),
            vertex=drawlist.add_blob(Blob.of(self.vertex)),
            fragment=drawlist.add_blob(Blob.of(self.fragment)),
            attributes=attributes_of(drawlist, self.buffers),
            ranges=[[0, self.system.node.count * self._marks]],
            textures=images | inputs["textures"] | {name + _OWN: each for name, each in samplers.items()},
            uniforms=inputs["uniforms"] | {self.name: _OWN},
            primitive="sprites",
            blend=self._blend,
            depth_test=True,
        )

    def debug_changes(self, drawlist: DrawList, view: str) -> dict[str, Any]:
        if view == "bounds":
            return {}
        return {"fragment": debug_fragment(drawlist, f"ribbon_{view}"), "blend": blend_factors("alpha")}


def compiled_ribbons(system: ParticleSystem) -> list[CompiledRibbon]:
    if not system.node.count or not system.readable:
        return []
    trail = entry(system.node.emitter, "trail")
    given = [
        each
        for each in (children(trail) if isinstance(trail.value, tuple) else [trail])
        if isinstance(each.value, Ribbon)
    ]
    return [CompiledRibbon(system, each, number) for number, each in enumerate(given) if each.value.seconds]
