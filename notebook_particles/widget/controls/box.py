"""The view beside its panel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets
from ipywidgets.widgets.widget import _instances as open_widgets

from ...model.node import Node
from ...model.paths import Address
from .. import cells
from ..view import View
from .fields import Field
from .panel import Panel
from .snapshot import Snapshot

if TYPE_CHECKING:
    from ...effect import Effect


class Controls(ipywidgets.Box):  # type: ignore[misc]
    """A view of an effect, with controls for every property. `Effect.controls` makes one.

    Attributes
    ----------
    view : View
        The picture.
    """

    _panel: Panel | None = None
    _opening: Snapshot | None = None

    def __init__(self, effect: Effect) -> None:
        self.view = View(effect)
        self._opening = Snapshot(effect)
        super().__init__(_dom_classes=["nbp-controls"])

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

    def __repr__(self) -> str:
        return "Controls()"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        cells.release_with_cell(self._release)
        return super()._repr_mimebundle_(**kwargs) if self.model_id else None

    @property
    def model_id(self) -> str | None:
        # Released controls open again when they are next needed.
        self.open()
        return None if self.comm is None else str(self.comm.comm_id)

    def open(self) -> None:
        if self.comm is None and self._opening is not None:
            self._panel = Panel(self.view, self._opening)
            self.layout.open()
            self.children = [self.view, self._panel.box]
            super().open()

    def close(self) -> None:
        """Remove the view and the controls from the page, and stop following the effect."""
        if self._opening is not None:
            self._opening = None
            self._disconnect()
            self.view.close()

    def _release(self) -> None:
        """Let these controls and their effect be collected, unless a box shows them."""
        if not any(self in getattr(widget, "children", ()) for widget in list(open_widgets.values())):
            self._disconnect()
            self.view._release()

    def _disconnect(self) -> None:
        if self._panel is not None:
            super().close()
            del self._repr_mimebundle_
            self.layout.close()
            self._panel.close()
            self._panel, self.children = None, []
