"""The shader editor's text box. Its browser side is js/editor/."""

from __future__ import annotations

from typing import Any

import anywidget
import traitlets

from ...glsl.syntax import FOLDED_SECTIONS
from ..view import STATIC


class Code(anywidget.AnyWidget):
    """One layer's two shaders, as they are typed, whether or not they compile.

    Attributes
    ----------
    vertex, fragment : str
    stage : str
        Which of the two is showing.
    layers : list of str
    chosen : int
        Which of `layers` is showing.
    problems : list of dict
        The ``stage``, ``line`` and ``message`` of each reason that the text is not running.
    edited : list of str
        The stages whose text is not the original.
    """

    # Text, not paths: for a path, anywidget adds a file watcher that keeps every instance alive.
    _esm = (STATIC / "editor.js").read_text("utf-8")
    _css = (STATIC / "editor.css").read_text("utf-8")
    layout: Any = None  # It would be one more widget, and the CSS does its job.

    vertex = traitlets.Unicode().tag(sync=True)
    fragment = traitlets.Unicode().tag(sync=True)
    stage = traitlets.Enum(["vertex", "fragment"], "vertex").tag(sync=True)
    layers: Any = traitlets.List(traitlets.Unicode()).tag(sync=True)
    chosen = traitlets.Int(0, min=0).tag(sync=True)
    problems: Any = traitlets.List(traitlets.Dict()).tag(sync=True)
    edited: Any = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _folded: Any = traitlets.List(traitlets.Unicode(), list(FOLDED_SECTIONS)).tag(sync=True)
    _opened = traitlets.Int(-1).tag(sync=True)  # Changes with the layer that the text belongs to.
    _restores = traitlets.Int().tag(sync=True)  # Counts the clicks on Restore.

    def restore(self) -> None:
        """Go back to the generated shaders, as the button does."""
        self._restores += 1
