"""The rows for one group of one node's properties."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np

from ...model import paths
from ...model.camera import Camera
from ...model.node import Node
from ...model.quantity import Quantity
from ...model.scene import Scene
from .editors import Number
from .fields import Field
from .scales import round_up
from .session import Part, Session
from .slots import Slot

_WORLD_SIZE = (0, 0.5)


def groups(node: Node) -> dict[str, list[str]]:
    """The names of the properties under each heading."""
    found: dict[str, list[str]] = {}
    for name, declared in node.properties.items():
        if declared.group is not None:
            found.setdefault(declared.group or type(node).__name__, []).append(name)
    return found


def _magnification(camera: Camera) -> float:
    """About how many times more of the world this camera sees than the default, which the spans are for."""
    distance = math.dist(camera.eye, camera.target)
    ratio = (camera.height or 2 * distance * math.tan(math.radians(camera.fov / 2))) / 4
    return 1.0 if 0.05 < ratio <= 1 else round_up(ratio)


class Page(Part):
    def __init__(
        self, session: Session, scene: Scene, node: Node, group: str, open_node: Callable[[Node], None]
    ) -> None:
        super().__init__(session)
        self.box = self.make(ipywidgets.Box, "page")
        self.fields: list[Field] = []
        self._scene, self._node, self._open_node = scene, node, open_node
        self._names = groups(node)[group]
        self._context: Any = None

    def refresh(self) -> None:
        node = self._node
        in_world = [name for name in self._names if getattr(node, f"{name}_unit", None) == "world"]
        fixed = "count" in self._names and any(isinstance(e.value, np.ndarray) for e in paths.walk(node))
        context = in_world, _magnification(self._scene.camera)
        if rebuilt := context != self._context:
            self._context = context
            self._close_fields()
            slots = [Slot.of(node, (name,), node.properties[name]) for name in self._names]
            self.fields = [Field(self.session, node, slot, self._suit, self._open_node) for slot in slots]
        for field in self.fields:
            field.refresh()
            if isinstance(editor := field.editor, Number):
                if field.slot.address == ("count",):
                    editor.slider.disabled = editor.readout.disabled = fixed
                    editor.slider.tooltip = "The arrays set the count." if fixed else None
                if node is self._scene and editor.declared.unit == "px":
                    # Resizing the picture moves the panel, and with it the slider that is being dragged.
                    editor.slider.continuous_update = False
        if rebuilt:
            self.box.children = [field.box for field in self.fields]

    def close(self) -> None:
        self._close_fields()
        super().close()

    def _close_fields(self) -> None:
        while self.fields:
            self.fields.pop().close()

    def _suit(self, slot: Slot) -> Slot:
        """The slot, with a span and unit that fit this effect."""
        declared, (in_world, magnification) = slot.declared, self._context
        if not isinstance(declared, Quantity):
            return slot
        if slot.address[0] in in_world and declared.unit == "px":
            shrink = _WORLD_SIZE[1] / self._node.properties[str(slot.address[0])].span[1]  # type: ignore[attr-defined]
            declared = declared.but(unit="units", span=tuple(end * shrink for end in declared.span))
        if declared.unit.startswith("units"):
            factor = magnification ** (3 if declared.unit.startswith("units³") else 1)
            declared = declared.but(span=tuple(end * factor for end in declared.span))
        return slot.but(declared=declared)
