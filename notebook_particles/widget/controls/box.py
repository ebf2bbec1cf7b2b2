"""The view beside its panel."""

from __future__ import annotations

from typing import Any

from ...model.properties.addresses import Address
from ...model.properties.node import Node
from ...model.scene import Scene
from .bench import Bench
from .fields import Field
from .for_marimo import MarimoPanel
from .panel import Panel
from .snapshot import Snapshot


class Controls(Bench):
    """A view of an effect, with controls for every property. `Effect.controls` makes one.

    Attributes
    ----------
    view : View
        The picture.
    """

    _panel: Panel | None

    def __init__(self, effect: Scene) -> None:
        self._opening = Snapshot(effect)
        super().__init__(effect)

    @property
    def panel(self) -> Panel:
        """The controls themselves."""
        self.open()
        if self._panel is None:
            raise RuntimeError("These controls are closed. Call effect.controls() for new ones.")
        return self._panel

    def find(self, node: Node, address: Address | str, *, reveal: bool = False) -> Field:
        """The controls for one value of a layer, a child emitter or the effect.

        Parameters
        ----------
        address
            A property's name, or a path into it: ``("velocity", "speed")``, ``("force", 0, "strength")``,
            or ``("position", 1)`` for the y axis.
        reveal
            Also turn the panel to that page.
        """
        return self.panel.find(node, (address,) if isinstance(address, str) else tuple(address), reveal)

    def _display_(self) -> Any:
        self._marimo_panel = MarimoPanel(self.view)
        return self._marimo_panel.output

    def _make_panel(self) -> Panel:
        return Panel(self.view, self._opening)
