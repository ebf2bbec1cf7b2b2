"""A copy of the effect's file for the browser to keep, so that a look can be saved when the kernel is not there.

js/widget/backup.ts writes the values on screen into it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..compile import compile_scene
from ..compile.bindings import owners
from ..compile.shader.values import name_of
from ..formats.document.writer import dumps
from ..model.appearance.images import ImageData
from ..model.properties.base import Address, HasProperties
from ..model.properties.node import SCENE_LOCK, Node
from ..model.scene import Scene

LARGEST = 4 << 20  # Bytes of arrays and images. Writing more after every gesture would hold up the next.


def _values(value: Any, address: Address = ()) -> Iterator[tuple[Address, Any]]:
    """`value` and everything inside it, each with its address, which is also its place in the file."""
    yield address, value
    inner: Mapping[Any, Any] = {}
    if isinstance(value, HasProperties):
        inner = {name: getattr(value, name) for name in value.properties}
    elif isinstance(value, Mapping):
        inner = value
    elif isinstance(value, tuple) and not _numbers(value):
        inner = dict(enumerate(value))
    for step, item in inner.items():
        yield from _values(item, (*address, step))


def _numbers(value: Any) -> list[float]:
    items = list(value) if isinstance(value, tuple) else [value]
    return (
        items if all(isinstance(item, int | float) and not isinstance(item, bool) for item in items) else []
    )


def backup(scene: Scene) -> dict[str, Any] | None:
    """The effect's `document`, and the `places` in it that uniforms hold. None if it is too large to keep."""
    with SCENE_LOCK:
        values = dict(_values(scene))
        arrays = (value.pixels if isinstance(value, ImageData) else value for value in values.values())
        if sum(array.nbytes for array in arrays if isinstance(array, np.ndarray)) > LARGEST:
            return None
        parts, groups = compile_scene(scene).parts, {owner: group for owner, _, group in owners(scene)}
        places, nodes = [], {address: value for address, value in values.items() if isinstance(value, Node)}
        for address, value in values.items():
            if numbers := _numbers(value):
                depth = next(n for n in reversed(range(len(address))) if address[:n] in nodes)
                group, own = groups.get(nodes[address[:depth]]), address[depth:]
                name = own[-1] if own[0] == "uniforms" else f"u_{name_of(own)}"
                if list(parts.get(f"uniforms:{group}", {}).get(name, ())) == numbers:
                    places.append({"address": address, "group": group, "uniform": name, "numbers": numbers})
        try:
            return {"document": dumps(scene).decode(), "places": places}
        except TypeError:  # It holds a class of the user's own, which no file can.
            return None
