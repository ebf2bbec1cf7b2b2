"""Python to GLSL, by running a function on stand-ins that record what is done to them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from .symbols import AFTERWARDS, Symbol, lift, widened

_MAX_STEPS = 1000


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
    keywords = {key: Symbol(kind, name) for key, (name, kind) in named.items()}
    with ExitStack() as afterwards:
        afterwards.callback(AFTERWARDS.reset, AFTERWARDS.set(afterwards))
        try:
            returned = function(*arguments, **keywords)
        except ValueError as error:
            # NumPy buries our advice when a stand-in is put into an array of floats.
            raise (error.__cause__ if isinstance(error.__cause__, TypeError) else error) from None
        result = None if returned is None else lift(returned)
    if result is None or result.kind == "float":
        raise TypeError("the function must return a vector (x, y, z), not a number or None.")
    return _emit(widened("vec3", result))
