"""The rows for one group of one node's properties."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets
import numpy as np

from ...model.properties import addresses
from ...model.properties.node import Node
from ...model.scene import Scene
from ...model.shader_edit import GROUP as SHADER
from ..property_refs import PropertyRef
from ..slider_ranges import suiting
from .editors import Number
from .fields import Field
from .session import Part, Session


def groups(node: Node) -> dict[str, list[str]]:
    """The names of the properties under each heading."""
    found: dict[str, list[str]] = {}
    for name, declared in node.properties.items():
        if declared.group is not None:
            found.setdefault(declared.group or type(node).__name__, []).append(name)
    if not any(getattr(node, name) for name in found.get(SHADER, ())):
        found.pop(SHADER, None)  # Until a layer has a shader of its own, that page would be empty.
    return found


class Page(Part):
    """Has a `Field` for each property in the group, by name."""

    def __init__(
        self, session: Session, scene: Scene, node: Node, group: str, open_node: Callable[[Node], None]
    ) -> None:
        super().__init__(session)
        self.box = self.make(ipywidgets.Box, "page")
        self.fields: dict[str, Field] = {}
        self._scene, self._node, self._open_node = scene, node, open_node
        self._names = groups(node)[group]
        self._scales: dict[str, tuple[object, ...]] = {}

    def refresh(self) -> None:
        node = self._node
        for name in self._names:
            suit = suiting(self._scene, node, name)
            if suit.args != self._scales.get(name):
                self._scales[name] = suit.args
                if name in self.fields:
                    self.fields[name].close()
                slot = PropertyRef.of(node, (name,), node.properties[name])
                self.fields[name] = Field(self.session, node, slot, suit, self._open_node)
            self.fields[name].refresh()
            if isinstance(editor := self.fields[name].editor, Number):
                self._restrict(name, editor)
        self.box.children = [field.box for field in self.fields.values()]

    def close(self) -> None:
        while self.fields:
            self.fields.popitem()[1].close()
        super().close()

    def _restrict(self, name: str, editor: Number) -> None:
        if name == "count":
            fixed = any(isinstance(entry.value, np.ndarray) for entry in addresses.walk(self._node))
            editor.slider.disabled = editor.readout.disabled = fixed
            editor.slider.tooltip = "The arrays set the count." if fixed else None
        if self._node is self._scene and editor.declared.unit == "px":
            # Resizing the picture moves the panel, and with it the slider that is being dragged.
            editor.slider.continuous_update = False
