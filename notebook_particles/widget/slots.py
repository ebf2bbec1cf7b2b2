"""The places that controls edit, and how each value divides into further places."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..model import limits, paths
from ..model.bounds import bounds
from ..model.colors import Color
from ..model.courses import Path
from ..model.curves import OverLife
from ..model.declared import Declared, Property, Value
from ..model.distributions import Choice, Distribution, Normal, Uniform
from ..model.formula import Formula
from ..model.node import Node
from ..model.quantity import Quantity
from ..model.textures import Textures, listed

LONGEST_LIST = 32  # Longer lists are summarised: nobody tunes a thousand rows.
_FRACTION = Quantity(0.0, "scalar", "The fraction of life at which the key above holds.", least=0, most=1)
_WEIGHT = Quantity(1.0, "scalar", "How likely the value above is.", span=(0, 5), least=0)
_ITEM_NAMES: dict[type, str] = {OverLife: "key", Choice: "value", Path: "point"}


@dataclasses.dataclass(frozen=True)
class Slot:
    """One place in a node."""

    address: paths.Address
    label: str
    declared: Property
    read: Callable[[], Any]
    write: Callable[[Any], None]
    remove: Callable[[], None] | None = None  # For an item of a list.
    aside: bool = False  # Whether it is about the row above, as a weight is.

    @classmethod
    def of(cls, node: Node, address: paths.Address, declared: Property) -> Slot:
        def read() -> Any:
            return functools.reduce(_step, address, node)

        is_glsl = address[0] in ("uniforms", "attributes")  # Those names are shown as they are typed.
        label = str(address[-1]) if is_glsl else str(address[-1]).replace("_", " ")
        return cls(address, label, declared, read, functools.partial(paths.assign, node, address))

    def but(self, **changes: Any) -> Slot:
        return dataclasses.replace(self, **changes)


def _step(container: Any, step: str | int) -> Any:
    return getattr(container, str(step)) if isinstance(container, Declared) else container[step]


def _with(items: tuple[Any, ...], index: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def items_of(declared: Property, value: Any) -> tuple[Any, ...]:
    """The items of a value that is a list to the user, such as a curve's keys; otherwise nothing."""
    if isinstance(value, OverLife | Choice):
        return tuple(value.values)
    if isinstance(value, Path):
        return tuple(value.points)
    return value if isinstance(value, tuple) and not isinstance(declared, Quantity) else ()


def spliced(value: Any, index: int, copies: int) -> Any:
    """A list-like value with an item removed (0 copies) or doubled (2), along with its fraction or weight."""

    def splice(items: Any) -> Any:
        return None if items is None else _with(items, index, *[items[index]] * copies)

    if isinstance(value, OverLife):
        return value.replace(values=splice(value.values), at=splice(value.at))
    if isinstance(value, Choice):
        return value.replace(values=splice(value.values), weights=splice(value.weights))
    if isinstance(value, Path):
        return value.replace(points=splice(value.points))
    items = splice(listed(value))
    return items[0] if len(items) == 1 else items


def can_grow(slot: Slot, value: Any) -> bool:
    """Whether it takes a copy of its last item."""
    if isinstance(slot.declared, Textures):
        return slot.declared.lists and slot.remove is None and len(listed(value)) < LONGEST_LIST
    most = limits.KEYS if isinstance(value, OverLife) else LONGEST_LIST
    return type(value) in _ITEM_NAMES and len(items_of(slot.declared, value)) < most


def parts(node: Node, slot: Slot, value: Any) -> list[Slot]:
    """The slots that get rows under this one."""
    declared = slot.declared
    if len(items_of(declared, value)) > LONGEST_LIST:
        return []
    if isinstance(declared, Quantity) and isinstance(value, Distribution):
        return [*_distribution(node, slot, declared, value), *_clip(slot, declared, value)]
    if isinstance(declared, Quantity) and isinstance(value, tuple) and not isinstance(value, Color):
        names = "xyz"[: len(value)] if len(value) <= 3 else ("red", "green", "blue", "alpha")
        axis = _single(declared, kind="scalar")
        return [Slot.of(node, (*slot.address, i), axis).but(label=name) for i, name in enumerate(names)]
    if isinstance(declared, Textures) and isinstance(value, tuple):
        return [_item(node, slot, value, (*slot.address, i), declared) for i in range(len(value))]
    if isinstance(declared, Quantity) and isinstance(value, OverLife):
        return [*_declared_parts(node, slot, value), *_clip(slot, declared, value)]
    return list(_declared_parts(node, slot, value))


def _item(node: Node, slot: Slot, value: Any, address: paths.Address, declared: Property) -> Slot:
    index = int(address[-1])
    label = f"{_ITEM_NAMES.get(type(value), slot.label)} {index}"
    return Slot.of(node, address, declared).but(
        label=label, remove=lambda: slot.write(spliced(slot.read(), index, 0))
    )


def _of_curve(curve: OverLife, declared: Quantity, is_scale: bool) -> Quantity:
    """The declaration of a key or of the scale. The larger has the unit, and the other is a mere factor."""
    if is_scale:
        one = "white" if declared.kind == "color" else 1.0
        declared = declared.but(typed_default=one, help=curve.properties["scale"].help)
    if curve.scale is None or declared.kind == "color":
        return declared
    keys, scale = (np.abs([bounds(v) for v in part]).max() for part in (curve.values, [curve.scale]))
    if is_scale != (keys > max(scale, 1)):
        return declared
    most = 2 if is_scale else 1
    return declared.but(span=(-most if declared.span[0] < 0 else 0, most), unit="")


def _declared_parts(node: Node, slot: Slot, value: Any) -> Iterator[Slot]:
    if isinstance(value, Formula):
        yield Slot.of(node, (*slot.address, "source"), value.properties["source"])
    for address, declared, _ in paths.inside(paths.Entry(slot.address, slot.declared, value)):
        if isinstance(value, OverLife) and isinstance(declared, Quantity):
            declared = _of_curve(value, declared, is_scale=address[-1] == "scale")
        if isinstance(address[-1], str):
            yield Slot.of(node, address, declared)
            continue
        yield _item(node, slot, value, address, declared)
        if isinstance(value, OverLife):
            yield _companion(slot, "at", address[-1], "at", _FRACTION, lambda v: v.fractions).but(aside=True)


def _companion(
    slot: Slot, name: str, index: int, label: str, declared: Quantity, items: Callable[[Any], Any]
) -> Slot:
    """An item of a tuple that is None until it is first edited."""

    def write(new: Any) -> None:
        value = slot.read()
        changed = _with(items(value), index, new)
        slot.write(value.replace(**{name: None if set(changed) == {None} else changed}))

    return Slot((*slot.address, name, index), label, declared, lambda: items(slot.read())[index], write)


def _single(declared: Quantity, **changes: Any) -> Quantity:
    """The declaration of one plain value. It drops a subclass's rules, which are about the whole."""
    single = Quantity(None, declared.kind, declared.help)
    vars(single).update(vars(declared), varies=False, shapes=False, curves=False, optional=False)
    return single.but(**changes)


def _distribution(node: Node, slot: Slot, declared: Quantity, value: Value) -> Iterator[Slot]:
    def field(name: str, **changes: Any) -> Slot:
        return Slot.of(
            node, (*slot.address, name), _single(declared, help=value.properties[name].help, **changes)
        )

    if isinstance(value, Normal):
        kind = {"integer": "scalar", "color": "vector"}.get(declared.kind, declared.kind)
        yield field("mean", kind="scalar" if declared.kind == "integer" else declared.kind)
        yield field("std", kind=kind, span=(0, (declared.span[1] - declared.span[0]) / 4), least=0)
    elif isinstance(value, Choice):
        for i in range(len(value.values)):
            yield _item(node, slot, value, (*slot.address, "values", i), _single(declared))
            yield _companion(slot, "weights", i, "weight", _WEIGHT, _weights).but(aside=True)
    elif declared.kind == "color":
        yield field("low").but(label="from")
        yield field("high").but(label="to")
        yield Slot.of(node, (*slot.address, "per_channel"), value.properties["per_channel"])
    elif declared.kind == "vector":
        yield from (_axis_range(slot, declared, axis) for axis in range(3))
    if isinstance(value, Uniform) and value.even:  # Too rare to earn a row under every range.
        yield Slot.of(node, (*slot.address, "even"), value.properties["even"])


def _weights(choice: Choice) -> tuple[float, ...]:
    return choice.weights or (1.0,) * len(choice.values)


def _axis_range(slot: Slot, declared: Quantity, axis: int) -> Slot:
    def read() -> Uniform:
        return Uniform(slot.read().low[axis], slot.read().high[axis])

    def write(new: Uniform) -> None:
        value = slot.read()
        slot.write(value.replace(low=_with(value.low, axis, new.low), high=_with(value.high, axis, new.high)))

    return Slot((*slot.address, axis), "xyz"[axis], _single(declared, kind="scalar"), read, write)


def _clip(slot: Slot, declared: Quantity, value: Distribution | OverLife) -> Iterator[Slot]:
    if value.clip is None and not isinstance(value, Normal):
        return
    for i, name in enumerate(("clip low", "clip high")):
        end = declared.span[i]
        start = {"vector": (end,) * 3, "color": (float(i),) * 4}.get(declared.kind, end)
        one = _single(
            declared, optional=True, typed_default=start, help="Values beyond this are moved to it."
        )
        yield _companion(slot, "clip", i, name, one, lambda source: source.clip or (None, None))
