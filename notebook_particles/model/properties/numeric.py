"""Numeric properties, and every way of writing one: constant, range, distribution, array, shape or curve."""

from __future__ import annotations

import copy
import math
from typing import Any, ClassVar, Literal

import numpy as np

from ...messages import short_repr
from .. import limits
from ..appearance import colors
from ..values.bounds import bounds
from ..values.curves import OverLife
from ..values.distributions import Choice, Distribution, Normal, Uniform
from .arrays import Array, frozen, numbers
from .base import Property, Value

Kind = Literal["scalar", "integer", "vector", "color"]
WIDTHS = {"scalar": 1, "integer": 1, "vector": 3, "color": 4}
_EXPECTED = {"scalar": "a number", "integer": "a whole number", "vector": "a vector (x, y, z)"}


class Shape(Value):
    """A region that vectors are drawn from. `shapes.py` has the kinds."""

    shader: ClassVar[str]  # Names the GLSL file and its function, which takes dice and then the properties.
    samples: ClassVar[int]  # How many random numbers it needs.

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        """The shader's function in NumPy, for `Effect.attributes`. Each value has a row for each particle."""
        raise NotImplementedError


def _faded(typed: tuple[Any, ...], keys: list[Any]) -> list[Any]:
    """Give each "transparent" key the nearest plain key's hue. It is clear black, so a fade would darken."""
    clear = [isinstance(key, str) and key.strip().lower() == "transparent" for key in typed]
    plain = [i for i, key in enumerate(keys) if isinstance(key, colors.Color) and not clear[i]]

    def tinted(i: int) -> colors.Color:
        return colors.Color((*keys[min(plain, key=lambda j: abs(i - j))][:3], 0.0))

    return [tinted(i) if clear[i] and plain else key for i, key in enumerate(keys)]


class NumericProperty(Property):
    """A number, vector or colour.

    Stored as a float, an int, a tuple of three floats or a `Color`; as a read-only float32 array with a row
    for each particle; or as a distribution, shape or curve made of those.

    Parameters
    ----------
    soft_range
        Where a slider starts and ends. Values may lie beyond it.
    min, max
        What values may not pass.
    varies
        Whether particles may differ.
    curves, shapes
        Whether it takes an `OverLife`, and a `Shape`.
    """

    def __init__(
        self,
        default: Any,
        kind: Kind,
        help: str,
        *,
        unit: str = "",
        soft_range: tuple[float, float] = (0, 1),
        min: float = -math.inf,
        max: float = math.inf,
        varies: bool = False,
        curves: bool = False,
        shapes: bool = False,
        logarithmic: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(default, help, **options)
        self.kind, self.unit, self.soft_range, self.logarithmic = kind, unit, soft_range, logarithmic
        self.min, self.max = (0.0, 1.0) if kind == "color" else (min, max)
        self.varies, self.curves, self.shapes = varies, curves, shapes

    def replace(self, **changes: Any) -> NumericProperty:
        """This declaration with some fields changed."""
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    @property
    def key(self) -> NumericProperty:
        """The declaration of one key of a curve of this quantity, and of the curve's scale."""
        return self.replace(curves=False, optional=False, varies=True)

    def convert(self, value: Any, where: str) -> Any:
        # Every frame and slider step brings a plain number, and NumPy is slow to check just one.
        is_plain = self.kind == "scalar" and type(value) in (int, float) and abs(value) <= limits.MAGNITUDE
        if is_plain and self.min <= value <= self.max:
            return float(value)
        if isinstance(value, OverLife) and self.curves:
            return self._curve(value, where)
        if isinstance(value, Shape) and self.shapes:
            return value
        if isinstance(value, Distribution) and self.varies:
            stored = self._distribution(value, where)
        elif isinstance(value, Value):
            raise TypeError(f"{where} does not take {type(value).__name__}(...).")
        elif self.varies and self._is_range(value, where):
            stored = self._range(value[0], value[1], where)
        else:
            stored = self._literal(value, where)
        self._check_bounds(stored, where)
        return stored

    def _is_range(self, value: Any, where: str) -> bool:
        if not isinstance(value, tuple):
            return False
        if self.kind == "color" and not colors.is_several(value):
            return False
        if self.kind == "vector" and not (value and all(hasattr(end, "__len__") for end in value)):
            return False
        if len(value) != 2:
            hint = " To pick one at random, write Choice([...])." * (len(value) > 2)
            raise ValueError(
                f"{where} got a tuple of {len(value)}, but a tuple is a range, (low, high). "
                f"For one value per particle, write a list.{hint}"
            )
        return True

    def _array(self, value: Any, where: str) -> Array:
        """One value or a row of them, with every axis or channel present."""
        if self.kind == "color":
            return colors.rgba(value, where)
        array = numbers(value, where, _EXPECTED[self.kind])
        if self.kind == "vector":
            array = array.reshape(0, 3) if array.shape == (0,) else array
            if array.ndim not in (1, 2) or array.shape[-1] not in (2, 3):
                rows = ", or an (n, 3) array" if self.varies else ""
                raise ValueError(
                    f"{where} needs a vector (x, y, z) or (x, y){rows}; got {short_repr(value)}."
                )
            return array if array.shape[-1] == 3 else np.concatenate([array, 0 * array[..., :1]], axis=-1)
        array = array[:, 0] if array.shape[1:] == (1,) else array
        if array.ndim > 1:
            raise ValueError(f"{where} needs a number for each particle, got shape {array.shape}.")
        if self.kind == "integer" and array.dtype.kind == "f" and (array != np.floor(array)).any():
            raise ValueError(f"{where} needs a whole number, got {short_repr(value)}.")
        return array

    def _literal(self, value: Any, where: str, single: bool = False) -> Any:
        array = self._array(value, where)
        if array.ndim > (WIDTHS[self.kind] > 1):
            if single or not self.varies:
                raise ValueError(f"{where} takes a single value here, got {short_repr(value)}.")
            return frozen(array)
        if array.ndim == 0:
            return int(array) if self.kind == "integer" else float(array)
        return (colors.Color if self.kind == "color" else tuple)(map(float, array))

    def _one(self, value: Any, where: str, alpha: float = 1.0) -> Any:
        """A parameter of a distribution, where one number stands for every axis, or for red, green and blue."""
        if WIDTHS[self.kind] > 1 and isinstance(value, int | float | np.number):
            value = (value,) * 3 + ((alpha,) if self.kind == "color" else ())
        return self._literal(value, where, single=True)

    def _ordered(self, low: Any, high: Any, where: str) -> None:
        if low is not None and high is not None and np.any(np.greater(low, high)):
            raise ValueError(f"{where}: low {low} is above high {high}. A range is written (low, high).")

    def _range(self, low: Any, high: Any, where: str, **options: Any) -> Uniform:
        low, high = self._one(low, where), self._one(high, where)
        if self.kind != "color":
            self._ordered(low, high, where)
        return Uniform(low, high, **options)

    def _clip(self, value: Distribution | OverLife, where: str) -> list[Any] | None:
        if value.clip is None:
            return None
        ends = zip(value.clip, (0.0, 1.0), strict=True)
        clip = [None if end is None else self._one(end, f"{where} clip", alpha) for end, alpha in ends]
        self._ordered(clip[0], clip[1], f"{where} clip")
        return clip

    def _curve(self, value: OverLife, where: str) -> OverLife:
        clip = self._clip(value, where)
        part = self.key if clip is None else self.key.replace(min=-math.inf, max=math.inf)
        keys = [part.convert(key, f"{where} key {i}") for i, key in enumerate(value.values)]
        keys = _faded(value.values, keys)
        scale = None if value.scale is None else part.convert(value.scale, f"{where} scale")
        curve = value.replace(values=keys, scale=scale, clip=clip)
        if clip is not None:
            self._check_bounds(curve, where)
        return curve

    def _distribution(self, value: Distribution, where: str) -> Distribution:
        clip = self._clip(value, where)
        if isinstance(value, Uniform):
            options = {"clip": clip, "per_channel": value.per_channel, "even": value.even}
            return self._range(value.low, value.high, where, **options)
        if isinstance(value, Normal):
            real = self.replace(kind="scalar") if self.kind == "integer" else self
            std = (
                self._color_std(value, where)
                if self.kind == "color"
                else real._one(value.std, f"{where} std")
            )
            return Normal(real._one(value.mean, where), std, clip)
        assert isinstance(value, Choice)
        return Choice([self._one(item, where) for item in value.values], value.weights, clip)

    def _color_std(self, value: Normal, where: str) -> tuple[float, ...]:
        """In the mean's own scale. Alpha varies only when asked to."""
        std = numbers(value.std, f"{where} std", "numbers")
        if std.shape not in ((), (3,), (4,)):
            raise ValueError(
                f"{where} std needs one number, or one for each channel; got {short_repr(value.std)}."
            )
        # Less than one level would not show, so such a spread is a fraction whatever the mean is.
        in_bytes = colors.in_bytes(value.std) or (colors.in_bytes(value.mean) and std.max() >= 1)
        red, green, blue, alpha = std if std.size == 4 else (*np.broadcast_to(std, 3), 0)
        white = 255 if in_bytes else 1
        spread = red / white, green / white, blue / white, alpha / (white if alpha >= 1 else 1)
        return tuple(map(float, spread))

    def _check_bounds(self, stored: Any, where: str) -> None:
        low, high = bounds(stored)
        low, high = float(np.min(low)), float(np.max(high))
        if self.min <= low and high <= self.max:
            return
        least, most = (f"{end:,}" if isinstance(end, int) else f"{end:g}" for end in (self.min, self.max))
        allowed = f"at least {least}" if low < self.min else f"at most {most}"
        got = f"{low if low < self.min else high:,.12g}"
        if isinstance(stored, Distribution):
            ends = tuple(end if math.isfinite(end) else None for end in (self.min, self.max))
            raise ValueError(
                f"{where} must be {allowed}, but this reaches {got}. Narrow it, or add clip={ends}."
            )
        hint = " Floats run from 0 to 1; only all-integer colours run to 255." if self.kind == "color" else ""
        raise ValueError(f"{where} must be {allowed}, got {got}.{hint}")
