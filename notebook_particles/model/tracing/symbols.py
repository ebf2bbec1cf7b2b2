"""The stand-ins, which behave as NumPy's numbers and vectors do."""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..declared import brief
from ..numeric import Array
from .ufuncs import ALIASES, ELEMENTWISE, NEAR_ZERO, OPERATORS

_AXES = {"float": "", "vec2": "xy", "vec3": "xyz"}  # Narrowest first.
_LARGEST = float(np.finfo(np.float32).max)
AFTERWARDS: ContextVar[ExitStack] = ContextVar("afterwards")  # What to undo when tracing ends.


class Symbol(NDArrayOperatorsMixin):
    """A number or vector that will be known only in the shader: a GLSL `form` with its `operands` left open."""

    def __init__(self, kind: str, form: str, *operands: Symbol, value: float | None = None) -> None:
        self.kind, self.form, self.operands, self.value = kind, form, operands, value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        (out,) = options.pop("out", (None,))  # `a += b` arrives with out=a.
        if method != "__call__" or options:
            raise TypeError(f"np.{ufunc.__name__}.{method} with options cannot run in a shader.")
        name = ALIASES.get(ufunc.__name__, ufunc.__name__)
        result = _dot(*inputs) if name == "matmul" else _apply(name, [lift(x) for x in inputs])
        if isinstance(out, Symbol) and out.kind != "float":
            out[:] = result
            return out
        if isinstance(out, np.ndarray):
            _retire(out)
        return result

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return _call(function.__name__, *args, **options)

    def _become(self, other: Symbol) -> None:
        """Change in place, as an array does. Earlier uses keep the old value, for `lift` copied it."""
        self.form, self.operands = "{0}", (other,)

    def _parts(self) -> Array:
        if self.kind == "float":
            raise TypeError("a number has no components.")
        whole = lift(self)
        return np.array([Symbol("float", "{0}." + axis, whole) for axis in _AXES[self.kind]], object)

    def __getitem__(self, index: Any) -> Any:
        picked = self._parts()[_fixed(index)]
        if not isinstance(picked, np.ndarray) or picked.shape not in ((2,), (3,)):
            return picked
        return _View(self, index, f"vec{len(picked)}") if isinstance(index, slice) else _handle(picked)

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(value, Symbol) and value.kind == self.kind and _is_whole(index):
            return self._become(lift(value))
        parts = self._parts()
        parts[_fixed(index)] = (
            value._parts() if isinstance(value, Symbol) and value.kind != "float" else value
        )
        self._become(lift(parts))

    def __iter__(self) -> Iterator[Any]:
        yield from self._parts()

    def __getattr__(self, name: str) -> Any:
        if name in ("x", "y", "z"):
            return self["xyz".index(name)]
        if name in _FUNCTIONS:
            return functools.partial(_call, name, self)
        if name in ELEMENTWISE:  # How NumPy applies a function to an array of objects.
            return lambda *args: getattr(np, name)(self, *args)
        if name == "conjugate":
            return lambda: self
        raise AttributeError(f"a traced value has no {name!r}. Use .x, .y, .z or NumPy's functions.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("x", "y", "z"):
            self["xyz".index(name)] = value
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return "<number>" if self.kind == "float" else "<vector>"

    def __bool__(self) -> bool:
        raise TypeError(
            "`if`, `and`, `or`, min() and max() cannot depend on a particle's values in a shader. "
            "Write np.where(condition, a, b), & and |, np.minimum or np.maximum instead."
        )

    def __float__(self) -> float:
        raise TypeError(
            "math's functions, float() and arrays of floats need an actual number, which a shader has only "
            "later. Write np.sin for math.sin, and return a tuple rather than filling an array. "
            "A keyword default is not a number yet either, so it cannot count a loop."
        )

    __int__ = __index__ = __float__


class _View(Symbol):
    """A slice of a vector. As in NumPy, changing either changes the other."""

    def __init__(self, base: Symbol, index: slice, kind: str) -> None:
        super().__init__(kind, "")
        self.base, self.index = base, index

    def _become(self, other: Symbol) -> None:
        self.base[self.index] = other

    def _parts(self) -> Array:
        return self.base._parts()[self.index]


def _is_whole(index: Any) -> bool:
    return isinstance(index, slice) and index == slice(None)


def _fixed(index: Any) -> Any:
    if isinstance(index, Symbol):
        raise TypeError("a vector cannot be indexed by a traced value. Use np.where.")
    return index


def _retire(array: Array) -> None:
    """Spoil an array that should have taken a traced value, until tracing ends.

    `a += p` rebinds `a` to the result, but any other name for the array would see the old numbers.
    """
    if array.dtype.kind in "fO" and array.flags.writeable:
        AFTERWARDS.get().callback(np.copyto, array, array.copy())
        array[...] = np.nan


def lift(value: Any) -> Symbol:
    if isinstance(value, _View):
        return lift(value._parts())
    if isinstance(value, Symbol):
        shared = value.kind != "float" and value.form == "{0}"
        return value.operands[0] if shared else value if value.kind == "float" else _snapshot(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return lift(value.item())
    if isinstance(value, int | float | np.number | np.bool_):
        if not abs(float(value)) <= _LARGEST:
            hint = " An array cannot take a traced value in place; write a = a + b." * math.isnan(value)
            raise ValueError(f"a shader cannot use the number {value}.{hint}")
        return Symbol("float", repr(float(value)), value=float(value))
    if isinstance(value, tuple | list | np.ndarray) and len(value) in (2, 3):
        parts = [lift(part) for part in value]
        if all(part.kind == "float" for part in parts):
            return _vector(*parts)
    raise TypeError(f"expected a number or a vector (x, y, z), got {brief(value)}.")


def _vector(*parts: Symbol) -> Symbol:
    kind = f"vec{len(parts)}"
    return Symbol(kind, f"{kind}({', '.join(f'{{{i}}}' for i in range(len(parts)))})", *parts)


def _snapshot(vector: Symbol) -> Symbol:
    """Split a vector into the user's handle, which may be assigned to, and a value that stays."""
    value = Symbol(vector.kind, vector.form, *vector.operands)
    vector._become(value)
    return value


def widened(kind: str, symbol: Symbol) -> Symbol:
    """Widen: a number fills every axis, and (x, y) means (x, y, 0)."""
    if symbol.kind == kind:
        return symbol
    if symbol.form == "vec2({0}, {1})":
        return _vector(*symbol.operands, lift(0.0))
    return Symbol(kind, "vec3({0}, 0.0)" if symbol.kind == "vec2" else kind + "({0})", symbol)


def _widest(operands: list[Symbol]) -> str:
    return max((operand.kind for operand in operands), key=list(_AXES).index)


def _apply(name: str, operands: list[Symbol]) -> Symbol:
    kind = _widest(operands)
    if name in OPERATORS:
        operands = [x if x.kind == "float" else widened(kind, x) for x in operands]
        return Symbol(kind, f"{{0}} {OPERATORS[name]} {{1}}", *operands)
    exponent = operands[-1].value
    if name == "power" and exponent is not None and exponent.is_integer() and abs(exponent) <= 8:
        product = " * ".join(["{0}"] * int(abs(exponent))) or f"{kind}(1.0)"
        return Symbol(kind, product if exponent >= 0 else f"1.0 / ({product})", operands[0])
    if name not in ELEMENTWISE:
        raise TypeError(f"np.{name} cannot run in a shader.")
    result = Symbol(kind, ELEMENTWISE[name].replace("{T}", kind), *(widened(kind, x) for x in operands))
    if name in NEAR_ZERO:
        near = Symbol(kind, f"step(abs({{0}}), {kind}(0.03))", *operands)
        return _where(near, Symbol(kind, NEAR_ZERO[name], *operands), result)
    return result


def _is_matrix(value: Any) -> bool:
    return isinstance(value, tuple | list | np.ndarray) and np.array(value, object).ndim == 2


def _dot(a: Any, b: Any) -> Symbol:
    if _is_matrix(a):
        return _handle([_dot(row, b) for row in a])
    if _is_matrix(b):
        return _handle([_dot(a, column) for column in zip(*b, strict=True)])
    operands = [lift(a), lift(b)]
    if any(operand.kind == "float" for operand in operands):
        return _apply("multiply", operands)
    return Symbol("float", "dot({0}, {1})", *(widened(_widest(operands), x) for x in operands))


def _cross(a: Any, b: Any) -> Symbol:
    a, b = lift(a), lift(b)
    if "float" in (a.kind, b.kind):
        raise TypeError("np.cross needs two vectors.")
    product = Symbol("vec3", "cross({0}, {1})", widened("vec3", a), widened("vec3", b))
    return product[2] if a.kind == b.kind == "vec2" else product


def _where(condition: Any, a: Any, b: Any) -> Symbol:
    # A selection, not a blend: the side that is not taken may be NaN.
    operands = [lift(x) for x in (condition, a, b)]
    kind = _widest(operands)
    if operands[0].kind == "float":
        return Symbol(kind, "{0} != 0.0 ? {1} : {2}", operands[0], *(widened(kind, x) for x in operands[1:]))
    form = ", ".join(f"{{0}}.{axis} != 0.0 ? {{1}}.{axis} : {{2}}.{axis}" for axis in _AXES[kind])
    return Symbol(kind, f"{kind}({form})", *(widened(kind, operand) for operand in operands))


def _clip(x: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Symbol:
    clipped = lift(x)
    for name, limit in (("maximum", a_min), ("maximum", min), ("minimum", a_max), ("minimum", max)):
        if limit is not None:
            clipped = _apply(name, [clipped, lift(limit)])
    return clipped


def _norm(x: Any, *, axis: Any = None, keepdims: bool = False) -> Symbol:
    return Symbol("float", "length({0})", lift(x))


def _sum(x: Symbol, axis: Any = None, *, keepdims: bool = False) -> Symbol:
    return _dot(x, widened(x.kind, lift(1.0)))


def _handle(x: Any) -> Symbol:
    value = lift(x)
    return Symbol(value.kind, "{0}", value)


_FUNCTIONS: dict[str, Callable[..., Symbol]] = {
    "dot": _dot,
    "inner": lambda a, b: _dot(b, a) if _is_matrix(b) else _dot(a, b),
    "cross": _cross,
    "where": _where,
    "clip": _clip,
    "round": lambda x, decimals=0: _apply("rint", [lift(x * 10.0**decimals)]) / 10.0**decimals,
    "norm": _norm,
    "sum": _sum,
    "stack": _handle,
    "copy": _handle,
    "zeros_like": lambda x: widened(x.kind, lift(0.0)),
    "ones_like": lambda x: widened(x.kind, lift(1.0)),
}


def _call(name: str, /, *args: Any, **options: Any) -> Symbol:
    if name not in _FUNCTIONS:
        known = ", ".join(sorted(_FUNCTIONS))
        raise TypeError(f"np.{name} cannot run in a shader. Use elementwise functions or: {known}.")
    try:
        inspect.signature(_FUNCTIONS[name]).bind(*args, **options)
    except TypeError as error:
        raise TypeError(f"{name}() cannot run in a shader with these options ({error}).") from None
    return _FUNCTIONS[name](*args, **options)
