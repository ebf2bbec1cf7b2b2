"""NumPy's elementwise functions in GLSL."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from .expressions import (
    Condition,
    Expression,
    alike,
    both,
    broadcast,
    common_width,
    domain_error,
    either,
    indicator,
    negated,
    node,
    number,
    select,
    truth,
    vector,
)

_OPERATORS = {"add": "{0} + {1}", "subtract": "{0} - {1}", "multiply": "{0} * {1}", "divide": "{0} / {1}"}
# These take numbers or vectors alike, all of one width.
_FORMS = {
    "negative": "-{0}",
    "positive": "{0}",
    "absolute": "abs({0})",
    "sign": "sign({0})",
    "floor": "floor({0})",
    "ceil": "ceil({0})",
    "trunc": "sign({0}) * floor(abs({0}))",
    "rint": "floor({0} + 0.5) - step(mod({0} - 0.5, 2.0), {0} * 0.0)",
    "sqrt": "sqrt({0})",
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
    # Mesa's asin and acos are wrong in the fourth digit.
    "arcsin": "2.0 * atan({0} / (1.0 + sqrt(1.0 - {0} * {0})))",
    "arccos": "atan(sqrt(1.0 - {0} * {0}), {0})",
    "arctan": "atan({0})",
    "sinh": "0.5 * (exp({0}) - exp(-{0}))",
    "cosh": "0.5 * (exp({0}) + exp(-{0}))",
    "tanh": "1.0 - 2.0 / (exp(2.0 * min({0}, 20.0)) + 1.0)",
    "arcsinh": "sign({0}) * log(abs({0}) + sqrt({0} * {0} + 1.0))",
    "arccosh": "log({0} + sqrt({0} * {0} - 1.0))",
    "arctanh": "0.5 * log((1.0 + {0}) / (1.0 - {0}))",
    "radians": "radians({0})",
    "degrees": "degrees({0})",
    "hypot": "sqrt({0} * {0} + {1} * {1})",
    "minimum": "min({0}, {1})",
    "maximum": "max({0}, {1})",
    "remainder": "mod({0}, {1})",
    "fmod": "sign({0}) * mod(abs({0}), abs({1}))",
    "floor_divide": "floor({0} / {1})",
}
# The forms above subtract nearly equal numbers near 0, where these series are used instead.
_NEAR_ZERO = {
    "expm1": "{0} + {0} * {0} * (0.5 + {0} / 6.0)",
    "log1p": "{0} - {0} * {0} * (0.5 - {0} / 3.0)",
    "sinh": "{0} + {0} * {0} * {0} / 6.0",
    "arcsinh": "{0} - {0} * {0} * {0} / 6.0",
    "tanh": "{0} - {0} * {0} * {0} / 3.0",
    "arctanh": "{0} + {0} * {0} * {0} / 3.0",
}
_ALIASES = {
    "bitwise_and": "logical_and",
    "bitwise_or": "logical_or",
    "bitwise_xor": "logical_xor",
    "invert": "logical_not",
    "float_power": "power",
    "fabs": "absolute",
    "deg2rad": "radians",
    "rad2deg": "degrees",
}
_ON_BOOLS = {"add": "logical_or", "multiply": "logical_and"}
# Where a function of numbers gives NaN.
_OUTSIDE = {
    **dict.fromkeys(("sqrt", "log", "log2", "log10"), "{0} < 0.0"),
    **dict.fromkeys(("arcsin", "arccos", "arctanh"), "abs({0}) > 1.0"),
    **dict.fromkeys(("divide", "floor_divide"), "{0} == 0.0 && {1} == 0.0"),
    **dict.fromkeys(("remainder", "fmod"), "{1} == 0.0"),
    "log1p": "{0} < -1.0",
    "arccosh": "{0} < 1.0",
}
_DIVISIONS = {"divide", "floor_divide", "remainder", "fmod"}
_UNSIGNED = {"absolute", "sqrt", "square", "exp", "exp2", "cosh", "hypot"}
_KEEP_UNSIGNED = {"add", "multiply", "divide", "minimum", "maximum"}


def _outside(name: str, operands: list[Expression]) -> Condition:
    test = _OUTSIDE.get(name)
    if test is None or (test == "{0} < 0.0" and operands[0].unsigned):
        return None
    tested = [x for i, x in enumerate(operands) if f"{{{i}}} == 0.0" in test]
    if any(x.constant for x in tested):
        return None
    return node(0, test, *operands) if name in ("divide", "floor_divide") else domain_error(test, *operands)


def _simple(name: str, *operands: Expression) -> Expression:
    width = common_width(operands)
    each = [[x.part(axis) for x in operands] for axis in range(width)]
    nan = tuple(either(*(x.nan[0] for x in parts), _outside(name, parts)) for parts in each)
    if name in _DIVISIONS and any(divisor.constant == 0 for _, divisor in each):
        raise ValueError("the function divides by zero.")
    lacks_overload = width == 2 and "sine(" in _FORMS.get(name, "")
    if width > 1 and (lacks_overload or name in _NEAR_ZERO):
        return vector([_simple(name, *parts) for parts in each])
    unsigned = name in _UNSIGNED or (name in _KEEP_UNSIGNED and all(x.unsigned for x in operands))
    unsigned |= name == "multiply" and alike(operands[0], operands[1])
    if name in _OPERATORS:
        result = node(width, _OPERATORS[name], *operands, unsigned=unsigned)
    else:
        result = node(width, _FORMS[name], *(broadcast(x, width) for x in operands), unsigned=unsigned)
    if name in _NEAR_ZERO:
        result = select(node(0, "abs({0}) < 0.03", *operands), node(1, _NEAR_ZERO[name], *operands), result)
    return result.replace(nan=nan)


def _comparison(operator: str) -> Callable[..., Expression]:
    def compare(a: Expression, b: Expression) -> Expression:
        test = node(0, f"{{0}} {operator} {{1}}", a, b)
        if nan := either(a.nan[0], b.nan[0]):
            test = node(0, "{0} || {1}" if operator == "!=" else "!{0} && {1}", nan, test)
        return indicator(test)

    return compare


def _logic(form: str) -> Callable[..., Expression]:
    return lambda *operands: indicator(node(0, form, *map(truth, operands)))


def _form(form: str) -> Callable[..., Expression]:
    return lambda *operands: node(1, form, *operands, nan=(either(*(x.nan[0] for x in operands)),))


def _ignoring_nan(form: str) -> Callable[..., Expression]:
    def extreme(a: Expression, b: Expression) -> Expression:
        chosen = select(a.nan[0], b, select(b.nan[0], a, node(1, form, a, b)))
        return chosen.replace(nan=(both(a.nan[0], b.nan[0]),))

    return extreme


def _heaviside(x: Expression, at_zero: Expression) -> Expression:
    step = select(negated(truth(x)), at_zero, indicator(node(0, "{0} > 0.0", x)))
    return step.replace(nan=(either(x.nan[0], step.nan[0]),))


def _power(base: Expression, exponent: Expression) -> Expression:
    """GLSL's pow() is undefined for a negative base, and for 0 to the power of 0."""
    fixed = exponent.constant
    form = "pow({0}, {1})" if base.unsigned else "pow(abs({0}), {1})"
    result = node(1, form, base, exponent, unsigned=True)
    if not base.unsigned and (fixed is None or fixed % 2 == 1):
        result = node(1, "{0} < 0.0 && mod({1}, 2.0) == 1.0 ? -{2} : {2}", base, exponent, result)
    if not base.constant and (fixed is None or 0 < fixed < 0.5):  # Some GPUs take 0 for a tiny number.
        result = select(node(0, "{0} == 0.0 && {1} > 0.0", base, exponent), number(0), result)
    is_one = None if base.constant or fixed else negated(truth(exponent))
    if exponent.nan[0]:
        is_one = either(is_one, truth(_BY_COMPONENT["equal"](base, number(1))))
    outside = None
    if not base.unsigned and (fixed is None or fixed % 1):
        outside = domain_error("{0} < 0.0" if fixed else "{0} < 0.0 && fract({1}) != 0.0", base, exponent)
    return select(is_one, number(1), result.replace(nan=(either(base.nan[0], exponent.nan[0], outside),)))


def _whole_power(base: Expression, exponent: int) -> Expression:
    if exponent == 0:
        return broadcast(number(1), base.width)
    product = " * ".join(["{0}"] * abs(exponent))
    form = product if exponent > 0 else f"1.0 / ({product})"
    return node(base.width, form, base, nan=base.nan, unsigned=base.unsigned or exponent % 2 == 0)


# These take numbers, and are applied to each component of a vector.
_BY_COMPONENT: dict[str, Callable[..., Expression]] = {
    "greater": _comparison(">"),
    "greater_equal": _comparison(">="),
    "less": _comparison("<"),
    "less_equal": _comparison("<="),
    "equal": _comparison("=="),
    "not_equal": _comparison("!="),
    "logical_and": _logic("{0} && {1}"),
    "logical_or": _logic("{0} || {1}"),
    "logical_xor": _logic("{0} ^^ {1}"),
    "logical_not": _logic("!{0}"),
    "arctan2": _form(f"{{0}} != 0.0 ? atan({{0}}, {{1}}) : {{1}} < 0.0 ? {math.pi:.8f} : 0.0"),
    "copysign": lambda a, b: node(1, "{1} < 0.0 ? -abs({0}) : abs({0})", a, b, nan=a.nan),
    "cbrt": _form("sign({0}) * pow(abs({0}), 1.0 / 3.0)"),
    "fmin": _ignoring_nan("min({0}, {1})"),
    "fmax": _ignoring_nan("max({0}, {1})"),
    "heaviside": _heaviside,
    "power": _power,
}
UFUNCS = frozenset({*_OPERATORS, *_FORMS, *_BY_COMPONENT, *_ALIASES})


def _dtype(name: str, operands: tuple[Expression, ...]) -> str:
    """Of the result, by asking NumPy."""
    if name.startswith(("bitwise", "invert")) and any(x.dtype != "?" for x in operands):
        if name == "bitwise_xor":
            raise TypeError("^ is not a power in Python: write **, as in r**3.")
        raise TypeError("&, | and ~ take comparisons, each in brackets: write (a > 0) & (b > 0).")
    result = getattr(np, name)(*(np.empty(0, x.dtype) for x in operands))
    dtype = {"b": "?", "i": "l", "f": "d"}[result.dtype.kind]
    if name == "reciprocal" and dtype != "d":
        raise TypeError("np.reciprocal rounds whole numbers to 0. Write 1 / x.")
    return dtype


def apply(name: str, *operands: Expression) -> Expression:
    """NumPy's ufunc of this name."""
    if name not in UFUNCS:
        raise TypeError(f"np.{name} cannot run in a shader.")
    dtype, width = _dtype(name, operands), common_width(operands)
    name = _ALIASES.get(name, name)
    name = _ON_BOOLS.get(name, name) if dtype == "?" else name
    last = operands[-1].constant
    if name == "power" and last is not None and last.is_integer() and abs(last) <= 8:
        result = _whole_power(operands[0], int(last))
    elif name in _BY_COMPONENT:
        result = vector([_BY_COMPONENT[name](*(x.part(axis) for x in operands)) for axis in range(width)])
    else:
        result = _simple(name, *operands)
    if dtype == "l" and name in ("remainder", "fmod", "floor_divide"):  # Whole numbers have no NaN.
        zero = number(0)
        result = vector([select(truth(operands[1].part(i)), result.part(i), zero) for i in range(width)])
    return result.replace(dtype=dtype)
