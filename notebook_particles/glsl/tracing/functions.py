"""NumPy's functions of whole vectors. Each takes whatever `lift` does."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...messages import short_repr
from .expressions import (
    Expression,
    alike,
    broadcast,
    common_width,
    either,
    indicator,
    node,
    number,
    promoted,
    select,
    truth,
    vector,
)
from .ufuncs import apply

_LARGEST = float(np.finfo(np.float32).max)


class Traced:
    """Anything that stands for an expression."""

    @property
    def expression(self) -> Expression:
        raise NotImplementedError


def lift(value: Any) -> Expression:
    """The expression for a stand-in, a number, or a sequence of two or three of them."""
    if isinstance(value, Expression | Traced):
        return value.expression if isinstance(value, Traced) else value
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return lift(value.item())
    if isinstance(value, int | float | np.integer | np.floating | np.bool_):
        if not abs(float(value)) <= _LARGEST:
            hint = " An array cannot take a traced value in place; write a = a + b." * math.isnan(value)
            raise ValueError(f"a shader cannot use the number {value}.{hint}")
        is_whole = isinstance(value, int | np.integer)
        return number(float(value), "?" if isinstance(value, bool | np.bool_) else "l" if is_whole else "d")
    if isinstance(value, tuple | list | np.ndarray) and len(value) in (2, 3):
        parts = [lift(part) for part in value]
        if all(part.width == 1 for part in parts):
            return vector(parts)
    raise TypeError(f"expected a number or a vector (x, y, z), got {short_repr(value)}.")


def refuse_across_particles(value: Expression, doing: str, axis: Any = None) -> None:
    """Raise if NumPy would be working along a per-particle array, of which a shader sees just one row."""
    if value.column is None or (value.width > 1 and (axis == -1 or (axis is None and value.moving))):
        return
    name, rows = value.column
    own = f" For a particle's own vector, write {name}.x or {name}[..., 0], and axis=-1." * (value.width > 1)
    raise TypeError(
        f"{name} has a value for each of {rows:,} particles and the function sees only one, so {doing} cannot "
        f"work on it.{own} To use the whole array, define it outside the function, not as a parameter."
    )


def cast(value: Expression, dtype: str) -> Expression:
    """What an array of this dtype makes of a number that is put into it."""
    if dtype == "?":
        return indicator(truth(value))
    return (apply("trunc", value) if (value.dtype, dtype) == ("d", "l") else value).replace(dtype=dtype)


def _reduction(form: str, *operands: Expression, **facts: Any) -> Expression:
    nan = either(*(part.nan[0] for x in operands for part in x.parts))
    return node(1, form, *operands, nan=(nan,), **facts)


def _along(x: Any, axis: Any, name: str) -> Expression:
    value = lift(x)
    refuse_across_particles(value, f"np.{name}", axis)
    if axis not in (None, 0, -1):
        raise ValueError(f"np.{name} got axis={axis!r}, but the function sees one particle. Write axis=-1.")
    return value


def _is_matrix(value: Any) -> bool:
    def is_row(row: Any) -> bool:
        return isinstance(row, tuple | list | np.ndarray) or (isinstance(row, Traced) and lift(row).width > 1)

    return isinstance(value, tuple | list | np.ndarray) and np.iterable(value) and any(map(is_row, value))


def _dot(a: Any, b: Any) -> Expression:
    if _is_matrix(a):
        return lift([_dot(row, b) for row in a])
    if _is_matrix(b):
        return lift([_dot(a, column) for column in zip(*b, strict=True)])
    operands = [lift(a), lift(b)]
    for x in operands:
        if x.column and x.width == 1:
            refuse_across_particles(x, "a dot product")
        if x.column and not x.moving and x.column.rows <= 3:
            raise TypeError(
                f"{x.column.name} could be a matrix, or a vector for each particle. Define a matrix outside the "
                f"function, not as a parameter; for each particle's own vector, write np.sum({x.column.name} * p)."
            )
    if any(x.width == 1 for x in operands):
        return apply("multiply", *operands)
    common_width(operands)
    product = _reduction("dot({0}, {1})", *operands, unsigned=alike(operands[0], operands[1]))
    return cast(product.replace(dtype=promoted(operands)), promoted(operands))


def _matmul(a: Any, b: Any) -> Expression:
    if any(not _is_matrix(x) and lift(x).width == 1 and not lift(x).column for x in (a, b)):
        raise TypeError("@ needs vectors or a matrix. To multiply by a number, write *.")
    return _dot(a, b)


def _cross(a: Any, b: Any) -> Expression:
    operands = [lift(a), lift(b)]
    if any(x.width == 1 for x in operands):
        raise TypeError("np.cross needs two vectors.")
    if operands[0].width != operands[1].width:  # NumPy leaves out the terms with the missing z.
        flat, full = sorted(operands, key=lambda x: x.width)
        turned = apply(
            "multiply", vector([flat.part(1), apply("subtract", number(0, "l"), flat.part(0))]), full.part(2)
        )
        product = vector([*turned.parts, _cross(flat, vector(full.parts[:2]))])
        return product if flat is operands[0] else apply("negative", product)
    u, w = map(in_space, operands)
    nan = tuple(either(*(x.nan[j] for x in (u, w) for j in range(3) if j != i)) for i in range(3))
    product = node(3, "cross({0}, {1})", u, w, nan=nan, dtype=promoted([*operands, number(0, "l")]))
    return product.part(2) if all(x.width == 2 for x in operands) else product


def in_space(value: Expression) -> Expression:
    """A vector with all three components: (x, y) means (x, y, 0)."""
    if value.width == 3:
        return value
    if value.form.startswith("vec2({0},"):
        return vector([*value.parts, number(0)])
    return node(3, "vec3({0}, 0.0)", value, nan=(*value.nan[:2], None))


def _where(condition: Any, a: Any, b: Any) -> Expression:
    test, a, b = operands = [lift(x) for x in (condition, a, b)]
    width = common_width(operands)
    if test.width == 1:
        return select(truth(test), a, b)
    return vector([select(truth(test.part(i)), a.part(i), b.part(i)) for i in range(width)])


def _clip(x: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Expression:
    clipped = lift(x)
    for name, limit in (("maximum", a_min), ("maximum", min), ("minimum", a_max), ("minimum", max)):
        if limit is not None:
            clipped = apply(name, clipped, lift(limit))
    return clipped


def _round(x: Any, decimals: int = 0) -> Expression:
    value, scale = lift(x), number(10.0 ** int(decimals))
    if decimals and value.dtype == "?":
        raise TypeError("np.round cannot round a comparison.")
    if decimals:
        value = apply("divide", apply("rint", apply("multiply", value, scale)), scale)
    return (value if decimals else apply("rint", value)).replace(dtype="l" if lift(x).dtype == "l" else "d")


def _norm(x: Any, *, axis: Any = None, keepdims: bool = False) -> Expression:
    return _reduction("length({0})", _along(x, axis, "linalg.norm"), unsigned=True)


def _sum(x: Any, axis: Any = None, *, keepdims: bool = False) -> Expression:
    value = _along(x, axis, "sum")
    form = " + ".join(f"{{{i}}}" for i in range(value.width))
    return _reduction(form, *value.parts, unsigned=value.unsigned, dtype=promoted([value, number(0, "l")]))


def _filled(x: Any, fill: float) -> Expression:
    like = lift(x)
    return broadcast(number(fill, like.dtype), like.width).replace(column=like.column, moving=like.moving)


FUNCTIONS: dict[str, Callable[..., Expression]] = {
    "dot": _dot,
    "matmul": _matmul,
    "inner": lambda a, b: _dot(b, a) if _is_matrix(b) else _dot(a, b),
    "cross": _cross,
    "where": _where,
    "clip": _clip,
    "round": _round,
    "norm": _norm,
    "sum": _sum,
    "stack": lift,
    "copy": lift,
    "zeros_like": lambda x: _filled(x, 0),
    "ones_like": lambda x: _filled(x, 1),
}


def call(name: str, /, *args: Any, **options: Any) -> Expression:
    if name not in FUNCTIONS:
        if args and isinstance(args[0], Traced) and not lift(args[0]).moving:
            refuse_across_particles(lift(args[0]), f"np.{name}")
        known = ", ".join(sorted(FUNCTIONS))
        raise TypeError(f"np.{name} cannot run in a shader. Use elementwise functions or: {known}.")
    try:
        inspect.signature(FUNCTIONS[name]).bind(*args, **options)
    except TypeError as error:
        raise TypeError(f"{name}() cannot run in a shader with these options ({error}).") from None
    return FUNCTIONS[name](*args, **options)
