"""Executes a draw list with moderngl. It knows nothing about particles."""

from __future__ import annotations

import functools
import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from ..drawlist import CameraPart, Draw, DrawList, Pass, Probe, Sampler, Schedule
from ..drawlist import Program as Shaders
from ..glsl.syntax import MAIN, as_function
from . import matrices, schedule, streams
from .batching import Batcher
from .caches import WHOLE, Caches, cache_samplers
from .programs import NO_FRAGMENTS, Program, vertex_array
from .resources import Resources, Target
from .schedule import Run
from .sorting.plan import Calls, Plan, plan

LARGEST_POINT = 64
BATCH = 1 << 14  # The most primitives in one call to GL.
# How much slower a shader with a loop may suddenly be, as when dead particles are followed by live ones.
LOOP_COST = 8
UNBOUNDED_SIDE = 128  # A guess at the pixels across a sprite whose schedule gives no size bound.
Uniforms = dict[str, Sequence[float]]
# GL's mode, and the vertices between places where a call may be cut. A strip is never cut.
_MODES = {
    "points": (moderngl.POINTS, 1),
    "quads": (moderngl.TRIANGLES, 6),
    "lines": (moderngl.LINES, 2),
    "triangles": (moderngl.TRIANGLES, 3),
    "triangle_strip": (moderngl.TRIANGLE_STRIP, sys.maxsize),
}
_FILTERS = {"nearest": moderngl.NEAREST, "linear": moderngl.LINEAR}


class Call(NamedTuple):
    """One call to GL."""

    primitive: str  # The draw's, or for sprites "points" or "quads".
    vertices: int


def _sprite_side(camera: CameraPart, timing: Schedule, supplied: Uniforms, distance: float) -> float:
    """The most device pixels across a sprite at `distance` from the eye."""
    if (bound := timing["size"]) is None:
        return math.inf
    per_unit = (
        supplied["u_projection"][5] * supplied["u_viewport"][1] / 2 / (1 if camera["height"] else distance)
    )
    return bound["pixels"] * supplied["u_pixel_ratio"][0] + bound["world"] * per_unit + 2


def _sprite_area(camera: CameraPart, timing: Schedule, supplied: Uniforms) -> float:
    """The pixels that a large sprite covers, where the camera looks."""
    side = _sprite_side(camera, timing, supplied, math.dist(camera["eye"], camera["target"]))
    return math.prod(min(side if timing["size"] else UNBOUNDED_SIDE, most) for most in supplied["u_viewport"])


def _scaled(size: tuple[int, int], step: Pass) -> tuple[int, int]:
    width, height = (max(1, math.floor(side * step["scale"] + 0.5)) for side in size)
    return width, height


class Renderer:
    """The headless player of draw lists. Use it only through `context.run`, which owns the GL thread."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.resources = Resources()
        self.name: str = context.info["GL_RENDERER"]
        self._largest_point = min(LARGEST_POINT, context.info["GL_POINT_SIZE_RANGE"][1])
        self._software = self.name.startswith("llvmpipe")
        self._queued = 0  # Sprites that llvmpipe may not have begun to rasterise.
        self._batcher = Batcher(context.finish)
        self.caches = Caches(self)
        self._camera: object = None
        self._matrices: Uniforms = {}
        self._t = 0.0  # The effect's time in this job, which places the camera.
        context.depth_func = "<="

    def render(self, drawlist: DrawList, t: float, size: tuple[int, int]) -> tuple[NDArray[Any], str]:
        """The picture, top row first with straight alpha, and the name of the renderer."""
        drawlist = streams.at(drawlist, t)
        with self._job(t):
            self._prepare(drawlist, (name for step in drawlist.parts["passes"] for name in step["draws"]), t)
            targets: dict[str, Target] = {}
            for step in drawlist.parts["passes"]:
                planned = self.plan(drawlist, step, t, size)
                self.draw(drawlist, planned, t, self.begin(drawlist, step, size, targets), targets)
            pixels = np.empty((size[1], size[0], 4), np.uint8)
            targets["output"].framebuffer.read_into(pixels, components=4)
            return pixels, self.name

    def feedback(
        self,
        drawlist: DrawList,
        name: str,
        times: Sequence[float],
        epilogue: str,
        outputs: dict[str, int],
        origins: Sequence[float] | None = None,
    ) -> NDArray[Any]:
        """The `outputs` (name -> width) of a probe, for each ``u_time`` and vertex: (times, vertices, floats).

        `origins` has the ``u_time_origin`` of each time, and is zeros by default.
        """
        if streams.is_streamed(
            drawlist, name
        ):  # Each time is a job of its own, so that its images are released.
            each = (
                self.feedback(streams.at(drawlist, t, [name]), name, [t], epilogue, outputs) for t in times
            )
            return np.concatenate(list(each))
        with self._job(0):
            draw: Draw = drawlist.parts[f"draw:{name}"]
            program = self._probe(drawlist, draw, epilogue, list(outputs))
            canvas = drawlist.parts["canvas"]
            bound = vertex_array(self.resources, program, drawlist, draw, indexed=False)
            result = np.empty((len(times), draw["ranges"][0][1], sum(outputs.values())), np.float32)
            size = result[0].nbytes
            buffer = self.resources.get(("feedback", size), lambda: self.context.buffer(reserve=size), size)
            cached = cache_samplers(draw, program)
            for turn, index in enumerate(np.argsort(times, kind="stable")):
                run, rows = (
                    Run(times[index], 0.0 if origins is None else float(origins[index])),
                    result[index],
                )
                self._t = run.time + run.origin
                self.caches.pool.next_frame()
                span = WHOLE.part(turn, len(times))
                self.caches.prepare(drawlist, ((sampler, run) for sampler in cached.values()), span)
                if cached or turn == 0:
                    # GL wants somewhere to draw even when nothing is drawn.
                    self.target("scratch", (1, 1), 8, False).framebuffer.use()
                    self._bind_inputs(program, drawlist, draw, {})
                    self._begin_batches(program, 0)
                program.set(self.supplied(drawlist, (canvas["width"], canvas["height"])))
                self._set_time(program, drawlist, draw, run)
                for start, length in self._batcher.batches(0, len(rows)):
                    bound.transform(
                        buffer, moderngl.POINTS, length, first=start, buffer_offset=start * rows[0].nbytes
                    )
                buffer.read_into(rows)
            return result

    def measure(
        self,
        drawlist: DrawList,
        drawn: Pass,
        groups: Sequence[Sequence[str]],
        t: float,
        size: tuple[int, int],
    ) -> list[tuple[list[Call], int, NDArray[Any]]]:
        """For each group of a pass's draws: its calls, its fragments that pass the depth test, and where they fall."""
        drawlist = streams.at(drawlist, t)
        with self._job(t):
            self._prepare(drawlist, (name for group in groups for name in group), t)
            planned = self.plan(drawlist, drawn, t, size)
            # Blended with zeros, any fragment turns a white pixel black, whatever its own colour.
            parts = {f"draw:{n}": drawlist.parts[f"draw:{n}"] | {"blend": [0] * 4} for g in groups for n in g}
            marking = DrawList(drawlist.parts | parts, drawlist.blobs)
            step = Pass(target="marks", scale=1, bits=8, depth=True, clear=[1, 1, 1, 1], draws=[])
            # No earlier pass is run, so a draw that samples one gets a stand-in.
            targets: dict[str, Target] = defaultdict(lambda: self.target("scratch", (1, 1), 8, False))
            supplied = self.begin(marking, step, size, targets)
            framebuffer = targets["marks"].framebuffer
            results = []
            for group in groups:
                own = planned._replace(turns=[turn for turn in planned.turns if turn[0] in group])
                with self._query:
                    calls = self.draw(marking, own, t, supplied, targets)
                marks = np.frombuffer(framebuffer.read(components=1), np.uint8)
                results.append((calls, self._query.samples, marks == 0))
                framebuffer.depth_mask = False  # Meshes go on hiding what later groups draw behind them.
                framebuffer.clear(1, 1, 1, 1)
            return results

    def begin(
        self, drawlist: DrawList, step: Pass, size: tuple[int, int], targets: dict[str, Target]
    ) -> Uniforms:
        """Bind and clear a pass's target. Returns the uniforms that a player supplies to every shader."""
        width, height = _scaled(size, step)
        target = self.target(step["target"], (width, height), step["bits"], step["depth"])
        targets[step["target"]] = target
        target.framebuffer.depth_mask = True
        target.framebuffer.use()
        self._queued = 0
        if step["clear"] is not None:
            red, green, blue, alpha = step["clear"]
            target.framebuffer.clear(red, green, blue, alpha, depth=1.0)
        return self.supplied(drawlist, (width, height))

    def plan(self, drawlist: DrawList, step: Pass, t: float, size: tuple[int, int]) -> Plan:
        """The order of a pass's calls. Ask before binding its target."""
        supplied = self.supplied(drawlist, _scaled(size, step))

        def depths(name: str, probe: Probe, calls: Calls) -> NDArray[Any]:
            draw: Draw = drawlist.parts[f"draw:{name}"]
            program = self._probe(drawlist, draw, drawlist.blobs[probe["vertex"]].text, ["v_depth_step"])
            bound = vertex_array(self.resources, program, drawlist, draw)
            steps = np.empty(sum(count for _, _, count in calls), np.float32)
            room = 1 << max(steps.nbytes, 4096).bit_length()
            buffer = self.resources.get(("feedback", room), lambda: self.context.buffer(reserve=room), room)
            self.target("scratch", (1, 1), 8, False).framebuffer.use()
            program.set(supplied | schedule.clocks(drawlist.parts[f"schedule:{name}"], t))
            self._bind_inputs(program, drawlist, draw, {})
            self._begin_batches(program, 0)
            done = 0
            for run, first, count in calls:
                self._set_time(program, drawlist, draw, run)
                for start, length in self._batcher.batches(first, count):
                    bound.transform(buffer, moderngl.POINTS, length, first=start, buffer_offset=4 * done)
                    done += length
            if done:
                buffer.read_into(steps, steps.nbytes)
            return steps

        return plan(drawlist, step, t, depths)

    def draw(
        self, drawlist: DrawList, planned: Plan, t: float, supplied: Uniforms, targets: dict[str, Target]
    ) -> list[Call]:
        """Execute the turns of a plan, and return their calls to GL."""
        painters: dict[str, Callable[[Calls], list[Call]]] = {}
        made = []
        for name, calls in planned.turns:
            if name not in painters:
                painters[name] = self._painter(drawlist, name, t, supplied, targets, planned.rows.get(name))
            made += painters[name](calls)
        return made

    def _painter(
        self,
        drawlist: DrawList,
        name: str,
        t: float,
        supplied: Uniforms,
        targets: dict[str, Target],
        rows: NDArray[Any] | None,
    ) -> Callable[[Calls], list[Call]]:
        """A function that makes some of a draw's calls. With `rows`, the calls are ranges of those."""
        draw: Draw = drawlist.parts[f"draw:{name}"]
        timing: Schedule = drawlist.parts[f"schedule:{name}"]
        # Fetched even when there is nothing to draw, so that they are kept for the frames that follow.
        program = self.program(drawlist, draw)
        sprites, camera = draw["primitive"] == "sprites", matrices.camera_at(drawlist.parts["camera"], t)
        quads = sprites and _sprite_side(camera, timing, supplied, camera["near"]) > self._largest_point
        named = None if rows is None else (name, rows)
        bound = vertex_array(self.resources, program, drawlist, draw, quads=quads, rows=named)
        program.set(supplied)
        clocks = schedule.clocks(timing, t)
        area = _sprite_area(camera, timing, supplied) if sprites else 0
        primitive = "quads" if quads else "points" if sprites else draw["primitive"]
        mode, step = _MODES[primitive]
        each = step if sprites else 1  # Vertices for each item of a range.

        def paint(calls: Calls) -> list[Call]:
            program.set(clocks)
            self._bind_inputs(program, drawlist, draw, targets)
            self._set_state(draw)
            self._begin_batches(program, area)
            for run, first, count in calls:
                self._set_time(program, drawlist, draw, run)
                vertices = count * each
                for start, length in self._batcher.batches(0, math.ceil(vertices / step)):
                    taken = min(length * step, vertices - start * step)
                    bound.render(mode, vertices=taken, first=first * each + start * step)
                    if sprites and self._software:
                        self._keep_rasterising(length)
            return [Call(primitive, count * each) for _, _, count in calls]

        return paint

    def draw_points(
        self, drawlist: DrawList, name: str, program: Program, run: Run, previous: Target, target: Target
    ) -> Iterator[float]:
        """Clear `target`, and make a cache's draw into it with `program`. Yields the share done after each batch."""
        draw, timing = drawlist.parts[f"draw:{name}"], drawlist.parts[f"schedule:{name}"]
        target.framebuffer.use()
        target.framebuffer.clear()
        bound = vertex_array(self.resources, program, drawlist, draw)
        program.set(self.supplied(drawlist, previous.texture.size) | schedule.clocks(timing, run.time))
        self._bind_inputs(program, drawlist, draw, {})
        self._set_time(program, drawlist, draw, run)
        previous.texture.use(len(draw["textures"]))
        program.set({"u_previous": [len(draw["textures"])]})
        self._set_state(draw)
        self._begin_batches(program, 4)
        for cut in schedule.live_ranges(draw["ranges"], timing["live_range"], run.time):
            for first, length in self._batcher.batches(*cut):
                bound.render(moderngl.POINTS, vertices=length, first=first)
                if self._software:
                    self._keep_rasterising(length)
                yield (first + length - cut[0]) / cut[1]

    def program(self, drawlist: DrawList, shaders: Shaders) -> Program:
        vertex, fragment = drawlist.blobs[shaders["vertex"]], drawlist.blobs[shaders["fragment"]]
        return self.resources.get(
            (vertex.key, fragment.key), lambda: Program(self.context, vertex.text, fragment.text)
        )

    def _probe(self, drawlist: DrawList, draw: Draw, epilogue: str, outputs: list[str]) -> Program:
        """A draw's vertex shader with another ``main()``, for transform feedback."""
        vertex = drawlist.blobs[draw["vertex"]]

        def link() -> Program:
            text = vertex.text.replace("attribute vec2 a_corner;", "const vec2 a_corner = vec2(0.0);")
            if MAIN.search(text):  # Otherwise its ``main()`` is already `draw_main`.
                text = as_function(text.replace("draw_main", "inner_main"))
            return Program(self.context, text + epilogue, NO_FRAGMENTS, outputs)

        return self.resources.get((vertex.key, epilogue), link)

    def _prepare(self, drawlist: DrawList, names: Iterable[str], t: float) -> None:
        """Fill the caches that the draws read."""
        reads: list[tuple[Sampler, Run]] = []
        for name in names:
            draw: Draw = drawlist.parts[f"draw:{name}"]
            if any("cache" in sampler for sampler in draw["textures"].values()):
                runs = [run for run, _, _ in schedule.calls(draw, drawlist.parts[f"schedule:{name}"], t)]
                samplers = cache_samplers(draw, self.program(drawlist, draw)).values()
                reads += itertools.product(samplers, runs)
        self.caches.prepare(drawlist, reads)

    @functools.cached_property
    def _query(self) -> moderngl.Query:
        # moderngl cannot release one, so this one is reused.
        return self.context.query(samples=True)

    def _keep_rasterising(self, sprites: int) -> None:
        """llvmpipe rasterises nothing until the target changes, and by then its queue has left the cache.

        Clearing another target sets its threads to work on each batch while this one shades the next.
        """
        self._queued += sprites
        if self._queued >= BATCH:
            self._queued = 0
            self.target("scratch", (1, 1), 8, False).framebuffer.clear()

    def _begin_batches(self, program: Program, pixels: float) -> None:
        most = BATCH // LOOP_COST if program.vertex_loops and self._software else BATCH
        self._batcher.begin_draw(most, pixels * (LOOP_COST if program.fragment_loops else 1))

    @contextmanager
    def _job(self, t: float) -> Iterator[None]:
        self._t = t
        self._batcher.begin_job()
        try:
            yield
        finally:
            self.caches.end_job()
            self.resources.end_job()
            if (error := self.context.error) != "GL_NO_ERROR":
                raise RuntimeError(f"OpenGL reported {error} on {self.name}.")

    def target(self, name: str, size: tuple[int, int], bits: int, depth: bool) -> Target:
        taken = size[0] * size[1] * (bits // 2 + 4 * depth)
        return self.resources.get(
            (name, size, bits, depth), lambda: Target(self.context, size, bits, depth), taken
        )

    def supplied(self, drawlist: DrawList, size: tuple[int, int]) -> Uniforms:
        canvas, camera = drawlist.parts["canvas"], matrices.camera_at(drawlist.parts["camera"], self._t)
        if self._camera is not camera:  # A new list has a new camera part, so this follows the canvas too.
            self._camera = camera
            projection = matrices.projection(camera, canvas["width"] / canvas["height"])
            self._matrices = {
                "u_view": matrices.view(camera, canvas.get("origin", (0, 0, 0))),
                "u_projection": projection,
            }
        return {
            **self._matrices,
            "u_viewport": size,
            "u_pixel_ratio": [size[1] / canvas["height"]],
            "u_readback": [1],
        }

    def _bind_inputs(
        self, program: Program, drawlist: DrawList, draw: Draw, targets: dict[str, Target]
    ) -> None:
        for group, suffix in draw["uniforms"].items():
            program.set(drawlist.parts[f"uniforms:{group}"], suffix)
        for unit, (name, sampler) in enumerate(draw["textures"].items()):
            if "cache" in sampler or name not in program.uniforms:
                continue
            texture = (
                targets[sampler["target"]].texture
                if "target" in sampler
                else self._texture(drawlist, sampler)
            )
            texture.filter = (
                _FILTERS["nearest" if sampler.get("type") == "float32" else sampler["filter"]],
            ) * 2
            texture.use(unit)
            program.set({name: [unit]})

    def _set_time(self, program: Program, drawlist: DrawList, draw: Draw, run: Run) -> None:
        """Set the run's uniforms, and bind each cache's contents as of its time."""
        program.set({"u_time": [run.time], "u_time_origin": [run.origin]})
        for unit, (name, sampler) in enumerate(draw["textures"].items()):
            if "cache" in sampler and name in program.uniforms:
                self.caches.texture(drawlist, sampler, run).use(unit)
                program.set({name: [unit]})

    def _texture(self, drawlist: DrawList, sampler: Sampler) -> moderngl.Texture:
        size, data = (sampler["width"], sampler["height"]), drawlist.blobs[sampler["blob"]].data
        dtype = "f4" if sampler.get("type") == "float32" else "f1"

        def upload() -> moderngl.Texture:
            texture = self.context.texture(size, 4, data, dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            return texture

        return self.resources.get((sampler["blob"], size), upload, len(data))

    def _set_state(self, draw: Draw) -> None:
        context: Any = self.context
        flags = {
            moderngl.BLEND: draw["blend"],
            moderngl.DEPTH_TEST: draw["depth_test"],
            moderngl.CULL_FACE: draw["cull"],
        }
        context.enable_only(
            moderngl.PROGRAM_POINT_SIZE | sum(flag for flag, wanted in flags.items() if wanted)
        )
        if draw["blend"]:
            context.blend_func = tuple(draw["blend"])
        context.fbo.depth_mask = draw["depth_write"]
