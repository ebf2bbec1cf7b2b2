"""Random values. The property that one is assigned to decides what its numbers mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ...messages import short_repr
from .. import limits
from ..appearance import colors
from ..properties.arrays import numbers
from ..properties.base import REQUIRED, ItemList
from ..properties.simple import CustomProperty, Flag
from .base import NumericValue
from .bounds import clipped

if TYPE_CHECKING:
    from ..properties.numeric import NumericProperty

D = TypeVar("D", bound="Distribution")
NORMAL_CUT = 4.0  # Standard deviations.


def _point(value: Any, where: str) -> Any:
    """A number, vector or colour: checked as far as it can be without knowing which."""
    if not isinstance(value, str) and not (isinstance(value, tuple) and value and isinstance(value[0], str)):
        numbers(value, where, "a number, a vector or a colour", limits.STRENGTH)
    return value.copy() if isinstance(value, list | np.ndarray) else value


def _clip(value: Any, where: str) -> tuple[Any, ...]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{where} must be (low, high), with None for an open end; got {short_repr(value)}.")
    return tuple(None if end is None else _point(end, where) for end in value)


def clip_property() -> CustomProperty:
    return CustomProperty(
        None, _clip, "(low, high): values beyond are moved to the nearer end. Either may be None.", group=None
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


class Distribution(NumericValue):
    """A random value, drawn once for each particle."""

    abstract = True
    clip: Any = None

    def extremes(self) -> Any:
        """Values that include the lowest and the highest that it gives, before `clip`."""
        raise NotImplementedError

    def bounds(self) -> tuple[Any, Any]:
        reached = clipped(np.array(self.extremes()), self)
        return reached.min(axis=0), reached.max(axis=0)

    def checked(self: D, declared: NumericProperty, where: str) -> D:
        """This distribution, if it stays within the property's limits."""
        declared.check_bounds(self, where, suggest_clip=True)
        return self


class Uniform(Distribution):
    """Evenly spread from `low` to `high`. A tuple ``(low, high)`` is short for this.

    Vectors vary on each axis, and colours along the line between the two. Integers include both ends.
    """

    low = CustomProperty(REQUIRED, _point, "The least value.", group=None)
    high = CustomProperty(REQUIRED, _point, "The greatest value.", group=None)
    clip = clip_property()
    per_channel = Flag(False, "Draw a colour's red, green, blue and alpha separately.", group=None)
    even = Flag(False, "Stratify the samples: every few particles cover the range evenly.", group=None)

    def _check(self) -> None:
        if (
            all(isinstance(end, int | float | np.number) for end in (self.low, self.high))
            and self.low > self.high
        ):
            raise ValueError(f"Uniform.low ({self.low}) is above high ({self.high}). Swap them.")

    def extremes(self) -> Any:
        return [self.low, self.high]

    def converted(self, declared: NumericProperty, where: str) -> Uniform:
        clip = declared.clip(self.clip, where)
        low, high = declared.ends(self.low, self.high, where)
        return Uniform(low, high, clip, self.per_channel, self.even).checked(declared, where)


class Normal(Distribution):
    """A normal distribution, cut at four standard deviations. Each axis or channel is drawn separately."""

    mean = CustomProperty(REQUIRED, _point, "The mean.", group=None)
    std = CustomProperty(
        REQUIRED, _point, "The standard deviation: one number, or one for each axis or channel.", group=None
    )
    clip = clip_property()

    def _check(self) -> None:
        if (numbers(self.std, "Normal.std", "numbers", limits.STRENGTH) < 0).any():
            raise ValueError(f"Normal.std cannot be negative, got {short_repr(self.std)}.")

    def extremes(self) -> Any:
        return [np.add(self.mean, np.multiply(self.std, cut)) for cut in (-NORMAL_CUT, NORMAL_CUT)]

    def converted(self, declared: NumericProperty, where: str) -> Normal:
        clip = declared.clip(self.clip, where)
        real = declared.replace(kind="scalar") if declared.kind == "integer" else declared
        std = self._color_std(where) if declared.kind == "color" else real.constant(self.std, f"{where} std")
        return Normal(real.constant(self.mean, where), std, clip).checked(declared, where)

    def _color_std(self, where: str) -> tuple[float, ...]:
        """The std of each channel, from 0 to 1. Alpha varies only if a fourth number is given."""
        std = numbers(self.std, f"{where} std", "numbers")
        if std.shape not in ((), (3,), (4,)):
            raise ValueError(
                f"{where} std needs one number, or one for each channel; got {short_repr(self.std)}."
            )
        # Less than one level would not show, so such a spread is a fraction whatever the mean is.
        in_bytes = colors.in_bytes(self.std) or (colors.in_bytes(self.mean) and std.max() >= 1)
        red, green, blue, alpha = std if std.size == 4 else (*np.broadcast_to(std, 3), 0)
        white = 255 if in_bytes else 1
        spread = red / white, green / white, blue / white, alpha / (white if alpha >= 1 else 1)
        return tuple(map(float, spread))


class Choice(Distribution):
    """One of `values`, picked at random."""

    item_list = ItemList("value", ("values", "weights"))
    values = CustomProperty(REQUIRED, sequence, "The numbers, vectors or colours to pick from.", group=None)
    weights = CustomProperty(
        None, _weights, "How likely each value is, in any unit. Equal if not given.", group=None
    )
    clip = clip_property()

    def _check(self) -> None:
        if self.weights is not None and len(self.weights) != len(self.values):
            raise ValueError(f"Choice has {len(self.values)} values but {len(self.weights)} weights.")

    def extremes(self) -> Any:
        return self.values

    def converted(self, declared: NumericProperty, where: str) -> Choice:
        clip = declared.clip(self.clip, where)
        values = [declared.constant(item, where) for item in self.values]
        return Choice(values, self.weights, clip).checked(declared, where)
