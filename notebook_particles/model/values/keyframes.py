"""Values that change with the effect's clock."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...messages import short_repr
from .. import limits
from ..properties.addresses import entry
from ..properties.arrays import Array, numbers
from ..properties.base import REQUIRED, Entry, HasProperties, ItemList, Value
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Option
from .base import NumericValue
from .bounds import bounds, middle
from .curves import faded
from .distributions import sequence

EASES = ("linear", "smooth", "step")


def _times(value: Any, where: str) -> tuple[float, ...]:
    times = numbers(value, where, "a number of seconds for each key", limits.KEY_TIME).astype(float)
    if times.ndim != 1 or (np.diff(times.astype(np.float32)) <= 0).any():
        raise ValueError(f"{where} must rise from each key to the next, got {short_repr(value)}.")
    return tuple(map(float, times))


class Keyframes(NumericValue):
    """A value on the effect's clock: ``Keyframes({0: 4, 6: 20})``. Outside its keys it holds the end values.

    A particle takes launch values, size and colour at its birth, and forces along its path. Cameras, solids and
    bloom take theirs now.
    """

    positional = False
    refusal = " It cannot change with the effect's clock."
    item_list = ItemList("key", ("values", "times"), limits.KEYS)
    values = CustomProperty(REQUIRED, sequence, "The value at each key, written as the property takes it.")
    times = CustomProperty(REQUIRED, _times, "The effect's time at each key, in seconds.")
    ease = Option(
        "linear", EASES, "How it gets to the next key: steadily, gently at both ends, or in a jump."
    )

    def __init__(
        self, /, keys: Mapping[float, Any] | None = None, ease: str = "linear", **lists: Any
    ) -> None:
        if keys is not None or not lists:
            if not isinstance(keys, Mapping) or not keys or lists.keys() & {"times", "values"}:
                raise TypeError(
                    f"Keyframes takes one dict from seconds to values, such as {{0: 4, 6: 20}}; "
                    f"got {short_repr(keys)}."
                )
            times = numbers(list(keys), "Keyframes.times", "a number of seconds for each key")
            order, values = np.argsort(times.reshape(len(keys), -1)[:, 0]), list(keys.values())
            lists |= {"times": times[order], "values": [values[i] for i in order]}
        super().__init__(ease=ease, **lists)

    def _check(self) -> None:
        if not 2 <= len(self.values) <= limits.KEYS:
            raise ValueError(f"Keyframes takes 2 to {limits.KEYS} keys, got {len(self.values)}.")
        if len(self.times) != len(self.values):
            raise ValueError(f"Keyframes has {len(self.values)} values but {len(self.times)} times.")

    def __repr__(self) -> str:
        keys = ", ".join(f"{t:g}: {short_repr(v)}" for t, v in zip(self.times, self.values, strict=True))
        return f"Keyframes({{{keys}}}{f', ease={self.ease!r}' * (self.ease != 'linear')})"

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        return declared.keyed

    def converted(self, declared: NumericProperty, where: str) -> Keyframes:
        keys = [
            declared.keyframe.convert(key, f"{where} at {time:g} s")
            for time, key in zip(self.times, self.values, strict=True)
        ]
        return self.replace(values=faded(self.values, keys))

    def children(self, entry: Entry) -> list[Entry]:
        address, declared, _ = entry
        assert isinstance(declared, NumericProperty)
        return [Entry((*address, "values", i), declared.keyframe, key) for i, key in enumerate(self.values)]

    def bounds(self) -> tuple[Any, Any]:
        keys = np.array([bounds(key) for key in self.values])
        return keys.min(axis=(0, 1)), keys.max(axis=(0, 1))

    def typical(self) -> Any:
        first = self.values[0]
        return first.typical() if isinstance(first, NumericValue) else middle(first)

    def interpolate(self, values: Sequence[Any], t: Any) -> Array:
        """Its easing at `t`, between other `values` for its keys. They broadcast with `t`."""
        mixed = np.asarray(values[0], float)
        for value, start, stop in zip(values[1:], self.times, self.times[1:], strict=False):
            share = np.clip((np.asarray(t, float) - start) / (stop - start), 0, 1)
            share = {"linear": share, "smooth": share**2 * (3 - 2 * share), "step": np.floor(share)}[
                self.ease
            ]
            mixed = mixed * (1 - share) + np.asarray(value, float) * share
        return mixed


def value_at(value: Any, t: float) -> Any:
    """A constant, or keyframes of constants, at one moment."""
    if not isinstance(value, Keyframes):
        return value
    now = value.interpolate(value.values, t).tolist()
    return tuple(now) if isinstance(now, list) else now


def changed(value: Any, change: Callable[[Any], Any]) -> Any:
    """`change` applied to a constant, or to each key of keyframes."""
    if isinstance(value, Keyframes):
        return value.replace(values=[change(key) for key in value.values])
    return change(value)


def keyframes_in(owner: HasProperties, *names: str) -> Iterator[Keyframes]:
    """Every `Keyframes` in the named properties, or in all, however deep. It does not enter another node."""
    for name in names or owner.properties:
        if isinstance(owner._trait_values[name], Value | tuple):
            pending = [entry(owner, name)]
            for current in pending:
                if isinstance(current.value, Keyframes):
                    yield current.value
                if isinstance(current.value, Value | tuple):
                    pending += current.declared.children(current)


def key_times(owner: HasProperties, *names: str) -> list[float]:
    """The times of those keys, in order."""
    return sorted({time for keys in keyframes_in(owner, *names) for time in keys.times})
