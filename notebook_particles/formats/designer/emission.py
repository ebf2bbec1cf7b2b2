"""An engine's pool of particles as launch times, and back.

An engine emits at a fixed rate, but only while fewer than maxParticles are alive. Here nothing is simulated, so the
launches are worked out beforehand from the average life.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...model import limits
from ...model.properties.arrays import Array
from .engines import STEP, Engine
from .spread import Spread, tidy

SHORTEST_LOOP = 2.0  # Seconds. The eye catches a quicker repeat.
SHORTEST_EMISSION = 0.001  # Seconds; the least period of an emitter.
_VARIED = 100_000  # Among this many particles no repeat shows, however quick.
_FILLING_STEPS = 240
_NEARLY_EVEN = 0.05  # As a share of all the launches.


def mean_life(life: Spread) -> float:
    """Of all that are drawn; one at or below 0 uses up its emission and lasts no time."""
    return life.base if life.low >= 0 else max(life.high, 0) ** 2 / (4 * life.variance)


@dataclass(frozen=True)
class Pool:
    size: float
    rate: float  # A second, while there is room.
    life: Spread

    @classmethod
    def of(cls, engine: Engine, size: float, life: Spread) -> Pool:
        return cls(size, max(size - engine.spare, 1) / life.base if life.base else math.inf, life)

    @property
    def steady_rate(self) -> float:
        return min(self.rate, self.size / mean_life(self.life))

    def endless(self) -> dict[str, Any]:
        """The emitter's properties for a stream. A whole number of mean lives keeps the count exact."""
        mean = mean_life(self.life)
        alive = self.steady_rate * mean
        # With no life longer than the period, each row of `state` is one particle.
        lives = max(
            self.life.high / mean, min(SHORTEST_LOOP / mean, _VARIED / alive), SHORTEST_EMISSION / mean
        )
        count = _checked(alive * math.ceil(lives - 1e-9), "Lower maxParticles.")
        return {"count": count, "period": tidy(count / self.steady_rate)}

    def finite(self, duration: float) -> dict[str, Any]:
        """The emitter's properties for one emission that starts with the pool empty."""
        times, launched = self.launched(duration)
        count = _checked(launched[-1], "Lower maxParticles, or for an endless effect set duration to -1.")
        if (end := int(launched.argmax())) < len(times) - 1:  # The pool filled, and stayed full.
            times, launched, duration = times[: end + 1], launched[: end + 1], float(times[end])
        if np.abs(launched / launched[-1] - times / times[-1]).max() <= _NEARLY_EVEN or count == 1:
            return {"count": count, "loop": False, "period": max(duration, SHORTEST_EMISSION)}
        return {"loop": False, "launch_time": np.interp(np.linspace(0, launched[-1], count), launched, times)}

    def launched(self, duration: float) -> tuple[Array, Array]:
        """Rising times from 0, and how many have been emitted by each. There is always one step of emission."""
        duration = max(duration, STEP)
        if self.rate <= self.steady_rate * (1 + 1e-9):
            return np.array([0, duration]), np.array([0, self.rate * duration])
        filling = min(duration, max(4 * self.life.high, STEP))
        steps = min(max(round(filling / STEP), 1), _FILLING_STEPS)
        times = np.linspace(0, filling, steps + 1)
        ages = (times[:-1] + times[1:]) / 2
        surviving = np.clip((self.life.high - ages) / max(2 * self.life.variance, 1e-9), 0, 1)
        most = min(self.rate * filling / steps, self.size)
        born = np.zeros(steps)
        for step in range(steps):
            room = self.size - float(born[:step] @ surviving[step:0:-1])
            born[step] = min(most, room / max(float(surviving[0]), 1e-9)) if room > 1e-9 * self.size else 0
        launched = np.concatenate([[0], born.cumsum()])
        if filling == duration:
            return times, launched
        return np.append(times, duration), np.append(
            launched, launched[-1] + self.steady_rate * (duration - filling)
        )


def _checked(count: float, advice: str) -> int:
    if count > limits.PARTICLES:
        raise ValueError(f"it makes {count:,.0f} particles, and the limit is {limits.PARTICLES:,}. {advice}")
    return max(round(count), 1)


def endless_size(engine: Engine, life: Spread, rate: float) -> int:
    """The maxParticles whose steady stream has `rate` launches a second."""
    return max(round(max(rate * mean_life(life), rate * life.base + engine.spare)), 1)


def finite_size(engine: Engine, life: Spread, duration: float, count: int) -> int:
    """The maxParticles that emits `count` in `duration`: the roundest, where several do."""

    def emitted(size: float) -> float:
        return float(Pool.of(engine, size, life).launched(duration)[1][-1])

    size = 1000.0
    for _ in range(3):  # Emission is proportional to the size, but for the spare.
        size = engine.spare + (size - engine.spare) * count / emitted(size)
    candidates = [max(int(round(size, digits)), 1) for digits in (-2, -1, 0)]
    return next((candidate for candidate in candidates if round(emitted(candidate)) == count), candidates[-1])
