"""Per-particle arrays made from a function or an image."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ...messages import short_repr, suggestion, with_progress
from ..appearance.images import read_image
from ..properties.arrays import Array
from ..properties.base import Property
from ..properties.numeric import NumericProperty
from ..values.random import SEED, random_floats

_HEIGHT = NumericProperty(1.0, "scalar", "", min=0)
_PATIENCE = 1.0  # Seconds before a progress bar appears.


def _refuse_twice(name: str, given: Mapping[str, Any], where: str) -> None:
    if name in given:
        raise TypeError(f"{where} sets {name} for each particle, so it cannot also be a keyword.")


def _check_keys(row: Any, i: int, first: Any, allowed: list[str]) -> None:
    where = f"Emitter.from_function: particle {i}"
    if not isinstance(row, Mapping):
        raise TypeError(f"{where} must be a dict of properties, got {short_repr(row)}.")
    for name in row:
        if name not in allowed:
            hint = suggestion(name, allowed) or f" The keys are {', '.join(allowed)}."
            raise TypeError(f"{where} has the key {name!r}, which is not a per-particle property.{hint}")
        if name not in first:
            raise ValueError(f"{where} has the key {name!r}, which particle 0 lacks.")
    for name in first:
        if name not in row:
            raise ValueError(f"{where} lacks the key {name!r}, which particle 0 has.")


def _column(values: list[Any], declared: NumericProperty, name: str) -> Array:
    try:
        column = declared.convert(values, f"Emitter.{name}")
        if isinstance(column, np.ndarray):
            return column
    except (TypeError, ValueError):
        pass
    # Slower, but it takes rows of mixed forms, and finds the particle at fault.
    one = declared.replace(varies=False, curves=False, shapes=False)
    return np.array([one.convert(v, f"Emitter.{name} of particle {i}") for i, v in enumerate(values)], float)


def from_function(
    fn: Callable[[int, np.random.Generator], Mapping[str, Any]],
    count: int,
    seed: int,
    properties: Mapping[str, Property],
    given: Mapping[str, Any],
) -> dict[str, Array]:
    varying = {name: p for name, p in properties.items() if isinstance(p, NumericProperty) and p.varies}
    rng = np.random.default_rng(SEED.convert(seed, "Emitter.from_function: seed"))
    rows: list[Mapping[str, Any]] = []
    for i in with_progress(range(count), count, _PATIENCE, unit=" particles", leave=False):
        try:
            rows.append(fn(i, rng))
        except Exception as error:
            raise RuntimeError(f"Emitter.from_function: particle {len(rows)} raised {error!r}") from error
        if i == 0:
            _check_keys(rows[0], 0, rows[0], list(varying))
            for name in rows[0]:
                _refuse_twice(name, given, "Emitter.from_function")
        if len(rows) > 1 and rows[-1] is rows[-2]:
            raise ValueError(
                "Emitter.from_function: fn returns the same dict each time. Make a new one in each call."
            )
    try:
        columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
        regular = sum(map(len, rows)) == len(columns) * count
    except (KeyError, TypeError, IndexError):
        regular = False
    if not regular:
        for i, row in enumerate(rows):
            _check_keys(row, i, rows[0], list(varying))
    return {name: _column(values, varying[name], name) for name, values in columns.items()}


def from_image(
    image: Any, count: int, height: float, seed: int, given: Mapping[str, Any]
) -> dict[str, Array]:
    where = "Emitter.from_image"
    for name in ("position", "color"):
        _refuse_twice(name, given, where)
    pixels = read_image(image, where).pixels
    visible = np.flatnonzero(pixels[..., 3])
    if not len(visible):
        raise ValueError(f"{where}: the image is wholly transparent.")
    samples = random_floats((SEED.convert(seed, f"{where}: seed"), "image"), count, 4)
    # One particle from each equal share of the pixels leaves fewer holes than free choice; shuffled, so that
    # launching in order does not wipe down the picture.
    shares = (np.argsort(samples[:, 3], kind="stable") + samples[:, 2]) / max(count, 1)
    rows, columns = np.divmod(visible[(shares * len(visible)).astype(int)], pixels.shape[1])
    scale = _HEIGHT.convert(height, f"{where}: height") / len(pixels)
    x = (columns + samples[:, 0] - pixels.shape[1] / 2) * scale
    y = (len(pixels) / 2 - rows - samples[:, 1]) * scale
    return {"position": np.stack([x, y], axis=1), "color": pixels[rows, columns]}
