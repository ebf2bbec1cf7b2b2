"""Where the particles are, read from the vertex shader that draws them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..compile.drawlist import Blob, DrawList, Runs
from ..compile.launch_values import Rows, kinship
from ..compile.particles import Population
from ..compile.probing import UNREADABLE, at_any_time
from ..model.numeric import Array
from ..shaders import source
from . import clock, tables
from .context import run

if TYPE_CHECKING:
    from .player import Player

_OUTPUTS = {"state_position_age": 4, "state_velocity_size": 4, "state_alpha_status": 2}
_AT_FRACTION_OF_LIFE = "shown_time = birth_time() + min(u_time, 0.999) * lifetime(); draw_main();"
AGE, STATUS, WIDTH = 3, 9, 10
FAULTS = {1: "ran out of integration steps", 2: "blew up"}


def count_faults(fault: Array) -> dict[str, int]:
    counts = {reason: int(np.count_nonzero(fault == code)) for code, reason in FAULTS.items()}
    return {reason: count for reason, count in counts.items() if count}


@dataclass(frozen=True, repr=False, eq=False)
class State:
    """A row for every particle, layer by layer, with children after their parents. Where a loop's generations
    overlap, a row is its particle's newest.

    One that is not alive has alpha and size 0, and NaN position and velocity.
    """

    time: float
    position: Array
    velocity: Array
    age: Array  # Negative before launch.
    alpha: Array
    size: Array
    alive: Array
    fault: Array  # 0, or the key in FAULTS of the reason that it is hidden.
    layer: Array
    parent: Array  # Its parent's row, or -1.

    @property
    def lost(self) -> dict[str, int]:
        """How many particles are hidden because their path could not be followed, by reason."""
        return count_faults(self.fault)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each particle: x, y, z, vx, vy, vz, speed, age and so on."""
        return tables.library("pandas").DataFrame(self._columns()).rename_axis("particle")

    def plot(self, x: str = "x", y: str = "y", ax: Any = None, **style: Any) -> Any:
        """Scatter the living particles, one `to_pandas` column against another: ``plot("age", "speed")``.

        Returns the Matplotlib axes, which are new unless given. Other keywords go to ``ax.scatter``, and `c`
        and `s` may name columns.
        """
        columns = {name: column[self.alive] for name, column in self._columns().items()}
        ax = tables.labelled_axes(ax, columns, x, y)
        ax.scatter(x, y, data=columns, **{"s": 6, **style})
        return ax

    def _columns(self) -> dict[str, Array]:
        rest = {name: getattr(self, name) for name in ("age", "alpha", "size", "alive", "layer", "parent")}
        return tables.motion_columns(self.position, self.velocity) | rest

    def __len__(self) -> int:
        return len(self.age)

    def __repr__(self) -> str:
        lost = "".join(f"; {count:,} hidden: {reason}" for reason, count in self.lost.items())
        return f"<State at t={self.time:g}: {np.count_nonzero(self.alive):,} of {len(self):,} alive{lost}>"


def sample(
    drawlist: DrawList, population: Population, times: Sequence[float], by_life: bool = False
) -> Array:
    """The shader's outputs at each ``u_time``, or `by_life` at fractions of each life: (times, particles, 10)."""
    epilogue = source("state.vert")
    if by_life:
        vertex = Blob.of(at_any_time(population.vertex, keep_varyings=True))
        drawlist = altered(drawlist, population, [vertex], vertex=vertex.key)
        epilogue = epilogue.replace("draw_main();", _AT_FRACTION_OF_LIFE)
    return run(_feedback, drawlist, population.name, times, epilogue)


def altered(drawlist: DrawList, population: Population, blobs: list[Blob], **fields: Any) -> DrawList:
    """The list with these blobs added, and these fields of a population's draw replaced."""
    key = f"draw:{population.name}"
    parts = {**drawlist.parts, key: {**drawlist.parts[key], **fields}}
    return DrawList(parts, {**drawlist.blobs, **{blob.key: blob for blob in blobs}})


def _feedback(player: Player, drawlist: DrawList, name: str, times: Sequence[float], epilogue: str) -> Array:
    return player.feedback(drawlist, name, times, epilogue, _OUTPUTS)


def newest(drawlist: DrawList, population: Population, times: Sequence[float]) -> Array:
    """The shader's outputs for each particle's newest generation: (times, particles, 10)."""
    runs: Runs = drawlist.parts[f"plan:{population.name}"]["runs"]
    period = runs["period"]
    if period is None:
        return sample(drawlist, population, times)
    # Everyone has been born by the last birth, so a generation more than a period older is nobody's newest.
    last_birth = population.ancestry[-1].member.emitter.timeline.last_launch + population.member.last_birth
    recent = Runs(period=period, begin=runs["begin"], end=last_birth + period)
    generations = [clock.run_times(recent, t) for t in times]
    rows = sample(drawlist, population, [each[0] for each in generations])
    for k in range(1, max(map(len, generations))):
        newer = sample(drawlist, population, [each[min(k, len(each) - 1)] for each in generations])
        np.copyto(rows, newer, where=newer[..., AGE, None] >= 0)
    return rows


def check_readable(layer: int, population: Population) -> None:
    if not population.readable:
        raise ValueError(f"The edited vertex shader of layer {layer} {UNREADABLE}.")


def unpacked(table: Array) -> dict[str, Array]:
    """The shader's outputs by name. It blanks the rows that are not alive."""
    alive = table[..., STATUS] == 0
    table[~alive] *= np.array([np.nan] * 3 + [1] + [np.nan] * 3 + [0, 0, 1], np.float32)
    return {
        "position": table[..., :3],
        "velocity": table[..., 4:7],
        "age": table[..., AGE],
        "alpha": table[..., 8],
        "size": table[..., 7],
        "alive": alive,
        "fault": np.maximum(table[..., STATUS], 0).astype(np.int8),
    }


def read_state(drawlist: DrawList, rows: Rows, t: float) -> State:
    for row in rows:
        check_readable(*row)
    pieces = [newest(drawlist, population, [t])[0] for _, population in rows if population.member.count]
    table = pieces[0] if len(pieces) == 1 else np.concatenate([np.empty((0, WIDTH), np.float32), *pieces])
    return State(t, **unpacked(table), **kinship(rows))


def read_lost(drawlist: DrawList, rows: Rows) -> dict[str, int]:
    """A path that fails stays failed, so it is enough to look at the end of each life."""
    ends = [
        sample(drawlist, p, [1.0], by_life=True)[0, :, STATUS]
        for _, p in rows
        if p.member.count and not p.is_parabola
    ]
    return count_faults(np.concatenate([np.empty(0), *ends]))
