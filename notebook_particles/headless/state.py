"""Where the particles are, read from the vertex shader that draws them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..compile.drawlist import DrawList, Runs
from ..compile.launch_values import Rows, kinship
from ..compile.particles import Population
from ..model.numeric import Array
from ..shaders import source
from . import clock
from .context import run

if TYPE_CHECKING:
    from .player import Player

_OUTPUTS = {"state_position_age": 4, "state_velocity_size": 4, "state_alpha_status": 2}
_AT_FRACTION_OF_LIFE = "particle = particle_at(birth_time() + min(u_time, 0.999) * lifetime());"
AGE, STATUS = 3, 9
FAULTS = {1: "ran out of integration steps", 2: "blew up"}


def count_faults(fault: Array) -> dict[str, int]:
    counts = {reason: int(np.count_nonzero(fault == code)) for code, reason in FAULTS.items()}
    return {reason: count for reason, count in counts.items() if count}


@dataclass(frozen=True, repr=False, eq=False)
class State:
    """A row for every particle, layer by layer, with children after their parents.

    In a loop each row is its particle's newest generation. One that is not alive has alpha and size 0, and
    NaN position and velocity.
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

    def __len__(self) -> int:
        return len(self.age)

    def __repr__(self) -> str:
        lost = "".join(f"; {count:,} hidden: {reason}" for reason, count in self.lost.items())
        return f"<State at t={self.time:g}: {np.count_nonzero(self.alive):,} of {len(self):,} alive{lost}>"


def sample(
    drawlist: DrawList, population: Population, times: Sequence[float], by_life: bool = False
) -> Array:
    """The shader's outputs at each ``u_time``, or `by_life` at fractions of each life: (times, particles, 10)."""
    return run(_feedback, drawlist, population.name, times, by_life)


def _feedback(player: Player, drawlist: DrawList, name: str, times: Sequence[float], by_life: bool) -> Array:
    epilogue = source("state.vert")
    if by_life:
        epilogue = epilogue.replace("draw_main();", _AT_FRACTION_OF_LIFE)
    return player.feedback(drawlist, name, times, epilogue, _OUTPUTS)


def newest(drawlist: DrawList, population: Population, t: float) -> Array:
    """The shader's outputs for each particle's newest generation."""
    runs: Runs = drawlist.parts[f"plan:{population.name}"]["runs"]
    period = runs["period"]
    if period is None:
        return np.asarray(sample(drawlist, population, [t])[0])
    # Everyone has been born by the last birth, so a generation more than a period older is nobody's newest.
    last_birth = population.ancestry[-1].member.emitter.timeline.last_launch + population.member.last_birth
    times = clock.run_times(Runs(period=period, begin=runs["begin"], end=last_birth + period), t)
    rows: Array = sample(drawlist, population, times[:1])[0]
    for time in times[1:]:
        newer = sample(drawlist, population, [time])[0]
        np.copyto(rows, newer, where=newer[:, AGE, None] >= 0)
    return rows


def read_state(drawlist: DrawList, rows: Rows, t: float) -> State:
    pieces = [newest(drawlist, population, t) for _, population in rows if population.member.count]
    table = pieces[0] if len(pieces) == 1 else np.concatenate([np.empty((0, 10), np.float32), *pieces])
    alive = table[:, STATUS] == 0
    table[~alive] *= np.array([np.nan] * 3 + [1] + [np.nan] * 3 + [0, 0, 1], np.float32)
    fault = np.maximum(table[:, STATUS], 0).astype(np.int8)
    return State(
        t, table[:, :3], table[:, 4:7], table[:, AGE], table[:, 8], table[:, 7], alive, fault, **kinship(rows)
    )
