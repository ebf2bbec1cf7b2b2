"""When a draw of particles runs, which of its rows can be alive, and how large they can be."""

from __future__ import annotations

import math

from ..model.bounds import scalar_bounds
from ..model.distributions import NORMAL_CUT, Distribution, Normal, Uniform
from ..model.emitter import Emitter
from ..model.timing import Member, Timeline
from .columns import Column
from .drawlist import Plan, Runs, SizeBound
from .outfit import Outfit


def _window(
    timeline: Timeline, member: Member, launches: Column | None, rounding: float
) -> list[float] | None:
    root = timeline.members[0]
    launch_time = root.emitter.launch_time
    if launches is None or (isinstance(launch_time, Distribution) and launch_time.clip):
        return None
    if launch_time is None:
        offset, scale = 0.0, timeline.period
    elif isinstance(launch_time, Uniform):
        offset, scale = launch_time.low, launch_time.high - launch_time.low
    elif isinstance(launch_time, Normal):
        offset, scale = launch_time.mean - NORMAL_CUT * launch_time.std, 2 * NORMAL_CUT * launch_time.std
    else:
        offset, scale = 0.0, 1.0
    least, greatest, slack = launches.line
    if (greatest - least) * scale <= rounding:
        return None
    first, rate = offset + least * scale, (root.count - 1) / ((greatest - least) * scale)
    slack += 2 + 1e-6 * root.count + rounding * rate
    start, stop = -(member.last_death + first) * rate - slack, -(member.first_birth + first) * rate + slack
    return [number * (member.count // root.count) for number in (rate, start, stop)]


def _size_bound(emitter: Emitter, outfit: Outfit) -> SizeBound | None:
    if emitter.stretch is not None:
        return None
    diagonal = math.sqrt(2) if outfit.turns else 1.0
    widest = scalar_bounds(emitter.size)[1] * diagonal
    return (
        SizeBound(pixels=0, world=widest)
        if emitter.size_unit == "world"
        else SizeBound(pixels=widest, world=0)
    )


def plan(timeline: Timeline, member: Member, launches: Column | None, outfit: Outfit) -> Plan:
    """`launches` is the root's column of launch times or variates, if they vary."""
    begin = timeline.first_launch + member.first_birth
    end = min(timeline.last_launch + member.last_death, timeline.last_death)
    rounding = 1e-6 * max(abs(timeline.first_launch), abs(timeline.last_launch), abs(begin))
    return Plan(
        runs=Runs(
            period=timeline.period if timeline.loop else None, begin=begin - rounding, end=end + rounding
        ),
        clocks={},
        window=_window(timeline, member, launches, rounding + 1e-6 * member.last_death),
        size=_size_bound(member.emitter, outfit),
    )
