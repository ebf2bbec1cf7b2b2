"""Python to GLSL, by running a function on stand-ins that record what is done to them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from .declared import brief

# NumPy's elementwise functions in GLSL. Operands are first given one type. Truth is 1.0 or 0.0.
_ELEMENTWISE = {
    "negative": "-{0}",
    "positive": "{0}",
    "absolute": "abs({0})",
    "fabs": "abs({0})",
    "sign": "sign({0})",
    "floor": "floor({0})",
    "ceil": "ceil({0})",
    "trunc": "sign({0}) * floor(abs({0}))",
    "rint": "floor({0} + 0.5) - step(mod({0} - 0.5, 2.0), {0} * 0.0)",
    "sqrt": "sqrt({0})",
    "cbrt": "sign({0}) * pow(abs({0}), {T}(1.0 / 3.0))",
    "square": "{0} * {0}",
    "reciprocal": "1.0 / {0}",
    "exp": "exp({0})",
    "exp2": "exp2({0})",
    "expm1": "exp({0}) - 1.0",
    "log": "log({0})",
    "log2": "log2({0})",
    "log10": "log({0}) / log(10.0)",
    "log1p": "log(1.0 + {0})",
    "sin": "sine({0})",
    "cos": "cosine({0})",
    "tan": "sine({0}) / cosine({0})",
    "arcsin": "atan({0}, sqrt(1.0 - {0} * {0}))",  # Mesa's asin and acos are wrong in the fourth digit.
    "arccos": "atan(sqrt(1.0 - {0} * {0}), {0})",
    "arctan": "atan({0})",
    "arctan2": "atan({0}, {1})",
    "sinh": "0.5 * (exp({0}) - exp(-{0}))",
    "cosh": "0.5 * (exp({0}) + exp(-{0}))",
    "tanh": "1.0 - 2.0 / (exp(2.0 * min({0}, 20.0)) + 1.0)",
    "arcsinh": "sign({0}) * log(abs({0}) + sqrt({0} * {0} + 1.0))",
    "arccosh": "log({0} + sqrt({0} * {0} - 1.0))",
    "arctanh": "0.5 * log((1.0 + {0}) / (1.0 - {0}))",
    "radians": "radians({0})",
    "deg2rad": "radians({0})",
    "degrees": "degrees({0})",
    "rad2deg": "degrees({0})",
    "hypot": "sqrt({0} * {0} + {1} * {1})",
    "minimum": "min({0}, {1})",
    "fmin": "min({0}, {1})",
    "maximum": "max({0}, {1})",
    "fmax": "max({0}, {1})",
    "remainder": "mod({0}, {1})",
    "fmod": "sign({0}) * mod(abs({0}), abs({1}))",
    "floor_divide": "floor({0} / {1})",
    "copysign": "abs({0}) * (2.0 * step(0.0, {1}) - 1.0)",
    "heaviside": "max(sign({0}), 0.0) + (1.0 - abs(sign({0}))) * {1}",
    "greater_equal": "step({1}, {0})",
    "less_equal": "step({0}, {1})",
    "greater": "1.0 - step({0}, {1})",
    "less": "1.0 - step({1}, {0})",
    "equal": "1.0 - abs(sign({0} - {1}))",
    "not_equal": "abs(sign({0} - {1}))",
    "logical_and": "abs(sign({0} * {1}))",
    "logical_or": "sign(abs({0}) + abs({1}))",
    "logical_xor": "abs(abs(sign({0})) - abs(sign({1})))",
    "logical_not": "1.0 - abs(sign({0}))",
    # pow() is undefined for a negative base, so the sign is restored by hand, as for a whole exponent.
    "power": "pow(max(abs({0}), 1e-30), {1}) * (1.0 + 2.0 * min(sign({0}), 0.0) * mod({1}, 2.0))",
}
_ALIASES = {
    "bitwise_and": "logical_and",
    "bitwise_or": "logical_or",
    "bitwise_xor": "logical_xor",
    "invert": "logical_not",
    "float_power": "power",
}
_OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_MAX_STEPS = 1000


class Symbol(NDArrayOperatorsMixin):
    """A float or vec3 that will be known only in the shader: a GLSL `form` with its `operands` left open."""

    def __init__(self, kind: str, form: str, *operands: Symbol, value: float | None = None) -> None:
        self.kind, self.form, self.operands, self.value = kind, form, operands, value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        # `a += b` arrives with out=a. Rebinding the name to the result has the same effect.
        out = options.pop("out", ())
        if method != "__call__" or options:
            raise TypeError(f"np.{ufunc.__name__}.{method} with options cannot run in a shader.")
        result = _apply(_ALIASES.get(ufunc.__name__, ufunc.__name__), [_lift(x) for x in inputs])
        if out and isinstance(out[0], Symbol) and out[0].kind == "vec3":
            return out[0]._become(result)
        return result

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        if function.__name__ not in _FUNCTIONS:
            known = ", ".join(sorted(_FUNCTIONS))
            raise TypeError(
                f"np.{function.__name__} cannot run in a shader. Use elementwise functions or: {known}."
            )
        return _FUNCTIONS[function.__name__](*args, **options)

    def _become(self, other: Symbol) -> Symbol:
        """Change in place, as an array does. Earlier uses keep the old value, for `_lift` copied it."""
        self.form, self.operands = "{0}", (other,)
        return self

    def __getitem__(self, index: Any) -> Any:
        if self.kind != "vec3":
            raise TypeError("a number has no components.")
        if isinstance(index, Symbol):
            raise TypeError("a vector cannot be indexed by a traced value. Use np.where.")
        whole = _lift(self)
        return np.array([Symbol("float", "{0}." + axis, whole) for axis in "xyz"], object)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        parts = self[:]
        parts[index] = list(value) if isinstance(value, Symbol) and value.kind == "vec3" else value
        self._become(_lift(parts))

    def __iter__(self) -> Iterator[Any]:
        yield from self[:]

    def __getattr__(self, name: str) -> Any:
        if name in ("x", "y", "z"):
            return self["xyz".index(name)]
        if name in _FUNCTIONS:
            return lambda *args: _FUNCTIONS[name](self, *args)
        if name in _ELEMENTWISE:  # How NumPy applies a function to an array of objects.
            return lambda *args: getattr(np, name)(self, *args)
        if name == "conjugate":
            return lambda: self
        raise AttributeError(f"a traced value has no {name!r}. Use .x, .y, .z or NumPy's functions.")

    def __bool__(self) -> bool:
        raise TypeError(
            "`if`, `and`, `or`, min() and max() cannot depend on a particle's values in a shader. "
            "Write np.where(condition, a, b), & and |, np.minimum or np.maximum instead."
        )

    def __float__(self) -> float:
        raise TypeError(
            "math's functions, float() and arrays of floats need an actual number, which a shader has only "
            "later. Write np.sin for math.sin, and return a tuple rather than filling an array."
        )

    __int__ = __index__ = __float__


def _lift(value: Any) -> Symbol:
    if isinstance(value, Symbol):
        shared = value.kind == "vec3" and value.form == "{0}"
        return value.operands[0] if shared else value if value.kind == "float" else _snapshot(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return _lift(value.item())
    if isinstance(value, int | float | np.number | np.bool_):
        if not math.isfinite(value):
            raise ValueError(f"a shader cannot use the number {value}.")
        return Symbol("float", repr(float(value)), value=float(value))
    if isinstance(value, tuple | list | np.ndarray) and len(value) in (2, 3):
        parts = [_lift(part) for part in [*value, 0.0][:3]]
        if all(part.kind == "float" for part in parts):
            return Symbol("vec3", "vec3({0}, {1}, {2})", *parts)
    raise TypeError(f"expected a number or a vector (x, y, z), got {brief(value)}.")


def _snapshot(vector: Symbol) -> Symbol:
    """Split a vector into the user's handle, which may be assigned to, and a value that stays."""
    value = Symbol(vector.kind, vector.form, *vector.operands)
    vector._become(value)
    return value


def _as(kind: str, symbol: Symbol) -> Symbol:
    return symbol if symbol.kind == kind else Symbol("vec3", "vec3({0})", symbol)


def _apply(name: str, operands: list[Symbol]) -> Symbol:
    kind = "vec3" if any(operand.kind == "vec3" for operand in operands) else "float"
    if name in _OPERATORS:
        return Symbol(kind, f"{{0}} {_OPERATORS[name]} {{1}}", *operands)
    if name == "matmul":
        return _dot(*operands)
    exponent = operands[-1].value
    if name == "power" and exponent is not None and exponent.is_integer() and abs(exponent) <= 8:
        product = " * ".join(["{0}"] * int(abs(exponent))) or f"{kind}(1.0)"
        return Symbol(kind, product if exponent >= 0 else f"1.0 / ({product})", operands[0])
    if name not in _ELEMENTWISE:
        raise TypeError(f"np.{name} cannot run in a shader.")
    return Symbol(
        kind, _ELEMENTWISE[name].replace("{T}", kind), *(_as(kind, operand) for operand in operands)
    )


def _dot(a: Any, b: Any) -> Symbol:
    a, b = _lift(a), _lift(b)
    return Symbol("float", "dot({0}, {1})", a, b) if a.kind == b.kind else _apply("multiply", [a, b])


def _cross(a: Any, b: Any) -> Symbol:
    a, b = _lift(a), _lift(b)
    if "float" in (a.kind, b.kind):
        raise TypeError("np.cross needs two vectors.")
    return Symbol("vec3", "cross({0}, {1})", a, b)


def _where(condition: Any, a: Any, b: Any) -> Symbol:
    # A selection, not a blend: the side that is not taken may be NaN.
    operands = [_lift(x) for x in (condition, a, b)]
    kind = "vec3" if any(operand.kind == "vec3" for operand in operands) else "float"
    if operands[0].kind == "float":
        return Symbol(kind, "{0} != 0.0 ? {1} : {2}", operands[0], *(_as(kind, x) for x in operands[1:]))
    form = ", ".join(f"{{0}}.{axis} != 0.0 ? {{1}}.{axis} : {{2}}.{axis}" for axis in "xyz")
    return Symbol(kind, f"vec3({form})", *(_as(kind, operand) for operand in operands))


def _clip(x: Any, low: Any, high: Any) -> Symbol:
    clipped = _lift(x) if low is None else _apply("maximum", [_lift(x), _lift(low)])
    return clipped if high is None else _apply("minimum", [clipped, _lift(high)])


def _handle(x: Any) -> Symbol:
    value = _lift(x)
    return Symbol(value.kind, "{0}", value)


_FUNCTIONS: dict[str, Callable[..., Symbol]] = {
    "dot": _dot,
    "inner": _dot,
    "cross": _cross,
    "where": _where,
    "clip": _clip,
    "norm": lambda x: Symbol("float", "length({0})", _lift(x)),
    "sum": lambda x: _dot(x, (1, 1, 1)) if x.kind == "vec3" else x,
    "stack": _handle,
    "copy": _handle,
    "zeros_like": lambda x: _as(x.kind, _lift(0.0)),
    "ones_like": lambda x: _as(x.kind, _lift(1.0)),
}


def _emit(result: Symbol) -> str:
    """One statement for each step, so that a value used twice is computed once."""
    names: dict[int, str] = {}
    lines: list[str] = []
    pending = [result]
    while pending:
        symbol = pending[-1]
        waiting = [operand for operand in symbol.operands if id(operand) not in names]
        if waiting:
            pending.extend(waiting)
            continue
        pending.pop()
        text = symbol.form.format(*(names[id(operand)] for operand in symbol.operands))
        if not symbol.operands or symbol.form in ("{0}", "{0}.x", "{0}.y", "{0}.z"):
            names[id(symbol)] = f"({text})" if text.startswith("-") else text
        elif symbol is result:
            return "\n".join([*lines, f"return {text};"]) if lines else text
        elif id(symbol) not in names:
            names[id(symbol)] = f"tmp_{len(lines)}"
            lines.append(f"{symbol.kind} {names[id(symbol)]} = {text};")
        if len(lines) > _MAX_STEPS:
            raise ValueError(f"the function takes more than {_MAX_STEPS} operations.")
    return "\n".join([*lines, f"return {names[id(result)]};"]) if lines else names[id(result)]


def trace(
    function: Callable[..., Any], variables: Mapping[str, str], named: Mapping[str, tuple[str, str]]
) -> str:
    """GLSL that computes the vector `function` returns.

    `variables` maps its positional arguments to GLSL types, and `named` its keywords to (GLSL name, type).
    """
    arguments = [Symbol(kind, name) for name, kind in variables.items()]
    try:
        returned = function(*arguments, **{key: Symbol(kind, name) for key, (name, kind) in named.items()})
    except ValueError as error:
        # NumPy buries our advice when a stand-in is put into an array of floats.
        raise (error.__cause__ if isinstance(error.__cause__, TypeError) else error) from None
    result = None if returned is None else _lift(returned)
    if result is None or result.kind != "vec3":
        raise TypeError("the function must return a vector (x, y, z), not a number or None.")
    return _emit(result)
