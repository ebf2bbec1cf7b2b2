"""A view beside a panel, and when both are opened and let go."""

from __future__ import annotations

import importlib
from typing import Any

import ipywidgets

from ...model.scene import Scene
from .. import kernel, lifecycle
from ..display import WithStill
from ..page import inline_page
from ..panel.history import History
from ..panel.widget import PanelView


class Bench(WithStill, lifecycle.LeftOpenAtExit, ipywidgets.Box):  # type: ignore[misc]
    """What the controls and the shader editor share."""

    _panel: Any = None
    _closed = True

    def __init__(self, effect: Scene, *css_classes: str) -> None:
        self.effect, self.view, self._history = effect, PanelView(effect), History(effect)
        self._closed = False
        super().__init__(_dom_classes=["nbp-controls", *css_classes])

    def _make_panel(self) -> Any:
        """Something with a `close` method."""
        raise NotImplementedError

    def _beside(self) -> list[Any]:
        """The panel's widgets."""
        raise NotImplementedError

    @property
    def _still_time(self) -> float | None:
        return None if self.view.playing else float(self.view.time)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if kernel.unattended():
            return inline_page(self.effect, repr(self), sliders=True)
        lifecycle.release_with_cell(self._release)
        data = super()._repr_mimebundle_(**kwargs) if self.model_id else None
        # Colab loads the manager that can show a view only if the outermost widget's output asks for it.
        colab = data and self.view._repr_mimebundle_()[1]
        return (data, colab) if colab else data

    def _display_(self) -> Any:
        """What marimo shows, which has no ipywidgets boxes."""
        mo = importlib.import_module("marimo")
        self.open()
        beside = mo.vstack(self._beside()).style({"flex": "1 1 360px", "min-width": "min(360px, 100%)"})
        return mo.hstack([self.view, beside], justify="start", align="start", wrap=True, gap=1)

    @property
    def model_id(self) -> str | None:
        # Released controls open again when they are next needed.
        self.open()
        return None if self.comm is None else str(self.comm.comm_id)

    def open(self) -> None:
        # Not by its comm, which marimo opens for it.
        if self._panel is None and not self._closed:
            self.layout.open()
            self._panel = self._make_panel()
            self.children = [self.view, *self._beside()]
            super().open()

    def close(self) -> None:
        """Remove the view and the controls from the page, and stop following the effect."""
        if not self._closed:
            self._closed = True
            self._disconnect()
            self.view.close()

    def _release(self) -> None:
        """Let these controls and their effect be collected, unless a box shows them."""
        if not lifecycle.in_a_box(self):
            self._disconnect()
            self.view._release()

    def _disconnect(self) -> None:
        if self.comm is not None:
            super().close()
            del self._repr_mimebundle_
            self.layout.close()
        if self._panel is not None:
            self._panel.close()
            self._panel, self.children = None, []
