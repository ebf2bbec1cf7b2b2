"""The values that are nothing but uniforms, so that a slider can move them with no Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..model.layers.mesh import MeshLayer
from ..model.properties.addresses import Address, walk
from ..model.properties.base import HasProperties
from ..model.properties.node import SCENE_LOCK, Node
from ..model.properties.numeric import WIDTHS, NumericProperty
from ..model.scene import Scene
from ..model.values.distributions import Uniform
from .particles.system import draw_name
from .scene import compile_scene
from .shader.values import name_of

# These also decide which rows are drawn and when, or are whole numbers that Python checks.
_NOT_ONLY_UNIFORMS = ("launch_time", "lifetime", "period", "texture_index", "steps")
_LISTS = ("force", "overlays")
_SET_CLOCKS = ("spin", "texture")  # Of a solid. With the old period, a new rate would jump at every wrap.


def _label(owner: Any, address: Address) -> str:
    words = []
    for step in address:
        owner = (
            getattr(owner, step)
            if isinstance(owner, HasProperties) and isinstance(step, str)
            else owner[step]
        )
        if isinstance(step, int) and address[0] == "texture":
            words.append(str(step))
        elif isinstance(step, int):
            words.append(type(owner).__name__.lower() if address[0] in _LISTS else f"key {step}")
        elif step not in (*_LISTS, "parameters", "values", "uniforms"):
            words.append(step.replace("_", " "))
    return " ".join(words)


def _bound(
    owner: HasProperties, title: str, group: str, uniforms: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    for address, declared, value in walk(owner):
        if (
            not isinstance(declared, NumericProperty)
            or address[0] in _NOT_ONLY_UNIFORMS
            or (isinstance(owner, MeshLayer) and address[0] in _SET_CLOCKS)
            or declared.kind == "integer"
        ):
            continue
        stem = f"u_{name_of(address)}"
        if (
            address[0] == "uniforms"
        ):  # A user's own keeps its name, and may be declared narrower than its slider.
            stem = str(address[1])
            if len(uniforms.get(stem, ())) != WIDTHS[declared.kind]:
                continue
        names = [f"{stem}_low", f"{stem}_high"] if isinstance(value, Uniform) else [stem]
        if value is not None and all(name in uniforms for name in names):
            yield {
                "layer": title,
                "label": _label(owner, address),
                "kind": declared.kind,
                "group": group,
                "uniforms": names,
                "path": list(address),
                "resizes": address[0] == "size",
            }


def owners(scene: Scene) -> Iterator[tuple[Node, str, str]]:
    """Everything that has a group of values: (owner, title, group)."""
    for number, (layer, stream) in enumerate(zip(scene.layers, scene.streams, strict=True)):
        title = f"{type(layer).__name__} {number}"
        nodes = layer.timeline.nodes if hasattr(layer, "timeline") else []
        yield layer, title, str(stream)
        for node in nodes[1:]:
            yield node.emitter, node.title(title), draw_name(stream, node)
    yield scene, "Effect", "effect"


def bindings(scene: Scene) -> list[dict[str, Any]]:
    """For each such value: its label and address, and the one or two uniforms that hold it."""
    with SCENE_LOCK:
        parts = compile_scene(scene).parts
        return [
            binding
            for owner, title, group in owners(scene)
            for binding in _bound(owner, title, group, parts.get(f"uniforms:{group}", {}))
        ]
