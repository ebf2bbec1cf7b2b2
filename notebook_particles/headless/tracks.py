"""Evaluates a `drawlist.Track`, as js/player/tracks.ts does."""

from __future__ import annotations

import bisect

import numpy as np

from ..drawlist import Track


def locate(track: Track, t: float) -> tuple[int, int, float]:
    """The keys before and after `t`, and the weight of the second."""
    times = track["times"]
    passed = bisect.bisect_right(times, t)
    before, after = max(passed - 1, 0), min(passed, len(times) - 1)
    if before == after or track["ease"] == "step":
        return before, after, 0.0
    share = (t - times[before]) / (times[after] - times[before])
    return before, after, share * share * (3 - 2 * share) if track["ease"] == "smooth" else share


def value_at(track: Track, t: float) -> float | list[float]:
    before, after, weight = locate(track, t)
    start, stop = np.array(track["values"][before]), np.array(track["values"][after])
    mixed: float | list[float] = (start * (1 - weight) + stop * weight).tolist()
    return mixed
