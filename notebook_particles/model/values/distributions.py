"""Random values. What their numbers mean is settled by the property that they are assigned to."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...messages import short_repr
from ..properties.arrays import numbers
from ..properties.base import REQUIRED, Value
from ..properties.simple import CustomProperty, Flag

NORMAL_CUT = 4.0  # Standard deviations.


def _point(value: Any, where: str) -> Any:
    """A number, vector or colour: checked as far as it can be without knowing which."""
    if not isinstance(value, str) and not (isinstance(value, tuple) and value and isinstance(value[0], str)):
        numbers(value, where, "a number, a vector or a colour")
    return value.copy() if isinstance(value, list | np.ndarray) else value


def _clip(value: Any, where: str) -> tuple[Any, ...]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{where} must be (low, high), with None for an open end; got {short_repr(value)}.")
    return tuple(None if end is None else _point(end, where) for end in value)


def clip_property() -> CustomProperty:
    return CustomProperty(
        None, _clip, "(low, high): values beyond are moved to the nearer end. Either may be None."
    )


def sequence(value: Any, where: str) -> Any:
    """The items of a list, tuple or array that has some."""
    if isinstance(value, str | dict | set) or not hasattr(value, "__len__") or getattr(value, "ndim", 1) == 0:
        raise TypeError(f"{where} must be a list, got {short_repr(value)}.")
    if not len(value):
        raise ValueError(f"{where} is empty; give at least one value.")
    return tuple(value)


def _weights(value: Any, where: str) -> tuple[float, ...]:
    weights = numbers(value, where, "a list of numbers")
    if weights.ndim != 1 or (weights < 0).any() or not weights.any():
        raise ValueError(
            f"{where} must be a list of numbers, none negative and not all 0; got {short_repr(value)}."
        )
    return tuple(map(float, weights))


class Distribution(Value):
    """A value drawn afresh for each particle."""

    clip: Any


class Uniform(Distribution):
    """Evenly spread from `low` to `high`. A tuple ``(low, high)`` is short for this.

    Vectors vary on each axis, and colours along the line between the two. Integers include both ends.
    """

    low = CustomProperty(REQUIRED, _point, "The least value.")
    high = CustomProperty(REQUIRED, _point, "The greatest value.")
    clip = clip_property()
    per_channel = Flag(False, "Draw a colour's red, green, blue and alpha separately.")
    even = Flag(False, "Have every few particles cover the range between them, so that their mean is steady.")

    def _check(self) -> None:
        if (
            all(isinstance(end, int | float | np.number) for end in (self.low, self.high))
            and self.low > self.high
        ):
            raise ValueError(f"Uniform.low ({self.low}) is above high ({self.high}). Swap them.")


class Normal(Distribution):
    """A bell curve, cut at four standard deviations. Each axis or channel is drawn separately."""

    mean = CustomProperty(REQUIRED, _point, "The centre.")
    std = CustomProperty(
        REQUIRED, _point, "The standard deviation: one number, or one for each axis or channel."
    )
    clip = clip_property()

    def _check(self) -> None:
        if (numbers(self.std, "Normal.std", "numbers") < 0).any():
            raise ValueError(f"Normal.std cannot be negative, got {short_repr(self.std)}.")


class Choice(Distribution):
    """One of `values`, picked at random."""

    values = CustomProperty(REQUIRED, sequence, "The numbers, vectors or colours to pick from.")
    weights = CustomProperty(None, _weights, "How likely each value is, in any unit. Equal if not given.")
    clip = clip_property()

    def _check(self) -> None:
        if self.weights is not None and len(self.weights) != len(self.values):
            raise ValueError(f"Choice has {len(self.values)} values but {len(self.weights)} weights.")
