"""Where the particles are, read from the vertex shader that draws them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..compile.particles.caches import AGE_BEFORE, Caches
from ..compile.particles.system import ParticleSystem
from ..compile.shader.instrument import UNREADABLE, at_any_time
from ..compile.shader.places import path_holds_place
from ..drawlist import Blob, DrawList, Repeats
from ..headless import schedule
from ..headless.context import run
from ..model.properties.arrays import Array
from ..model.scene import Scene
from ..model.values.bounds import scalar_bounds
from ..model.values.keyframes import key_times
from ..shaders import source
from . import dataframes
from .launch_values import launch_values, parent_indices
from .systems import Systems, particle_systems

if TYPE_CHECKING:
    from ..headless.renderer import Renderer

_OUTPUTS = {"state_position_age": 4, "state_velocity_size": 4, "state_alpha_status": 2}
_AT_FRACTION_OF_LIFE = "shown_time = birth_time() + u_time * lifetime(); draw_main();"
_AGE_BY_LIFE = AGE_BEFORE + "float wanted_age() { return age_before(u_time * lifetime()); }"
_MOST_ORIGINS = 12
AGE, STATUS, WIDTH = 3, 9, 10
FAULTS = {1: "ran out of integration steps", 2: "blew up"}


def count_faults(fault: Array) -> dict[str, int]:
    counts = {reason: int(np.count_nonzero(fault == code)) for code, reason in FAULTS.items()}
    return {reason: count for reason, count in counts.items() if count}


@dataclass(frozen=True, repr=False, eq=False)
class State:
    """A row for every particle, layer by layer, with children after their parents.

    Where a loop's generations overlap, those rows are the newest, and rows for the older generations follow them.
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
    parent: Array  # Its parent's row among the newest generation, or -1.
    generation: Array  # 0 for the newest launch, 1 for the one a period before it, and so on.
    particle: Array  # Its row among the newest generation, and in `Effect.attributes`.

    @property
    def lost(self) -> dict[str, int]:
        """How many particles are hidden because their path could not be followed, by reason."""
        return count_faults(self.fault)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each particle: x, y, z, vx, vy, vz, speed, age and so on."""
        return dataframes.library("pandas").DataFrame(self._columns()).rename_axis("particle")

    def plot(self, x: str = "x", y: str = "y", ax: Any = None, **style: Any) -> Any:
        """Scatter the living particles, one `to_pandas` column against another: ``plot("age", "speed")``.

        Returns the Matplotlib axes, which are new unless given. Other keywords go to ``ax.scatter``, and `c`
        and `s` may name columns.
        """
        columns = {name: column[self.alive] for name, column in self._columns().items()}
        ax = dataframes.labelled_axes(ax, columns, x, y)
        ax.scatter(x, y, data=columns, **{"s": 6, **style})
        return ax

    def _columns(self) -> dict[str, Array]:
        names = ("age", "alpha", "size", "alive", "layer", "parent", "generation")
        rest = {name: getattr(self, name) for name in names}
        return dataframes.motion_columns(self.position, self.velocity) | rest

    def __len__(self) -> int:
        return len(self.age)

    def __repr__(self) -> str:
        lost = "".join(f"; {count:,} hidden: {reason}" for reason, count in self.lost.items())
        return f"<State at t={self.time:g}: {np.count_nonzero(self.alive):,} of {len(self):,} alive{lost}>"


def keys_of(system: ParticleSystem) -> list[float]:
    """The times of its keyframes and its ancestors', in order."""
    return sorted({time for each in system.ancestry for time in key_times(each.node.emitter)})


def origins_of(system: ParticleSystem) -> list[float]:
    """The ``u_time_origin`` of a few generations that between them show what its keyframes do."""
    timeline, keys = system.ancestry[-1].node.emitter.timeline, keys_of(system)
    if not (keys and timeline.loop):
        return [0.0]
    # From the oldest that is alive at time 0 to the first that launches after the last key.
    first = math.ceil(-timeline.last_death / timeline.period)
    last = max(math.ceil((keys[-1] - timeline.first_launch) / timeline.period), first)
    at_keys = np.floor((np.array(keys) - timeline.first_launch) / timeline.period).clip(first, last)
    turns = np.union1d(np.linspace(first, last, _MOST_ORIGINS).round(), at_keys)
    return [float(turn * timeline.period) for turn in turns]


def sample(
    drawlist: DrawList,
    system: ParticleSystem,
    times: Sequence[float],
    by_life: bool = False,
    origins: Any = 0.0,
) -> Array:
    """The shader's outputs at each ``u_time``, or `by_life` at fractions of each life: (times, particles, 10).

    `origins` gives the ``u_time_origin`` of each, or of all.
    """
    epilogue = source("state.vert")
    if by_life:
        vertex, life = Blob.of(at_any_time(system.vertex, keep_varyings=True)), system.node.emitter.lifetime
        scale = 2.0 ** math.ceil(math.log2(scalar_bounds(life)[1] or 1))
        drawlist = with_draw(
            drawlist, system, {"variant": ".life", "wanted_age": _AGE_BY_LIFE, "time_scale": scale}
        )
        drawlist.parts[f"draw:{system.name}"]["vertex"] = drawlist.add_blob(vertex)
        epilogue, times = (
            epilogue.replace("draw_main();", _AT_FRACTION_OF_LIFE),
            [min(t, 0.999) for t in times],
        )
    # In rising order, so that each time resumes from the one before.
    period = system.ancestry[-1].node.emitter.timeline.period  # Exact origins share a cache.
    origins = np.broadcast_to(
        np.round(np.divide(origins, period)) * period if keys_of(system) else 0.0, len(times)
    )
    order = np.lexsort((times, origins))
    table = run(
        _feedback, drawlist, system.name, [times[i] for i in order], epilogue, origins[order].tolist()
    )
    if any(system.motion.origin):  # In float64, which holds the true positions.
        table = table + np.pad(system.motion.origin, (0, WIDTH - 3))
    return table if (np.diff(order) > 0).all() else table[np.argsort(order)]


def with_draw(drawlist: DrawList, system: ParticleSystem, caches: dict[str, Any]) -> DrawList:
    """A copy of the list, in which a system's draw is a new dict that reads other `Caches`."""
    copy, key = DrawList(dict(drawlist.parts), dict(drawlist.blobs)), f"draw:{system.name}"
    inputs = Caches(copy, system, **caches).add()
    copy.parts[key] = (
        copy.parts[key] | inputs | {"textures": copy.parts[key]["textures"] | inputs["textures"]}
    )
    return copy


def _feedback(
    renderer: Renderer,
    drawlist: DrawList,
    name: str,
    times: Sequence[float],
    epilogue: str,
    origins: list[float],
) -> Array:
    return renderer.feedback(drawlist, name, times, epilogue, _OUTPUTS, origins=origins)


def overlap(system: ParticleSystem) -> int:
    """How many of its generations can be alive at once."""
    timeline = system.ancestry[-1].node.emitter.timeline
    return timeline.generations(scalar_bounds(system.node.emitter.lifetime)[1])


def newest(
    drawlist: DrawList,
    system: ParticleSystem,
    times: Sequence[float],
    depth: int = 1,
    stride: int = 1,
    shift: float = 0.0,
) -> tuple[Array, Array]:
    """The shader's outputs for each particle's `depth` newest generations, counting only every `stride`th.

    `shift`, a whole number of periods, moves the generation that the counting starts from.
    Returns (depth, times, particles, 10), and the ``u_time`` of each as (depth, times, particles).
    """
    repeats: Repeats = drawlist.parts[f"schedule:{system.name}"]["repeats"]
    if repeats["period"] is None:
        table = sample(drawlist, system, times)[None]
        return table, np.broadcast_to(np.reshape(times, (-1, 1)), table.shape[:-1])
    # Everyone has been born by the last birth, so the search can end `depth` periods after it.
    period = repeats["period"] * stride
    last_birth = system.ancestry[-1].node.emitter.timeline.last_launch + system.node.last_birth
    recent = Repeats(period=period, begin=repeats["begin"], end=last_birth + depth * period)
    youngest_first = [schedule.run_times(recent, t + shift)[::-1] for t in times]
    for k in range(max(map(len, youngest_first))):
        moments = np.array([each[min(k, len(each) - 1)] for each in youngest_first])
        rows = sample(drawlist, system, moments.tolist(), origins=np.subtract(times, moments))
        if k == 0:
            table, found = np.repeat(rows[None], depth, axis=0), (rows[..., AGE] >= 0).astype(np.int16)
            u_times = np.broadcast_to(moments[:, None], table.shape[:-1]).copy()
            continue
        born = np.nonzero((rows[..., AGE] >= 0) & (found < depth))
        place: Any = found[born], *born
        table[place], u_times[place] = rows[born], moments[born[0]]
        found[born] += 1
    return table, u_times


def state_rows(systems: Systems) -> list[tuple[int, int, int]]:
    """How `State` lays out its rows: (place in `systems`, generation, the first row of its newest generation)."""
    firsts = [0, *itertools.accumulate(system.node.count for _, system in systems)]
    blocks = [
        (i, age, firsts[i])
        for i, (_, system) in enumerate(systems)
        if system.node.count
        for age in range(overlap(system))
    ]
    return sorted(blocks, key=lambda block: block[1])


def check_readable(layer: int, system: ParticleSystem) -> None:
    if not system.readable:
        raise ValueError(f"The edited vertex shader of layer {layer} {UNREADABLE}.")


def unpacked(table: Array) -> dict[str, Array]:
    """The shader's outputs by name. It blanks the rows that are not alive."""
    alive = table[..., STATUS] == 0
    table[~alive] *= np.array([np.nan] * 3 + [1] + [np.nan] * 3 + [0, 0, 1], np.float32)
    position, table = table[..., :3], table.astype(np.float32, copy=False)
    return {
        "position": position,
        "velocity": table[..., 4:7],
        "age": table[..., AGE],
        "alpha": table[..., 8],
        "size": table[..., 7],
        "alive": alive,
        "fault": np.maximum(table[..., STATUS], 0).astype(np.int8),
    }


def read_state(drawlist: DrawList, systems: Systems, t: float) -> State:
    for layer, system in systems:
        check_readable(layer, system)
    layout = state_rows(systems)
    read = {
        i: newest(drawlist, systems[i][1], [t], overlap(systems[i][1]))[0] for i, age, _ in layout if age == 0
    }
    pieces = [read[i][age, 0] for i, age, _ in layout]
    table = pieces[0] if len(pieces) == 1 else np.concatenate([np.empty((0, WIDTH), np.float32), *pieces])
    counts = np.array([len(piece) for piece in pieces], int)
    ages, firsts = np.reshape(layout, (-1, 3)).astype(np.int32).T[1:]
    particle = np.arange(len(table)) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
    indices = {name: column[particle] for name, column in parent_indices(systems).items()}
    return State(t, **unpacked(table), **indices, generation=np.repeat(ages, counts), particle=particle)


def read_launch_values(drawlist: DrawList, systems: Systems) -> dict[str, Array]:
    """`launch_values`, with what only the shader knows: when keys are read, and velocities aimed from a path."""
    births = {}
    for layer, system in systems:
        if system.node.count and key_times(system.node.emitter):
            check_readable(layer, system)
            found = with_draw(drawlist, system, {"variant": ".life"})  # A variant finds all births at once.
            epilogue = source("state.vert").replace("particle.age", "birth_time()")
            births[system] = run(_feedback, found, system.name, [0.0], epilogue, [0.0])[0, :, AGE, None]
    values, first = launch_values(systems, births), 0
    for layer, system in systems:
        count = system.node.count
        if count and system.velocity_needs_shader:
            check_readable(layer, system)
            epilogue = source("state.vert").replace("particle.velocity", "velocity()")
            table = run(_feedback, drawlist, system.name, [0.0], epilogue, [0.0])
            values["velocity"][first : first + count] = table[0, :, 4:7]
        first += count
    if any(any(system.motion.origin) for _, system in systems):
        origins = [
            (0.0,) * 3 if each.parent or path_holds_place(each.node) else each.motion.origin
            for _, each in systems
        ]
        values["position"] = values["position"] + np.repeat(
            origins, [each.node.count for _, each in systems], axis=0
        )
    return values


def read_lost(scene: Scene) -> dict[str, int]:
    """How many particles are hidden at some age, by reason."""
    drawlist, systems = particle_systems(scene, readable_only=True)
    # A path that fails stays failed, so it is enough to look at the end of each life.
    ends = [
        np.max([sample(drawlist, system, [1.0], True, at)[0, :, STATUS] for at in origins_of(system)], axis=0)
        for _, system in systems
        if system.node.count and not system.is_parabola
    ]
    return count_faults(np.concatenate([np.empty(0), *ends]))
