"""The bounds of any stored value: a constant, an array or a `NumericValue`."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..properties.arrays import Array, once_per_array
from .base import NumericValue


@once_per_array
def _array_bounds(array: Array) -> tuple[Array, Array]:
    if not len(array):
        return np.zeros(array.shape[1:]), np.zeros(array.shape[1:])
    # Column by column: NumPy reduces along the long axis of a narrow array many times slower.
    columns = array.reshape(len(array), -1).T
    ends = np.array([[column.min(), column.max()] for column in columns], float)
    return ends[:, 0].reshape(array.shape[1:]), ends[:, 1].reshape(array.shape[1:])


def clipped(values: Any, source: Any) -> Any:
    """`values` after the clip of the distribution or curve that gave them."""
    low, high = source.clip or (None, None)
    values = values if low is None else np.maximum(values, low)
    return values if high is None else np.minimum(values, high)


def bounds(value: Any) -> tuple[Any, Any]:
    """(least, greatest), for each axis or channel."""
    if isinstance(value, np.ndarray):
        return _array_bounds(value)
    return value.bounds() if isinstance(value, NumericValue) else (value, value)


def middle(value: Any) -> Any:
    """The centre of the values that it gives."""
    return value.middle() if isinstance(value, NumericValue) else np.mean(bounds(value), axis=0)


def scalar_bounds(value: Any) -> tuple[float, float]:
    low, high = bounds(value)
    return float(low), float(high)
