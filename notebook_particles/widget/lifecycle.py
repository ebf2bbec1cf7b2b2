"""Lets go of widgets when the cells that showed them are run again or deleted.

ipywidgets keeps every widget until it is closed, and sends them all to each page that reloads.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import Any

from ipywidgets.widgets import widget as _base

from ..model.properties.node import SCENE_LOCK, Node
from . import kernel, throttle

Release = Callable[[], None]

# Every widget that has a comm, by model ID. Early releases of ipywidgets keep them on the class.
open_widgets: dict[str, Any] = _base._instances if hasattr(_base, "_instances") else _base.Widget.widgets

_shown: dict[str, set[Release]] = {}
_replaced: set[Release] = set()


class LeftOpenAtExit:
    """For a widget that does work when it closes, as it does when collected.

    While Python exits, modules are gone and a stopped thread may hold a lock for ever.
    """

    def __del__(self, exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if exiting():
            return
        close = super().__del__  # type: ignore[misc]
        # The collector runs on any thread, even the GL thread while the lock's holder is waiting for it.
        if not SCENE_LOCK.acquire(blocking=False):
            threading.Thread(target=close, daemon=True).start()
            return
        try:
            close()
        finally:
            SCENE_LOCK.release()


def release_with_cell(release: Release) -> None:
    """Call `release` once no cell that registered it still has that output. Pass a bound method."""
    if cell := kernel.cell_id():
        _shown.setdefault(cell, set()).add(release)


def in_a_box(widget: object) -> bool:
    return any(widget in getattr(box, "children", ()) for box in list(open_widgets.values()))


def watch_cells() -> None:
    if shell := kernel.shell():
        for event, callback in (("pre_run_cell", _before_cell), ("post_run_cell", _after_cell)):
            if callback not in shell.events.callbacks[event]:
                shell.events.register(event, callback)
    elif "marimo" in sys.modules:
        _sweep_marimo()


def _sweep_marimo() -> None:
    """marimo closes a cell's comms when it runs again, but tells no widget. So each new view sweeps up."""
    ours: list[Any] = [widget for widget in list(open_widgets.values()) if isinstance(widget, LeftOpenAtExit)]
    dead = [widget for widget in ours if getattr(widget.comm, "_closed", False)]
    for widget in dead:
        widget.close()
    # marimo's cache keeps every widget that it has shown, so each must let go of whatever holds its effect.
    for widget in dead:
        for name, value in list(vars(widget).items()):
            if isinstance(value, Node) or type(value).__module__.startswith(str(__package__)):
                del vars(widget)[name]


def _before_cell(_: Any) -> None:
    metadata = kernel.request().get("metadata", {})
    for cell in (metadata.get("cellId"), *metadata.get("deletedCells", ())):
        _replaced.update(_shown.pop(cell, ()))


def _after_cell(_: Any) -> None:
    # Without a browser, as under nbconvert, messages that come after their cell has ended are not recorded.
    throttle.flush()
    gone = _replaced.difference(*_shown.values())
    _replaced.clear()
    for release in gone:
        release()
