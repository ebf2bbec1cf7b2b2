"""References to the values that controls edit, and to the parts of each value."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..model.appearance.colors import Color
from ..model.appearance.textures import Textures, listed
from ..model.motion.formula import Formula
from ..model.properties import addresses
from ..model.properties.base import HasProperties, ItemList, Property, Value
from ..model.properties.node import Node
from ..model.properties.numeric import NumericProperty
from ..model.values.bounds import bounds
from ..model.values.curves import OverLife
from ..model.values.distributions import Choice, Distribution, Normal, Uniform
from ..model.values.keyframes import Keyframes

LONGEST_LIST = 32  # Longer lists are summarised: nobody tunes a thousand rows.
_FRACTION = NumericProperty(0.0, "scalar", "The fraction of life at the key above.", min=0, max=1)
KEY_GAP = 0.001  # The fewest seconds that a control leaves between two keys.
_TIME = NumericProperty(0.0, "scalar", "The effect's time at the key above.", unit="s")
_WEIGHT = NumericProperty(1.0, "scalar", "How likely the value above is.", soft_range=(0, 5), min=0)


@dataclasses.dataclass(frozen=True)
class PropertyRef:
    """A reference to one value in a node, with the means to read and write it."""

    address: addresses.Address
    label: str
    declared: Property
    read: Callable[[], Any]
    write: Callable[[Any], None]
    remove: Callable[[], None] | None = None  # For an item of a list.
    aside: bool = False  # Whether it is about the row above, as a weight is.

    @classmethod
    def of(cls, node: Node, address: addresses.Address, declared: Property) -> PropertyRef:
        def read() -> Any:
            return functools.reduce(_step, address, node)

        is_glsl = address[0] in ("uniforms", "attributes")  # Those names are shown as they are typed.
        label = str(address[-1]) if is_glsl else str(address[-1]).replace("_", " ")
        return cls(address, label, declared, read, functools.partial(addresses.assign, node, address))

    def replace(self, **changes: Any) -> PropertyRef:
        return dataclasses.replace(self, **changes)


def _step(container: Any, step: str | int) -> Any:
    # As it is stored: reading an effect's `duration` would give a number even when it is derived.
    return container._trait_values[str(step)] if isinstance(container, HasProperties) else container[step]


def _with(items: tuple[Any, ...], index: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def _item_list(value: Any) -> ItemList | None:
    return value.item_list if isinstance(value, Value) else None


def items_of(declared: Property, value: Any) -> tuple[Any, ...]:
    """The items of a value that is a list to the user, such as a curve's keys; otherwise nothing."""
    if items := _item_list(value):
        return tuple(getattr(value, items.properties[0]))
    return value if isinstance(value, tuple) and not isinstance(declared, NumericProperty) else ()


def spliced(value: Any, index: int, copies: int) -> Any:
    """A list-like value with an item removed (0 copies) or doubled (2), along with its fraction or weight."""

    def splice(items: Any) -> Any:
        return None if items is None else _with(items, index, *[items[index]] * copies)

    if isinstance(value, OverLife) and not copies:  # Or the keys that stay would be spread evenly again.
        value = value.replace(at=value.fractions)
    if parallel := _item_list(value):
        return value.replace(**{name: splice(getattr(value, name)) for name in parallel.properties})
    items = splice(listed(value))
    return items[0] if len(items) == 1 else items


def can_grow(ref: PropertyRef, value: Any) -> bool:
    """Whether it takes a copy of its last item."""
    if isinstance(ref.declared, Textures):
        return ref.declared.lists and ref.remove is None and len(listed(value)) < LONGEST_LIST
    items = _item_list(value)
    return items is not None and len(items_of(ref.declared, value)) < min(items.limit, LONGEST_LIST)


def parts(node: Node, ref: PropertyRef, value: Any) -> list[PropertyRef]:
    """The references that get rows under this one."""
    declared = ref.declared
    if len(items_of(declared, value)) > LONGEST_LIST and not isinstance(value, OverLife):
        return []
    if isinstance(declared, NumericProperty) and isinstance(value, Uniform | Normal | Choice):
        return [*_distribution(node, ref, declared, value), *_clip(ref, declared, value)]
    if isinstance(declared, NumericProperty) and isinstance(value, tuple) and not isinstance(value, Color):
        names = "xyz"[: len(value)] if len(value) <= 3 else ("red", "green", "blue", "alpha")
        axis = _single(declared, kind="scalar")
        return [
            PropertyRef.of(node, (*ref.address, i), axis).replace(label=name) for i, name in enumerate(names)
        ]
    if isinstance(declared, Textures) and isinstance(value, tuple):
        return [_item(node, ref, value, (*ref.address, i), declared) for i in range(len(value))]
    if isinstance(declared, NumericProperty) and isinstance(value, OverLife):
        return [*_declared_parts(node, ref, value), *_clip(ref, declared, value)]
    if isinstance(value, Keyframes):
        ease = PropertyRef.of(node, (*ref.address, "ease"), value.properties["ease"])
        return [*_declared_parts(node, ref, value), ease]
    return list(_declared_parts(node, ref, value))


def _item(
    node: Node, ref: PropertyRef, value: Any, address: addresses.Address, declared: Property
) -> PropertyRef:
    index = int(address[-1])
    items = _item_list(value)
    label = f"{items.noun if items else ref.label} {index}"
    return PropertyRef.of(node, address, declared).replace(
        label=label, remove=lambda: ref.write(spliced(ref.read(), index, 0))
    )


def _of_curve(curve: OverLife, declared: NumericProperty, is_scale: bool) -> NumericProperty:
    """The declaration of a key or of the scale. The larger has the unit, and the other is a mere factor."""
    if is_scale:
        one = "white" if declared.kind == "color" else 1.0
        declared = declared.replace(typed_default=one, help=curve.properties["scale"].help)
    if curve.scale is None or declared.kind == "color":
        return declared
    keys, scale = (np.abs([bounds(v) for v in part]).max() for part in (curve.values, [curve.scale]))
    if is_scale != (keys > max(scale, 1)):
        return declared
    most = 2 if is_scale else 1
    return declared.replace(soft_range=(-most if declared.soft_range[0] < 0 else 0, most), unit="")


def _declared_parts(node: Node, ref: PropertyRef, value: Any) -> Iterator[PropertyRef]:
    if isinstance(value, Formula):
        yield PropertyRef.of(node, (*ref.address, "source"), value.properties["source"])
    for address, declared, _ in addresses.children(addresses.Entry(ref.address, ref.declared, value)):
        if isinstance(value, OverLife) and isinstance(declared, NumericProperty):
            declared = _of_curve(value, declared, is_scale=address[-1] == "scale")
        if isinstance(address[-1], str):
            yield PropertyRef.of(node, address, declared)
            continue
        yield _item(node, ref, value, address, declared)
        if isinstance(value, OverLife):
            yield _companion(ref, "at", address[-1], "at", _FRACTION, lambda v: v.fractions).replace(
                aside=True
            )
        if isinstance(value, Keyframes):
            yield _key_time(node, ref, value, address[-1])


def _key_time(node: Node, ref: PropertyRef, keys: Keyframes, index: int) -> PropertyRef:
    """The time of a key, which stays between its neighbours'."""
    before, time, after = (-math.inf, *keys.times, math.inf)[index : index + 3]
    least, most = min(round(before + KEY_GAP, 9), time), max(round(after - KEY_GAP, 9), time)
    declared = _TIME.replace(min=least, max=most, soft_range=(min(keys.times[0], 0), max(keys.times[-1], 1)))
    return PropertyRef.of(node, (*ref.address, "times", index), declared).replace(label="at", aside=True)


def _companion(
    ref: PropertyRef,
    name: str,
    index: int,
    label: str,
    declared: NumericProperty,
    items: Callable[[Any], Any],
) -> PropertyRef:
    """An item of a tuple that is None until it is first edited."""

    def write(new: Any) -> None:
        value = ref.read()
        changed = _with(items(value), index, new)
        ref.write(value.replace(**{name: None if set(changed) == {None} else changed}))

    return PropertyRef((*ref.address, name, index), label, declared, lambda: items(ref.read())[index], write)


def _single(declared: NumericProperty, **changes: Any) -> NumericProperty:
    """The declaration of one plain value. It drops a subclass's rules, which are about the whole."""
    single = NumericProperty(None, declared.kind, declared.help)
    vars(single).update(vars(declared), varies=False, shapes=False, curves=False, keyed=False, optional=False)
    return single.replace(**changes)


def _distribution(
    node: Node, ref: PropertyRef, declared: NumericProperty, value: Value
) -> Iterator[PropertyRef]:
    def field(name: str, **changes: Any) -> PropertyRef:
        return PropertyRef.of(
            node, (*ref.address, name), _single(declared, help=value.properties[name].help, **changes)
        )

    if isinstance(value, Normal):
        kind = {"integer": "scalar", "color": "vector"}.get(declared.kind, declared.kind)
        yield field("mean", kind="scalar" if declared.kind == "integer" else declared.kind)
        yield field(
            "std", kind=kind, soft_range=(0, (declared.soft_range[1] - declared.soft_range[0]) / 4), min=0
        )
    elif isinstance(value, Choice):
        for i in range(len(value.values)):
            yield _item(node, ref, value, (*ref.address, "values", i), _single(declared))
            yield _companion(ref, "weights", i, "weight", _WEIGHT, _weights).replace(aside=True)
    elif declared.kind == "color":
        yield field("low").replace(label="from")
        yield field("high").replace(label="to")
        yield PropertyRef.of(node, (*ref.address, "per_channel"), value.properties["per_channel"])
    elif declared.kind == "vector":
        yield from (_axis_range(ref, declared, axis) for axis in range(3))
    if isinstance(value, Uniform) and value.even:  # Too rare to earn a row under every range.
        yield PropertyRef.of(node, (*ref.address, "even"), value.properties["even"])


def _weights(choice: Choice) -> tuple[float, ...]:
    return choice.weights or (1.0,) * len(choice.values)


def _axis_range(ref: PropertyRef, declared: NumericProperty, axis: int) -> PropertyRef:
    def read() -> Uniform:
        return Uniform(ref.read().low[axis], ref.read().high[axis])

    def write(new: Uniform) -> None:
        value = ref.read()
        ref.write(value.replace(low=_with(value.low, axis, new.low), high=_with(value.high, axis, new.high)))

    return PropertyRef((*ref.address, axis), "xyz"[axis], _single(declared, kind="scalar"), read, write)


def _clip(
    ref: PropertyRef, declared: NumericProperty, value: Distribution | OverLife
) -> Iterator[PropertyRef]:
    if value.clip is None and not isinstance(value, Normal):
        return
    for i, name in enumerate(("clip low", "clip high")):
        end = declared.soft_range[i]
        start = {"vector": (end,) * 3, "color": (float(i),) * 4}.get(declared.kind, end)
        one = _single(
            declared, optional=True, typed_default=start, help="Values beyond this are moved to it."
        )
        yield _companion(ref, "clip", i, name, one, lambda source: source.clip or (None, None))
