"""Splits draw calls into short batches, because a call to GL cannot be interrupted.

A call can be slow in two ways. A software driver shades vertices during the call, so calls start small and
grow while they are quick. Every driver queues fragments, so the queue is emptied before it gets long. An
ordinary frame seldom fills it. How a draw is cut does not change its picture.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from time import perf_counter

from .context import stop_if_unwanted

SLICE = 0.1  # The seconds that a piece should take at most.
FIRST_BATCH = 256  # Primitives in a draw's first call.
FIRST_QUEUE, LONGEST_QUEUE = 1 << 25, 1 << 26  # Pixels. Software fills about 2**27 a second.
SETUP = 64  # What a primitive costs before it covers anything, in pixels.


def _resized(size: float, done: float, seconds: float) -> float:
    """The next batch's size, given that `done` out of the current `size` took `seconds`."""
    fits = done * SLICE / max(seconds, 1e-9)
    return fits if seconds > SLICE else max(size, min(fits, 4 * done))


class Batcher:
    """Sizes one renderer's draw calls. `finish` waits until GL has done all that it was given."""

    def __init__(self, finish: Callable[[], None]) -> None:
        self._finish = finish
        self.begin_job()

    def begin_job(self) -> None:
        self._queued = 0.0  # The share of the queue that is taken.
        self._emptied = perf_counter()

    def begin_draw(self, most: int, pixels: float) -> None:
        """Calls will take up to `most` primitives, each of which may cover up to `pixels` pixels."""
        self._most, self._cost = most, pixels + SETUP
        self._batch: float = FIRST_BATCH
        self._queue: float = FIRST_QUEUE

    def batches(self, first: int, count: int) -> Iterator[tuple[int, int]]:
        """(first, count) of each piece of a range. Between pieces, a job that nobody wants stops."""
        end = first + count
        while first < end:
            stop_if_unwanted()
            room = (1 - self._queued) * self._queue / self._cost
            length = math.ceil(min(self._batch, self._most, room, end - first))
            began = perf_counter()
            yield first, length
            first += length
            self._batch = _resized(self._batch, length, perf_counter() - began)
            self._queued += length * self._cost / self._queue
            if self._queued >= 1:
                self._finish()
                seconds = perf_counter() - self._emptied
                self._queue = min(LONGEST_QUEUE, _resized(self._queue, self._queue, seconds))
                self.begin_job()
