"""Colormaps as tables of bytes, taken from the `cmap` library or from Matplotlib's objects."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from ...messages import short_repr, suggestion
from ..properties.arrays import Array, frozen, once_per_array

ROWS = 256  # The most in a table.
_MOST_BANDS = 64


def _table(colors: Any) -> Array:
    return frozen(np.round(255 * np.clip(colors, 0, 1)), np.uint8)


def is_colormap(value: Any) -> bool:
    return any(kind.__name__ == "Colormap" for kind in type(value).__mro__)


def sampled(colormap: Any) -> Array:
    """The table of a colormap of either library. One that has bands keeps a row for each."""
    banded = getattr(colormap, "interpolation", None) == "nearest"
    rows = min(colormap.num_colors if banded else getattr(colormap, "N", ROWS), ROWS)
    return _table(colormap((np.arange(rows) + 0.5) / rows))


def gradient(colors: Array) -> Array:
    """The table that runs evenly through these colours."""
    at = np.linspace(0, len(colors) - 1, ROWS)
    return _table(np.transpose([np.interp(at, np.arange(len(colors)), channel) for channel in colors.T]))


@functools.lru_cache(maxsize=64)
def named(name: str) -> Array | None:
    """The library's table of this name, if it has one."""
    import cmap  # It takes a tenth of a second.

    stem, reverse = name.removesuffix("_r"), "_r" * name.endswith("_r")
    try:  # By its full name, or the library logs a warning about any that two of its sources use.
        return sampled(cmap.Colormap(cmap.Colormap.catalog().resolve(stem) + reverse))
    except KeyError:
        return None


def looked_up(name: str, where: str) -> Array:
    if (table := named(name)) is None:
        import cmap

        hint = suggestion(name[:80], cmap.Colormap.catalog().short_keys()) or " Try 'viridis'."
        raise ValueError(f"{where}: {short_repr(name)} is not a colormap.{hint}")
    return table


@once_per_array
def has_bands(table: Array) -> bool:
    """Whether its colours are categories, which must not be blended."""
    return len(table) <= _MOST_BANDS or bool(
        np.median(np.abs(np.diff(table.astype(int), axis=0)).max(axis=1)) > 32
    )


@once_per_array
def stops(table: Array) -> list[int]:
    """A few rows between which straight lines pass within one 255th of all the others."""
    values, kept = table.astype(int), [0]
    for end in range(2, len(values)):
        run, steps = values[kept[-1] : end + 1], end - kept[-1]
        line = run[0] * steps + np.arange(steps + 1)[:, None] * (run[-1] - run[0])
        if np.abs(line - run * steps).max() > steps:
            kept.append(end - 1)
    return [*kept, len(values) - 1]
