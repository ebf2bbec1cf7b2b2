"""Values that change as a particle ages."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...messages import short_repr
from .. import limits
from ..appearance import colors
from ..properties.arrays import numbers
from ..properties.base import REQUIRED, Entry, ItemList
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, unchanged
from .base import NumericValue
from .bounds import bounds, clipped
from .distributions import clip_property, sequence


def _fractions(value: Any, where: str) -> tuple[float, ...]:
    at = numbers(value, where, "a list of fractions of life").astype(float)
    if at.ndim != 1 or (at < 0).any() or (at > 1).any() or (np.diff(at) < 0).any():
        raise ValueError(f"{where} must rise from 0 (launch) to 1 (death), got {short_repr(value)}.")
    return tuple(map(float, at))


def faded(typed: tuple[Any, ...], keys: list[Any]) -> list[Any]:
    """Give each "transparent" key the nearest plain key's hue. It is clear black, so a fade would darken."""
    clear = [isinstance(key, str) and key.strip().lower() == "transparent" for key in typed]
    plain = [i for i, key in enumerate(keys) if isinstance(key, colors.Color) and not clear[i]]

    def tinted(i: int) -> colors.Color:
        return colors.Color((*keys[min(plain, key=lambda j: abs(i - j))][:3], 0.0))

    return [tinted(i) if clear[i] and plain else key for i, key in enumerate(keys)]


class OverLife(NumericValue):
    """A curve or gradient from launch to death, linear between its keys.

    ``OverLife([0, 1, 0]) * (4, 9)`` is short for ``OverLife([0, 1, 0], scale=(4, 9))``. With `clip`, the keys may
    overshoot what the property allows.
    """

    item_list = ItemList("key", ("values", "at"), limits.KEYS)
    values = CustomProperty(
        REQUIRED, sequence, "The keys. Each may be a constant, a distribution or an array."
    )
    at = CustomProperty(None, _fractions, "The fraction of life at each key. Evenly spaced if not given.")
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
        """The fraction of life at each key."""
        return self.at or tuple(i / (len(self.values) - 1) for i in range(len(self.values)))

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        return declared.curves

    def converted(self, declared: NumericProperty, where: str) -> OverLife:
        clip = declared.clip(self.clip, where)
        part = declared.key if clip is None else declared.key.replace(min=-math.inf, max=math.inf)
        keys = [part.convert(key, f"{where} key {i}") for i, key in enumerate(self.values)]
        scale = None if self.scale is None else part.convert(self.scale, f"{where} scale")
        curve = self.replace(values=faded(self.values, keys), scale=scale, clip=clip)
        if clip is not None:
            declared.check_bounds(curve, where)
        return curve

    def children(self, entry: Entry) -> list[Entry]:
        address, declared, _ = entry
        assert isinstance(declared, NumericProperty)
        keys = [Entry((*address, "values", i), declared.key, key) for i, key in enumerate(self.values)]
        return [*keys, Entry((*address, "scale"), declared.key.replace(optional=True), self.scale)]

    def bounds(self) -> tuple[Any, Any]:
        keys = np.array([bounds(key) for key in self.values])
        ends = [keys.min(axis=(0, 1)), keys.max(axis=(0, 1))]
        products = [
            end * scale for end in ends for scale in bounds(1.0 if self.scale is None else self.scale)
        ]
        return clipped(np.min(products, axis=0), self), clipped(np.max(products, axis=0), self)

    def typical(self) -> Any:
        return self.bounds()[1]

    def __mul__(self, scale: Any) -> OverLife:
        if self.scale is not None:
            raise ValueError("This OverLife already has a scale. Change it with .replace(scale=...).")
        return self.replace(scale=scale)

    __rmul__ = __mul__
