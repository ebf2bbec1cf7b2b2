"""The view beside its panel."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...model.properties.addresses import Address
from ...model.properties.node import Node
from ..panel.rows import Row, find
from ..panel.tree import id_of
from ..panel.widget import Panel
from .bench import Bench


@dataclass(frozen=True)
class Field:
    """One value of a layer, as the panel edits it. Each edit is a step that `Controls.undo` takes back."""

    controls: Controls
    node: Node
    address: Address

    @property
    def row(self) -> Row:
        """The row that shows it. The axes of a vector share one."""
        rows = {row.ref.address: row for row in self.controls.panel.rows(self.node)}
        if (row := rows.get(self.address) or rows.get(self.address[:-1])) is None:
            raise KeyError(
                f"{self.address} can have no effect on this {type(self.node).__name__}, so it has no row."
            )
        return row

    @property
    def kinds(self) -> list[str]:
        """The names that `switch` takes."""
        return list(self.row.fields["kinds"])

    def set(self, value: Any) -> None:
        """Enter a number, a (low, high) pair, a vector, four channels, a flag or a text, as the row takes."""
        self.controls.panel.edit("set", id_of(self.node), [(self.address, value)])

    def switch(self, kind: str) -> None:
        """Change the kind of value, to "range" or "over life" for example. For a list of forces, add one."""
        self.controls.panel.edit("switch", id_of(self.node), [(self.address, kind)])


class Controls(Bench):
    """A view of an effect, with controls for every property. `Effect.controls` makes one.

    Attributes
    ----------
    view : View
        The picture.
    """

    _panel: Panel | None

    @property
    def panel(self) -> Panel:
        """The controls themselves."""
        self.open()
        if self._panel is None:
            raise RuntimeError("These controls are closed. Call effect.controls() for new ones.")
        return self._panel

    def undo(self) -> None:
        """Take back the last gesture in the panel, if there is one."""
        self._history.undo()
        self.panel.refresh()

    def redo(self) -> None:
        """Make the last gesture that was undone again."""
        self._history.redo()
        self.panel.refresh()

    def find(self, node: Node, address: Address | str, *, reveal: bool = False) -> Field:
        """One value of a layer, a child emitter or the effect.

        Parameters
        ----------
        address
            A property's name, or a path into it: ``("velocity", "speed")``, ``("force", 0, "strength")``,
            or ``("position", 1)`` for the y axis.
        reveal
            Also turn the panel to that page.
        """
        address = (address,) if isinstance(address, str) else tuple(address)
        find(self.effect, self.panel.node(id_of(node)), address)
        field = Field(self, node, address)
        if reveal:
            self.panel.select(node, field.row.fields["group"])
        return field

    def _make_panel(self) -> Panel:
        return Panel(self.view, self._history)

    def _beside(self) -> list[Any]:
        return [self._panel]
