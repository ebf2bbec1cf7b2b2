"""A node's properties as rows. js/panel/rows.ts describes their fields, and draws each `editor`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...compile.bindings import uniform_finder
from ...model.appearance.colors import Color
from ...model.appearance.textures import BUILT_IN, Textures
from ...model.motion.colliders import Collider
from ...model.properties import addresses
from ...model.properties.base import Value, same
from ...model.properties.node import Node
from ...model.properties.numeric import NumericProperty
from ...model.properties.simple import Flag, Option
from ...model.scene import Scene
from ...model.shader_edit import GROUP as SHADER
from ...model.values.base import NumericValue
from ...model.values.bounds import bounds, middle
from ...model.values.curves import OverLife
from ...model.values.distributions import Uniform
from ...model.values.frames import FrameArray
from ...model.values.keyframes import Keyframes
from ...model.values.shapes import Direction, Velocity
from ..property_refs import PropertyRef, can_grow, parts
from ..scales import Scale, written
from ..slider_ranges import suiting
from . import kinds
from .textures import Gallery
from .tree import id_of, layers_in


def _integrates(node: Any) -> bool:
    return bool(node.force) or node.flow is not None


def _collides(node: Any) -> bool:
    return any(isinstance(force, Collider) for force in node.force)


# When a property can have an effect, given its node and whether that is a child. One that is set always shows.
_MATTERS: dict[str, Callable[[Any, bool], bool]] = {
    "inherit_velocity": lambda _, child: child,
    "inherit_color": lambda _, child: child,
    "loop": lambda _, child: not child,
    "period": lambda _, child: not child,
    "rate": lambda _, child: not child,
    "launch_time": lambda node, _: node.rate is None,
    "steps": lambda node, _: _integrates(node) and node.max_step is None,
    "max_step": lambda node, _: _integrates(node) and node.steps is None,
    "flow": lambda node, _: not _collides(node),
    "die_on_hit": lambda node, _: _collides(node),
    "on_hit": lambda node, _: _collides(node),
    "texture_index": lambda node, _: isinstance(node.texture, tuple),
}


_PLOTS = ("curve", "gradient", "track")  # The editors that lay keys out along an axis.


class Row(NamedTuple):
    """One line of the panel. `fields` and `value` are JSON; they are sent apart, as a drag changes only the value."""

    ref: PropertyRef
    fields: dict[str, Any]
    value: Any

    @property
    def key(self) -> str:
        return ".".join(map(str, self.ref.address))


def editor_for(ref: PropertyRef, value: Any) -> str:
    """Which of the browser's editors shows a value. With "menu", it is all in its kind and the rows below."""
    declared = ref.declared
    if isinstance(value, np.ndarray | FrameArray):
        return "summary"
    if isinstance(declared, Flag):
        return "flag"
    if isinstance(declared, Textures):
        return "menu" if isinstance(value, tuple) else "texture"
    if layers_in(value):
        return "children"
    if not isinstance(declared, NumericProperty):
        return "text" if isinstance(value, str) and not isinstance(declared, Option) else "menu"
    if isinstance(value, OverLife | Keyframes):
        return {"color": "gradient", "vector": "track"}.get(declared.kind, "curve")
    if isinstance(value, Uniform) and declared.kind in ("scalar", "integer"):
        return "range"
    if isinstance(value, tuple):
        return (
            "color"
            if isinstance(value, Color)
            else "direction"
            if isinstance(declared, Direction)
            else "vector"
        )
    return "number" if isinstance(value, int | float) else "menu"


def from_json(ref: PropertyRef, sent: Any) -> Any:
    """The value that the browser's editor means. Assigning it judges it."""
    old = ref.read()
    match editor_for(ref, old):
        case "range":
            return old.replace(low=sent[0], high=sent[1])
        case "color":
            return Color(map(float, sent))
        case "vector" | "direction":
            return tuple(map(float, sent))
        case "number" if isinstance(old, float):
            return float(sent)
    return sent


def find(scene: Scene, node: Node, address: addresses.Address) -> PropertyRef:
    """The reference to a value, with the slider range that suits the scene."""
    name = str(address[0])
    if name in node.properties:
        pending = [PropertyRef.of(node, (name,), node.properties[name])]
        for ref in pending:
            if ref.address == address:
                return suiting(scene, node, name)(ref)
            pending += parts(node, ref, ref.read())
    raise KeyError(f"This {type(node).__name__} has no control at {address}.")


class Rows:
    """The rows of one node, each before those of its parts."""

    def __init__(self, scene: Scene, node: Node, is_child: bool, gallery: Gallery) -> None:
        self._scene, self._node, self._is_child, self._gallery = scene, node, is_child, gallery
        self._uniforms = uniform_finder(scene, node)

    def __iter__(self) -> Iterator[Row]:
        node = self._node
        for name, declared in node.properties.items():
            is_set = name not in node.defaults or not same(node._trait_values[name], node.defaults[name])
            matters = declared.group != SHADER and (
                name not in _MATTERS or _MATTERS[name](node, self._is_child)
            )
            if declared.group is None or not (is_set or matters):
                continue
            top = PropertyRef.of(node, (name,), declared)
            for row in self._under(top, suiting(self._scene, node, name), 0):
                row.fields["group"] = declared.group or type(node).__name__
                if row.ref.address == top.address:
                    row.fields.update(self._about_the_whole(name, is_set))
                yield row

    def _about_the_whole(self, name: str, is_set: bool) -> dict[str, Any]:
        node, declared = self._node, self._node.properties[name]
        if name == "count" and getattr(node, "rate", None) is not None:
            return {"locked": "The rate sets the count."}
        if name == "count" and any(isinstance(entry.value, np.ndarray) for entry in addresses.walk(node)):
            return {"locked": "The arrays set the count."}
        return {
            "revertible": is_set and name in node.defaults and declared.group != SHADER,
            # Resizing the picture moves the panel, and with it the slider that is being dragged.
            "lazy": node is self._scene and getattr(declared, "unit", "") == "px",
        }

    def _under(
        self, plain: PropertyRef, suit: Callable[[PropertyRef], PropertyRef], depth: int
    ) -> Iterator[Row]:
        ref, value = suit(plain), plain.read()
        declared, editor = ref.declared, editor_for(plain, value)
        shown = self._shown(editor, value)
        menu = list(kinds.changes(ref, value))
        fields = {
            "address": list(ref.address),
            "label": ref.label,
            "help": declared.help.replace("`", ""),
            "depth": depth + ref.aside,
            "editor": editor,
            "kind": kinds.kind_of(ref, value),
            "kinds": menu if len(menu) > 1 or editor == "menu" else [],
            "removable": ref.remove is not None,
            "growable": editor == "children" or (editor not in _PLOTS and can_grow(plain, value)),
            "role": self._role(ref, value),
        }
        if isinstance(declared, NumericProperty):
            fields["unit"] = declared.unit
        if isinstance(declared, Option) and isinstance(value, str | int):
            fields["option"] = True
        if editor in ("number", "range", "vector", "direction", "color"):
            fields |= {"scale": _scale(ref, editor, shown), "uniforms": self._targets(ref, editor, shown)}
        if editor in _PLOTS:
            fields["axis"] = {**self._axis(value), "most": value.item_list.limit}
            fields["scale"] = _scale(ref, editor, [float(np.max(end)) for end in bounds(value)])
        if editor == "texture":
            fields["sprites"] = list(BUILT_IN)
        yield Row(ref, fields, shown)
        if editor not in ("vector", "direction", "children"):
            for part in parts(self._node, plain, value):
                yield from self._under(part, suit, depth + 1)

    def _axis(self, curve: OverLife | Keyframes) -> dict[str, Any]:
        """A particle's life, or the effect's timeline."""
        if isinstance(curve, OverLife):
            return {"low": 0, "high": 1, "start": "birth", "end": "death", "part": "at", "ease": "linear"}
        low, high = min(curve.times[0], 0), max(curve.times[-1], self._scene.duration)
        ends = {"start": f"{written(low, 3)} s", "end": f"{written(high, 3)} s"}
        return {"low": low, "high": high, **ends, "part": "times", "ease": curve.ease}

    def _shown(self, editor: str, value: Any) -> Any:
        match editor:
            case "range":
                return [value.low, value.high]
            case "color" | "vector" | "direction":
                return list(value)
            case "summary":
                low, high = (written(float(end(bounds(value))), 3) for end in (np.min, np.max))
                return f"{value.shape[0]:,} {'frames' if isinstance(value, FrameArray) else 'values'}, {low} to {high}"
            case "curve" | "gradient" | "track":  # Constant keys have rows that say more.
                return [None if isinstance(key, float | tuple) else _spread(key) for key in value.values]
            case "texture":
                return None if value is None else self._gallery.choice(value)
            case "children":
                return [id_of(child) for child in layers_in(value)]
            case "menu":
                return None
        return value

    def _targets(self, ref: PropertyRef, editor: str, shown: Any) -> list[dict[str, Any]]:
        """Where the browser writes a value's numbers, to move the picture without the kernel."""
        address = ref.address
        if editor != "range":
            numbers = np.ravel(shown).tolist()
            if address[-2:-1] == ("values",):  # The values of a Choice share one uniform.
                place, offset = (*address[:-2], "choices"), int(address[-1]) * len(numbers)
                if shared := self._uniforms(place, ref.declared, numbers, offset):
                    return shared
            return self._uniforms(address, ref.declared, numbers)
        # One axis of a range of vectors has no uniforms of its own.
        places = [(address, 0), *([(address[:-1], address[-1])] if isinstance(address[-1], int) else [])]
        return [
            {**target, "end": end}
            for place, offset in places
            for end, name in enumerate(("low", "high"))
            for target in self._uniforms((*place, name), ref.declared, [shown[end]], int(offset))
        ]

    def _role(self, ref: PropertyRef, value: Any) -> str | None:
        """What the picture shows of a value: a "point" to drag, a "shape" to outline, or a launch "velocity"."""
        declared, top = ref.declared, self._node.properties[str(ref.address[0])]
        # A child is launched from its parent, so only its forces are at fixed places.
        if self._is_child and ref.address[0] != "force":
            return None
        if isinstance(top, Velocity):
            return "velocity" if len(ref.address) == 1 else None
        if isinstance(top, NumericProperty) and (top.kind, top.unit) != ("vector", "units"):
            return None
        if not isinstance(declared, NumericProperty) or isinstance(value, NumericValue):
            return "shape" if isinstance(value, Value) else None
        is_place = isinstance(value, tuple) and declared.unit == "units" and declared.soft_range[0] < 0
        return "point" if is_place else None


def _spread(key: Any) -> dict[str, Any]:
    low, high = bounds(key)
    return {
        name: np.asarray(v, float).tolist()
        for name, v in {"low": low, "middle": middle(key), "high": high}.items()
    }


def _scale(ref: PropertyRef, editor: str, shown: Any) -> dict[str, Any]:
    declared = ref.declared
    assert isinstance(declared, NumericProperty)
    if editor in ("color", "gradient"):
        return {"low": 0, "high": 1}
    scale = Scale.around(declared, np.ravel(shown).tolist())
    limits = {name: end for name, end in (("min", declared.min), ("max", declared.max)) if math.isfinite(end)}
    return {**vars(scale), **limits}
