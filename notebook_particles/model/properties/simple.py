"""The kinds of property that are not numbers."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from ...messages import short_repr, suggestion
from .base import Property


class Flag(Property):
    """True or False."""

    def convert(self, value: Any, where: str) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise TypeError(f"{where} must be True or False, got {short_repr(value)}.")
        return bool(value)


class Name(Property):
    """One line of text that names something. Blank text is no name."""

    LONGEST = 100

    def __init__(self, help: str, **options: Any) -> None:
        super().__init__(None, help, shorthands=("string",), **options)

    def convert(self, value: Any, where: str) -> str | None:
        if not isinstance(value, str):
            raise TypeError(f"{where} must be text, got {short_repr(value)}.")
        if len(value) > self.LONGEST:
            raise ValueError(f"{where} may have at most {self.LONGEST} characters, got {len(value):,}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in value.strip()):
            raise ValueError(f"{where} must be one line of plain text, got {short_repr(value)}.")
        return unicodedata.normalize("NFC", value.strip()) or None


class Option(Property):
    """One of a few names or numbers."""

    def __init__(self, default: Any, choices: tuple[Any, ...], help: str, **options: Any) -> None:
        super().__init__(default, help, **options)
        self.choices = choices

    def convert(self, value: Any, where: str) -> Any:
        if not isinstance(value, str | int | np.integer) or value not in self.choices:
            listed = ", ".join(map(repr, self.choices))
            names = [choice for choice in self.choices if isinstance(choice, str)]
            hint = suggestion(value, names) if isinstance(value, str) else ""
            raise ValueError(f"{where} must be one of {listed}, got {short_repr(value)}.{hint}")
        return self.choices[self.choices.index(value)]


class CustomProperty(Property):
    """Whatever `function(value, where)` accepts."""

    def __init__(self, default: Any, function: Callable[[Any, str], Any], help: str, **options: Any) -> None:
        super().__init__(default, help, **options)
        self.function = function

    def convert(self, value: Any, where: str) -> Any:
        return self.function(value, where)


def instance(value: Any, kind: type, where: str) -> Any:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{where} takes one {kind.__name__}(...), got {short_repr(value)}.")
    return value


def one_or_several(value: Any, where: str, most: int, things: str) -> list[Any]:
    """An item, a list of them or None, as a list."""
    listed = [] if value is None else list(value) if isinstance(value, list | tuple) else [value]
    if len(listed) > most:
        raise ValueError(f"{where} takes at most {most} {things}, got {len(listed)}.")
    return listed


def unchanged(value: Any, where: str) -> Any:
    """For a value whose meaning is known only once it is assigned to a property."""
    return value
