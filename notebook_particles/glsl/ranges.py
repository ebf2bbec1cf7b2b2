"""Finds arithmetic in a formula that leaves float32's range, by running its GLSL in NumPy.

It reads what the tracer prints: declarations, then an expression. Of other GLSL it says nothing.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .syntax import TYPE, without_comments

# A little inside float32's own range, as a GPU may divide by multiplying with the reciprocal.
_LEAST, _MOST = 2e-38, 5e37
_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\.?\w+|&&|\|\||\^\^|[<>=!]=|\S")
_LEVELS: list[dict[str, Callable[..., Any]]] = [
    {"||": np.logical_or},
    {"^^": np.logical_xor},
    {"&&": np.logical_and},
    {"==": np.array_equal, "!=": lambda a, b: not np.array_equal(a, b)},
    {"<": np.less, ">": np.greater, "<=": np.less_equal, ">=": np.greater_equal},
    {"+": np.add, "-": np.subtract},
    {"*": np.multiply, "/": np.divide},
]
_BINARY = {sign: (level, function) for level, signs in enumerate(_LEVELS) for sign, function in signs.items()}
_SAME_IN_NUMPY = "abs sign floor ceil sqrt exp exp2 log log2 sin cos tan radians degrees dot cross mod"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in _SAME_IN_NUMPY.split()},
    **{f"vec{n}": functools.partial(lambda n, *parts: np.resize(np.hstack(parts), n), n) for n in (2, 3)},
    "float": np.float64,
    "sine": np.sin,
    "cosine": np.cos,
    "pow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "clamp": np.clip,
    "fract": lambda x: x % 1,
    "inversesqrt": lambda x: x**-0.5,
    "step": lambda edge, x: 1.0 * (x >= edge),
    "atan": lambda y, x=1.0: np.arctan2(y, x),
    "mix": lambda a, b, share: a + (b - a) * share,
    "direction_of": lambda v: v / (np.linalg.norm(v) or 1),
}


class Evaluation:
    """One run of a formula in float64. If `bounded`, numbers outside float32's range become 0 or infinity.

    `names` holds its variables, and any functions of its own. Raises ValueError for GLSL that it cannot read.
    """

    def __init__(self, source: str, names: Mapping[str, Any], bounded: bool) -> None:
        self.strays: list[float] = []  # The sizes of the numbers that were outside the range.
        self._bounded = bounded
        self._names = {
            **_FUNCTIONS,
            "length": self._length,
            "distance": lambda a, b: self._length(a - b),
            "normalize": lambda v: v / self._length(v),
            **names,
        }
        self._tokens = ["", *reversed(_TOKEN.findall(without_comments(source)))]
        try:
            with np.errstate(all="ignore"):
                self.result = np.asarray(self._body(), float)
        except (LookupError, TypeError, RecursionError) as error:
            raise ValueError(f"This GLSL cannot be evaluated: {error!r}") from None

    def _kept(self, value: Any) -> Any:
        size = np.abs(np.asarray(value, float))
        outside = ((size < _LEAST) & (size > 0)) | ((size > _MOST) & (size < np.inf))
        if not (self._bounded and outside.any()):
            return value
        self.strays.append(float(size[outside].max()))
        return np.where(outside, value * np.where(size < 1, 0, np.inf), value)

    def _length(self, vector: Any) -> Any:
        return np.sqrt(self._kept(np.dot(vector, vector)))

    def _take(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise LookupError(token)

    def _body(self) -> Any:
        while re.fullmatch(TYPE, self._tokens[-1]) and self._tokens[-2] != "(":
            _, name = self._tokens.pop(), self._tokens.pop()
            self._expect("=")
            self._names[name] = self._expression()
            self._expect(";")
        self._take("return")
        result = self._expression()
        self._take(";")
        if self._tokens[-1]:
            raise LookupError(self._tokens[-1])
        return result

    def _expression(self) -> Any:
        value = self._operation(0)
        if not self._take("?"):
            return value
        chosen = self._expression()
        self._expect(":")
        other = self._expression()
        return chosen if value else other

    def _operation(self, level: int) -> Any:
        value = self._operand()
        while self._tokens[-1] in _BINARY and _BINARY[self._tokens[-1]][0] >= level:
            own, function = _BINARY[self._tokens.pop()]
            value = self._kept(function(value, self._operation(own + 1)))
        return value

    def _operand(self) -> Any:
        token = self._tokens.pop()
        if token in ("-", "!"):
            return (np.negative if token == "-" else np.logical_not)(self._operand())
        if token == "(":
            value = self._expression()
            self._expect(")")
        elif self._take("("):
            arguments = [self._expression()]
            while self._take(","):
                arguments.append(self._expression())
            self._expect(")")
            value = self._names[token](*arguments)
        else:
            value = np.float64(token) if re.match(r"\.?\d", token) else self._names[token]
        while self._tokens[-1].startswith("."):
            value = np.squeeze(value[["xyz".index(axis) for axis in self._tokens.pop()[1:]]])
        return self._kept(value)
