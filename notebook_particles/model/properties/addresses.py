"""Addresses of the values inside a layer, such as ``("velocity", "speed")`` or ``("force", 0, "strength")``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .base import Address, Entry, HasProperties, Property
from .node import Node

__all__ = ["Address", "Entry", "assign", "children", "entry", "walk"]


def children(entry: Entry) -> list[Entry]:
    """The entries one level down. A distribution counts as a single value, and so does another node."""
    declared: Property = entry.declared
    return declared.children(entry)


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
    """Set the value at an address, rebuilding the immutable values around it."""
    name = str(address[0])
    node.update(**{name: _replaced(getattr(node, name), address[1:], value)})
