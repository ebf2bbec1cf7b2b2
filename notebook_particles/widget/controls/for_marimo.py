"""Controls made of marimo's own elements, because marimo shows no ipywidgets."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from typing import Any

from ...model.appearance.colors import Color
from ...model.properties.node import SCENE_LOCK, Node
from ...model.properties.numeric import NumericProperty
from ...model.properties.simple import Flag, Option
from ...model.values.distributions import Uniform
from ..property_refs import PropertyRef, parts
from ..scales import TICKS, Scale
from ..slider_ranges import suiting
from ..view import View
from .pages import groups
from .snapshot import titles


class MarimoPanel:
    """A view beside a control for each number, range, colour, switch and option. Keep it while it shows."""

    def __init__(self, view: View) -> None:
        self._mo = mo = importlib.import_module("marimo")
        self._view = view
        self._controls: list[Any] = []  # marimo holds them only weakly.
        with SCENE_LOCK:
            nodes = {**titles(view.effect), view.effect: "Effect"}
            tabs = mo.ui.tabs({title: self._tab(node) for node, title in nodes.items()})
        self._controls.append(tabs)
        panel = tabs.style({"max-height": f"{max(view.effect.height, 480)}px", "overflow-y": "auto"})
        self.output = mo.hstack([view, panel], justify="start", align="start", wrap=True, gap=1.5)

    def _tab(self, node: Node) -> Any:
        rows = []
        for group, names in groups(node).items():
            slots = (PropertyRef.of(node, (name,), node.properties[name]) for name in names)
            if controls := [control for slot in slots for control in self._rows(node, slot, slot.label)]:
                self._controls += controls
                rows += [self._mo.md(f"**{group}**"), *controls]
        return self._mo.vstack(rows)

    def _rows(self, node: Node, slot: PropertyRef, label: str) -> Iterator[Any]:
        slot = suiting(self._view.effect, node, str(slot.address[0]))(slot)
        ui, declared, value = self._mo.ui, slot.declared, slot.read()
        common: dict[str, Any] = {"label": label, "on_change": lambda new: self._write(slot, new)}
        if isinstance(declared, Flag):
            yield ui.switch(value=value, **common)
        elif isinstance(declared, Option):
            choices = {str(choice): choice for choice in declared.choices}
            yield ui.dropdown(choices, None if value is None else str(value), **common)
        elif isinstance(value, Color):
            yield ui.text(value=value.hex + f"{round(255 * value[3]):02x}" * (value[3] < 1), **common)
        elif isinstance(declared, NumericProperty) and declared.kind in ("scalar", "integer"):
            common["label"] += f" ({declared.unit})" if declared.unit else ""
            if isinstance(value, int | float):
                yield ui.slider(steps=_steps(declared, value), value=value, show_value=True, **common)
            elif isinstance(value, Uniform):
                ends = [value.low, value.high]
                common["on_change"] = lambda new: self._write(
                    slot, slot.read().replace(low=new[0], high=new[1])
                )
                yield ui.range_slider(steps=_steps(declared, *ends), value=ends, show_value=True, **common)
        for part in parts(node, slot, value):
            yield from self._rows(node, part, f"{label} {part.label}")

    def _write(self, slot: PropertyRef, value: Any) -> None:
        try:
            slot.write(value)
        except (TypeError, ValueError) as error:
            self._view.note = str(error)
        else:
            self._view.note = ""


def _steps(declared: NumericProperty, *values: float) -> list[float]:
    """The numbers that a slider stops at. The present ones are among them, so that opening rounds nothing."""
    scale = Scale.around(declared, values)
    return sorted({*map(scale.value, range(TICKS + 1)), *values})
