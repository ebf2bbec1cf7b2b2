"""An emitter and its descendants as draws: one for each, whose vertex shader also holds its ancestors' motion."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from ...drawlist import Blob, Draw, DrawList, Schedule, SizeBound
from ...glsl.syntax import without_comments
from ...model.layers.emitter import Emitter
from ...model.layers.timeline import EmitterNode, Timeline
from ...model.properties.addresses import children, entry
from ...model.properties.arrays import Array
from ..layers.base import CompiledLayer, UniformGroup, add_draw, attributes_of, compile_layer
from ..layers.debug_views import mesh_changes
from ..shader import attributes, instrument
from ..shader.attributes import AttributeBuffer
from ..shader.builder import ShaderBuilder
from ..shader.overrides import ShaderOverride
from ..shader.values import Expr, expression
from .appearance import LOOKS, blend_factors, write_color, write_looks
from .caches import Caches, Inputs
from .integration import is_integrated
from .meshes import MeshDraw, MeshMaterial
from .motion import write_motion
from .overlays import CompiledOverlay, compiled_overlays
from .ribbons import CompiledRibbon, compiled_ribbons
from .schedule import schedule
from .sprite_material import SpriteMaterial
from .vertex_shader import PARENT, assemble


def draw_name(stream: int, node: EmitterNode) -> str:
    """The ID of an emitter's draw and of its group of uniforms."""
    return ".".join([str(stream), *node.trigger_path])


def _own_attributes(builder: ShaderBuilder) -> dict[str, AttributeBuffer]:
    """`Emitter.attributes` as plain floats, so that a shader needs no decoding to read them."""
    rows, own = builder.node.count, {}
    for given in children(entry(builder.node.emitter, "attributes")):
        name = str(given.address[-1])
        if isinstance(given.value, np.ndarray):
            own[name] = attributes.literal(given.value, builder.parents)
        else:
            make = functools.partial(_each, expression(builder, given), rows)
            own[name] = attributes.column(
                (builder.stream, name, given.value, rows), np.float32, 1, "as stored", make
            )
    return own


def _each(expr: Expr, rows: int) -> Array:
    return np.broadcast_to(expr.launch(), (rows, 1))


class ParticleSystem:
    """The particles of one emitter, which may be another's child."""

    def __init__(
        self, timeline: Timeline, node: EmitterNode, parent: ParticleSystem | None, seed: int, stream: int
    ) -> None:
        self.node, self.parent = node, parent
        self.name = draw_name(stream, node)
        self.motion, self.color, self.looks = self.builders = [
            ShaderBuilder(node, (seed, self.name), LOOKS) for _ in range(3)
        ]
        self._write_motion(timeline)
        write_color(self.color)
        self.material = MeshMaterial(self.looks) if node.emitter.mesh else SpriteMaterial(node.emitter)
        self._write_looks()
        self.generated = vertex = assemble(self._generations(self.builders), self.material)
        generated = {"vertex": vertex.text, "fragment": self.material.fragment}
        own = _own_attributes(ShaderBuilder(node, (seed, self.name)))
        scheduled = [name for name, each in node.emitter.properties.items() if "timing" in each.affects]
        self.shaders = ShaderOverride(
            node.emitter, generated, self.uniforms, vertex.buffers, own, vertex.offered, scheduled
        )
        self.vertex, self.fragment = self.shaders.sources.values()
        self.buffers = self.shaders.buffers

    def _write_motion(self, timeline: Timeline) -> None:
        write_motion(self.motion, timeline.period)

    def _write_looks(self) -> None:
        write_looks(self.looks, self.material.turns)

    @functools.cached_property
    def mesh(self) -> MeshDraw | None:
        """The draw of its meshes. Its own draw then shows nothing, and is there to be counted and read."""
        return (
            MeshDraw(self, self.material)
            if isinstance(self.material, MeshMaterial) and self.node.count
            else None
        )

    @functools.cached_property
    def ribbons(self) -> list[CompiledRibbon]:
        return compiled_ribbons(self)

    @property
    def readable(self) -> bool:
        """Whether its vertex shader still says where its particles are."""
        return not self.shaders.changes("vertex") or instrument.is_readable(self.vertex)

    @property
    def is_parabola(self) -> bool:
        """Whether its paths follow from the launch values alone, with no shader run."""
        emitter = self.node.emitter
        bent = (
            self.parent or is_integrated(emitter) or emitter.path or emitter.orbit or emitter.drag is not None
        )
        return not bent and not self.shaders.changes("vertex")

    @property
    def velocity_needs_shader(self) -> bool:
        """Whether its launch velocities are aimed from a point on a path, which only the shader can follow."""
        return "velocity" not in self.motion.launch

    def launch_value(self, name: str) -> Any:
        """A property's value at launch, as something that broadcasts to (particles, width). Unset is 0."""
        for builder in self.builders:
            if name in builder.launch:
                return builder.launch[name]()
        if name == "velocity" and self.velocity_needs_shader:
            return np.nan
        given = entry(self.node.emitter, name)
        if given.value is None:
            return 0.0
        # The shader does not read this property, so sample it as the shader would.
        return expression(ShaderBuilder(self.node, self.motion.stream), given).launch()

    def schedule(self, timeline: Timeline) -> Schedule:
        timing = schedule(timeline, self.node, self.launches, self.material)
        if self.shaders.changes("vertex"):  # It may show any particle at any moment, at any size.
            timing["live_range"] = timing["size"] = None
        if not self.readable and (repeats := timing["repeats"]):
            # The edit may not hide dead particles, and the end of one loop would then overlap the next.
            repeats["end"] -= 3e-6 * max(abs(repeats["begin"]), abs(repeats["end"]))
        if self.mesh or (
            self.shaders.edit
            and (
                "a_corner" not in without_comments(self.vertex)
                or "gl_PointCoord" in without_comments(self.fragment)
            )
        ):
            timing["size"] = SizeBound(pixels=0, world=0)  # Forces GL_POINTS in place of quads.
        return timing

    def _generations(self, builders: list[ShaderBuilder]) -> list[list[ShaderBuilder]]:
        """`builders`, then those that they need of each ancestor."""
        if not self.parent:
            return [builders]
        with_color = self.node.emitter.inherit_color and len(builders) > 1
        return [builders, *self.parent._generations(self.parent.builders[: 2 if with_color else 1])]

    @property
    def ancestry(self) -> list[ParticleSystem]:
        """This system, its parent, and so on up to the root."""
        return [self, *(self.parent.ancestry if self.parent else [])]

    @property
    def uniforms(self) -> dict[str, list[float]]:
        return {name: value for builder in self.builders for name, value in builder.uniforms.items()}

    @property
    def groups(self) -> dict[str, str]:
        """The groups of uniforms that its shader reads, with the suffix that it adds to each one's names."""
        return {ancestor.name: PARENT * depth for depth, ancestor in enumerate(self.ancestry)}

    @property
    def launches(self) -> AttributeBuffer | None:
        """The root's launch times or their random numbers, if they vary."""
        return self.ancestry[-1].motion.buffers.get("a_launch_time")

    @functools.cached_property
    def order(self) -> AttributeBuffer | None:
        """The rows in the order that their roots launch, if that is not the order that they are in."""
        if self.launches is None or self.launches.order is None:
            return None
        return attributes.descendant_order(
            self.launches.order, self.node.count // self.ancestry[-1].node.count
        )


class CompiledEmitter(CompiledLayer):
    """An emitter and its descendants."""

    def __init__(self, root: Emitter, seed: int, stream: int) -> None:
        super().__init__(root, seed, stream)
        self.timeline = root.timeline
        by_path: dict[tuple[str, ...], ParticleSystem] = {}
        for node in self.timeline.nodes:
            parent = by_path[node.parent.trigger_path] if node.parent else None
            by_path[node.trigger_path] = self._system(self.timeline, node, parent, seed, stream)
        self.systems = list(by_path.values())
        self.solid = any(node.emitter.depth_write or node.emitter.mesh for node in self.timeline.nodes)
        self.compiled_overlays: list[CompiledOverlay] = [
            overlay for system in self.systems for overlay in compiled_overlays(system)
        ]
        self._meshes = [system.mesh for system in self.systems if system.mesh]
        self._ribbons = [ribbon for system in self.systems for ribbon in system.ribbons]

    def _system(self, *place: Any) -> ParticleSystem:
        return ParticleSystem(*place)

    @property
    def editable(self) -> dict[str, ShaderOverride]:
        return {system.name: system.shaders for system in self.systems}

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        drawn: list[ParticleSystem | CompiledOverlay | CompiledRibbon] = [
            *self.systems,
            *self.compiled_overlays,
            *self._ribbons,
        ]
        return {each.name: (each.vertex, each.fragment) for each in drawn}

    @property
    def buffers(self) -> dict[str, dict[str, AttributeBuffer]]:
        drawn = [system for system in self.systems if system.node.count]
        buffers = {
            system.name: system.buffers | ({"indices": system.order} if system.order else {})
            for system in drawn
        }
        others: list[CompiledOverlay | CompiledRibbon | MeshDraw] = [
            *self.compiled_overlays,
            *self._ribbons,
            *self._meshes,
        ]
        return buffers | {each.name: each.buffers for each in others}

    def reach(self, directions: Array) -> Array | None:
        return None  # It has nothing to frame but its `systems`.

    def uniform_groups(self, title: str) -> list[UniformGroup]:
        return [
            UniformGroup(system.node.emitter, system.node.title(title), system.name)
            for system in self.systems
        ]

    def debug_changes(self, drawlist: DrawList, draw: Draw, view: str) -> dict[str, Any]:
        for mesh in self._meshes:
            if draw["indices"] == mesh.buffers["indices"].blob.key:
                return mesh_changes(drawlist, draw, view, mesh.edges)
        for ribbon in self._ribbons:
            if drawlist.blobs[draw["vertex"]].text == ribbon.vertex:
                return ribbon.debug_changes(drawlist, view)
        return super().debug_changes(drawlist, draw, view)

    def write(self, drawlist: DrawList) -> None:
        # Parents come first here, because their children's caches read theirs.
        self._caches = {system: Caches(drawlist, system) for system in self.systems if system.node.count}
        inputs = {system: caches.add() for system, caches in self._caches.items()}
        for mesh in self._meshes:  # Solids go first, to hide what is behind them.
            mesh.write(drawlist, inputs[mesh.system])
        # A trail lies behind the particle that sheds it.
        for system in sorted(
            self.systems, key=lambda s: -sum(n.trigger == "trail" for n in s.node.ancestors)
        ):
            if system.node.count:
                self._write(drawlist, system, inputs[system])

    def _write(self, drawlist: DrawList, system: ParticleSystem, inputs: Inputs) -> None:
        node, material = system.node, system.material
        images = material if isinstance(material, MeshMaterial) else material.atlas
        textures, texture_uniforms = images.add_to(drawlist) if images else ({}, {})
        overlays = [overlay for overlay in self.compiled_overlays if overlay.system is system]
        # A value in the list gets a slider in an exported page, so leave out any that no shader reads.
        unread = {} if any(each.parent is system for each in self.systems) else system.shaders.unread
        drawlist.parts[f"uniforms:{system.name}"] = {
            **{name: value for name, value in system.uniforms.items() if name not in unread},
            **texture_uniforms,
            **system.shaders.uniforms,
            **{name: value for overlay in overlays for name, value in overlay.uniforms.items()},
            **{name: value for ribbon in system.ribbons for name, value in ribbon.uniforms.items()},
        }
        timing = system.schedule(self.timeline)
        # Beside meshes, the draw of sprites shows nothing. As an additive draw, it calls for no sorting.
        shared: dict[str, Any] = {
            "primitive": "sprites",
            "blend": blend_factors("add" if system.mesh else node.emitter.blend),
            "depth_test": True,
        }
        for ribbon in system.ribbons:
            ribbon.write(drawlist, timing, textures)
        for overlay in overlays:
            overlay.write(drawlist, timing, shared, textures)
        add_draw(
            drawlist,
            system.name,
            timing,
            vertex=drawlist.add_blob(Blob.of(system.vertex)),
            fragment=drawlist.add_blob(Blob.of(system.fragment)),
            attributes=attributes_of(drawlist, system.buffers),
            indices=system.order and drawlist.add_blob(system.order.blob),
            ranges=[[0, node.count]],
            depth_write=node.emitter.depth_write and not system.mesh,
            live_count=instrument.live_count(drawlist, system.vertex, system.readable),
            textures=textures | inputs["textures"],
            uniforms=inputs["uniforms"],
            **shared,
        )


compile_layer.register(Emitter, CompiledEmitter)
