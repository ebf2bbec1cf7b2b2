"""Origins: round numbers that are subtracted in float64, so that float32 is spent on what varies."""

from __future__ import annotations

import math

import numpy as np

from ..properties.arrays import Array, frozen


def _rounded(centre: float, size: float, digits: int) -> float:
    return round(centre, -math.floor(math.log10(size)) - digits)


def origin_for(centre: float, size: float) -> float:
    """The origin of a column of numbers, or 0 if float32 resolves them to about one part in 10,000 as they are."""
    return _rounded(centre, size, 2) if size and abs(centre) > 1000 * size else 0.0


def origin_of_box(low: Array, high: Array) -> tuple[float, ...]:
    """The origin of a place. It is 0 along each axis unless the box lies far out, as on a map."""
    size = float(np.max(high - low))

    def is_far(distance: float) -> bool:
        return distance > 1e4 * size > 0 or distance > max(16 * size, 1e4)

    centre = ((low + high) / 2).tolist()
    return tuple(_rounded(x, size or 1e-6 * abs(x), 1) if is_far(abs(x)) else 0.0 for x in centre)


def frozen_points(points: Array) -> Array:
    """A read-only copy of (n, 3) positions: in float32, unless they lie far out and that would round them."""
    single = frozen(points)
    if not len(points) or points.dtype == np.float32:
        return single
    few = points[:: len(points) // 64 + 1].astype(float)  # They usually settle it, which spares a scan.
    if np.ptp(few, axis=0).any() and not any(origin_of_box(few.min(axis=0), few.max(axis=0))):
        return single
    low, high = np.array([(column.min(), column.max()) for column in points.T], float).T
    return frozen(points, float) if any(origin_of_box(low, high)) and (single != points).any() else single
