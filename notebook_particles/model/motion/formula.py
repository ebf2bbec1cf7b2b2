"""A user's own function, held as GLSL and named parameters so that it can be saved, pickled and tuned."""

from __future__ import annotations

import copy
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np

from ...glsl import lint
from ...glsl.snippets import check_snippet
from ...glsl.syntax import identifier, without_comments
from ...glsl.tracing import Keyword, trace
from ...headless.shader_log import diagnose_function
from ...messages import short_repr
from ..properties.base import REQUIRED, Entry, Value
from ..properties.simple import CustomProperty
from ..values.distributions import Distribution
from ..values.keyframes import Keyframes
from .fields import VectorField
from .parameters import (
    is_short,
    like,
    parameter,
    readings,
    spelled_out,
    spellings,
    stored,
    width,
    with_arrays,
)

F = TypeVar("F", bound="Formula")


def _source(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{where} must be a function or a GLSL expression, got {short_repr(value)}.")
    return value.strip()


class Formula(Value):
    """A function that returns a vector."""

    abstract = True
    variables: ClassVar[dict[str, str]]  # Name -> GLSL type.

    source = CustomProperty(REQUIRED, _source, "A GLSL expression, or statements that end in a return.")
    parameters = CustomProperty(
        {}, stored, "Named numbers, distributions, vectors, keyframes or fields; each gets a slider."
    )

    # Parameters given as arrays of two or three, whose meaning depends on how many particles there are.
    _guesses: tuple[str, ...] = ()

    def __init__(self, /, source: Callable[..., Any] | str, parameters: Any = None, **named: Any) -> None:
        given = {**(parameters or {}), **named}
        if callable(source):
            given = {**self._defaults(source, given), **given}
        given = with_arrays(given, f"{type(self).__name__}.parameters")
        possible, errors = [], []
        for reading in readings(given):
            try:
                self._read(source, reading)
                possible.append(dict(self._trait_values))
            except (TypeError, ValueError, IndexError) as error:
                errors.append(error)
        if not possible:
            raise errors[0]
        self._trait_values.update(possible[0])
        self._guesses = tuple(
            name
            for name, value in given.items()
            if is_short(value) and any(is_short(each["parameters"][name]) for each in possible)
        )

    def _read(self, source: Callable[..., Any] | str, parameters: Mapping[str, Any]) -> None:
        """Become this source with these parameters, or raise if they do not fit together."""
        title = type(self).__name__
        if callable(source):
            # Copies, so that one field given under two names can be told apart.
            parameters = stored(parameters, f"{title}.parameters")
            given = {n: copy.copy(v) for n, v in parameters.items() if isinstance(v, VectorField)}
            keywords = {
                name: Keyword(self.local(name), width(v), len(v) if isinstance(v, np.ndarray) else None)
                for name, v in parameters.items()
            }
            taken = {self.local(name): given.get(name) for name in parameters}
            tables = dict(taken)
            code = trace(source, self.variables, {**keywords, **given}, tables)
            captured = {name: field for name, field in tables.items() if name not in taken}
            super().__init__(source=code, parameters={**parameters, **captured})
            return
        super().__init__(source=source, parameters=parameters)
        stand_ins = dict.fromkeys(self.fields, "direction_of")  # Any function from a vec3 to a vec3.
        for problem in diagnose_function(self.definition("formula", stand_ins)):
            raise ValueError(
                f"{title}: {short_repr(self.source)} does not compile as GLSL that gives a vec3: "
                f"{problem.message.removesuffix('; candidates are:')}"
            )

    def children(self, entry: Entry) -> list[Entry]:
        return [Entry((*entry.address, "parameters", n), parameter(v), v) for n, v in self.parameters.items()]

    @property
    def fields(self) -> dict[str, VectorField]:
        """The parameters that its GLSL calls as functions of a position."""
        return {name: value for name, value in self.parameters.items() if isinstance(value, VectorField)}

    @property
    def sharp(self) -> bool:
        return any(field.sharp for field in self.fields.values())

    @property
    def guesses(self) -> tuple[str, ...]:
        """The parameters that `settled` has yet to check against a count."""
        return self._guesses

    def settled(self: F, count: int, where: str) -> F:
        """This formula for `count` particles, if that leaves no doubt about what its parameters mean."""
        for name in self._guesses:
            value = self.parameters[name]
            if isinstance(value, tuple) == (len(value) == count):
                raise ValueError(f"{where}: {spellings(name, value)}")
        return self.replace() if self._guesses else self

    @classmethod
    def rebuild(cls: type[F], arguments: Mapping[str, Any]) -> F:
        parameters = arguments.get("parameters")
        if isinstance(parameters, Mapping):  # A stored array always has a row for each particle.
            arguments = {**arguments, "parameters": spelled_out(parameters)}
        return cls(**arguments)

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

    def definition(
        self, name: str, fields: Mapping[str, str] | None = None, source: str | None = None
    ) -> str:
        """The GLSL function, which takes the variables and then the parameters that are numbers.

        `fields` names the GLSL function of each other parameter. A `source` stands in for its own.
        """
        numeric = {n: v for n, v in self.parameters.items() if n not in self.fields}
        takes = [*self.variables.items()]
        takes += [(self.local(n), "float" if width(v) == 1 else "vec3") for n, v in numeric.items()]
        # A comment may hold anything, but a NUL ends the shader and a backslash joins lines.
        code = re.sub(r"[\0\\]", " ", source or self.source)
        called = {self.local(n): function for n, function in (fields or {}).items()}
        code = re.sub(
            r"\b(\w+)\s*\(", lambda call: f"{called[call[1]]}(" if call[1] in called else call[0], code
        )
        bare = without_comments(code).rstrip()
        if not re.search(r"\breturn\b", bare):
            code = f"return {code[: len(bare)].rstrip(';')};{code[len(bare) :]}"
        body = textwrap.indent(code, "    ")
        return f"vec3 {name}({', '.join(f'{kind} {local}' for local, kind in takes)}) {{\n{body}\n}}\n"

    def replace(self: F, /, **changes: Any) -> F:
        """A new formula like this one. Keywords may name its parameters."""
        named = {name: changes.pop(name) for name in list(changes) if name in self.parameters}
        where = f"{type(self).__name__}.parameters"
        given = with_arrays({**(changes.pop("parameters", self.parameters) or {}), **named}, where)
        for name in self.parameters.keys() & given.keys():
            if "source" not in changes or is_short(given[name]):
                given[name] = like(self.parameters[name], given[name], f"{where}[{name!r}]")
        return super().replace(parameters=given, **changes)

    def arguments(self) -> dict[str, Any]:
        parameters = {"parameters": spelled_out(self.parameters)} if self.parameters else {}
        return {"source": self.source, **parameters}

    def _defaults(self, function: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """The function's keyword defaults that are numbers or fields. Others, such as flags, stay Python's."""
        signature = inspect.signature(function)
        try:
            signature.bind(*self.variables, **given)
        except TypeError as error:
            raise TypeError(
                f"the function must take ({', '.join(self.variables)}), and any further parameter needs a "
                f"default ({error})."
            ) from None
        numeric = (int, float, tuple, list, Distribution, Keyframes)
        extra = list(signature.parameters.values())[len(self.variables) :]
        return {
            p.name: p.default
            for p in extra
            if isinstance(p.default, VectorField)
            or (
                (isinstance(p.default, numeric) or hasattr(p.default, "__array__"))
                and not (isinstance(p.default, bool | np.bool_) or callable(p.default))
            )
        }

    def _check(self) -> None:
        check_snippet(self.source, [*self.variables, *map(self.local, self.parameters)], type(self).__name__)
        for problem in lint.problems(self.source, "vertex"):
            raise ValueError(f"{type(self).__name__}, line {problem.line}: {problem.message}")
