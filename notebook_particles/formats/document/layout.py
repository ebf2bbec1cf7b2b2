"""JSON laid out for people and for diffs: a property to a line, and short lists kept whole."""

from __future__ import annotations

import json
import textwrap
from typing import Any

WIDTH = 100
_compact = json.JSONEncoder(allow_nan=False).encode


def laid_out(value: Any, indent: str = "") -> str:
    if not isinstance(value, dict | list) or not value:
        return _compact(value)
    items = list(value.values()) if isinstance(value, dict) else value
    if not any(map(_is_deep, items)) and len(indent) + len(line := _compact(value)) <= WIDTH - 20:
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{_compact(key)}: {laid_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if all(isinstance(item, int | float) for item in value):
        body = textwrap.fill(
            _compact(value)[1:-1],
            WIDTH,
            initial_indent=inner,
            subsequent_indent=inner,
            break_on_hyphens=False,
        )
    else:
        body = ",\n".join(inner + laid_out(item, inner) for item in value)
    return f"[\n{body}\n{indent}]"


def _is_deep(value: Any) -> bool:
    """Whether it holds an object, or is too long to be worth trying on a line."""
    if isinstance(value, list):
        return len(value) > WIDTH or any(map(_is_deep, value))
    return bool(value) and (isinstance(value, dict) or (isinstance(value, str) and len(value) > WIDTH))
