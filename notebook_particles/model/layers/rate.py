"""An emitter's `rate`, as a count and launch times."""

from __future__ import annotations

import functools
import itertools
import math

import numpy as np

from ..properties.arrays import Array, frozen
from ..values.keyframes import Keyframes

_PIECES = 16_384  # Between two keys. Straight pieces then stay within half a particle of ten million.


def launch_span(rate: float | Keyframes, period: float | None, lifetime: float) -> float:
    """The seconds over which it launches: the `period`, or up to the last key, or about one lifetime."""
    if period is not None:
        return period
    if isinstance(rate, Keyframes):
        return float(rate.times[-1]) if rate.times[-1] > 0 else lifetime or 1.0
    # A whole number of particles in each loop keeps the rate exact for ever.
    return max(round(rate * lifetime), 1) / rate if rate else lifetime or 1.0


def _integral(rate: float | Keyframes, span: float) -> tuple[Array, Array]:
    """Times from 0 to `span`, and how many particles are due by each."""
    if not isinstance(rate, Keyframes):
        return np.array([0, span]), np.array([0, rate * span])
    edges = [0, *(time for time in rate.times if 0 < time < span), span]
    times = np.unique([np.linspace(a, b, _PIECES + 1) for a, b in itertools.pairwise(edges)])
    due = rate.interpolate(rate.values, (times[1:] + times[:-1]) / 2) * np.diff(times)
    return times, np.append(0, np.cumsum(due))


@functools.lru_cache(maxsize=16)
def launch_count(rate: float | Keyframes, span: float) -> int:
    return math.floor(float(_integral(rate, span)[1][-1]) + 0.5)


@functools.lru_cache(maxsize=8)  # So that an edit of something else uploads no new buffer.
def launch_times(rate: float | Keyframes, span: float) -> Array:
    """Each particle launches when half of it is due."""
    times, due = _integral(rate, span)
    return frozen(np.interp(np.arange(launch_count(rate, span)) + 0.5, due, times))
