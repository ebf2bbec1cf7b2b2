"""Python to GLSL, by running a function on stand-ins that record what is done to them."""

from __future__ import annotations

import inspect
import itertools
import pickle
import random
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from .expressions import TYPES, AttributeBuffer, Expression, either, node, vector
from .functions import in_space, lift
from .printing import glsl
from .symbols import AFTERWARDS, Symbol

_WIDTHS = {kind: width for width, kind in TYPES.items()}
_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
# The tables that the function being traced may look values up in, by their names in GLSL.
_TABLES: ContextVar[dict[str, Any]] = ContextVar("tables")


class Keyword(NamedTuple):
    """A keyword argument. GLSL holds it as a float or a vec3, and the function sees `width` numbers."""

    local: str  # Its name in GLSL.
    width: int
    rows: int | None = None  # The length of the array, if it has a value for each particle.


def _keyword(name: str, keyword: Keyword) -> Symbol:
    column = None if keyword.rows is None else AttributeBuffer(name, keyword.rows)
    whole = Expression(1 if keyword.width == 1 else 3, keyword.local, column=column)
    return Symbol(node(2, "{0}.xy", whole) if keyword.width == 2 else whole)


def is_traced(value: Any) -> bool:
    """Whether it is a stand-in, or a vector that has one in it."""
    is_sequence = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.dtype == object)
    return any(isinstance(part, Symbol) for part in (value if is_sequence else [value]))


def lookup(table: Any, point: Any, width: int) -> Symbol:
    """The stand-in for a table's vector at a point. GLSL calls a function, which `trace`'s caller supplies."""
    tables, at = _TABLES.get(), lift(point)
    if at.width == 1:
        raise TypeError("a field takes a point such as p or (x, y), not a number.")
    known = [n for n, each in tables.items() if each is table] or [
        n for n, each in tables.items() if each == table
    ]
    unused = (name for i in itertools.count() if (name := f"field{i or ''}") not in tables)
    name = known[0] if known else next(unused)
    tables.setdefault(name, table)
    found = node(3, name + "({0})", in_space(at), nan=(either(*at.nan),) * 3)
    return Symbol(found if 3 in (width, at.width) else vector(found.parts[:2]))


def _run(
    function: Callable[..., Any],
    variables: Mapping[str, str],
    named: Mapping[str, Any],
    tables: dict[str, Any],
) -> str:
    arguments = [Symbol(Expression(_WIDTHS[kind], name, moving=True)) for name, kind in variables.items()]
    with ExitStack() as afterwards:
        afterwards.callback(AFTERWARDS.reset, AFTERWARDS.set(afterwards))
        afterwards.callback(_TABLES.reset, _TABLES.set(tables))
        keywords = {n: _keyword(n, kind) if isinstance(kind, Keyword) else kind for n, kind in named.items()}
        try:
            returned = function(*arguments, **keywords)
        except ValueError as error:
            # NumPy buries our advice when a stand-in is put into an array of floats.
            raise (error.__cause__ if isinstance(error.__cause__, TypeError) else error) from None
        result = None if returned is None else lift(returned)
    if result is None or result.width == 1:
        raise TypeError("the function must return a vector (x, y, z), not a number or None.")
    nan = either(*result.nan)
    if nan is None or nan.outside is None:
        return glsl(in_space(result))
    # Outside a function's domain a GPU may give any number, as SwiftShader does for log(-1).
    checked = node(3, "{0} + sqrt(-float({1}))", in_space(result), nan.outside)
    return glsl(checked) + "  // The last root is NaN where NumPy gives NaN, and else 0."


def _random_state(function: Callable[..., Any]) -> bytes:
    """The state of the global random generators, and of those that the function names."""
    named: list[Any] = []
    with suppress(TypeError, ValueError):  # It is some other callable, or a name is not bound yet.
        named += [parameter.default for parameter in inspect.signature(function).parameters.values()]
        scopes = inspect.getclosurevars(function)
        named += [*scopes.nonlocals.values(), *scopes.globals.values()]
    own = [value for value in named if type(value) in _GENERATORS]
    return pickle.dumps([random.getstate(), np.random.get_state(legacy=False), own])  # noqa: NPY002


def trace(
    function: Callable[..., Any],
    variables: Mapping[str, str],
    named: Mapping[str, Any],
    tables: dict[str, Any],
) -> str:
    """GLSL that computes the vector `function` returns.

    `variables` maps its positional arguments to GLSL types. Of those `named`, each `Keyword` becomes a stand-in.
    `tables` holds what GLSL's names already stand for, and gains any others that the function looks values up in.
    The function is run twice, to see that it is pure.
    """
    source = _run(function, variables, named, tables)
    state = _random_state(function)
    time.sleep(time.get_clock_info("time").resolution)  # Let a coarse clock tick.
    if _run(function, variables, named, tables) != source or _random_state(function) != state:
        raise ValueError(
            "the function draws random numbers, reads a clock or keeps a count, but a shader would freeze one "
            "result for all particles and all time. For a random number for each particle, add a parameter "
            "such as kick=nbp.Normal(0, 1); for random stirring, use nbp.Turbulence; for time, use t."
        )
    return source
