"""Counts the particles that a picture leaves out because their paths cannot be followed."""

from __future__ import annotations

import weakref
from collections import Counter
from typing import TYPE_CHECKING

from ..compile.particles.integration import is_integrated
from ..drawlist import DrawList
from ..headless import schedule
from ..headless.context import run
from ..model.properties.arrays import Array
from ..model.properties.node import SCENE_LOCK
from ..model.scene import Scene
from ..shaders import source
from .state import count_faults
from .systems import particle_systems

if TYPE_CHECKING:
    from ..headless.renderer import Renderer

STRIDE = 0.125  # Seconds between counts while playing. A count costs a fraction of a frame.


def _read(renderer: Renderer, drawlist: DrawList, name: str, t: float) -> Array:
    repeats = drawlist.parts[f"schedule:{name}"]["repeats"]
    times = schedule.run_times(repeats, t)[::-1]
    origins = [schedule.origin(repeats, t, time) for time in times]
    return renderer.feedback(drawlist, name, times, source("fault.vert"), {"state_fault": 1}, origins=origins)


class FaultCounter:
    """For one draw list. A fault lasts until its particle dies, so there is none between two near times without any."""

    def __init__(self, scene: Scene) -> None:
        self.drawlist, systems = particle_systems(scene, readable_only=True)
        drawn = {name for step in self.drawlist.parts["passes"] for name in step["draws"]}
        self._names = [
            system.name
            for _, system in systems
            if system.name in drawn and any(is_integrated(node.emitter) for node in system.node.ancestors)
        ]
        self._clean: tuple[float, float] | None = None

    def at(self, t: float) -> dict[str, int]:
        """How many are hidden at `t`, by reason."""
        if not self._names:
            return {}
        if self._clean:
            first, last = self._clean
            if last < t <= last + STRIDE and not self._count(last + STRIDE):
                self._clean = first, last = first, last + STRIDE
            if first <= t <= last:
                return {}
        if not (faults := self._count(t)):
            self._clean = t, t
        return faults

    def _count(self, t: float) -> dict[str, int]:
        faults: Counter[str] = Counter()
        for name in self._names:
            if schedule.run_times(self.drawlist.parts[f"schedule:{name}"]["repeats"], t):
                faults.update(count_faults(run(_read, self.drawlist, name, t)))
        return dict(faults)


_counters: weakref.WeakKeyDictionary[Scene, tuple[int, FaultCounter]] = weakref.WeakKeyDictionary()


def fault_counter(scene: Scene) -> FaultCounter:
    """The counter for the scene as it is now. It remembers what earlier calls found."""
    with SCENE_LOCK:
        if scene not in _counters or _counters[scene][0] != scene.revision:
            _counters[scene] = scene.revision, FaultCounter(scene)
        return _counters[scene][1]
