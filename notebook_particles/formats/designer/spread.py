"""The format's one kind of random value, a base and a variance, to and from the model's ranges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...model.values.distributions import Uniform


def single(number: float) -> float:
    """The shortest decimal that an engine's float32 cannot tell from `number`: 0.99 for 0.9900000095."""
    return float(str(np.float32(number))) + 0.0


def tidy(number: float) -> float:
    """Without the last digits that arithmetic leaves, which would show in the controls and in copied code."""
    return float(f"{number:.12g}") + 0.0


class Spread(NamedTuple):
    """Evenly within `variance`, which is never negative, of `base`."""

    base: float
    variance: float = 0.0

    @classmethod
    def between(cls, one: float, other: float) -> Spread:
        return cls((one + other) / 2, abs(other - one) / 2)

    @property
    def low(self) -> float:
        return tidy(self.base - self.variance)

    @property
    def high(self) -> float:
        return tidy(self.base + self.variance)

    def times(self, factor: float) -> Spread:
        return Spread(self.base * factor, self.variance * abs(factor))

    def plus(self, offset: float) -> Spread:
        return Spread(self.base + offset, self.variance)

    def value(self, least: float | None = None, even: bool = False) -> Any:
        """As a scalar property takes it, raised to `least`."""
        floor = -np.inf if least is None else tidy(least)
        if not self.variance or self.high <= floor:
            return max(self.low, floor)
        return Uniform(self.low, self.high, clip=(floor, None) if self.low < floor else None, even=even)


def corners(spreads: Sequence[Spread]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The least and the greatest of a vector or colour."""
    return tuple(spread.low for spread in spreads), tuple(spread.high for spread in spreads)
