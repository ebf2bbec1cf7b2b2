"""From the sprites' depths to their order, and to the calls that draw them."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TIE_STEPS = 8  # The most that rounding spreads the depths of one plane.
MOST_CALLS, MODEST_CALLS = 2048, 256
FEWEST_SLABS = 8
Integers = NDArray[np.integer[Any]]


class Order(NamedTuple):
    sprites: Integers  # Those that are drawn: group by group, and in each from far to near.
    calls: list[tuple[int, int]]  # A group, and how many more of its sprites to draw.


def _ranked(keys: Integers) -> Integers:
    """A stable argsort of 24-bit keys. NumPy sorts 16 bits at a time by radix."""
    low = np.argsort(keys.astype(np.uint16), kind="stable")
    return low[np.argsort((keys >> 16).astype(np.uint8)[low], kind="stable")]


def _far_to_near(steps: Integers) -> tuple[Integers, Integers]:
    """The sprites in order, and their steps once ties are made equal."""
    order = _ranked(steps)
    ranked = steps[order]
    gaps = np.diff(ranked, prepend=-2, append=1 << 25) > 1
    crowded = np.flatnonzero(~(gaps[:-1] & gaps[1:]))
    near, starts = ranked[crowded], np.flatnonzero(gaps[crowded])
    lengths = np.diff(starts, append=len(near))
    is_tie = near[starts + lengths - 1] - near[starts] <= TIE_STEPS
    ranked[crowded] = merged = np.where(is_tie.repeat(lengths), near[starts].repeat(lengths), near)
    order[crowded] = np.sort(merged.astype(np.int64) << 32 | order[crowded]) & 0xFFFFFFFF
    return order, ranked


def _calls(buckets: Integers, groups: Integers, count: int) -> list[tuple[int, int]]:
    """Bucket by bucket, and in each group by group."""
    pairs, sizes = np.unique(buckets * count + groups, return_counts=True)
    starts = np.flatnonzero(np.diff(pairs % count, prepend=-1))
    return list(zip((pairs[starts] % count).tolist(), np.add.reduceat(sizes, starts).tolist(), strict=True))


def _is_affordable(calls: list[tuple[int, int]], draws: list[int], additive: list[bool]) -> bool:
    turns = itertools.groupby(draws[group] for group, _ in calls if not additive[group])
    return len(calls) <= min(MOST_CALLS, MODEST_CALLS + len(list(turns)))


def depth_order(steps: Integers, sizes: list[int], draws: list[int], additive: list[bool]) -> Order | None:
    """Sort groups, given each one's size and draw. None if all tie. A sprite whose step is negative is left out."""
    drawn = np.flatnonzero(steps >= 0)
    steps = steps[drawn]
    if not len(steps) or steps.min() == steps.max():
        return None
    order, merged = _far_to_near(steps)
    if merged[0] == merged[-1]:
        return None
    order, count = drawn[order], len(sizes)
    groups: Integers = np.arange(count, dtype=np.min_scalar_type(count)).repeat(sizes)[order]
    sprites = order[np.argsort(groups, kind="stable")]

    blended = ~np.array(additive)[groups]
    if np.count_nonzero(np.diff(groups[blended])) < MOST_CALLS:
        calls = _calls(2 * np.cumsum(blended) - blended, groups, count)
        if _is_affordable(calls, draws, additive):
            return Order(sprites, calls)
    cuts, depths = max(FEWEST_SLABS, MODEST_CALLS // count) // 2, (merged - merged[0]).astype(np.int64)
    slabs = np.arange(len(order)) * cuts // len(order) + depths * cuts // (depths[-1] + 1)
    return Order(sprites, _calls(slabs, groups, count))
