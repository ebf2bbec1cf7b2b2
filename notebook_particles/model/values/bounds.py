"""The least and greatest that a stored value can be, found without visiting its particles again."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..properties.arrays import Array, once_per_array
from .curves import OverLife
from .distributions import NORMAL_CUT, Choice, Distribution, Normal, Uniform


@once_per_array
def _array_bounds(array: Array) -> tuple[Array, Array]:
    if not len(array):
        return np.zeros(array.shape[1:]), np.zeros(array.shape[1:])
    # Column by column: NumPy reduces along the long axis of a narrow array many times slower.
    columns = array.reshape(len(array), -1).T
    ends = np.array([[column.min(), column.max()] for column in columns], float)
    return ends[:, 0].reshape(array.shape[1:]), ends[:, 1].reshape(array.shape[1:])


def clipped(values: Any, source: Distribution | OverLife) -> Any:
    """`values` after the clip of the distribution or curve that gave them."""
    low, high = source.clip or (None, None)
    values = values if low is None else np.maximum(values, low)
    return values if high is None else np.minimum(values, high)


def bounds(value: Any) -> tuple[Any, Any]:
    """(least, greatest), for each axis or channel."""
    if isinstance(value, np.ndarray):
        return _array_bounds(value)
    if isinstance(value, OverLife):
        keys = np.array([bounds(key) for key in value.values])
        ends = [keys.min(axis=(0, 1)), keys.max(axis=(0, 1))]
        products = [
            end * scale for end in ends for scale in bounds(1.0 if value.scale is None else value.scale)
        ]
        return clipped(np.min(products, axis=0), value), clipped(np.max(products, axis=0), value)
    if isinstance(value, Uniform):
        reached: Any = [value.low, value.high]
    elif isinstance(value, Normal):
        reached = [np.add(value.mean, np.multiply(value.std, cut)) for cut in (-NORMAL_CUT, NORMAL_CUT)]
    elif isinstance(value, Choice):
        reached = value.values
    else:
        return value, value
    reached = clipped(np.array(reached), value)
    return reached.min(axis=0), reached.max(axis=0)


def scalar_bounds(value: Any) -> tuple[float, float]:
    low, high = bounds(value)
    return float(low), float(high)
