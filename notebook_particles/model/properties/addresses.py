"""Addresses of the values inside a layer, such as ``("velocity", "speed")`` or ``("force", 0, "strength")``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..motion.formula import Formula
from ..motion.motion_paths import PATH_POINT, Path
from ..motion.parameters import parameter
from ..shader_inputs import ShaderInputs
from ..values.curves import OverLife
from ..values.distributions import Distribution
from .base import HasProperties, Property, Value
from .node import Node
from .numeric import NumericProperty

Address = tuple[str | int, ...]


class Entry(NamedTuple):
    address: Address
    declared: Property
    value: Any


def children(entry: Entry) -> list[Entry]:
    """The entries one level down. A distribution counts as a single value, and so does another node."""
    address, declared, value = entry
    if isinstance(value, OverLife):
        assert isinstance(declared, NumericProperty)
        keys = [Entry((*address, "values", i), declared.key, key) for i, key in enumerate(value.values)]
        return [*keys, Entry((*address, "scale"), declared.key.replace(optional=True), value.scale)]
    if isinstance(value, Formula):
        return [Entry((*address, "parameters", n), parameter(v), v) for n, v in value.parameters.items()]
    if isinstance(declared, ShaderInputs):
        return [Entry((*address, n), kind, v) for n, v in value.items() if (kind := declared.kind_of(v))]
    if isinstance(value, Value) and not isinstance(value, Distribution):
        listed = {name: p for name, p in value.properties.items() if p.group is not None}
        fields = [Entry((*address, name), p, getattr(value, name)) for name, p in listed.items()]
        if isinstance(value, Path):
            fields[:1] = [Entry((*address, "points", i), PATH_POINT, p) for i, p in enumerate(value.points)]
        return fields
    if isinstance(value, tuple) and any(isinstance(item, Value) for item in value):
        return [Entry((*address, i), declared, item) for i, item in enumerate(value)]
    return []


def entry(owner: HasProperties, name: str) -> Entry:
    return Entry((name,), owner.properties[name], getattr(owner, name))


def walk(owner: HasProperties) -> Iterator[Entry]:
    """Every entry of `owner`, each before those inside it."""
    pending = [entry(owner, name) for name in reversed(owner.properties)]
    while pending:
        yield (current := pending.pop())
        if not isinstance(current.value, float | int | str | None):
            pending.extend(reversed(children(current)))


def _replaced(container: Any, address: Address, value: Any) -> Any:
    if not address:
        return value
    step, rest = address[0], address[1:]
    if isinstance(step, int):
        return (*container[:step], _replaced(container[step], rest, value), *container[step + 1 :])
    if isinstance(container, Mapping):
        return {**container, step: _replaced(container[step], rest, value)}
    return container.replace(**{step: _replaced(getattr(container, step), rest, value)})


def assign(node: Node, address: Address, value: Any) -> None:
    """Set the value at an address, rebuilding the unchangeable values around it."""
    name = str(address[0])
    node.update(**{name: _replaced(getattr(node, name), address[1:], value)})
