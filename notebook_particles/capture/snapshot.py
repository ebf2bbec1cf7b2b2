"""A scene as it was at one moment. Arrays and images never change, so they are shared and not copied."""

from __future__ import annotations

import weakref
from dataclasses import dataclass
from typing import Any

from ..model.properties.node import SCENE_LOCK, Node
from ..model.scene import Scene


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A node's class and arguments, with a snapshot for each node inside it."""

    kind: type[Node]
    arguments: dict[str, Any]

    def thaw(self) -> Any:
        """A new node, free to be edited."""
        return self.kind.rebuild({name: _thawed(value) for name, value in self.arguments.items()})

    def as_scene(self) -> Snapshot:
        """As a plain `Scene`, which thaws without compiling, and where a user's subclass is unknown."""
        return Snapshot(Scene, self.arguments)


_latest: weakref.WeakKeyDictionary[Node, tuple[int, Snapshot]] = weakref.WeakKeyDictionary()


def snapshot(node: Node) -> Snapshot:
    """Only what was edited since the last call is read again."""
    with SCENE_LOCK:
        latest = _latest.get(node)
        if latest is None or latest[0] != node.revision:
            arguments = {name: _frozen(value) for name, value in node.arguments().items()}
            latest = _latest[node] = node.revision, Snapshot(type(node), arguments)
        return latest[1]


def _frozen(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_frozen, value))
    return snapshot(value) if isinstance(value, Node) else value


def _thawed(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_thawed, value))
    return value.thaw() if isinstance(value, Snapshot) else value
