"""An emitter's launches and lives as maxParticles, duration and particleLifespan."""

from __future__ import annotations

import math

import numpy as np

from ...model.layers.emitter import Emitter
from ...model.properties.arrays import Array
from .emission import SHORTEST_EMISSION, Pool, endless_size, finite_size
from .engines import ENDLESS, STEP
from .export_state import Clip, ExportState, UnsupportedValue, spread
from .spread import Spread

_OFF_SCHEDULE = 0.15  # The share of the launches by which the engine may run ahead or behind.
_STEADY = "it emits at a steady rate from time 0; set launch_time=None, and give the period"


def write_timing(draft: ExportState, emitter: Emitter) -> None:
    life = Spread(1.0)  # Until it is known to fit, so that the launches are still checked.
    with draft.holding("lifetime"):
        drawn = spread(emitter.lifetime, Clip(low=0))
        if drawn.base < 0:
            raise UnsupportedValue("the middle of its range cannot be negative")
        life = drawn
    draft.handled |= {"count", "rate", "loop", "period"}  # Written with the launch times.
    with draft.holding("launch_time"):
        if not emitter.count or not life.high:
            size, duration = emitter.count, ENDLESS
        elif emitter.loop:
            size, duration = endless_size(draft.engine, life, _rate(emitter)), ENDLESS
        else:
            size, duration, life = _one_emission(draft, emitter, life)
        draft.values["maxParticles"] = size
        draft.put("duration", Spread(duration))
        if size > draft.engine.most_particles:
            draft.refused["count"] = (
                f"emitting this fast needs a maxParticles of {size:,}, and the most is "
                f"{draft.engine.most_particles:,}; lower the count, or launch over a longer time"
            )
    draft.put("particleLifespan", life)


def _rate(emitter: Emitter) -> float:
    period = emitter.timeline.period
    if isinstance(emitter.launch_time, np.ndarray):
        raise UnsupportedValue("its loops emit at a steady rate; set launch_time=None, and give the period")
    if emitter.launch_time is not None and not math.isclose(2 * spread(emitter.launch_time).variance, period):
        raise UnsupportedValue(
            "it cannot repeat a burst; set loop=False to play it once, or launch_time=None for a stream"
        )
    return float(emitter.count / period)


def _one_emission(draft: ExportState, emitter: Emitter, life: Spread) -> tuple[int, float, Spread]:
    """maxParticles, duration and particleLifespan."""
    launches = _launches(emitter)
    duration = max(float(launches[-1]), SHORTEST_EMISSION)
    if abs(launches[0]) > max(STEP, duration / emitter.count):
        raise UnsupportedValue(_STEADY)
    choices = [(life, emitter.count)]
    if life.low < 0:
        # Such a range makes the engine start with a rush. Without the lives that never show, it emits evenly.
        shown = life.high / (2 * life.variance)
        choices.append((Spread.between(0, life.high), max(round(emitter.count * shown), 1)))
    for lives, count in choices:
        size = finite_size(draft.engine, lives, duration, count)
        times, launched = Pool.of(draft.engine, size, lives).launched(duration)
        lead = np.interp(launches, times, launched / launched[-1]) - np.linspace(0, 1, len(launches))
        if duration <= STEP or np.abs(lead).max() <= _OFF_SCHEDULE + 1 / emitter.count:
            return size, duration, lives
    raise UnsupportedValue(_STEADY)


def _launches(emitter: Emitter) -> Array:
    """The times by which equal shares of the particles have launched, from none to all."""
    if isinstance(emitter.launch_time, np.ndarray):
        return np.sort(emitter.launch_time)
    if emitter.launch_time is None:
        return np.linspace(0, emitter.timeline.period)
    times = spread(emitter.launch_time)
    return np.linspace(times.low, times.high)
