"""Values that are places in the world, as a shader sees them: measured from the scene's origin."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from ...glsl.syntax import without_comments
from ...model.layers.timeline import EmitterNode
from ...model.motion.motion_paths import Path
from ...model.properties.addresses import Entry
from ...model.properties.arrays import Array
from ...model.properties.numeric import NumericProperty
from ...model.values.base import NumericValue
from ...model.values.bounds import middle
from ...model.values.keyframes import Keyframes
from ...model.values.shapes import Outward

Origin = tuple[float, ...]
NEARBY = "from_origin"  # A formula's position, less the origin.
_origin: ContextVar[Origin] = ContextVar("origin", default=(0.0, 0.0, 0.0))

_NUMBER = r"\d+\.?\d*(?:e[-+]?\d+)?"
_VECTOR = rf"vec3\(-?{_NUMBER}, *-?{_NUMBER}, *-?{_NUMBER}\)"
_TERM = rf"{_VECTOR}|{_NUMBER}|[A-Za-z_]\w*(?:\.[xyz])?"
# A subtraction of two terms, of which nothing on either side takes one first.
_DIFFERENCE = re.compile(
    rf"((?:^|[(,=+?:<>]|\breturn\b)\s*)({_TERM})\s*-\s*({_TERM})(?=\s*(?:[-+),;?:<>]|$))"
)


def current_origin() -> Origin:
    return _origin.get()


@contextmanager
def measured_from(origin: Origin) -> Iterator[None]:
    """Layers that are compiled within this block subtract `origin` from their places."""
    token = _origin.set(origin)
    try:
        yield
    finally:
        _origin.reset(token)


def path_holds_place(node: EmitterNode) -> bool:
    """Whether a root's `path` says where it is, and its `position`, which is added to that, is the offset."""
    path = node.emitter.path
    if node.parent or not isinstance(path, Path):
        return False
    return bool(np.abs(path.points).max() > np.abs(middle(node.emitter.position)).max())


def place_axes(node: EmitterNode, entry: Entry) -> int | slice | None:
    """The axes that a value is a place along. None for any other value, such as a length or a child's offset."""
    address, declared, _ = entry
    if not isinstance(declared, NumericProperty) or declared.unit != "units":
        return None
    if declared.kind != "vector":
        return 1 if address[0] == "force" and address[-1] == "y" else None
    if address[0] in ("force", "flow"):
        return slice(None)
    if node.parent or "parameters" in address:
        return None
    emitter = node.emitter
    if address[0] == "velocity" and isinstance(emitter.velocity, Outward):
        # Unless it is named, its centre is the middle of `position`, and is measured as that is.
        is_named = emitter.velocity.center or (
            isinstance(emitter.position, tuple) and not any(emitter.position)
        )
        return slice(None) if is_named or not path_holds_place(node) else None
    return slice(None) if address[0] == ("path" if path_holds_place(node) else "position") else None


def less(value: Any, origin: Any) -> Any:
    """A constant, a distribution or keyframes of those, less `origin`."""
    if isinstance(value, NumericValue):
        ends = {
            name: less(getattr(value, name), origin)
            for name in ("low", "high", "mean")
            if name in value.properties
        }
        lists = {name: getattr(value, name) for name in ("values", "clip") if name in value.properties}
        return value.replace(
            **ends, **{n: v and [less(item, origin) for item in v] for n, v in lists.items()}
        )
    if isinstance(value, tuple):
        return tuple(np.subtract(value, origin).tolist())
    return None if value is None else value - origin


def keys_are_plain(value: Any) -> bool:
    """Whether `less` takes it."""
    return not any(
        isinstance(key, np.ndarray) for key in (value.values if isinstance(value, Keyframes) else [value])
    )


def nearby_differences(code: str, origin: Array, widths: Mapping[str, int]) -> tuple[str, dict[str, Any]]:
    """A formula's GLSL with each ``p - centre`` taken between two small numbers, which loses no precision.

    The centre is a literal, or one of the parameters in `widths` that has no other use. Also returns what to
    subtract from each such parameter.
    """
    code = without_comments(code)
    if re.search(r"\bp(?:\.\w+|\[\w\])?\s*[-+*/]?=[^=]|\bvec3 p\b", code):
        return code, {}
    for line, name, literal in re.findall(rf"(vec3 (tmp_\d+) = ({_VECTOR});\s*)", code):
        code = re.sub(rf"\b{name}\b", literal, code.replace(line, ""))
    shifts: dict[str, list[Any]] = {}

    def rewritten(found: re.Match[str], moved: Mapping[str, Any]) -> str:
        terms = {term: term for term in found.group(2, 3)}
        position = next((term for term in terms if term.partition(".")[0] == "p"), None)
        centre = next((term for term in terms if term != position), None)
        if not position or not centre:
            return found[0]
        shift = origin["xyz".index(position[-1])] if "." in position else origin
        name, dot, axis = centre.partition(".")
        if re.fullmatch(_VECTOR if shift.ndim else _NUMBER, centre):
            numbers = np.array(re.findall(rf"(?<!vec)-?{_NUMBER}", centre), float) - shift
            terms[centre] = f"{'vec3' * shift.ndim}({', '.join(map(repr, numbers.tolist()))})"
        elif (widths.get(name), dot + axis) in ((3, position[1:]), (1, "" if "." in position else None)):
            shifts.setdefault(name, []).append(tuple(origin.tolist()) if widths[name] == 3 else float(shift))
            if name not in moved:
                return found[0]
        else:
            return found[0]
        terms[position] = NEARBY + position[1:]
        return f"{found[1]}{terms[found[2]]} - {terms[found[3]]}"

    _DIFFERENCE.sub(lambda found: rewritten(found, {}), code)  # Only to count each parameter's differences.
    moved = {
        name: each[0]
        for name, each in shifts.items()
        if len(set(each)) == 1 and len(each) == len(re.findall(rf"(?<![\w.]){name}\b", code))
    }
    return _DIFFERENCE.sub(lambda found: rewritten(found, moved), code), moved
