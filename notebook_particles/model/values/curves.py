"""Values that change as a particle ages."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...messages import short_repr
from .. import limits
from ..properties.arrays import numbers
from ..properties.base import REQUIRED, Value
from ..properties.simple import CustomProperty, unchanged
from .distributions import clip_property, sequence


def _fractions(value: Any, where: str) -> tuple[float, ...]:
    at = numbers(value, where, "a list of fractions of life").astype(float)
    if at.ndim != 1 or (at < 0).any() or (at > 1).any() or (np.diff(at) < 0).any():
        raise ValueError(f"{where} must rise from 0 (launch) to 1 (death), got {short_repr(value)}.")
    return tuple(map(float, at))


class OverLife(Value):
    """A curve or gradient from launch to death, straight between its keys.

    ``OverLife([0, 1, 0]) * (4, 9)`` is short for ``OverLife([0, 1, 0], scale=(4, 9))``. With `clip`, the keys may
    overshoot what the property allows.
    """

    values = CustomProperty(
        REQUIRED, sequence, "The keys. Each may be a constant, a distribution or an array."
    )
    at = CustomProperty(None, _fractions, "The fraction of life at which each key holds. Even if not given.")
    scale = CustomProperty(
        None, unchanged, "Multiplies the whole curve: a constant, a distribution or an array."
    )
    clip = clip_property()

    __array_ufunc__ = None  # So that `array * curve` comes here whole.

    def _check(self) -> None:
        if not 2 <= len(self.values) <= limits.KEYS:
            raise ValueError(f"OverLife takes 2 to {limits.KEYS} values, got {len(self.values)}.")
        if self.at is not None and len(self.at) != len(self.values):
            raise ValueError(f"OverLife has {len(self.values)} values but {len(self.at)} fractions in `at`.")

    @property
    def fractions(self) -> tuple[float, ...]:
        """Where each key holds."""
        return self.at or tuple(i / (len(self.values) - 1) for i in range(len(self.values)))

    def __mul__(self, scale: Any) -> OverLife:
        if self.scale is not None:
            raise ValueError("This OverLife already has a scale. Change it with .replace(scale=...).")
        return self.replace(scale=scale)

    __rmul__ = __mul__
