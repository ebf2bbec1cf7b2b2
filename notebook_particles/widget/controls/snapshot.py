"""The nodes of a scene, and their values as they were."""

from __future__ import annotations

from typing import Any

from ...compile.bindings import owners
from ...model.properties.base import same
from ...model.properties.node import SCENE_LOCK, Node
from ...model.scene import Scene


def titles(scene: Scene) -> dict[Node, str]:
    """Every layer and its children, in order. A child that is shared comes once."""
    found: dict[Node, str] = {}
    for node, title, _ in owners(scene):
        if node is not scene:
            found.setdefault(node, title)
    return found


def _sparing_edits(node: Node, values: dict[str, Any]) -> dict[str, Any]:
    """Reset is for sliders. A shader that was typed since stays, and so do the inputs that it needs."""
    if getattr(node, "shader", None) is None:
        return values
    inputs = {n: {**getattr(node, n), **old} for n, old in values.items() if n in ("uniforms", "attributes")}
    return {**values, **inputs, "shader": node._trait_values["shader"]}


class Snapshot:
    """Stored values never change in place, so this copies no array."""

    def __init__(self, scene: Scene) -> None:
        with SCENE_LOCK:
            nodes = [*titles(scene), scene, scene.camera]
            self._values = {node: {name: getattr(node, name) for name in node.properties} for node in nodes}

    def restore(self) -> None:
        """Put the values back into the same objects, so that the user's variables still name them."""
        # One node's old values may be refused until another's are back, as under the particle limit.
        progress, refusal = True, None
        while progress:
            progress, refusal = False, None
            for node, values in self._values.items():
                wanted = _sparing_edits(node, values).items()
                if changed := {n: value for n, value in wanted if not same(value, getattr(node, n))}:
                    try:
                        node.update(**changed)
                        progress = True
                    except ValueError as error:
                        refusal = error
        if refusal:
            raise refusal
