"""When an emitter's particles, and their descendants, are born and die."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .. import limits
from ..properties.arrays import Array, once_per_array
from ..properties.node import Node
from ..values.bounds import scalar_bounds
from ..values.distributions import Choice
from .rate import launch_span, launch_times

if TYPE_CHECKING:
    from .emitter import Emitter

TRIGGERS = ("on_death", "trail", "on_hit")
LONGEST_LOOP = 30.0  # Seconds.
SHORTEST_PERIOD = 0.001  # The shortest that can be typed. A lifetime can imply a shorter one.


@dataclass(frozen=True)
class EmitterNode:
    """One emitter in a tree of parent and child emitters. Times are seconds after the launch of the root particle."""

    emitter: Emitter
    parent: EmitterNode | None
    trigger: str | None
    place: int  # Among its parent's children with this trigger.
    count: int  # Particles, summed over all parent particles.
    first_birth: float
    last_birth: float
    last_death: float

    @property
    def ancestors(self) -> list[EmitterNode]:
        """The root, and so on down to this node."""
        return [*(self.parent.ancestors if self.parent else []), self]

    @property
    def trigger_path(self) -> tuple[str, ...]:
        """The triggers that lead here from the root. A trigger's later children are numbered: "on_death1"."""
        return tuple(f"{node.trigger}{node.place or ''}" for node in self.ancestors if node.trigger)

    def title(self, root: str) -> str:
        """Its name on screen, given its root's."""
        if not (self.parent and self.trigger):
            return root
        own = self.trigger.replace("_", " ") + f" {self.place + 1}" * (self.place > 0)
        return f"{self.parent.title(root)} \u203a {self.emitter.name or own}"


def children_of(emitter: Emitter, trigger: str) -> tuple[Emitter, ...]:
    """The children that a trigger launches. A ribbon is none: it has no particles of its own."""
    held = getattr(emitter, trigger)
    listed: tuple[Emitter, ...] = held if isinstance(held, tuple) else (held,)
    return tuple(child for child in listed if isinstance(child, Node))


def _descend(
    emitter: Emitter, parent: EmitterNode | None, trigger: str | None, place: int = 0
) -> Iterator[EmitterNode]:
    first = last = 0.0
    if parent:
        if len(parent.ancestors) >= limits.LEVELS:
            raise ValueError(
                f"Emitter.{trigger}: emitters nest at most {limits.LEVELS} deep, and cannot be their own children."
            )
        if emitter.rate is not None:
            raise ValueError(f"Emitter.{trigger}: a child takes no rate. Give it a count for each parent.")
        first, last = scalar_bounds(emitter.launch_time if emitter.launch_time is not None else 0.0)
        if first < 0:
            raise ValueError(f"Emitter.{trigger}: a child's launch_time is a delay, and cannot be {first:g}.")
        at_full_age = trigger == "on_death" and not parent.emitter.die_on_hit
        first += parent.first_birth + (scalar_bounds(parent.emitter.lifetime)[0] if at_full_age else 0)
        last += parent.last_death
    count = emitter.count * (parent.count if parent else 1)
    node = EmitterNode(
        emitter, parent, trigger, place, count, first, last, last + scalar_bounds(emitter.lifetime)[1]
    )
    yield node
    for name in TRIGGERS:
        for i, child in enumerate(children_of(emitter, name)):
            yield from _descend(child, node, name, i)


@once_per_array
def _last_death(launch_times: Array, lifetimes: Array) -> float:
    return float((launch_times.astype(float) + lifetimes).max()) if len(lifetimes) else 0.0


@once_per_array
def _central(times: Array) -> float:
    """The one nearest to the middle of their range."""
    middle = (float(times.min()) + float(times.max())) / 2
    return float(times[np.abs(times - middle).argmin()])


class Timeline:
    """An emitter's tree of children, and the times that follow from their properties, in seconds."""

    def __init__(self, root: Emitter) -> None:
        self.nodes = list(_descend(root, None, None))
        self.loop = root.loop
        longest = self.nodes[0].last_death
        reach = max(node.last_death for node in self.nodes)
        self.launch_time, period = root.launch_time, root.period  # As given, or as the rate sets them.
        if root.rate is not None:
            period = launch_span(root.rate, period, longest)
            self.launch_time = launch_times(root.rate, period)
        if self.launch_time is None:
            self.period: float = period or longest or 1.0
            self.first_launch, self.last_launch = (
                0.0,
                self.period * max(root.count - 1, 0) / max(root.count, 1),
            )
        else:
            self.first_launch, self.last_launch = scalar_bounds(self.launch_time)
        self.last_death = self.last_launch + reach
        if isinstance(self.launch_time, np.ndarray) and isinstance(root.lifetime, np.ndarray):
            self.last_death = _last_death(self.launch_time, root.lifetime) + reach - longest
        if self.launch_time is not None:
            self.period = period or (self.last_death if self.last_death > 0 else longest or 1.0)

    @property
    def central_launch(self) -> float:
        """The launch nearest to the middle of them all, as far as that can be told without the seed."""
        root = self.nodes[0].emitter
        times = self.launch_time
        if times is None:
            return float(self.period * (root.count // 2) / max(root.count, 1))
        if isinstance(times, Choice) and not times.clip:
            possible = slice(None) if times.weights is None else np.flatnonzero(times.weights)
            return _central(np.array(times.values)[possible])
        if isinstance(times, np.ndarray) and len(times):
            return _central(times)
        return (self.first_launch + self.last_launch) / 2

    def generations(self, seconds: float) -> int:
        """How many generations overlap in something that lasts this long."""
        return max(1, math.ceil(seconds / self.period - 1e-6)) if self.loop else 1

    @property
    def particles(self) -> int:
        return sum(n.count * self.generations(scalar_bounds(n.emitter.lifetime)[1]) for n in self.nodes)


def common_period(periods: Iterable[float]) -> float | None:
    """The shortest time that holds a whole number of each period, or None if that is too long to wait for."""
    unique = np.array(sorted(set(periods)))
    fits = math.floor(LONGEST_LOOP / max(unique[-1], SHORTEST_PERIOD) + 1e-9)
    candidates = unique[-1] * np.arange(1, max(1, fits) + 1)
    for period in unique[:-1]:
        turns = candidates / period
        candidates = candidates[np.abs(turns - np.round(turns)) < 1e-5]
    return float(candidates[0]) if len(candidates) else None
