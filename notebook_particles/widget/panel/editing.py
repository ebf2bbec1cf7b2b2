"""What the panel can do to an effect. The effect judges each change, and a refusal changes nothing."""

from __future__ import annotations

import random
import weakref
from typing import Any

from ...model.appearance.images import ImageData
from ...model.appearance.textures import Textures
from ...model.layers.base import Layer
from ...model.properties.addresses import Address
from ...model.properties.base import same
from ...model.properties.node import Node
from ...model.scene import Scene
from ...model.values.keyframes import Keyframes, value_at
from ..property_refs import KEY_GAP, PropertyRef, items_of, spliced
from ..slider_ranges import visible_height
from . import kinds, rows
from .textures import Gallery
from .tree import Branch, layers_in, name_apart


def library() -> Any:
    """The public package. The panel adds presets and opens files as a user would, and both are built on the widget."""
    import notebook_particles

    return notebook_particles


def _with_key(keys: Keyframes, time: float, value: Any) -> Keyframes:
    """With no `value`, a new key changes the motion as little as it can."""
    if any(abs(time - other) < KEY_GAP for other in keys.times):
        raise ValueError(f"There is already a key at {time:g} s.")
    held = dict(zip(keys.times, keys.values, strict=True))
    if value is None:
        nearest = held[min(held, key=lambda other: abs(time - other))]
        value = value_at(keys, time) if all(isinstance(key, tuple) for key in keys.values) else nearest
    elif isinstance(value, list):
        value = tuple(map(float, value))
    return Keyframes({**held, time: value}, keys.ease)


class Editing:
    """Edits to the values of a node, by address."""

    def __init__(self, scene: Scene, gallery: Gallery) -> None:
        self._scene, self._gallery = scene, gallery
        # For each value whose kind was switched, what it was in each kind.
        self._kinds: weakref.WeakKeyDictionary[Node, dict[Address, dict[str, Any]]] = (
            weakref.WeakKeyDictionary()
        )

    def set(self, node: Node, ref: PropertyRef, value: Any) -> None:
        is_texture = isinstance(ref.declared, Textures)
        ref.write(self._gallery.texture(value) if is_texture else rows.from_json(ref, value))

    def switch(self, node: Node, ref: PropertyRef, kind: str) -> None:
        """Change the kind of value. Switching back gives the old value, unless the new one has been edited."""
        old = ref.read()
        was, menu = kinds.kind_of(ref, old), kinds.changes(ref, old)
        if kind not in menu:
            raise ValueError(f"{ref.label} cannot be {kind!r}. Choose from {', '.join(menu)}.")
        if kind == was:
            return
        earlier = self._kinds.setdefault(node, {}).setdefault(ref.address, {})
        if kinds.is_list(ref, old) or not same(earlier.get(was), old):
            earlier.clear()
        new = earlier[kind] if kind in earlier else menu[kind](old)
        if isinstance(new, Layer) and kind not in earlier:
            self._christen(new, ref)
        if isinstance(new, Keyframes) and kind not in earlier:
            new = new.replace(times=(0, self._scene.duration or 1))
        ref.write(new)
        earlier.update({was: old, kind: ref.read()})
        self._keep_size_on_screen(node, ref, kind)

    def revert(self, node: Node, ref: PropertyRef, _: None = None) -> None:
        old, default = ref.read(), node.defaults[str(ref.address[0])]
        ref.write(default)
        if not same(old, default):
            self._keep_size_on_screen(node, ref, default)

    def remove(self, node: Node, ref: PropertyRef, _: None = None) -> None:
        if ref.remove:
            ref.remove()

    def grow(self, node: Node, ref: PropertyRef, _: None = None) -> None:
        """Repeat the last item of a list, or add another child."""
        value = ref.read()
        if children := layers_in(value):
            held = value if isinstance(value, tuple) else children
            ref.write((*held, self._christen(kinds.example(type(children[-1])), ref)))
        else:
            ref.write(spliced(value, max(len(items_of(ref.declared, value)) - 1, 0), 2))

    def add_key(self, node: Node, ref: PropertyRef, key: dict[str, Any]) -> None:
        curve, value = ref.read(), key["value"]
        if isinstance(curve, Keyframes):
            return ref.write(_with_key(curve, key["at"], value))
        index = sum(at <= key["at"] for at in curve.fractions)
        value = tuple(map(float, value)) if isinstance(value, list) else value
        values, at = list(curve.values), list(curve.fractions)
        values.insert(index, value)
        at.insert(index, key["at"])
        ref.write(curve.replace(values=values, at=at))

    def take_image(self, node: Node, ref: PropertyRef, image: ImageData) -> None:
        value = ref.read()
        ref.write((*value, image) if isinstance(value, tuple) else image)

    def _christen(self, child: Any, ref: PropertyRef) -> Any:
        child.name = {"on death": "burst", "on hit": "splash"}.get(ref.label, ref.label)
        name_apart(self._scene, child)
        return child

    def _keep_size_on_screen(self, node: Node, ref: PropertyRef, unit: Any) -> None:
        """After a switch between pixels and world units, convert the property that they measure."""
        name = str(ref.address[-1]).removesuffix("_unit")
        if name != ref.address[-1] and name in node.properties:
            per_pixel = (
                visible_height(self._scene.camera, getattr(node, "position", None)) / self._scene.height
            )
            factor = per_pixel if unit == "world" else 1 / per_pixel
            node.update(**{name: kinds.scaled(getattr(node, name), factor)})


class Layering:
    """Edits to the tree of layers. Those that make a layer return it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._shown_before_solo: weakref.WeakSet[Layer] = weakref.WeakSet()

    def add(self, kind: str) -> Layer:
        layer = kinds.new_layers()[kind]()
        layer.name = kind
        return self._append([layer])

    def add_preset(self, name: str) -> Layer:
        """Add a preset's layers. An effect with none takes its camera, background and bloom too."""
        if name not in library().presets.__all__:
            raise ValueError(f"There is no preset named {name!r}.")
        preset = getattr(library().presets, name)()
        if self._scene.layers:
            return self._append(preset.layers)
        self.replace_all(preset, width=self._scene.width, height=self._scene.height)
        return self._scene.layers[0]  # type: ignore[no-any-return]

    def replace_all(self, other: Scene, **kept: Any) -> None:
        """Take everything from another effect, into this effect and its camera."""
        values = {name: value for name, value in other._trait_values.items() if name != "camera"}
        self._scene.update(**{**values, **kept})
        self._scene.camera.update(**{name: getattr(other.camera, name) for name in other.camera.properties})

    def reseed(self) -> None:
        self._scene.seed = random.SystemRandom().choice([n for n in range(1000) if n != self._scene.seed])

    def rename(self, branch: Branch, name: str) -> None:
        branch.layer.name = name.strip() or None

    def show(self, branch: Branch, visible: bool) -> None:
        branch.layer.visible = visible

    def solo(self, branch: Branch, _: None = None) -> None:
        """Show only this layer. If it is alone already, show those that were shown before."""
        layers = self._scene.layers
        shown = [layer for layer in layers if layer.visible]
        if shown == [branch.layer]:
            before = [layer for layer in layers if layer in self._shown_before_solo]
            wanted = before if len(before) > 1 else layers
        else:
            wanted = [branch.layer]
            if len(shown) > 1:
                self._shown_before_solo = weakref.WeakSet(shown)
        for layer in layers:
            layer.visible = layer in wanted

    def duplicate(self, branch: Branch, _: None = None) -> Layer:
        twin, siblings = branch.layer.copy(), list(branch.siblings)
        name_apart(self._scene, twin)
        siblings.insert(siblings.index(branch.layer) + 1, twin)
        branch.replace_siblings(siblings)
        return twin

    def move(self, branch: Branch, by: int) -> None:
        siblings = list(branch.siblings)
        place = siblings.index(branch.layer)
        siblings.insert(max(place + by, 0), siblings.pop(place))
        branch.replace_siblings(siblings)

    def delete(self, branch: Branch, _: None = None) -> None:
        branch.replace_siblings([layer for layer in branch.siblings if layer is not branch.layer])

    def _append(self, layers: list[Layer]) -> Layer:
        for layer in layers:
            name_apart(self._scene, layer)
        self._scene.add(*layers)
        return layers[0]
