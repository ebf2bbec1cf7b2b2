"""Numeric properties, and every way of writing one: constant, range, distribution, array, shape or curve."""

from __future__ import annotations

import copy
import math
from typing import Any, ClassVar, Literal

import numpy as np

from ...messages import short_repr
from .. import limits
from ..appearance import colors
from ..values.base import NumericValue
from ..values.bounds import bounds, middle
from ..values.distributions import Uniform
from ..values.origins import frozen_points
from .arrays import Array, frozen, numbers, refuse_underflow
from .base import Property, Value

Kind = Literal["scalar", "integer", "vector", "color"]
WIDTHS = {"scalar": 1, "integer": 1, "vector": 3, "color": 4}
_EXPECTED = {"scalar": "a number", "integer": "a whole number", "vector": "a vector (x, y, z)"}


class Shape(NumericValue):
    """A region that vectors are drawn from. `values/shapes.py` has the kinds."""

    abstract = True
    shader: ClassVar[
        str
    ]  # Names the GLSL file and its function, which takes samples and then the properties.
    samples: ClassVar[int]  # How many random numbers it needs.

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        return declared.shapes

    @staticmethod
    def place(samples: Array, *values: Any) -> Array:
        """The shader's function in NumPy, for `Effect.attributes`. Each value has a row for each particle."""
        raise NotImplementedError

    def middle(self) -> Any:
        return middle(self.center) if hasattr(self, "center") else super().middle()

    def typical(self) -> Any:
        if hasattr(self, "center"):
            return self.middle()
        rows = [np.atleast_2d(middle(getattr(self, name))) for name in self.properties]
        return self.place(np.zeros((1, self.samples)), *rows)[0].round(6)


class NumericProperty(Property):
    """A number, vector or colour.

    Stored as a float, an int, a tuple of three floats or a `Color`; as a read-only float32 array with a row
    for each particle; or as a distribution, shape or curve made of those.

    Parameters
    ----------
    soft_range
        Where a slider starts and ends. Values may lie beyond it.
    min, max
        Hard limits on the value.
    largest
        The limit on its size, either side of 0, that keeps a shader's arithmetic within float32.
    varies
        Whether particles may differ.
    curves, shapes
        Whether it takes curves such as `OverLife`, and shapes such as `Sphere`.
    keyed
        Whether it takes `Keyframes`.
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
        largest: float = limits.MAGNITUDE,
        varies: bool = False,
        curves: bool = False,
        shapes: bool = False,
        keyed: bool = False,
        logarithmic: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(default, help, **options)
        self.kind, self.unit, self.soft_range, self.logarithmic = kind, unit, soft_range, logarithmic
        self.min, self.max = (0.0, 1.0) if kind == "color" else (min, max)
        self.varies, self.curves, self.shapes = varies, curves, shapes
        self.keyed, self.largest = keyed, largest
        # Where the user chooses the units, a tiny number can matter.
        self._scales = largest > limits.MAGNITUDE or unit.startswith(("units", "1/s"))

    def replace(self, **changes: Any) -> NumericProperty:
        """This declaration with some fields changed."""
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    @property
    def key(self) -> NumericProperty:
        """The declaration of one key of a curve of this property, and of the curve's scale."""
        return self.replace(curves=False, optional=False, varies=True)

    @property
    def keyframe(self) -> NumericProperty:
        """The declaration of one key of this property's `Keyframes`."""
        return self.replace(keyed=False, curves=False, optional=False)

    def convert(self, value: Any, where: str) -> Any:
        # Every frame and slider step brings a plain number, and NumPy is slow to check just one.
        is_plain = self.kind == "scalar" and type(value) in (int, float)
        if (
            is_plain
            and (not value or limits.SMALLEST <= abs(value) <= self.largest)
            and self.min <= value <= self.max
        ):
            return float(value)
        if isinstance(value, NumericValue) and value.fits(self):
            return value.converted(self, where)
        if isinstance(value, Value):
            reason = value.refusal if isinstance(value, NumericValue) else ""
            raise TypeError(f"{where} does not take {type(value).__name__}(...).{reason}")
        if self.varies and self._is_range(value, where):
            return Uniform(*self.ends(value[0], value[1], where)).checked(self, where)
        stored = self._literal(value, where)
        self.check_bounds(stored, where)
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
        array = numbers(value, where, _EXPECTED[self.kind], self.largest)
        if self._scales:
            refuse_underflow(array, where)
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
            return frozen_points(array) if (self.kind, self.unit) == ("vector", "units") else frozen(array)
        if array.ndim == 0:
            return int(array) if self.kind == "integer" else float(array)
        return (colors.Color if self.kind == "color" else tuple)(map(float, array))

    def constant(self, value: Any, where: str, alpha: float = 1.0) -> Any:
        """One stored number, vector or colour. A lone number fills every axis, or red, green and blue."""
        if WIDTHS[self.kind] > 1 and isinstance(value, int | float | np.number):
            value = (value,) * 3 + ((alpha,) if self.kind == "color" else ())
        return self._literal(value, where, single=True)

    def _ordered(self, low: Any, high: Any, where: str) -> None:
        if low is not None and high is not None and np.any(np.greater(low, high)):
            raise ValueError(f"{where}: low {low} is above high {high}. A range is written (low, high).")

    def ends(self, low: Any, high: Any, where: str) -> tuple[Any, Any]:
        """The stored ends of a range."""
        low, high = self.constant(low, where), self.constant(high, where)
        if self.kind != "color":
            self._ordered(low, high, where)
        return low, high

    def clip(self, typed: tuple[Any, ...] | None, where: str) -> list[Any] | None:
        """The stored form of a distribution's or curve's `clip`."""
        if typed is None:
            return None
        ends = zip(typed, (0.0, 1.0), strict=True)
        clip = [None if end is None else self.constant(end, f"{where} clip", alpha) for end, alpha in ends]
        self._ordered(clip[0], clip[1], f"{where} clip")
        return clip

    def check_bounds(self, stored: Any, where: str, *, suggest_clip: bool = False) -> None:
        """Raise if a stored value can pass `min` or `max`."""
        low, high = bounds(stored)
        low, high = float(np.min(low)), float(np.max(high))
        if self.min <= low and high <= self.max:
            return
        least, most = (f"{end:,}" if isinstance(end, int) else f"{end:g}" for end in (self.min, self.max))
        allowed = f"at least {least}" if low < self.min else f"at most {most}"
        got = f"{low if low < self.min else high:,.12g}"
        if suggest_clip:
            ends = tuple(end if math.isfinite(end) else None for end in (self.min, self.max))
            raise ValueError(
                f"{where} must be {allowed}, but this reaches {got}. Narrow it, or add clip={ends}."
            )
        hint = " Floats run from 0 to 1; only all-integer colours run to 255." if self.kind == "color" else ""
        raise ValueError(f"{where} must be {allowed}, got {got}.{hint}")
