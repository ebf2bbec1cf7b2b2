"""Refuses a formula whose arithmetic would overflow or underflow in a shader, where particles are launched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from ...glsl.ranges import Evaluation
from ..properties.arrays import Array
from ..values.bounds import bounds
from .formula import Formula

# With every input between these, no likely formula leaves the range, and a slider's step need not wait.
_ORDINARY = 1e-4, 1e4
_UNSEEN = 1e-12  # Of a path's extent. A force this faint, such as a Gaussian's far tail, may become 0.
_checked = ContextVar("checked", default=True)


@contextmanager
def any_range() -> Iterator[None]:
    """Within the block, `check_range` passes everything."""
    token = _checked.set(False)
    try:
        yield
    finally:
        _checked.reset(token)


def _ends(value: Any) -> Array:
    """Rows: the low end, a place in between that is not the centre, and the high end."""
    low, high = np.array(bounds(value), float)
    ends = np.array([low, low + 0.6 * (high - low), high])
    return np.pad(ends, [(0, 0), (0, 3 - ends.shape[1])]) if ends.ndim > 1 else ends


def check_range(formula: Formula, position: Any, velocity: Any, life: float, where: str) -> None:
    """Raise if float32's range would change where the formula sends a particle within `life` seconds."""
    if not _checked.get():
        return
    numbers = {formula.local(n): v for n, v in formula.parameters.items() if n not in formula.fields}
    ends = {name: _ends(value) for name, value in {**numbers, "p": position}.items()}
    ends = {"v": _ends(velocity), **ends} if "v" in formula.variables else ends
    sizes = np.abs(np.concatenate([*(each.ravel() for each in ends.values()), _literals(formula.source)]))
    if ((sizes == 0) | ((sizes >= _ORDINARY[0]) & (sizes <= _ORDINARY[1]))).all():
        return
    fields = {formula.local(name): field for name, field in formula.fields.items()}
    seconds = life**2 if "v" in formula.variables else life  # From its value to a distance.
    for i in range(3):
        names = {**fields, **{name: each[i] for name, each in ends.items()}, "t": np.float64(1e-3 * life)}
        try:
            shader = Evaluation(formula.source, names, bounded=True)
            true = Evaluation(formula.source, names, bounded=False).result if shader.strays else None
        except ValueError:  # GLSL with loops or branches, whose author minds its range.
            return
        if true is None or not np.isfinite(true).all():
            continue
        extent = max(np.abs(ends["p"]).max(), life * np.abs(_ends(velocity)).max(), 1e-30)
        error, size = np.abs(shader.result - true).max(), np.abs(true).max()
        if not (error <= 1e-6 * size or error * seconds <= _UNSEEN * extent):
            stray = max(shader.strays, key=lambda size: abs(np.log(size)))
            place = ", ".join(f"{x:.3g}" for x in ends["p"][i])
            raise ValueError(
                f"{where}: at p = ({place}) the formula passes through {stray:.3g}, but a shader's 32-bit floats "
                "hold only 1e-38 to 1e38. Choose units that bring the numbers nearer to 1, such as astronomical "
                "units or nanometres, or divide before you multiply: (p / r) / r**2 for p / r**3."
            )


def _literals(source: str) -> list[float]:
    return [float(text) for text in re.findall(r"(?<![\w.])\d+\.?\d*(?:[eE][-+]?\d+)?|(?<!\w)\.\d+", source)]
