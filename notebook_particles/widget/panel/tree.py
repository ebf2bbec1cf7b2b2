"""The layers of a scene and their children, as the panel lists them."""

from __future__ import annotations

import itertools
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...model.layers.base import Layer
from ...model.properties.node import Node
from ...model.scene import Scene

_ids: weakref.WeakKeyDictionary[Node, int] = weakref.WeakKeyDictionary()
_unused = itertools.count(1)


def id_of(node: Node) -> int:
    """The number by which the browser names a node."""
    if node not in _ids:
        _ids[node] = next(_unused)
    return _ids[node]


def layers_in(value: Any) -> tuple[Layer, ...]:
    """The layers in a property's value, which may be one, several or none."""
    items = value if isinstance(value, tuple) else (value,)
    return tuple(item for item in items if isinstance(item, Layer))


class Branch(NamedTuple):
    """A layer, and the property of the scene or of another layer that holds it."""

    layer: Layer
    holder: Node
    slot: str
    depth: int
    title: str

    @property
    def siblings(self) -> tuple[Layer, ...]:
        return layers_in(getattr(self.holder, self.slot))

    def replace_siblings(self, layers: Sequence[Layer]) -> None:
        held = getattr(self.holder, self.slot)
        ribbons = [each for each in held if not isinstance(each, Layer)] if isinstance(held, tuple) else []
        self.holder.update(**{self.slot: (*ribbons, *layers)})

    def described(self) -> dict[str, Any]:
        """What the browser shows of it."""
        return {
            "id": id_of(self.layer),
            "title": self.title,
            "depth": self.depth,
            "slot": self.slot.replace("_", " ") if self.depth else "",
            "visible": self.layer.visible,
        }


def branches(holder: Node, depth: int = 0) -> Iterator[Branch]:
    """Every layer, each before its children."""
    for slot, declared in holder.properties.items():
        if declared.holds:
            for number, layer in enumerate(layers_in(getattr(holder, slot))):
                title = layer.name or type(layer).__name__ + f" {number}" * (depth == 0 or number > 0)
                yield Branch(layer, holder, slot, depth, title)
                yield from branches(layer, depth + 1)


def name_apart(scene: Scene, layer: Layer) -> None:
    """Number the names in a new layer that the scene already uses, so that ``effect[name]`` finds each."""
    taken = Counter(branch.layer.name for branch in branches(scene))
    for member in dict.fromkeys(layer.family):
        if member.name:
            stem = member.name.rstrip("0123456789").rstrip() or member.name
            names = itertools.chain([member.name], (f"{stem} {n}" for n in itertools.count(2)))
            member.name = next(name for name in names if name not in taken)
            taken[member.name] += 1
