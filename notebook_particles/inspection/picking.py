"""Which particle is at a place in the picture."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..compile.layers.base import is_visible
from ..compile.particles.system import ParticleSystem
from ..drawlist import DrawList
from ..headless import matrices, schedule
from ..model.properties.arrays import Array
from .state import STATUS, sample, unpacked
from .systems import Systems

_SLACK = 8.0  # Pixels by which a click may miss a sprite.


def on_screen(
    drawlist: DrawList, system: ParticleSystem, state: Mapping[str, Array], t: float = 0.0
) -> tuple[Array, Array]:
    """Each particle's place in pixels from the top left, and its radius, which is 0 if it cannot be seen."""
    canvas, camera = drawlist.parts["canvas"], matrices.camera_at(drawlist.parts["camera"], t)
    half = np.array([canvas["width"], canvas["height"]]) / 2
    projection = np.reshape(matrices.projection(camera, half[0] / half[1]), (4, 4))
    to_clip = np.reshape(matrices.view(camera), (4, 4)) @ projection
    clip = state["position"] @ to_clip[:3] + to_clip[3]
    w = np.maximum(clip[:, 3], 1e-30)
    in_world = system.node.emitter.size_unit == "world"
    radius = state["size"] / 2 * (half[1] * projection[1, 1] / w if in_world else 1)
    seen = (np.abs(clip[:, 2]) <= clip[:, 3]) & (state["alpha"] > 0)
    return half * (1 + clip[:, :2] * (1, -1) / w[:, None]), np.where(seen, radius, 0)


def pick(drawlist: DrawList, systems: Systems, x: float, y: float, t: float) -> tuple[int, int, float] | None:
    """The living particle nearest to a pixel: its place in `systems`, its row there, and its ``u_time`` less `t`."""
    nearest, found = np.inf, None
    for index, (_, system) in enumerate(systems):
        if not system.node.count or not is_visible(system):
            continue
        for time in schedule.run_times(drawlist.parts[f"schedule:{system.name}"]["repeats"], t):
            table = sample(drawlist, system, [time], origins=t - time)[0]
            living = np.flatnonzero(table[:, STATUS] == 0)
            places, radius = on_screen(drawlist, system, unpacked(table[living]), t)
            away = np.linalg.norm(places - (x, y), axis=1)
            away[~((radius > 0) & (away <= radius + _SLACK))] = np.inf
            if away.min(initial=np.inf) < nearest:
                nearest, found = away.min(), (index, int(living[away.argmin()]), time - t)
    return found
