"""Colour or size from a quantity that each particle has."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...messages import short_repr, suggestion
from .. import limits as most
from ..appearance import colormaps, colors
from ..properties.arrays import Array, frozen, numbers, once_per_array
from ..properties.base import REQUIRED, Entry, same
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Option
from .base import NumericValue
from .curves import faded
from .origins import origin_for

QUANTITIES = ("speed", "age", "x", "y", "z")
_QUANTITY = Option("speed", QUANTITIES, "The quantity that decides it.")
_COLUMN = NumericProperty(0.0, "scalar", "Each particle's own value.", varies=True)
_ENDS = {
    name: NumericProperty(
        None, "scalar", f"The value that gets the {end} colour or size.", unset="auto", largest=most.STRENGTH
    )
    for name, end in (("low", "first"), ("high", "last"))
}
_COLORMAPS = (
    "viridis",
    "plasma",
    "inferno",
    "magma",
    "cividis",
    "turbo",
    "coolwarm",
    "twilight",
    "tab10",
)  # The menu.
_LISTED = 96  # `to_code` spells out an array of up to so many numbers.


@once_per_array
def column_range(column: Array) -> tuple[float, float]:
    """Its least and greatest value, without NaNs."""
    known = column[~np.isnan(column)]
    return (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)


def column_origin(column: Array) -> float:
    low, high = column_range(column)
    return origin_for((low + high) / 2, high - low)


def _of(value: Any, where: str) -> Any:
    if isinstance(value, str):
        if value not in QUANTITIES:
            hint = suggestion(value, QUANTITIES) or f" For a table's column, pass table[{short_repr(value)}]."
            raise ValueError(
                f"{where} must be one of {QUANTITIES} or an array, got {short_repr(value)}.{hint}"
            )
        return value
    shape: Any = getattr(value, "shape", ())
    if len(shape) == 2 and (shape[1] > 1 or isinstance(value, NumericValue)):
        return value  # It has a row for each frame, and may be too large to read.
    expected = "a number for each particle"
    try:  # None and masked values become NaN.
        if np.asarray(value).dtype.kind not in "biufO" or not np.ndim(value):
            raise TypeError
        column = value.to_numpy(float, na_value=np.nan) if hasattr(value, "isna") else value
        column = np.ma.filled(np.ma.asarray(column, float), np.nan)
    except (TypeError, ValueError):
        raise TypeError(
            f"{where} needs one of {QUANTITIES}, or {expected}; got {short_repr(value)}. Turn categories and "
            "dates into numbers first."
        ) from None
    column = column[:, 0] if column.shape[1:] == (1,) else column
    if column.ndim > 2:
        raise ValueError(f"{where} needs {expected}, got shape {column.shape}.")
    numbers(np.where(np.isnan(column), 0, column), where, expected, most.STRENGTH)
    exact = frozen(column, float)
    return exact if column_origin(exact) else frozen(exact)


def _to(value: Any, where: str) -> Any:
    if isinstance(value, str):
        return value.strip()
    if not isinstance(value, list | tuple | np.ndarray) or not np.iterable(value) or len(value) < 2:
        raise TypeError(
            f"{where} needs a colormap, a list of two colours or more, or sizes (low, high); got {short_repr(value)}."
        )
    return tuple(value)


def _limits(value: Any, where: str) -> tuple[float | None, ...] | None:
    if not isinstance(value, list | tuple | np.ndarray) or not np.iterable(value) or len(value) != 2:
        raise TypeError(f"{where} needs (low, high), and either may be None; got {short_repr(value)}.")
    low, high = (declared.accept(end, where) for declared, end in zip(_ENDS.values(), value, strict=True))
    if low == high is not None:
        raise ValueError(f"{where} needs two different numbers, got {low:g} twice.")
    return None if low == high else (low, high)


def _table(value: Any, where: str) -> Array:
    table = colors.rgba(value, where)
    if table.ndim != 2 or not 1 <= len(table) <= colormaps.ROWS or table.min() < 0 or table.max() > 1:
        raise ValueError(f"{where} needs 1 to {colormaps.ROWS} colours, got {short_repr(value)}.")
    return frozen(np.round(255 * table), np.uint8)


class ByValue(NumericValue):
    """A colour or size that shows a quantity: ``color=ByValue("speed", "viridis")``, ``size=ByValue(mass, (2, 12))``.

    Values beyond the limits get the first or last colour or size. A particle whose value is NaN does not show.
    """

    refusal = " It goes in an emitter's or a recording's color or size."
    of = CustomProperty(
        REQUIRED, _of, '`"speed"`, `"age"`, `"x"`, `"y"`, `"z"`, or a number for each particle.'
    )
    to = CustomProperty(
        REQUIRED, _to, "A colormap's name or object, a list of colours, or sizes (low, high)."
    )
    limits = CustomProperty(
        None,
        _limits,
        "The values at the two ends of `to`. Either may be None: the least or greatest reached.",
    )
    table = CustomProperty(
        None,
        _table,
        "The colormap's colours. Files hold them, so no library can change them.",
        keyword_only=True,
    )

    _defaults: tuple[float, float] | None = None  # The default limits, as last compiled.

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if colormaps.is_colormap(to := given.get("to")):
            name = str(getattr(to, "name", "custom")).rpartition(":")[2]
            given = {**given, "to": name, "table": colormaps.sampled(to)}
        return super()._convert(given)

    def _complete(self, changes: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(changes["to"], str):
            return changes | {"table": None}
        is_given = changes.get("table") is not None
        return changes if is_given else changes | {"table": colormaps.looked_up(changes["to"], "ByValue.to")}

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        if self.table is not None and same(self.table, colormaps.named(self.to)):
            del arguments["table"]
        if self.is_column and self.of.size <= _LISTED and np.isnan(self.of).any():  # NaN has no literal.
            arguments["of"] = tuple(None if np.isnan(number) else number for number in self.of.tolist())
        return arguments

    def replace(self, /, **changes: Any) -> ByValue:
        """A new value like this one, with `changes` applied. `low` and `high` change one of the limits."""
        if changes.keys() & _ENDS.keys():
            ends = zip(_ENDS, changes.get("limits", self.limits) or (None, None), strict=True)
            changes["limits"] = [changes.pop(name, end) for name, end in ends]
        kept = {
            "of": self.of,
            "to": self.to,
            "limits": self.limits,
            "table": None if "to" in changes else self.table,
        }
        new = type(self)(**kept | {"of": "age"} | changes)
        if "of" not in changes:  # The same array, so that its buffer is kept too.
            new._trait_values["of"] = self.of
            new._show_limits(self._defaults)
        return new

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).rebuild, (super().arguments(),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ByValue) or not same((self.to, self.table), (other.to, other.table)):
            return False
        if self.limits != other.limits or self.of is other.of:
            return bool(self.limits == other.limits)
        if isinstance(self.of, np.ndarray) and isinstance(other.of, np.ndarray):
            return np.array_equal(self.of, other.of, equal_nan=True)
        return isinstance(self.of, str | NumericValue) and same(self.of, other.of)

    __hash__ = NumericValue.__hash__

    @property
    def is_column(self) -> bool:
        """Whether `of` has one number for each particle."""
        return not isinstance(self.of, str) and len(self.of.shape) == 1

    @property
    def low(self) -> Any:
        """The first limit. A default one is None until the effect has been drawn."""
        return self._trait_values["low"]

    @property
    def high(self) -> Any:
        """The last limit. A default one is None until the effect has been drawn."""
        return self._trait_values["high"]

    def _check(self) -> None:
        self._show_limits(None)

    def _show_limits(self, defaults: tuple[float, float] | None) -> None:
        """Set `low` and `high`, for the controls. No picture is drawn from them."""
        self._defaults = defaults or self._defaults
        ends = self.in_force(self._defaults) if self._defaults else self.limits or (None, None)
        self._trait_values.update(zip(_ENDS, ends, strict=True))

    def in_force(self, defaults: tuple[float, float]) -> tuple[float, float]:
        """The limits, given the default ones."""
        (low, high), (least, greatest) = self.limits or (None, None), defaults
        span = greatest - least
        if low is None:
            low = least if high is None or least < high else high - span
        return low, high if high is not None else greatest if greatest > low else low + span

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        return declared.curves and declared.group == "Looks" and declared.name in ("color", "size")

    def converted(self, declared: NumericProperty, where: str) -> ByValue:
        if isinstance(self.to, str):
            if declared.kind != "color":
                raise TypeError(f"{where} needs ByValue(..., (low, high)), not the colormap {self.to!r}.")
            return self.replace()
        if declared.kind == "color" and any(np.isscalar(key) and not isinstance(key, str) for key in self.to):
            raise TypeError(f"{where} needs ByValue to a colormap or to colours, got {short_repr(self.to)}.")
        keys = [_key(declared).convert(key, f"{where} to[{i}]") for i, key in enumerate(self.to)]
        if len(keys) <= most.KEYS:
            return self.replace(to=faded(self.to, keys))
        if declared.kind != "color":
            raise ValueError(f"{where} takes ByValue to at most {most.KEYS} sizes, got {len(keys)}.")
        return self.replace(to="custom", table=colormaps.gradient(np.array(keys)))

    def children(self, entry: Entry) -> list[Entry]:
        address, declared, _ = entry
        assert isinstance(declared, NumericProperty)
        if isinstance(self.to, str):
            names = tuple(dict.fromkeys([*_COLORMAPS, self.to]))
            to = [Entry((*address, "to"), Option(self.to, names, "The colormap."), self.to)]
        else:
            to = [Entry((*address, "to", i), _key(declared), key) for i, key in enumerate(self.to)]
        is_listed = self.is_column or isinstance(self.of, NumericValue)
        of = _QUANTITY if isinstance(self.of, str) else _COLUMN if is_listed else None
        least, greatest = self._defaults or (0.0, 1.0)
        spare = (greatest - least) / 2
        reach = (max(least - spare, 0.0) if least >= 0 else least - spare, greatest + spare)
        return [
            *([Entry((*address, "of"), of, self.of)] if of else []),
            *to,
            *(
                Entry((*address, n), end.replace(soft_range=reach), getattr(self, n))
                for n, end in _ENDS.items()
            ),
        ]

    @property
    def keys(self) -> Array:
        """The colours or sizes, evenly spaced from the first limit to the last."""
        return np.array(self.to, float) if self.table is None else np.asarray(self.table / 255)

    def bounds(self) -> tuple[Any, Any]:
        return self.keys.min(axis=0), self.keys.max(axis=0)

    def typical(self) -> Any:
        return self.keys[len(self.keys) // 2]


def _key(declared: NumericProperty) -> NumericProperty:
    return declared.replace(curves=False, keyed=False, varies=False, optional=False)
