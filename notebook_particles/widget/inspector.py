"""Click a particle in a paused view, and read its launch values and its state."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ..compile.layers.base import is_visible
from ..headless import NoGLError
from ..inspection.picking import on_screen, pick
from ..inspection.state import read_launch_values, sample, unpacked
from ..inspection.systems import particle_systems
from ..inspection.trajectory import select_rows
from ..model.layers.recording import Recording

if TYPE_CHECKING:
    from .view import View

Ring = dict[str, float]


def _written(value: Any) -> str:
    numbers = np.atleast_1d(value).astype(float)
    # What is a millionth of its neighbours is rounding.
    numbers[np.abs(numbers) < 1e-6 * np.abs(numbers).max()] = 0
    text = ", ".join(f"{number + 0.0:.4g}" for number in numbers)
    return f"({text})" if len(numbers) > 1 else text


def _section(title: str, values: dict[str, Any]) -> str:
    width = max(map(len, values))
    return "\n".join([title, *(f"  {name:<{width}}  {_written(value)}" for name, value in values.items())])


class Inspector:
    """Keeps a view's note on one particle through steps and edits, until it plays or the particle is gone."""

    def __init__(self, view: View) -> None:
        self._view = cast("View", weakref.proxy(view))
        # A draw, a row, and its u_time less the view's time.
        self._chosen: tuple[str, int, float] | None = None
        self._time = 0.0
        self._shown = self._covered = ""
        view.observe(self._moved, ["time", "playing"])
        view.effect.watch(self._refresh)

    def inspect(self, x: float, y: float, time: float) -> None:
        drawlist, systems = particle_systems(self._view.effect, readable_only=True)
        try:
            found = pick(drawlist, systems, x, y, time)
        except NoGLError as error:
            self._show(f"Particles cannot be inspected. {error}")
            return
        self._chosen, self._time = found and (systems[found[0]][1].name, *found[1:]), time
        self._refresh()

    def _moved(self, change: Any) -> None:
        if self._view.playing:
            self._chosen = None
        self._time = self._view.time
        self._refresh()

    def _refresh(self) -> None:
        text, ring = self._describe(*self._chosen) if self._chosen else ("", None)
        self._chosen = self._chosen if text else None
        self._show(text, ring)

    def _show(self, text: str, ring: Ring | None = None) -> None:
        """Put `text` over the user's own note, or with none give that back."""
        if self._view.note != self._shown:
            self._covered = self._view.note
        with self._view.hold_sync():
            self._view._ring = ring
            self._view.note = self._shown = text or self._covered

    def _describe(self, name: str, row: int, offset: float) -> tuple[str, Ring | None]:
        drawlist, systems = particle_systems(self._view.effect)
        first = 0
        for layer, system in systems:
            if system.name == name and row < system.node.count and system.readable and is_visible(system):
                alone = select_rows(drawlist, system, np.array([row]))
                state = unpacked(sample(alone, system, [self._time + offset], origins=-offset)[0])
                if not state["alive"][0]:
                    break
                launched = read_launch_values(drawlist, [(layer, system)])
                declared = system.node.emitter.properties
                launch = {n: v[row] for n, v in launched.items() if declared[n].essential or np.any(v[row])}
                root = self._view.effect.layers[layer]
                place = system.node.emitter.name or system.node.title(root.name or f"layer {layer}")
                sections = [
                    f"Particle {first + row:,}, {place}",
                    *[_section("At launch", launch)] * (not isinstance(root, Recording)),
                    _section(
                        f"At t = {self._time:.4g} s",
                        {n: state[n][0] for n in ("age", "position", "velocity", "size", "alpha")},
                    ),
                ]
                [(x, y)], [radius] = on_screen(drawlist, system, state, self._time)
                return "\n\n".join(sections), {"x": float(x), "y": float(y), "radius": float(radius)}
            first += system.node.count
        return "", None
