"""Links a page's sliders to the view, so that they move the picture without waiting for the kernel."""

from __future__ import annotations

import weakref
from collections.abc import Mapping
from typing import Any

from ...compile.bindings import bindings, owners
from ...model.properties.addresses import Address
from ...model.properties.node import Node
from ..scales import Scale
from ..view import View
from .editors import Colour, Number
from .pages import Page

Bound = Mapping[Address, Mapping[str, Any]]


class Shortcuts:
    def __init__(self, view: View) -> None:
        self._view = view
        self._linked: weakref.WeakKeyDictionary[Number, Scale] = weakref.WeakKeyDictionary()

    def update(self, node: Node, page: Page) -> None:
        """Link the sliders that are new, or whose span has changed."""
        unlinked = [
            (field.slot.address, field.editor)
            for top in page.fields.values()
            for field in top.walk()
            if isinstance(field.editor, Number) and self._linked.get(field.editor) != field.editor.scale
        ]
        if not unlinked:
            return
        effect = self._view.effect
        groups = [group for owner, _, group in owners(effect) if owner is node]
        # A child that several parents share has a group under each, and a control drives only one.
        bound = {tuple(entry["path"]): entry for entry in bindings(effect) if [entry["group"]] == groups}
        with self._view.hold_sync():
            for address, editor in unlinked:
                self._linked[editor] = editor.scale
                self._link(address, editor, bound)

    def _link(self, address: Address, editor: Number, bound: Bound) -> None:
        binding, axis = _find(address, bound)
        scale = editor.scale
        if binding is None or len(binding["uniforms"]) != editor.ends or scale.logarithmic or scale.whole:
            return
        if isinstance(editor, Colour):
            self._view.drive(editor.picker, binding)
            axis = 3
        self._view.drive(editor.slider, binding, axis, (scale.low, scale.high), scale.digits)


def _find(address: Address, bound: Bound) -> tuple[Mapping[str, Any] | None, int]:
    """The binding for a whole value, one axis of a vector, or one end of a range."""
    whole, step = bound.get(address[:-1]), address[-1]
    if address in bound or whole is None:
        return bound.get(address), 0
    if isinstance(step, int) and whole["kind"] == "vector":
        return whole, step
    if step in ("low", "high"):
        return {**whole, "uniforms": [whole["uniforms"][step == "high"]]}, 0
    return None, 0
