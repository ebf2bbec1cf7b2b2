"""When a draw of particles runs, which of its rows can be alive, and how large they can be."""

from __future__ import annotations

import math

from ...drawlist import Repeats, Schedule, SizeBound
from ...model.layers.emitter import Emitter
from ...model.layers.timeline import EmitterNode, Timeline
from ...model.values.bounds import scalar_bounds
from ...model.values.distributions import NORMAL_CUT, Distribution, Normal, Uniform
from ..shader.attributes import AttributeBuffer
from .sprite_material import SpriteMaterial


def _rounding(timeline: Timeline, node: EmitterNode) -> float:
    times = timeline.first_launch, timeline.last_launch, timeline.first_launch + node.first_birth
    return 1e-6 * max(map(abs, times))


def live_range(
    timeline: Timeline, node: EmitterNode, launches: AttributeBuffer | None, early: float = 0, late: float = 0
) -> list[float] | None:
    """The rows that are alive, or will be within `early` seconds, or were within `late` seconds."""
    rounding = _rounding(timeline, node) + 1e-6 * (node.last_death + late)
    root = timeline.nodes[0]
    launch_time = timeline.launch_time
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
    start, stop = (
        -(node.last_death + late + first) * rate - slack,
        -(node.first_birth - early + first) * rate + slack,
    )
    return [number * (node.count // root.count) for number in (rate, start, stop)]


def _size_bound(emitter: Emitter, material: SpriteMaterial) -> SizeBound | None:
    """The largest that a sprite can be. None if anything but its size makes it larger, as `stretch` does."""
    changed = emitter.arguments().keys() - {"size", "size_unit"}
    if any("extent" in emitter.properties[name].affects for name in changed):
        return None
    diagonal = math.sqrt(2) if material.turns else 1.0
    widest = scalar_bounds(emitter.size)[1] * diagonal
    return (
        SizeBound(pixels=0, world=widest)
        if emitter.size_unit == "world"
        else SizeBound(pixels=widest, world=0)
    )


def schedule(
    timeline: Timeline, node: EmitterNode, launches: AttributeBuffer | None, material: SpriteMaterial
) -> Schedule:
    """`launches` is the root's buffer of launch times or random numbers, if they vary."""
    begin = timeline.first_launch + node.first_birth
    end = min(timeline.last_launch + node.last_death, timeline.last_death)
    rounding = _rounding(timeline, node)
    return Schedule(
        repeats=Repeats(
            period=timeline.period if timeline.loop else None, begin=begin - rounding, end=end + rounding
        ),
        clocks={},
        live_range=live_range(timeline, node, launches),
        size=_size_bound(node.emitter, material),
    )
