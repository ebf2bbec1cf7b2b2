"""A file being written: the keys so far, and the properties that would not fit."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...model.values.curves import OverLife
from ...model.values.distributions import Uniform
from .engines import COCOS, KEEP, Engine
from .keys import NUMBERS, VARIANCES, WHOLE_NUMBERS
from .spread import Spread, single


class Clip(NamedTuple):
    """What the engine itself clamps a value to, and how far from that a distribution's own clip may be."""

    low: float | None = None
    high: float | None = None
    slack: float = 0.0


_UNCLIPPED = Clip()


class UnsupportedValue(Exception):
    """The format cannot hold a value. The message says what it could."""


class ExportState:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.values: dict[str, Any] = {key: 0 if key in WHOLE_NUMBERS else 0.0 for key in NUMBERS}
        self.refused: dict[str, str] = {}
        # The properties that a writer has accounted for. A name draws nothing.
        self.handled = {"name"}

    @contextlib.contextmanager
    def holding(self, name: str) -> Iterator[None]:
        """Write the property `name` in this block. An `UnsupportedValue` is noted, so that all are listed."""
        self.handled.add(name)
        try:
            yield
        except UnsupportedValue as reason:
            self.refused.setdefault(name, str(reason))

    def put(self, key: str, spread: Spread) -> None:
        # Nine places drop what is left of a sum that should have been 0.
        self.values[key] = single(round(spread.base, 9))
        if key in VARIANCES:
            self.values[VARIANCES[key]] = single(round(spread.variance, 9))

    def put_ends(
        self, first_key: str, last_key: str, value: Any, scale: float, clip: Clip = _UNCLIPPED
    ) -> None:
        """A size or a radius, which cocos2d alone can keep as it was drawn at launch."""
        if self.engine is COCOS and isinstance(value, Uniform):
            first, last = spread(value, clip).times(scale), Spread(KEEP)
        else:
            first, last = (end.times(scale) for (end,) in ends(value, clip))
            if self.engine is COCOS and single(last.base) == KEEP:
                last = last.plus(1e-5)
        self.put(first_key, first)
        self.put(last_key, last)

    def check(self) -> None:
        if self.refused:
            reasons = "".join(f"\n  {name}: {reason}." for name, reason in self.refused.items())
            raise ValueError(
                f"A {self.engine.suffix} file cannot hold {', '.join(self.refused)}. "
                f"Change them, or save as .json, which holds everything.{reasons}"
            )


def spreads(value: Any, clip: Clip = _UNCLIPPED) -> list[Spread]:
    """One for each axis or channel of a constant or a range."""
    if isinstance(value, Uniform):
        _check_clip(value, clip)
        return list(map(Spread.between, np.atleast_1d(value.low), np.atleast_1d(value.high)))
    if isinstance(value, float | tuple):
        return [Spread(part) for part in np.atleast_1d(value)]
    kind = "value for each particle" if isinstance(value, np.ndarray) else type(value).__name__
    raise UnsupportedValue(f"it has no {kind}; use a constant or a (low, high) range")


def spread(value: Any, clip: Clip = _UNCLIPPED) -> Spread:
    (only,) = spreads(value, clip)
    return only


def varies(parts: list[Spread]) -> bool:
    return any(part.variance for part in parts)


def ends(value: Any, clip: Clip = _UNCLIPPED) -> tuple[list[Spread], list[Spread]]:
    """The spreads at launch and at death, which the engines draw separately."""
    if not isinstance(value, OverLife):
        if varies(parts := spreads(value, clip)):
            raise UnsupportedValue(
                "it draws the first and the last value separately, so a particle cannot keep a random one; "
                "write OverLife([range, range])"
            )
        return parts, parts
    if value.fractions != (0, 1):
        raise UnsupportedValue("its curves are straight from launch to death; use an OverLife of two values")
    _check_clip(value, clip)
    first, last = (spreads(key, clip) for key in value.values)
    if value.scale is None:
        return first, last
    scale = spreads(value.scale)
    is_zero = [not any(part.base or part.variance for part in end) for end in (first, last)]
    if varies(scale) and (varies(first + last) or not any(is_zero)):
        raise UnsupportedValue(
            "it draws the first and the last value separately; put ranges in the keys, not the scale"
        )
    return list(map(_product, first, scale)), list(map(_product, last, scale))


def _product(a: Spread, b: Spread) -> Spread:
    return b.times(a.base) if b.variance else a.times(b.base)


def _check_clip(value: Uniform | OverLife, allowed: Clip) -> None:
    for end, engine_end in zip(value.clip or (), allowed, strict=False):
        if end is not None and (
            engine_end is None or np.abs(np.subtract(end, engine_end)).max() > allowed.slack
        ):
            raise UnsupportedValue("it has no clip; narrow the range instead")
