"""Undo and redo. Stored values never change in place, so a step holds references and copies no array."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ...model.properties.base import same
from ...model.properties.node import SCENE_LOCK, Node
from ...model.scene import Scene
from .tree import branches

Values = dict[Node, dict[str, object]]
MOST_STEPS = 200


def snapshot(scene: Scene) -> Values:
    """The values of the scene, its camera and every layer."""
    with SCENE_LOCK:
        nodes = [*(branch.layer for branch in branches(scene)), scene, scene.camera]
        return {node: dict(node._trait_values) for node in nodes}


def restore(values: Values) -> None:
    """Put values back into the same objects, so that the user's variables still name them."""
    # One node's old values may be refused until another's are back, as under the particle limit.
    progress, refusal = True, None
    while progress:
        progress, refusal = False, None
        for node, wanted in values.items():
            if changed := {n: v for n, v in wanted.items() if not same(v, node._trait_values[n])}:
                try:
                    node.update(**_with_streams(changed, wanted))
                    progress = True
                except ValueError as error:
                    refusal = error
    if refusal:
        raise refusal


def _with_streams(changed: dict[str, object], values: dict[str, object]) -> dict[str, object]:
    """Layers that return without their streams would be dealt other random numbers."""
    return {**changed, "streams": values["streams"]} if "layers" in changed else changed


def _changed_since(before: Values) -> Values:
    """The old values of what has changed."""
    found = {}
    for node, old in before.items():
        now = node._trait_values
        if changed := {name: value for name, value in old.items() if now[name] is not value}:
            found[node] = _with_streams(changed, old)
    return found


@dataclass
class Step:
    label: str
    gesture: str | None
    values: Values  # What taking the step back, or again, assigns.


class History:
    """The edits made through one panel. An assignment in a cell is no step, and undo leaves it alone."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._opening = snapshot(scene)
        self.done: deque[Step] = deque(maxlen=MOST_STEPS)
        self.undone: deque[Step] = deque()

    @contextmanager
    def step(self, label: str, gesture: str | None = None) -> Iterator[None]:
        """Make the edits inside one step, or part of the last if it has the same `gesture`. All or nothing."""
        with self._atomic() as old:
            yield
        if not old:
            return
        self.undone.clear()
        if gesture is not None and self.done and (last := self.done[-1]).gesture == gesture:
            for node, values in old.items():
                last.values[node] = {**values, **last.values.get(node, {})}
        else:
            self.done.append(Step(label, gesture, old))

    def undo(self) -> None:
        self._move(self.done, self.undone)

    def redo(self) -> None:
        self._move(self.undone, self.done)

    def reset(self) -> None:
        """Go back to the values at opening, as one step."""
        with self.step("reset"):
            restore({node: _sparing_shader(node, values) for node, values in self._opening.items()})

    def _move(self, source: deque[Step], target: deque[Step]) -> None:
        if source:
            step = source[-1]
            with self._atomic(step.values) as old:
                restore(step.values)
            source.pop()
            target.append(Step(step.label, None, old))

    @contextmanager
    def _atomic(self, others: Values | None = None) -> Iterator[Values]:
        """Yield a dict that afterwards holds the old values. `others` may name nodes outside the scene."""
        before = {node: dict(node._trait_values) for node in others or ()} | snapshot(self._scene)
        old: Values = {}
        try:
            yield old
        except BaseException:
            restore(_changed_since(before))
            raise
        old.update(_changed_since(before))


def _sparing_shader(node: Node, values: dict[str, object]) -> dict[str, object]:
    """Reset is for sliders. A shader that was typed since stays, and so do the inputs that it needs."""
    if (shader := getattr(node, "shader", None)) is None:
        return values
    inputs = {n: {**getattr(node, n), **old} for n, old in values.items() if n in ("uniforms", "attributes")}  # type: ignore[dict-item]
    return {**values, **inputs, "shader": shader}
