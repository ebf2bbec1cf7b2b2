"""What the parts of one panel share: making and closing widgets, and turns for edits and updates."""

from __future__ import annotations

import functools
import threading
import time
from collections.abc import Callable
from typing import Any

import ipywidgets

from ...model.appearance.images import ImageData
from ...model.properties.node import SCENE_LOCK
from ..throttle import pace

# Showing a row takes up to ten messages, and one assignment can change dozens of rows. `pace` cannot know.
ROWS_A_SECOND = 50
BURST = 2.0  # Seconds' worth of rows that may be shown at once.


class Session:
    """Keeps the two directions apart, so that showing a value is never taken for an edit.

    Parameters
    ----------
    update
        Brings the widgets up to date with the effect.
    """

    def __init__(self, update: Callable[[], None]) -> None:
        self.images: list[ImageData] = []  # Every image seen, so that picking a built-in sprite loses none.
        self.rows_shown = 0
        self._update = update
        self._rested = 0.0
        self._timer: threading.Timer | None = None
        self._showing = self._closed = False
        self._edits = 0
        self._shared: dict[type, ipywidgets.Widget] = {}

    def shared(self, kind: type) -> Any:
        """One layout or style of each kind for all widgets. Each is a comm, and the CSS does the styling."""
        if kind not in self._shared:
            self._shared[kind] = kind()
        return self._shared[kind]

    def show(self, action: Callable[[], object]) -> None:
        """Run something that sets widgets, without their observers taking it for the user."""
        with SCENE_LOCK:
            before, self._showing = self._showing, True
            try:
                if not self._closed:
                    action()
            finally:
                self._showing = before

    def by_user(self, action: Callable[[], object]) -> None:
        """Run a widget's callback, unless it comes from `show`."""
        with SCENE_LOCK:
            if self._showing or self._closed:
                return
            self._edits += 1
        # Not under the lock: an edit calls other people's observers, which may wait on other threads.
        try:
            action()
        finally:
            with SCENE_LOCK:
                self._edits -= 1
            pace(self._refresh)

    def changed(self) -> None:
        """Have the widgets follow an edit made elsewhere, now or shortly."""
        if not self._edits and not self._timer:
            pace(self._follow)

    def close(self) -> None:
        with SCENE_LOCK:
            self._closed = True
            if self._timer:
                self._timer.cancel()
        for widget in self._shared.values():
            widget.close()

    def _follow(self) -> None:
        with SCENE_LOCK:
            now, before = time.monotonic(), self.rows_shown
            if now >= self._rested:
                self._refresh()
                self._rested = max(self._rested, now - BURST) + (self.rows_shown - before) / ROWS_A_SECOND
            elif not self._timer and not self._closed:
                self._timer = threading.Timer(self._rested - now, self._wake)
                self._timer.daemon = True
                self._timer.start()

    def _wake(self) -> None:
        with SCENE_LOCK:
            self._timer = None
            self._follow()

    def _refresh(self) -> None:
        # In mid-edit the effect may still hold the old value, and showing it would pull the handle back.
        self.show(lambda: self._edits or self._update())


class Part:
    """Owns some widgets, and closes them."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._widgets: list[ipywidgets.Widget] = []

    def make(self, kind: Any, role: str, **traits: Any) -> Any:
        """A widget with the CSS class ``nbp-<word>`` for each word of `role`."""
        shared = {name: self.session.shared(helper) for name, helper in _helpers(kind).items()}
        widget = kind(_dom_classes=[f"nbp-{word}" for word in role.split()], **shared, **traits)
        self._widgets.append(widget)
        return widget

    def button(self, role: str, action: Callable[[], object], **traits: Any) -> Any:
        button = self.make(ipywidgets.Button, role, **traits)
        button.on_click(lambda _: self.session.by_user(action))
        return button

    def on(self, widget: ipywidgets.Widget, action: Callable[[Any], object], trait: str = "value") -> None:
        """Call `action` with each value that the user gives the widget."""
        widget.observe(lambda change: self.session.by_user(lambda: action(change["new"])), trait)

    def close(self) -> None:
        while self._widgets:
            self._widgets.pop().close()


@functools.cache
def _helpers(kind: Any) -> dict[str, type]:
    return {name: getattr(kind, name).klass for name in ("layout", "style") if hasattr(kind, name)}


def mark(widget: ipywidgets.DOMWidget, role: str, on: bool) -> None:
    """Switch a CSS class."""
    if on != (f"nbp-{role}" in widget._dom_classes):
        (widget.add_class if on else widget.remove_class)(f"nbp-{role}")


def select(widget: Any, options: tuple[str, ...], value: Any) -> None:
    """Set a dropdown's options and value in one message."""
    with widget.hold_sync():
        if widget.options != options:
            widget.options = options
        widget.value = value
