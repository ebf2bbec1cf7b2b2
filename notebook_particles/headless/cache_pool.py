"""Keeps the textures that hold caches' ticks, in bounded memory, as js/player/cache_pool.ts does."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field

import moderngl

from .resources import Target

SPARE_BYTES = 256 << 20  # For ticks that the current frame does not use.
SPARE_TICKS = 256
SPARE_JOBS = 64  # A cache that so many jobs in a row have not used is dropped.
RECENT = 2  # A tick is recycled once its cache has gone on without it in more frames than this.
MOST_CHECKPOINTS = 16  # That one seek stops at.
Size = tuple[int, int]


def _bytes(size: Size) -> int:
    return 16 * size[0] * size[1]


@dataclass(eq=False)
class History:
    """The ticks that are kept of one cache, for as long as its inputs stay the same."""

    size: Size
    checkpoints: int
    ticks: dict[int, Tick] = field(default_factory=dict)
    job: int = 0  # The last that used it.
    frame: int = -1  # The last in which it gained a tick.
    advances: int = 0  # The number of such frames.

    def before(self, number: int) -> Tick | None:
        """The latest finished tick before `number`."""
        earlier = [n for n, tick in self.ticks.items() if n < number and tick.finished]
        return self.ticks[max(earlier)] if earlier else None

    def route(self, start: int, end: int) -> list[int]:
        """The ticks to make on the way from `start` to `end`: as many checkpoints as can be kept, then `end`."""
        stride, most = self.checkpoints, min(MOST_CHECKPOINTS, SPARE_BYTES // _bytes(self.size) - 1)
        if not stride or most < 1:
            return [end]
        while (end - start) // stride > most:
            stride *= 2
        return [*range((start // stride + 1) * stride, end, stride), end]


@dataclass(eq=False)
class Tick:
    """A cache's contents at one tick."""

    history: History
    number: int
    target: Target
    inputs: list[Tick]  # Of other caches. The next tick will go on from these too.
    finished: bool
    advances: int = 0  # Its history's, when it was last used.


class CachePool:
    """Histories by key. The least recently used ticks go first, and their textures are used again."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._histories: dict[Hashable, History] = {}
        self._ticks: OrderedDict[Tick, None] = OrderedDict()  # The least recently used first.
        self._free: list[Target] = []
        self._frame = self._job = 0
        self.pinned: list[Tick] = []  # In use, and never dropped.

    def history(self, key: Hashable, size: Size, checkpoints: int) -> History:
        history = self._histories.get(key) or self._histories.setdefault(key, History(size, checkpoints))
        history.job = self._job
        return history

    def touch(self, tick: Tick) -> None:
        if tick in self._ticks:
            self._ticks.move_to_end(tick)
            tick.advances = tick.history.advances
            for each in tick.inputs:
                self.touch(each)

    def take(self, history: History) -> Target:
        """A texture to draw into. Hand it to `store` or `give_back`."""
        if history.frame != self._frame:
            history.frame, history.advances = self._frame, history.advances + 1
        for tick in list(history.ticks.values()):
            is_checkpoint = history.checkpoints and tick.number % history.checkpoints == 0
            if not is_checkpoint and history.advances - tick.advances > RECENT and tick not in self.pinned:
                self._drop(tick)
        self._trim()
        for target in self._free:
            if target.texture.size == history.size:
                self._free.remove(target)
                return target
        target = Target(self._context, history.size, 32, False)
        target.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return target

    def give_back(self, target: Target) -> None:
        self._free.append(target)

    def store(self, tick: Tick) -> None:
        if unfinished := tick.history.ticks.get(tick.number):
            self._drop(unfinished)
        tick.history.ticks[tick.number] = tick
        self._ticks[tick] = None
        self.touch(tick)

    def next_frame(self) -> None:
        self._frame += 1
        self.pinned.clear()

    def end_job(self) -> None:
        if self._histories:
            for key, history in list(self._histories.items()):
                if self._job - history.job > SPARE_JOBS:
                    for tick in list(self._histories.pop(key).ticks.values()):
                        self._drop(tick)
            self._trim()
            # Two textures for each cache in use are enough to play it without allocating.
            sizes = 2 * [history.size for history in self._histories.values() if history.job == self._job]
            for target in self._free[:]:
                if target.texture.size in sizes:
                    sizes.remove(target.texture.size)
                else:
                    self._free.remove(target)
                    target.release()
        self._job += 1
        self.next_frame()

    def _drop(self, tick: Tick) -> None:
        del self._ticks[tick], tick.history.ticks[tick.number]
        self._free.append(tick.target)

    def _trim(self) -> None:
        pinned = set(self.pinned)
        spare = [tick for tick in self._ticks if tick not in pinned]
        taken = sum(_bytes(tick.history.size) for tick in spare)
        for dropped, tick in enumerate(spare):
            if taken <= SPARE_BYTES and len(spare) - dropped <= SPARE_TICKS:
                break
            taken -= _bytes(tick.history.size)
            self._drop(tick)
