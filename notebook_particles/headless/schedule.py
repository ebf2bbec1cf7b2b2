"""Evaluates a draw's schedule at a given time, by the rules in `drawlist.py`, as js/player/schedule.ts does."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..drawlist import Draw, Repeats, Schedule


class Run(NamedTuple):
    """The ``u_time`` and ``u_time_origin`` that a draw is made with."""

    time: float
    origin: float = 0.0


def phase(t: float, period: float | None) -> float:
    if period is None:
        return t
    nudge = min(1e-7, 1e-4 * period)
    return max(0.0, (t + nudge) % period - nudge)


def origin(repeats: Repeats | None, t: float, time: float) -> float:
    """The ``u_time_origin`` of the run whose ``u_time`` is `time` at the effect's time `t`."""
    period = repeats and repeats["period"]
    return period * math.floor((t - time) / period + 0.5) if period else 0.0


def run_times(repeats: Repeats | None, t: float) -> list[float]:
    """Each ``u_time`` that a draw is made with, in order."""
    if repeats is None:
        return [t]
    period, begin, end = repeats["period"], repeats["begin"], repeats["end"]
    if period is None:
        return [t] if begin <= t <= end else []
    now = phase(t, period)
    return [
        now + k * period
        for k in range(math.floor((end - now) / period), math.ceil((begin - now) / period) - 1, -1)
    ]


def live_ranges(
    ranges: list[list[int]], live_range: list[float] | None, time: float
) -> list[tuple[int, int]]:
    """(first, count) of the part of each range that can be alive at `time`."""
    start, stop = (
        (0, math.inf)
        if live_range is None
        else (
            math.floor(live_range[0] * time + live_range[1]),
            math.ceil(live_range[0] * time + live_range[2]),
        )
    )
    cut = ((max(first, start), int(min(first + count, stop))) for first, count in ranges)
    return [(first, last - first) for first, last in cut if last > first]


def calls(draw: Draw, timing: Schedule, t: float) -> list[tuple[Run, int, int]]:
    """(run, first, count) of each of a draw's calls."""
    return [
        (Run(time, origin(timing["repeats"], t, time)), *cut)
        for time in run_times(timing["repeats"], t)
        for cut in live_ranges(draw["ranges"], timing["live_range"], time)
    ]


def clocks(timing: Schedule, t: float) -> dict[str, list[float]]:
    return {name: [phase(t - clock["offset"], clock["period"])] for name, clock in timing["clocks"].items()}
