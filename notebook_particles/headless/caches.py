"""Fills caches by the rules of `drawlist.Cache`, as js/player/caches.ts does."""

from __future__ import annotations

import hashlib
import math
import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import moderngl
import numpy as np

from ..drawlist import Cache, Draw, DrawList, Sampler
from .cache_pool import CachePool, History, Tick
from .context import report_progress
from .programs import Program, vertex_array
from .resources import Target
from .schedule import Run

if TYPE_CHECKING:
    from .renderer import Renderer

GAUGE = 256  # The width of the target of a cache's progress program.
FIRST_STRIDE = 0.25  # A guess at the share of a tick's work that its first pass does.


class Span(NamedTuple):
    """The stretch of a progress bar that some work takes up."""

    start: float
    length: float

    def part(self, index: int, parts: int) -> Span:
        return Span(self.start + self.length * index / parts, self.length / parts)

    def report(self, share: float) -> None:
        report_progress(self.start + self.length * min(share, 1))


WHOLE = Span(0, 1)


def cache_samplers(draw: Draw, *programs: Program) -> dict[str, Sampler]:
    """The draw's samplers of caches that the programs use."""
    return {
        name: sampler
        for name, sampler in draw["textures"].items()
        if "cache" in sampler and any(name in program.uniforms for program in programs)
    }


class Caches:
    """One renderer's caches. Call `prepare` before binding the target of a draw that asks for a `texture`."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self.pool = CachePool(renderer.context)
        self._keyed: weakref.ref[DrawList] | None = None
        self._keys: dict[str, bytes] = {}
        self._camera: object = None  # Its matrices, when the keys were made.
        self._dated: set[str] = set()  # The caches whose contents depend on ``u_time_origin``.
        self._histories: dict[tuple[str, float], History] = {}  # Of this job's draw list, by name and origin.

    def prepare(
        self, drawlist: DrawList, reads: Iterable[tuple[Sampler, Run]], span: Span = WHOLE
    ) -> list[Tick]:
        """Make the tick that each sampler reads in its run, and keep it to the end of the frame."""
        # In ascending order, so that each can go on from the one before.
        wanted = sorted(
            {(sampler["cache"], _tick(drawlist, sampler, run.time), run.origin) for sampler, run in reads}
        )
        return [self._reach(drawlist, *each, span.part(i, len(wanted))) for i, each in enumerate(wanted)]

    def texture(self, drawlist: DrawList, sampler: Sampler, run: Run) -> moderngl.Texture:
        history = self._histories[sampler["cache"], run.origin]
        return history.ticks[_tick(drawlist, sampler, run.time)].target.texture

    def end_job(self) -> None:
        self._histories.clear()
        self.pool.end_job()

    def _programs(self, drawlist: DrawList, name: str) -> tuple[Program, Program]:
        shaders = drawlist.parts[f"draw:{name}"], drawlist.parts[f"cache:{name}"]["progress"]
        return self._renderer.program(drawlist, shaders[0]), self._renderer.program(drawlist, shaders[1])

    def _history(self, drawlist: DrawList, name: str, origin: float) -> History:
        camera = self._renderer.supplied(drawlist, (1, 1))
        if self._keyed is None or self._keyed() is not drawlist or camera != self._camera:
            self._keyed, self._camera, self._keys, self._dated = weakref.ref(drawlist), camera, {}, set()
            self._histories.clear()
        if (name, origin) not in self._histories:
            cache: Cache = drawlist.parts[f"cache:{name}"]
            draw, programs = drawlist.parts[f"draw:{name}"], self._programs(drawlist, name)
            # Fetched even if no tick is due, so that they are kept for when one is.
            for program in programs:
                vertex_array(self._renderer.resources, program, drawlist, draw)
            for sampler in cache_samplers(draw, *programs).values():
                self._history(drawlist, sampler["cache"], origin)
            read = {sampler["cache"] for sampler in cache_samplers(draw, programs[0]).values()}
            if "u_time_origin" in programs[0].uniforms or read & self._dated:
                self._dated.add(name)
            if name not in self._keys:
                self._keys[name] = self._key(drawlist, name, programs[0])
            size = cache["width"], cache["height"]
            key = self._keys[name], origin if name in self._dated else 0
            self._histories[name, origin] = self.pool.history(key, size, cache["checkpoints"])
        return self._histories[name, origin]

    def _key(self, drawlist: DrawList, name: str, program: Program) -> bytes:
        """A digest of all that the contents depend on. What the program does not use is left out."""
        cache, draw, timing = (drawlist.parts[f"{kind}:{name}"] for kind in ("cache", "draw", "schedule"))
        inputs = {**self._renderer.supplied(drawlist, (cache["width"], cache["height"])), **timing["clocks"]}
        for group, suffix in draw["uniforms"].items():
            inputs |= {u + suffix: value for u, value in drawlist.parts[f"uniforms:{group}"].items()}
        inputs |= draw["attributes"] | draw["textures"]
        for uniform, sampler in cache_samplers(draw, program).items():
            inputs[uniform] = self._keys[sampler["cache"]], sampler.get("delay", 0)
        used = [inputs.get(each) for each in sorted([*program.uniforms, *program.attributes])]
        fixed = [draw[each] for each in ("vertex", "fragment", "indices", "ranges")]
        return hashlib.sha256(repr((cache, fixed, timing["live_range"], used)).encode()).digest()

    def _reach(self, drawlist: DrawList, name: str, number: int, origin: float, span: Span) -> Tick:
        history = self._history(drawlist, name, origin)
        tick = history.ticks.get(number)
        if tick is None or not tick.finished:
            tick = history.before(number)
            route = history.route(tick.number if tick else min(0, number), number)
            for done, stop in enumerate(route):
                tick = self._make(drawlist, name, stop, origin, tick, span.part(done, len(route)))
        assert tick
        self.pool.touch(tick)
        self.pool.pinned.append(tick)
        return tick

    def _make(
        self, drawlist: DrawList, name: str, number: int, origin: float, tick: Tick | None, span: Span
    ) -> Tick:
        """Go on from `tick` to `number`. What whole passes have done survives an interruption."""
        renderer, pool, history = self._renderer, self.pool, self._histories[name, origin]
        run = Run(number * drawlist.parts[f"cache:{name}"]["interval"], origin)
        fill, progress = self._programs(drawlist, name)
        tick, pins = history.ticks.get(number, tick), len(pool.pinned)
        pool.pinned += [tick] if tick else []
        samplers = cache_samplers(drawlist.parts[f"draw:{name}"], fill, progress).values()
        inputs = self.prepare(drawlist, ((sampler, run) for sampler in samplers), span.part(0, 2))
        span, share, stride = span.part(1, 2) if inputs else span, 0.0, FIRST_STRIDE
        gauge = renderer.target("gauge", (GAUGE, 1), 8, False)
        while tick is None or tick.number != number or not tick.finished:
            previous = tick.target if tick else self._zeros(history)
            target = pool.take(history)
            try:
                for rows in renderer.draw_points(drawlist, name, fill, run, previous, target):
                    span.report(share + stride * rows)
                for _ in renderer.draw_points(drawlist, name, progress, run, target, gauge):
                    pass
            except BaseException:
                pool.give_back(target)
                raise
            finally:
                if tick is None:
                    pool.give_back(previous)
            lit = np.flatnonzero(np.frombuffer(gauge.framebuffer.read(components=4), np.uint32))
            tick = Tick(history, number, target, inputs, finished=not len(lit))
            pool.store(tick)
            pool.pinned[pins:] = [tick, *inputs]
            done = lit[0] / GAUGE if len(lit) else 1
            share, stride = done, done - share
            span.report(share)
        del pool.pinned[pins:]
        return tick

    def _zeros(self, history: History) -> Target:
        target = self.pool.take(history)
        target.framebuffer.clear()
        return target


def _tick(drawlist: DrawList, sampler: Sampler, time: float) -> int:
    interval: float = drawlist.parts[f"cache:{sampler['cache']}"]["interval"]
    return math.floor((time - sampler.get("delay", 0)) / interval)
