"""From what people type to finite numbers."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterator, Mapping, Set, Sized
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...messages import short_repr
from .. import limits

Array = NDArray[Any]
R = TypeVar("R")
_NUMERIC = ("__float__", "__len__", "__array__")


def _advice(value: Any) -> str:
    if "colormap" in type(value).__name__.lower():
        return (
            " Call the colormap first: cmap(values) colours each particle, and "
            "OverLife(cmap(np.linspace(0, 1, 8))) is a gradient over its life."
        )
    if isinstance(value, type):
        return f" Call it: {value.__name__}(...)."
    if callable(value):
        return (
            " A function cannot go here. For a value for each particle, use Emitter.from_function; "
            "for a change with age, OverLife; for motion, force= or path=."
        )
    return " Put it in a list first." if isinstance(value, Iterator | Set) else ""


def numbers(value: Any, where: str, expected: str, largest: float = limits.MAGNITUDE) -> Array:
    """`value` as an array of finite numbers, in its own dtype and possibly its own memory."""
    if isinstance(value, Sized) and not isinstance(value, np.ndarray) and len(value) > limits.PARTICLES:
        raise ValueError(f"{where} has {len(value):,} values; the limit is {limits.PARTICLES:,}.")
    if np.ma.is_masked(value) if isinstance(value, np.ndarray) and type(value) is not np.ndarray else False:
        raise ValueError(f"{where} has masked values. Fill or drop them.")
    if isinstance(value, type | Set | Mapping) or not any(hasattr(value, name) for name in _NUMERIC):
        raise TypeError(f"{where} needs {expected}, got {short_repr(value)}.{_advice(value)}")
    try:
        array = np.asarray(value)
        if array.dtype == object and array.ndim:  # As pandas holds nullable numbers, or a vector in each row.
            array = np.array(array.tolist())
        if array.dtype == object and value is not None:  # Fractions, Decimals and very long integers.
            array = array.astype(float)
    except (ValueError, TypeError, OverflowError):
        raise ValueError(
            f"{where} needs {expected}, with no gaps or uneven rows; got {short_repr(value)}."
        ) from None
    if array.dtype.kind in "mM":
        raise TypeError(
            f"{where} needs {expected}, got {array.dtype}. Convert it, as with .dt.total_seconds()."
        )
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{where} needs {expected}, got {short_repr(value)}.")
    if array.ndim and len(array) > limits.PARTICLES:
        raise ValueError(f"{where} has {len(array):,} values; the limit is {limits.PARTICLES:,}.")
    if array.size and not (float(array.min()) >= -largest and float(array.max()) <= largest):
        index = np.argwhere(~(np.abs(np.atleast_1d(array).astype(float)) <= largest))[0]
        place = f" at index {index[0]}" if array.ndim else ""
        bad = np.atleast_1d(array)[tuple(index)]
        raise ValueError(f"{where} must be finite and within ±{largest:g}, got {bad}{place}.")
    return array


def refuse_underflow(array: Array, where: str) -> None:
    """Raise if a shader would read it all as 0. Beside larger numbers, a tiny one is harmless."""
    if array.size and 0 < (size := max(-float(array.min()), float(array.max()))) < limits.SMALLEST:
        raise ValueError(
            f"{where} is only {size:g}, which a shader's 32-bit floats would turn into 0; the least is "
            f"{limits.SMALLEST:g}. Choose smaller units, so that the numbers are nearer to 1."
        )


def frozen(array: Array, dtype: Any = np.float32) -> Array:
    """A read-only copy."""
    copy = np.array(array, dtype, order="C")
    copy.flags.writeable = False
    return copy


def once_per_array(function: Callable[..., R]) -> Callable[..., R]:
    """Remember a small result for as long as its read-only arguments live, so that edits never rescan them."""
    results: dict[tuple[int, ...], R] = {}

    @functools.wraps(function)
    def remembered(*arrays: Array) -> R:
        key = tuple(map(id, arrays))
        if key not in results:
            results[key] = function(*arrays)
            for array in arrays:
                weakref.finalize(array, results.pop, key, None)
        return results[key]

    return remembered
