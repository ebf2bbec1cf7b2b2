"""Particles' states for pandas and Matplotlib, which are imported only when asked for."""

from __future__ import annotations

import importlib
from typing import Any

from ..messages import suggestion
from ..model.properties.arrays import Array

_UNITS = {"t": " (s)", "age": " (s)"}
_AXES = ("x", "y", "z")


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        package = name.partition(".")[0]
        raise ImportError(f"This needs {package}: pip install {package}") from error


def motion_columns(position: Array, velocity: Array) -> dict[str, Array]:
    return {
        **{axis: position[..., i] for i, axis in enumerate(_AXES)},
        **{f"v{axis}": velocity[..., i] for i, axis in enumerate(_AXES)},
        "speed": (velocity**2).sum(axis=-1) ** 0.5,
    }


def labelled_axes(ax: Any, columns: dict[str, Array], x: str, y: str) -> Any:
    """`ax`, or new Matplotlib axes, made ready for one column against another."""
    for name in (x, y):
        if name not in columns:
            raise ValueError(
                f"There is no column {name!r} in {', '.join(columns)}.{suggestion(name, columns)}"
            )
    if ax is None:
        ax = library("matplotlib.pyplot").subplots()[1]
        if x in _AXES and y in _AXES:
            ax.set_aspect("equal", adjustable="datalim")
    ax.set(xlabel=x + _UNITS.get(x, ""), ylabel=y + _UNITS.get(y, ""))
    return ax
