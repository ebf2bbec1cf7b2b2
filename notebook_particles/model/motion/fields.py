"""A vector field that is given by samples on a grid."""

from __future__ import annotations

import itertools
import weakref
from typing import Any

import numpy as np

from ...glsl.tracing import is_traced, lookup
from .. import limits
from ..properties.arrays import Array, frozen, numbers, refuse_underflow
from ..properties.base import REQUIRED, Value
from ..properties.simple import CustomProperty
from ..values.shapes import point

_EXPECTED = "an array of shape (ny, nx, 2) or (nz, ny, nx, 3)"
# Arrays that a field already holds, so that moving its corners neither copies nor uploads them again.
_held: weakref.WeakValueDictionary[int, Array] = weakref.WeakValueDictionary()


def check_samples(count: int, where: str) -> None:
    if count > limits.FIELD_SAMPLES:
        raise ValueError(
            f"{where} has {count:,} samples; the limit for one emitter's fields is {limits.FIELD_SAMPLES:,}. "
            "Thin the grid, as with values[::2, ::2]."
        )


def _samples(value: Any, where: str) -> Array:
    if id(value) in _held:
        return _held[id(value)]
    array = numbers(value, where, _EXPECTED)
    if array.ndim not in (3, 4) or array.shape[-1] != array.ndim - 1 or not array.size:
        raise ValueError(
            f"{where} needs {_EXPECTED}, got shape {array.shape}. From components, write np.stack([u, v], axis=-1)."
        )
    check_samples(array[..., 0].size, where)
    refuse_underflow(array, where)
    stored = frozen(array)
    return _held.setdefault(id(stored), stored)


class VectorField(Value):
    """Vectors on a regular grid, such as a wind map, interpolated linearly and clamped at the grid's edge.

    It serves as an emitter's `flow` or `force`. ``field(p)`` gives its value, inside a Python force or flow
    or at NumPy points.
    """

    sharp = True  # It may be zero in all but a few cells, so the integrator must sample it closely.

    values = CustomProperty(
        REQUIRED,
        _samples,
        "The samples, as Matplotlib orders them: (ny, nx, 2) or (nz, ny, nx, 3).",
        group=None,
    )
    low = point((-1, -1, -1), "The position of the first sample.")
    high = point((1, 1, 1), "The position of the last sample.")

    @property
    def counts(self) -> tuple[int, ...]:
        """The number of samples along x, y and z."""
        return (*self.values.shape[-2::-1], 1)[:3]

    def _check(self) -> None:
        for axis, count, low, high in zip("xyz", self.counts, self.low, self.high, strict=True):
            if count > 1 and np.float32(low) == np.float32(high):
                raise ValueError(
                    f"VectorField has {count} samples along {axis}, so low and high must differ there; "
                    f"both are {low:g}."
                )

    def __call__(self, p: Any) -> Any:
        """The field at a point, or at an array of them. A flat field at (x, y) gives two components."""
        width = self.values.shape[-1]
        if is_traced(p):
            return lookup(self, p, width)
        points = np.asarray(p, float)
        if points.shape[-1:] not in ((2,), (3,)):
            raise ValueError(f"A VectorField takes points (x, y) or (x, y, z), got shape {points.shape}.")
        last = np.subtract(self.counts, 1)
        span = np.where(last, np.subtract(self.high, self.low), 1)
        at = np.clip((_widened(points, 3) - self.low) / span, 0, 1) * last
        cell = np.nan_to_num(at).astype(int)
        grid = self.values.reshape(*self.counts[::-1], width)
        total = np.zeros((*points.shape[:-1], width))
        for corner in itertools.product((0, 1), repeat=3):
            x, y, z = np.moveaxis(np.minimum(cell + corner, last), -1, 0)
            total += np.where(corner, at - cell, 1 - (at - cell)).prod(axis=-1, keepdims=True) * grid[z, y, x]
        return _widened(total, max(width, points.shape[-1]))


def _widened(vectors: Array, width: int) -> Array:
    return np.pad(vectors, [(0, 0)] * (vectors.ndim - 1) + [(0, width - vectors.shape[-1])])
