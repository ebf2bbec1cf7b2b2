"""`ByValue` as GLSL, and its default limits.

A kind of particle system registers with `value_range` to say how far its speeds, ages and coordinates reach. An `of`
that has a row for each frame must be a `NumericValue`: `to_glsl` reads it, and its bounds are the default limits.
"""

from __future__ import annotations

import functools
import itertools
import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...drawlist import DrawList
from ...model.appearance import colormaps
from ...model.properties.addresses import Entry, children
from ...model.properties.arrays import Array
from ...model.values.base import NumericValue
from ...model.values.bounds import scalar_bounds
from ...model.values.by_value import ByValue, column_origin, column_range
from . import attributes
from .builder import ShaderBuilder
from .places import Origin
from .values import Expr, expression, name_of, to_glsl, uniform

if TYPE_CHECKING:
    from ..particles.system import ParticleSystem

MISSING = 3e38  # Stands for NaN in a column, since a shader cannot be trusted to compare NaN.
_OF_STATE = {"speed": "speed_of(now.velocity)", **{axis: f"now.position.{axis}" for axis in "xyz"}}


class Scale(NamedTuple):
    """One system's `ByValue`, with its limits settled."""

    system: ParticleSystem
    name: str  # Of the property.
    value: ByValue
    origin: float  # Subtracted from its values and limits before a shader sees them.


def needs_state(value: Any) -> bool:
    """Whether the function that gives this value takes the particle's `State now`."""
    return isinstance(value, ByValue) and isinstance(value.of, str) and value.of in _OF_STATE


def _read_column(builder: ShaderBuilder, entry: Entry) -> str:
    """GLSL for the particle's own value in the array at `entry`, less `value_origin`, or `MISSING`."""
    column = entry.value
    if isinstance(column, NumericValue):
        read = expression(builder, entry)
        builder.launch[name_of(entry.address)] = read.launch
        return read.glsl
    if len(column.shape) != 1:
        raise ValueError(
            f"Emitter.{entry.address[0]} needs ByValue of one number for each particle, got shape {column.shape}. "
            "Only a Recording takes a row for each frame."
        )
    parents = builder.parents

    def make() -> Array:
        return np.tile(np.nan_to_num(column - column_origin(column), nan=MISSING), parents)

    buffer = attributes.column(("column", id(column), parents), np.float32, 1, "less its origin", make)
    return builder.attribute(name_of(entry.address), buffer)


@functools.singledispatch
def value_range(system: Any, of: str, drawlist: DrawList) -> tuple[float, float] | None:
    """The least and greatest of a named quantity in a `ParticleSystem`, or None if that is not known."""
    return None


def value_origin(value: ByValue, origin: Origin) -> float:
    """What a shader's values are measured from, given the scene's origin."""
    if isinstance(value.of, str) and value.of in ("x", "y", "z"):
        return origin["xyz".index(value.of)]
    return column_origin(value.of) if value.is_column else 0.0


def map_function(name: str, value: ByValue, keys: Sequence[str]) -> str:
    """The function from a share, 0 to 1, to a colour or size. A list's `keys` are expressions."""
    kind, table = "vec4" if value.keys.ndim > 1 else "float", value.table
    if table is None:
        rows, scale = list(range(len(keys))), ""
    else:
        rows = list(range(len(table))) if colormaps.has_bands(table) else colormaps.stops(table)
        keys, scale = [f"vec4({', '.join(map(str, table[row]))})" for row in rows], " / 255.0"
    if table is not None and colormaps.has_bands(table):
        at, shares = f"share * {len(table)}.0 + 1e-4", [f"step({row}.0, at)" for row in rows[1:]]
    else:
        at = f"share * {rows[-1]}.0"
        shares = [f"clamp((at - {a}.0) / {b - a}.0, 0.0, 1.0)" for a, b in itertools.pairwise(rows)]
    steps = [f"    value = mix(value, {key}, {share});" for key, share in zip(keys[1:], shares, strict=True)]
    lines = [f"{kind} {name}(float share) {{", f"    float at = {at};", f"    {kind} value = {keys[0]};"]
    return "\n".join([*lines, *steps, f"    return value{scale};\n}}"])


def _mapped(value: ByValue, quantity: Any, low: float, high: float) -> Array:
    """The shader's function in NumPy, with a row for each particle."""
    share = np.clip((np.reshape(quantity, -1).astype(float) - low) / (high - low), 0, 1)
    keys, known = value.keys.reshape(len(value.keys), -1), ~np.isnan(share)
    banded = value.table is not None and colormaps.has_bands(value.table)
    at = np.floor(share * len(keys) + 1e-4) if banded else share * (len(keys) - 1)
    return np.transpose([np.where(known, np.interp(at, np.arange(len(keys)), key), 0) for key in keys.T])


@to_glsl.register
def _by_value(value: ByValue, builder: ShaderBuilder, entry: Entry) -> Expr:
    name, parts = name_of(entry.address), children(entry)
    keys = [uniform(builder, part, "", part.value) for part in parts if isinstance(part.address[-1], int)]
    low, high = (
        uniform(builder, part, "", float(i)) for i, part in enumerate(parts[-2:])
    )  # See `settle_limits`.
    builder.write(map_function(f"{name}_map", value, keys))
    builder.require("looks/by_value.glsl")
    if isinstance(value.of, str):
        quantity, shown = _OF_STATE.get(value.of, "life * lifetime()"), ""
    else:
        column = entry._replace(address=(*entry.address, "of"), value=value.of)
        quantity = _read_column(builder, column)
        shown = f" * is_known({quantity})"
    return Expr(f"{name}_map(share_of({quantity}, {low}, {high})){shown}", value.typical)


def _widened(low: float, high: float, origin: float = 0.0) -> tuple[float, float]:
    spare = 0.0 if high > low else 0.1 * abs(low - origin) or 1.0
    return low - spare, high + spare


def _launch_value(system: ParticleSystem, name: str, value: ByValue, low: float, high: float) -> Array:
    if not isinstance(value.of, str):
        own = value.of if value.is_column else system.launch_value(f"{name}_of")
        quantity = np.resize(own, system.node.count)
    elif value.of == "speed":
        quantity = np.linalg.norm(np.atleast_2d(system.launch_value("velocity")).astype(float), axis=1)
    elif value.of == "age":
        quantity = np.zeros(1)
    else:
        quantity = np.atleast_2d(system.launch_value("position"))[:, "xyz".index(value.of)].astype(float)
        quantity += value_origin(value, system.motion.origin) * (system.parent is None)
    return _mapped(value, quantity, low, high)


def _shares_limits(a: Scale, b: Scale) -> bool:
    is_named = isinstance(a.value.of, str) or a.value.of is b.value.of
    return a is b or (is_named and a.name == b.name and a.value == b.value)


def settle_limits(drawlist: DrawList, systems: Sequence[ParticleSystem]) -> list[list[Scale]]:
    """Put every `ByValue`'s limits in its uniforms, and return the groups of those that are one scale.

    Equal values of one quantity share their default limits, so that a colour means the same in each layer.
    """
    groups: list[list[Scale]] = []
    for system in systems:
        for name in ("color", "size"):
            if isinstance(value := getattr(system.node.emitter, name), ByValue):
                scale = Scale(system, name, value, value_origin(value, system.motion.origin))
                group = next((each for each in groups if _shares_limits(each[0], scale)), None)
                groups.append([scale]) if group is None else group.append(scale)
    for group in groups:
        defaults = _default_limits(drawlist, group)
        for system, name, value, origin in group:
            value._show_limits(defaults)
            low, high = value.in_force(defaults or (0.0, 1.0))
            key, ends = f"uniforms:{system.name}", {f"u_{name}_low": low, f"u_{name}_high": high}
            drawlist.parts[key] = drawlist.parts.get(key, {}) | {n: [end - origin] for n, end in ends.items()}
            for builder in system.builders:
                if name in builder.launch:
                    builder.launch[name] = functools.partial(
                        _launch_value, weakref.proxy(system), name, value, low, high
                    )
    return groups


def _default_limits(drawlist: DrawList, group: list[Scale]) -> tuple[float, float] | None:
    value = group[0].value
    if value.is_column:
        return _widened(*column_range(value.of))
    if isinstance(value.of, NumericValue):
        return _widened(*scalar_bounds(value.of))
    if value.limits and None not in value.limits:
        return None
    systems = [scale.system for scale in group if scale.system.node.count]
    ranges = [found for s in systems if (found := value_range(s, value.of, drawlist))]
    return (
        _widened(min(low for low, _ in ranges), max(high for _, high in ranges), group[0].origin)
        if ranges
        else (0.0, 1.0)
    )
