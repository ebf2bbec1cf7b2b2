"""Per-particle buffers. Each is made once, and lives as long as some compiled layer holds it."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ...drawlist import Blob
from ...model.properties.arrays import Array
from ...model.values.distributions import NORMAL_CUT
from ...model.values.random import random_floats, random_uint16

Stream = tuple[str | int, ...]
_alive: weakref.WeakValueDictionary[Hashable, AttributeBuffer] = weakref.WeakValueDictionary()


class AttributeBuffer:
    """A (rows, width) array that is computed when first needed."""

    def __init__(
        self, key: Hashable, dtype: Any, width: int, decoding: str, make: Callable[[], Array]
    ) -> None:
        self.key, self.dtype, self.width, self.decoding, self._make = (
            key,
            np.dtype(dtype),
            width,
            decoding,
            make,
        )

    @functools.cached_property
    def array(self) -> Array:
        array = np.ascontiguousarray(self._make(), self.dtype).reshape(-1, self.width)
        array.flags.writeable = False
        return array

    @functools.cached_property
    def blob(self) -> Blob:
        return Blob.of(self.array)

    @property
    def values(self) -> Array:
        """As the shader reads it: floats as they are, and random uint16 scaled to between 0 and 1."""
        return (self.array + 0.5) / 65536 if self.dtype == np.uint16 else self.array

    @functools.cached_property
    def order(self) -> AttributeBuffer | None:
        """The rows in ascending order, or None if they are in it already."""
        values = self.array[:, 0]
        if (values[1:] >= values[:-1]).all():
            return None
        return column(("order", self.key), np.uint32, 1, "index", lambda: np.argsort(values, kind="stable"))

    @functools.cached_property
    def line(self) -> tuple[float, float, float]:
        """(least, greatest, slack): in ascending order, no row is more than slack from the line between them."""
        values = self.values[:, 0] if self.order is None else self.values[self.order.array[:, 0], 0]
        least, greatest = float(values[0]), float(values[-1])
        rows = (values - least) * ((len(values) - 1) / ((greatest - least) or 1))
        return least, greatest, float(np.abs(rows - np.arange(len(values), dtype=rows.dtype)).max())


def column(
    key: Hashable, dtype: Any, width: int, decoding: str, make: Callable[[], Array]
) -> AttributeBuffer:
    """The cached buffer for `key`, or a new one that calls `make` when it is first read."""
    found = _alive.get(key)
    if found is None:
        found = _alive[key] = AttributeBuffer(key, dtype, width, decoding, make)
    return found


@functools.cache
def _normal() -> Array:
    """A lookup table from uniform uint16 to a normal distribution, truncated at NORMAL_CUT."""
    from statistics import NormalDist

    normal = NormalDist()
    tail = normal.cdf(-NORMAL_CUT)
    lower = np.array([normal.inv_cdf(p) for p in tail + (1 - 2 * tail) * (np.arange(32768) + 0.5) / 65536])
    half = np.floor((lower / NORMAL_CUT + 1) * 32768)
    return np.concatenate([half, 65535 - half[::-1]]).astype(np.uint16)


def _stratified(stream: Stream, rows: int, width: int) -> Array:
    """Stratified samples: each group of eight rows covers the range evenly, in a random order."""
    group = 8
    raw = random_uint16(stream, -(-rows // group) * group, 2 * width).reshape(-1, group, 2, width)
    strata = np.argsort(raw[:, :, 0], axis=1, kind="stable")
    # Neighbouring strata take mirrored places within themselves, so that their errors cancel.
    places = np.take_along_axis(raw[:, :, 1], strata // 2, axis=1)
    places = np.where(strata % 2, 65535 - places, places)
    return np.asarray((strata * 65536 + places) // group).reshape(-1, width)[:rows]


def random(
    stream: Stream,
    rows: int,
    width: int,
    *,
    normal: bool = False,
    ordered: bool = False,
    stratified: bool = False,
) -> AttributeBuffer:
    """Random uint16, uniform or `normal`. `ordered` takes one sample from each equal interval, already sorted."""

    def make() -> Array:
        if ordered:
            uniform = (
                (np.arange(rows)[:, None] + random_floats(stream, rows, 1)) * (65536 / max(rows, 1))
            ).astype("u2")
        else:
            uniform = (_stratified if stratified else random_uint16)(stream, rows, width)
        return _normal()[uniform] if normal else uniform

    return column(
        ("random", stream, rows, width, normal, ordered, stratified),
        np.uint16,
        width,
        "(stored + 0.5) / 65536",
        make,
    )


def choice_indices(stream: Stream, rows: int, weights: tuple[float, ...]) -> AttributeBuffer:
    """Random indices into `weights`, as floats."""

    def make() -> Array:
        raw = random_uint16(stream, rows, 2).astype(float) @ [65536, 1]
        shares = np.cumsum(weights)
        return np.asarray(np.searchsorted(shares / shares[-1], (raw + 0.5) / 2**32))

    return column(("choice", stream, rows, weights), np.float32, 1, "index of the choice", make)


def literal(array: Array, repeats: int) -> AttributeBuffer:
    """A user's array, once for each parent."""
    # The closure keeps the array alive, so no other can take its id while the buffer exists.
    width = 1 if array.ndim == 1 else array.shape[1]
    make = (lambda: array) if repeats == 1 else lambda: np.tile(array.reshape(-1, width), (repeats, 1))
    return column(("literal", id(array), repeats), np.float32, width, "as stored", make)


def evenly(count: int, repeats: int, start: float) -> AttributeBuffer:
    """(i + start) / count, once for each parent."""

    def make() -> Array:
        return np.tile((np.arange(count, dtype=np.float32) + np.float32(start)) / np.float32(count), repeats)

    return column(("evenly", count, repeats, start), np.float32, 1, "fraction, as stored", make)


def selected(source: AttributeBuffer, rows: AttributeBuffer) -> AttributeBuffer:
    """Some rows of a buffer, in any order and perhaps repeated."""
    key = ("selected", source.key, rows.key)
    return column(key, source.dtype, source.width, source.decoding, lambda: source.array[rows.array[:, 0]])


def row_numbers(key: Hashable, make: Callable[[], Array]) -> AttributeBuffer:
    return column(("rows", key), np.uint32, 1, "index", make)


def inherited(source: AttributeBuffer, children: int) -> AttributeBuffer:
    """An ancestor's buffer, with each row repeated for each of its descendants."""
    if children == 1:
        return source
    key = ("inherited", source.key, children)
    return column(
        key, source.dtype, source.width, source.decoding, lambda: np.repeat(source.array, children, axis=0)
    )


def descendant_order(order: AttributeBuffer, children: int) -> AttributeBuffer:
    """The rows of descendants, in the `order` of their roots."""

    def make() -> Array:
        return np.asarray(order.array * children + np.arange(children, dtype=np.uint32))

    return (
        order if children == 1 else column(("descendants", order.key, children), np.uint32, 1, "index", make)
    )
