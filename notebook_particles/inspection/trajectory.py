"""A few particles at many times."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compile.layers.base import attributes_of
from ..compile.particles.system import ParticleSystem
from ..compile.shader.attributes import row_numbers, selected
from ..drawlist import Blob, DrawList
from ..messages import short_repr
from ..model import limits
from ..model.properties.arrays import Array, numbers
from . import dataframes
from .state import WIDTH, check_readable, newest, overlap, state_rows, unpacked, with_draw
from .systems import Systems

_MOST_IN_LEGEND = 10


@dataclass(frozen=True, repr=False, eq=False)
class Trajectory:
    """Chosen particles at chosen times. Where one is not alive, its position and velocity are NaN.

    Attributes
    ----------
    particles, time
        The rows of `Effect.state` and the times that were asked for.
    position, velocity
        (particles, times, 3); for a single particle, (times, 3).
    age, alpha, size, alive, fault
        (particles, times); for a single particle, (times,). See `State`.
    """

    particles: Array
    time: Array
    position: Array
    velocity: Array
    age: Array
    alpha: Array
    size: Array
    alive: Array
    fault: Array

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each particle at each time."""
        return dataframes.library("pandas").DataFrame({n: c.ravel() for n, c in self._columns().items()})

    def plot(self, x: str = "x", y: str = "y", ax: Any = None, **style: Any) -> Any:
        """Draw a line for each particle, of one `to_pandas` column against another: ``plot("t", "vy")``.

        Returns the Matplotlib axes, which are new unless given. Other keywords go to ``ax.plot``.
        """
        columns = self._columns()
        ax = dataframes.labelled_axes(ax, columns, x, y)
        several = self.particles.size > 1
        for particle, xs, ys, age in zip(
            self.particles.flat, columns[x], columns[y], columns["age"], strict=True
        ):
            # No line joins one launch to the next.
            again = np.flatnonzero(np.diff(age) * np.diff(self.time) < 0) + 1
            xs, ys = (np.insert(values.astype(float), again, np.nan) for values in (xs, ys))
            ax.plot(xs, ys, **{"label": f"particle {particle}" if several else None, **style})
        if "label" in style or (several and self.particles.size <= _MOST_IN_LEGEND):
            ax.legend()
        return ax

    def _columns(self) -> dict[str, Array]:
        columns = {
            "particle": self.particles.reshape(-1, 1),
            "t": self.time,
            **dataframes.motion_columns(self.position, self.velocity),
            **{name: getattr(self, name) for name in ("age", "alpha", "size", "alive")},
        }
        return {n: np.broadcast_to(c, (self.particles.size, len(self.time))) for n, c in columns.items()}

    def __repr__(self) -> str:
        count = self.particles.size
        return f"<Trajectory of {count:,} particle{'s' * (count != 1)} at {len(self.time):,} times>"


def select_rows(drawlist: DrawList, system: ParticleSystem, chosen: Array) -> DrawList:
    """The list with a system's draw cut down to some of its rows."""
    rows = row_numbers(Blob.of(chosen.astype(np.uint32)).key, chosen.copy)
    drawlist = with_draw(drawlist, system, {"variant": ".rows", "rows": rows})
    buffers = attributes_of(
        drawlist, {name: selected(buffer, rows) for name, buffer in system.buffers.items()}
    )
    drawlist.parts[f"draw:{system.name}"].update(attributes=buffers, indices=None, ranges=[[0, len(chosen)]])
    return drawlist


def _checked(particles: Any, times: Any, total: int) -> tuple[Array, Array]:
    chosen = numbers(particles, "particles", "a particle's number or a list of them")
    moments = np.atleast_1d(numbers(times, "times", "a list of seconds")).astype(float)
    if chosen.dtype == bool and chosen.shape == (total,):
        chosen = np.flatnonzero(chosen)
    if chosen.ndim > 1 or chosen.dtype == bool or (chosen != np.floor(chosen)).any():
        raise ValueError(
            f"particles needs whole numbers, or True or False for each row; got {short_repr(particles)}."
        )
    if ((chosen < -total) | (chosen >= total)).any():
        raise ValueError(
            f"particles are numbered from 0, and this effect has {total:,}; got {short_repr(particles)}."
        )
    if moments.ndim > 1:
        raise ValueError(f"times needs a flat list of seconds, got shape {moments.shape}.")
    if chosen.size * moments.size > limits.PARTICLES:
        raise ValueError(
            f"{chosen.size:,} particles at {moments.size:,} times pass the limit of {limits.PARTICLES:,} states."
        )
    return np.asarray(chosen.astype(int) % max(total, 1)), moments


def _follow(
    drawlist: DrawList, system: ParticleSystem, chosen: Array, generation: int, times: Array
) -> Array:
    """(particles, times, 10) for the lives that are `generation` launches old at the first time.

    Taking only every so many launches leaves each life whole, and starts the next one after it.
    """
    stride = overlap(system)
    table = np.empty(
        (len(chosen), len(times), WIDTH), float if "origin" in drawlist.parts["canvas"] else np.float32
    )
    shifts = np.zeros(len(chosen))
    if stride > 1:
        cut = select_rows(drawlist, system, chosen)
        shifts = newest(cut, system, [times[0]], generation + 1)[1][generation, 0] - times[0]
    for shift in np.unique(shifts):
        cut = select_rows(drawlist, system, chosen[shifts == shift])
        table[shifts == shift] = newest(cut, system, list(times), stride=stride, shift=shift)[0][0].swapaxes(
            0, 1
        )
    return table


def read_trajectory(drawlist: DrawList, systems: Systems, particles: Any, times: Any) -> Trajectory:
    layout = state_rows(systems)
    chosen, moments = _checked(particles, times, sum(systems[i][1].node.count for i, _, _ in layout))
    dtype = float if "origin" in drawlist.parts["canvas"] else np.float32
    table, first = np.empty((chosen.size, len(moments), WIDTH), dtype), 0
    for i, generation, _ in layout:
        layer, system = systems[i]
        own = chosen.ravel() - first
        here = (own >= 0) & (own < system.node.count)
        first += system.node.count
        if here.any() and len(moments):
            check_readable(layer, system)
            table[here] = _follow(drawlist, system, own[here], generation, moments)
    return Trajectory(chosen, moments, **unpacked(table if chosen.ndim else table[0]))
