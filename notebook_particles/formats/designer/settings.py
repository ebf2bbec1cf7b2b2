"""A file's values by key, whatever their case and however their numbers were typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ...messages import short_repr
from .keys import VARIANCES
from .spread import Spread, single

LARGEST = 1e9  # Far beyond any real effect, and small enough that the model's limits hold for sums.
_COMMA_DECIMAL = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Settings:
    """Values are checked as they are asked for, so rubbish in a key that the effect ignores does no harm."""

    def __init__(self, entries: Iterable[tuple[str, str, Any]]) -> None:
        """Each entry is a key in any case, the way that a message should name it, and its value."""
        self._entries: dict[str, list[tuple[str, Any]]] = {}
        self._commas_are_decimal = False
        for key, label, value in entries:
            if isinstance(value, str):
                value = value.strip()
                if _COMMA_DECIMAL.fullmatch(value) and not _MAYBE_THOUSANDS.fullmatch(value):
                    self._commas_are_decimal = True
            self._entries.setdefault(key.lower(), []).append((label, value))

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._entries

    def number(self, key: str, absent: float = 0.0) -> float:
        given = [(label, self._parse(label, value)) for label, value in self._entries.get(key.lower(), ())]
        return float(_agreed(given, absent))

    def whole(self, key: str, absent: int = 0) -> int:
        """Cut towards 0, as the engines do: Particle Designer writes a slider's 77.6 for a count."""
        return int(self.number(key, absent))

    def spread(self, key: str) -> Spread:
        return Spread(self.number(key), abs(self.number(VARIANCES[key])))

    def flag(self, key: str) -> bool:
        value = self._typed(key, str | int | float, "true or false", False)
        if isinstance(value, str) and value.lower() in _FLAGS:
            return _FLAGS[value.lower()]
        return bool(value if isinstance(value, bool) else self.number(key))

    def text(self, key: str) -> str:
        return str(self._typed(key, str, "text", ""))

    def data(self, key: str) -> str | bytes:
        value: str | bytes = self._typed(key, str | bytes, "base64 text", "")
        return value

    def _typed(self, key: str, kind: Any, expected: str, absent: Any) -> Any:
        given = self._entries.get(key.lower(), [])
        for label, value in given:
            if not isinstance(value, kind):
                raise ValueError(f"{label} must be {expected}, got {_described(value)}.")
        return _agreed(given, absent)

    def _parse(self, label: str, value: Any) -> float:
        number = value
        if isinstance(value, str) and _COMMA_DECIMAL.fullmatch(value):
            number = value.replace(",", ".")
            if not self._commas_are_decimal:
                raise ValueError(
                    f"{label} is {value!r}, which may mean {number} or {value.replace(',', '')}. Write one of those."
                )
        try:
            number = float(None if isinstance(value, bool | bytes) else number)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{label} must be a number, got {_described(value)}.") from None
        if not abs(number) <= LARGEST:
            raise ValueError(f"{label} must be finite and within ±{LARGEST:g}, got {short_repr(value)}.")
        return single(number)


def _agreed(given: list[tuple[str, Any]], absent: Any) -> Any:
    for label, value in given[1:]:
        if value != given[0][1]:
            raise ValueError(
                f"{given[0][0]} is {short_repr(given[0][1])}, but {label} is {short_repr(value)}. Remove one of them."
            )
    return given[0][1] if given else absent


def _described(value: Any) -> str:
    # A binary plist can nest one list in another so that printing it would never end.
    return (
        short_repr(value)
        if isinstance(value, str | bool | float)
        else f"a value of type {type(value).__name__}"
    )
