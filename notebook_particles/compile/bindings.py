"""Bindings from properties to uniforms, with which a slider moves the picture without the kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..model.properties.addresses import Address, walk
from ..model.properties.base import HasProperties, Property
from ..model.properties.node import SCENE_LOCK
from ..model.properties.numeric import WIDTHS, NumericProperty
from ..model.scene import Scene
from ..model.values.distributions import Uniform
from .layers.base import UniformGroup
from .scene import compile_scene, compiled_layers
from .shader.values import name_of

_LISTS = ("force", "overlays")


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


def _needs_python(declared: Property) -> bool:
    """Whether a change does more than set a uniform: it alters the schedule, or is a whole number to check."""
    return "timing" in declared.affects or (
        isinstance(declared, NumericProperty) and declared.kind == "integer"
    )


def _holds(uniform: list[float] | None, value: Any) -> bool:
    """Whether a uniform is the value itself, and not its distance from an origin."""
    if uniform is None or not isinstance(value, float | tuple):
        return uniform is not None
    return all(a == b for a, b in zip(uniform, np.ravel(value), strict=False))


def _bound(
    owner: HasProperties, title: str, group: str, uniforms: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    for address, declared, value in walk(owner):
        top = owner.properties[str(address[0])]
        if not isinstance(declared, NumericProperty) or _needs_python(top) or _needs_python(declared):
            continue
        stem = f"u_{name_of(address)}"
        if address[0] == "uniforms":
            # A user's uniform keeps its name, and may be declared narrower than its slider.
            stem = str(address[1])
            if len(uniforms.get(stem, ())) != WIDTHS[declared.kind]:
                continue
        names = [f"{stem}_low", f"{stem}_high"] if isinstance(value, Uniform) else [stem]
        held = (value.low, value.high) if isinstance(value, Uniform) else (value,)
        if value is not None and all(map(_holds, map(uniforms.get, names), held)):
            yield {
                "layer": title,
                "label": _label(owner, address),
                "kind": declared.kind,
                "group": group,
                "uniforms": names,
                "path": list(address),
                "resizes": "extent" in top.affects,
            }


def owners(scene: Scene) -> Iterator[UniformGroup]:
    """Every layer, child emitter and the scene itself, each with its title and its group of uniforms."""
    for number, compiled in enumerate(compiled_layers(scene)):
        layer = compiled.layer
        for group in compiled.uniform_groups(layer.name or f"{type(layer).__name__} {number}"):
            yield group._replace(title=getattr(group.owner, "name", None) or group.title)
    yield UniformGroup(scene, "Effect", "effect")


def uniform_finder(scene: Scene, owner: HasProperties) -> Callable[..., list[dict[str, Any]]]:
    """A function from a value's address, declaration and numbers to the uniforms that hold exactly those.

    It also takes the component at which they start. A child that several parents share has uniforms under each.
    """
    with SCENE_LOCK:
        parts = compile_scene(scene).parts
        groups = {
            group: parts.get(f"uniforms:{group}", {}) for node, _, group in owners(scene) if node is owner
        }

    def find(
        address: Address, declared: Property, numbers: list[float], offset: int = 0
    ) -> list[dict[str, Any]]:
        top = owner.properties[str(address[0])]
        if _needs_python(top) or _needs_python(declared):
            return []
        name = str(address[1]) if address[0] == "uniforms" else f"u_{name_of(address)}"
        return [
            {"group": group, "uniform": name, "offset": offset, "resizes": "extent" in top.affects}
            for group, uniforms in groups.items()
            if name in uniforms
            and all(a == b for a, b in zip(uniforms[name][offset:], numbers, strict=False))
        ]

    return find


def bindings(scene: Scene) -> list[dict[str, Any]]:
    """For each value that is only a uniform: its label and address, and the one or two uniforms that hold it."""
    with SCENE_LOCK:
        parts = compile_scene(scene).parts
        return [
            binding
            for owner, title, group in owners(scene)
            for binding in _bound(owner, title, group, parts.get(f"uniforms:{group}", {}))
        ]
