"""The view beside its shaders."""

from __future__ import annotations

from typing import Any

from ...model.layers.base import Layer
from ...model.scene import Scene
from ..controls.bench import Bench
from .code import Code
from .controller import EditorController, editable_layers


class ShaderEditor(Bench):
    """A view of an effect, with its GLSL to edit and sliders for its own uniforms. `Effect.shader_editor` makes one.

    Attributes
    ----------
    view : View
        The picture.
    """

    _panel: EditorController | None

    def __init__(self, effect: Scene, layer: Layer | None = None) -> None:
        editable = editable_layers(effect)
        if not editable or (layer is not None and layer not in editable):
            raise ValueError(
                "Only emitters and meshes have shaders to edit. Add one, or choose another layer."
            )
        self._first = layer
        super().__init__(effect, "nbp-lab")

    @property
    def code(self) -> Code:
        """The text box, with traits `vertex`, `fragment` and `problems`. Assigning is the same as typing."""
        self.open()
        if self._panel is None:
            raise RuntimeError("This editor is closed. Call effect.shader_editor() for a new one.")
        return self._panel.code

    def _make_panel(self) -> EditorController:
        return EditorController(self.view, self._history, self._first)

    def _beside(self) -> list[Any]:
        return [self._panel.code, self._panel.sliders] if self._panel else []
