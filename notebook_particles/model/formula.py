"""A user's own function, held as GLSL and named parameters so that it can be saved, pickled and tuned."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

import numpy as np

from . import webgl
from .declared import REQUIRED, Value, brief
from .distributions import Distribution
from .glsl import Problem, identifier, without_comments
from .properties import Converted
from .quantity import Quantity
from .snippets import check_snippet
from .tracing import trace

F = TypeVar("F", bound="Formula")
MAX_PARAMETERS = 16
_SCALAR = Quantity(0.0, "scalar", "A parameter of your own.", span=(0, 10), varies=True)
_VECTOR = Quantity((0, 0, 0), "vector", "A parameter of your own.", span=(-2, 2))


def parameter(value: Any) -> Quantity:
    """The declaration that suits a parameter's value: a flat sequence of 2 or 3 is a vector."""
    is_vector = isinstance(value, tuple | list | np.ndarray) and np.shape(value) in ((2,), (3,))
    return _VECTOR if is_vector else _SCALAR


def _parameters(value: Any, where: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping) or len(value) > MAX_PARAMETERS:
        raise ValueError(f"{where} must be a dict of at most {MAX_PARAMETERS} values, got {brief(value)}.")
    for name in value:
        if not isinstance(name, str) or not name.isidentifier():
            raise ValueError(f"{where}: {brief(name)} is not a valid name.")
    return MappingProxyType(
        {name: parameter(v).convert(v, f"{where}[{name!r}]") for name, v in value.items()}
    )


def _source(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{where} must be a function or a GLSL expression, got {brief(value)}.")
    return value.strip()


class Formula(Value):
    """A function that returns a vector."""

    variables: ClassVar[dict[str, str]]  # Name -> GLSL type.
    # The model has no GL; `effect.py` supplies what a compiler says about a function.
    diagnose: ClassVar[Callable[[str], tuple[Problem, ...]]]

    source = Converted(REQUIRED, _source, "A GLSL expression, or statements that end in a return.")
    parameters = Converted({}, _parameters, "Named numbers, distributions or vectors; each gets a slider.")

    def __init__(self, /, source: Callable[..., Any] | str, parameters: Any = None, **named: Any) -> None:
        given = {**(parameters or {}), **named}
        written = not callable(source)
        if callable(source):
            given = {**self._defaults(source, given), **given}
            given = dict(self.properties["parameters"].convert(given, type(self).__name__))
            source = trace(source, self.variables, self._declared(given))
        super().__init__(source=source, parameters=given)
        for problem in Formula.diagnose(self.definition("formula")) if written else ():
            raise ValueError(
                f"{type(self).__name__}: {brief(self.source)} does not compile as GLSL that gives a vec3: "
                f"{problem.message.removesuffix('; candidates are:')}"
            )

    @classmethod
    def given_as(cls: type[F], source: Callable[..., Any] | str, where: str) -> F:
        """The formula for a bare function or string, with errors that name the property."""
        try:
            return cls(source)
        except (TypeError, ValueError) as error:
            error.args = (f"{where}: {error}",)
            raise

    @classmethod
    def local(cls, name: str) -> str:
        """What the GLSL calls a parameter."""
        return identifier(name, taken=cls.variables)

    @classmethod
    def _declared(cls, parameters: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
        """Each parameter's name and type in GLSL."""
        return {n: (cls.local(n), "vec3" if isinstance(v, tuple) else "float") for n, v in parameters.items()}

    def definition(self, name: str) -> str:
        """The GLSL function, which takes the variables and then the parameters."""
        takes = [*self.variables.items(), *self._declared(self.parameters).values()]
        # A comment may hold anything, but a NUL ends the shader and a backslash joins lines.
        code = re.sub(r"[\0\\]", " ", self.source)
        returns = re.search(r"\breturn\b", without_comments(code))
        body = textwrap.indent(code if returns else f"return {code.rstrip(';')}\n;", "    ")
        return f"vec3 {name}({', '.join(f'{kind} {local}' for local, kind in takes)}) {{\n{body}\n}}\n"

    def replace(self: F, /, **changes: Any) -> F:
        """A new formula like this one. Keywords may name its parameters."""
        named = {name: changes.pop(name) for name in list(changes) if name in self.parameters}
        return super().replace(**({"parameters": {**self.parameters, **named}} if named else {}), **changes)

    def arguments(self) -> dict[str, Any]:
        return {"source": self.source, **({"parameters": dict(self.parameters)} if self.parameters else {})}

    def _defaults(self, function: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """The function's keyword defaults that are numbers. Others, such as flags, stay Python's."""
        signature = inspect.signature(function)
        try:
            signature.bind(*self.variables, **given)
        except TypeError as error:
            raise TypeError(
                f"the function must take ({', '.join(self.variables)}), and any further parameter needs a "
                f"default ({error})."
            ) from None
        numeric = (int, float, np.number, tuple, list, np.ndarray, Distribution)
        extra = list(signature.parameters.values())[len(self.variables) :]
        return {
            p.name: p.default
            for p in extra
            if isinstance(p.default, numeric) and not isinstance(p.default, bool)
        }

    def _check(self) -> None:
        check_snippet(self.source, [*self.variables, *map(self.local, self.parameters)], type(self).__name__)
        for problem in webgl.problems(self.source, "vertex"):
            raise ValueError(f"{type(self).__name__}, line {problem.line}: {problem.message}")
