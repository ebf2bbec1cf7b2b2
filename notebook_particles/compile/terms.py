"""A property's value as a GLSL expression over uniforms and columns, with its NumPy reading beside it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..model.bounds import clipped
from ..model.curves import OverLife
from ..model.distributions import NORMAL_CUT, Choice, Distribution, Normal, Uniform
from ..model.glsl import identifier
from ..model.numeric import Array
from ..model.parameters import width as parameter_width
from ..model.paths import Address, Entry, inside
from ..model.quantity import WIDTHS, Quantity, Shape
from ..model.timing import Member
from . import columns
from .columns import Column, Stream
from .packing import GLSL_TYPES

MOST_UNIFORM_CHOICES = 16


class Term(NamedTuple):
    glsl: str
    launch: Callable[[], Any]  # Its value at launch: anything that broadcasts to (particles, width).


def name_of(address: Address) -> str:
    """The stem of the uniforms and attribute for a value."""
    if "parameters" in address[:-1]:
        return "_".join([*map(str, address[:-2]), identifier(str(address[-1]))])
    return "_".join(str(step) for step in address if step != "values")


def width_of(entry: Entry) -> int:
    return WIDTHS[entry.declared.kind] if isinstance(entry.declared, Quantity) else 1


@dataclass
class Block:
    """A piece of one emitter's vertex shader, and what feeds it."""

    member: Member
    stream: Stream
    lines: list[str] = field(default_factory=list)
    uniforms: dict[str, list[float]] = field(default_factory=dict)
    columns: dict[str, Column] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)  # Shared functions that it calls.
    launch: dict[str, Callable[[], Any]] = field(default_factory=dict)

    @property
    def parents(self) -> int:
        return self.member.parent.count if self.member.parent else 1

    def uniform(self, name: str, value: Any) -> str:
        """Declare a float, a vector, or for a list an array of those."""
        rows = value if isinstance(value, list) else [value]
        width = len(rows[0]) if isinstance(rows[0], tuple) else 1
        if f"u_{name}" not in self.uniforms:
            self.lines.append(
                f"uniform {GLSL_TYPES[width]} u_{name}{f'[{len(rows)}]' if rows is value else ''};"
            )
        self.uniforms[f"u_{name}"] = [float(x) for row in rows for x in (row if width > 1 else [row])]
        return f"u_{name}"

    def attribute(self, name: str, source: Column) -> str:
        self.columns[f"a_{name}"] = source
        return f"a_{name}"

    def function(self, signature: str, expression: str) -> None:
        self.lines.append(f"{signature} {{ return {expression}; }}\n")

    def accessor(self, entry: Entry, name: str | None = None, unset: str = "0.0") -> None:
        """Define the function that gives a value. It takes the fraction of life if the value may be a curve."""
        name = name or name_of(entry.address)
        term = Term(unset, lambda: 0.0) if entry.value is None else self.term(entry)
        takes = "float life" if isinstance(entry.declared, Quantity) and entry.declared.curves else ""
        self.function(f"{GLSL_TYPES[width_of(entry)]} {name}({takes})", term.glsl)
        self.launch[name] = term.launch

    def term(self, entry: Entry) -> Term:
        term = self._term(entry)
        if "parameters" in entry.address[:-1] and parameter_width(entry.value) == 2:
            return term._replace(glsl=f"vec3({term.glsl}, 0.0)")  # A formula takes every vector as a vec3.
        return term

    def _term(self, entry: Entry) -> Term:
        value, name = entry.value, name_of(entry.address)
        if isinstance(value, np.ndarray):
            return self._stored(name, columns.literal(value, self.parents))
        if isinstance(value, OverLife):
            return self._clipped(name, self._curve(entry), value)
        if isinstance(value, Shape):
            return self._shape(entry)
        if isinstance(value, Distribution):
            return self._distribution(entry)
        return Term(self.uniform(name, value), lambda: value)

    def _stored(self, name: str, source: Column) -> Term:
        return Term(self.attribute(name, source), lambda: source.values)

    def _dice(self, name: str, width: int, bell: bool = False, dealt: bool = False) -> Term:
        rising = name == "launch_time" and self.member.parent is None
        stream, rows = (*self.stream, name), self.member.count
        term = self._stored(name, columns.dice(stream, rows, width, bell=bell, rising=rising, dealt=dealt))
        return term._replace(glsl=f"dice({term.glsl})")

    def _shape(self, entry: Entry) -> Term:
        shape: Shape = entry.value
        self.files += ["shapes/around.glsl", f"shapes/{shape.shader}.glsl"]
        dice, fields = self._dice(name_of(entry.address), shape.dice), [self.term(e) for e in inside(entry)]

        def launch() -> Array:
            return shape.place(
                dice.launch(), *(np.atleast_2d(term.launch()).astype(float) for term in fields)
            )

        return Term(f"{shape.shader}({', '.join(term.glsl for term in [dice, *fields])})", launch)

    def _curve(self, entry: Entry) -> Term:
        name, at = name_of(entry.address), entry.value.fractions
        *key_entries, scale_entry = inside(entry)
        keys = [self.term(key) for key in key_entries]
        fractions = [self.uniform(f"{name}_at_{i}", fraction) for i, fraction in enumerate(at)]
        kind = GLSL_TYPES[width_of(entry)]
        steps = [
            f"    value = mix(value, {key.glsl}, ramp({start}, {stop}, life));"
            for key, start, stop in zip(keys[1:], fractions, fractions[1:], strict=False)
        ]
        body = "\n".join([f"    {kind} value = {keys[0].glsl};", *steps, "    return value;"])
        self.lines.append(f"{kind} {name}_curve(float life) {{\n{body}\n}}")
        first = keys[max(at.count(0.0) - 1, 0)].launch
        if scale_entry.value is None:
            return Term(f"{name}_curve(life)", first)
        scale = self.term(scale_entry)
        return Term(f"{name}_curve(life) * {scale.glsl}", lambda: np.multiply(first(), scale.launch()))

    def _distribution(self, entry: Entry) -> Term:
        value, name = entry.value, name_of(entry.address)
        assert isinstance(entry.declared, Quantity)
        if isinstance(value, Uniform):
            drawn = self._uniform(name, value, entry.declared)
        elif isinstance(value, Normal):
            drawn = self._normal(name, value, entry.declared)
        else:
            drawn = self._choice(name, value, width_of(entry))
        return self._clipped(name, drawn, value)

    def _clipped(self, name: str, drawn: Term, value: Distribution | OverLife) -> Term:
        glsl = drawn.glsl
        for limit, end, bound in zip(("max", "min"), ("floor", "ceiling"), value.clip or (), strict=False):
            if bound is not None:
                glsl = f"{limit}({glsl}, {self.uniform(f'{name}_{end}', bound)})"
        return Term(glsl, lambda: clipped(drawn.launch(), value))

    def _uniform(self, name: str, value: Uniform, declared: Quantity) -> Term:
        on_a_line = declared.kind == "color" and not value.per_channel
        dice = self._dice(name, 1 if on_a_line else WIDTHS[declared.kind], dealt=value.even)
        low, high = self.uniform(f"{name}_low", value.low), self.uniform(f"{name}_high", value.high)
        if declared.kind == "integer":
            glsl = f"{low} + min(floor(({high} - {low} + 1.0) * {dice.glsl}), {high} - {low})"
            return Term(glsl, lambda: value.low + np.floor((value.high - value.low + 1) * dice.launch()))
        glsl = f"mix({low}, {high}, {dice.glsl})"
        return Term(glsl, lambda: value.low + np.subtract(value.high, value.low) * dice.launch())

    def _normal(self, name: str, value: Normal, declared: Quantity) -> Term:
        dice = self._dice(name, WIDTHS[declared.kind], bell=True)
        mean, std = self.uniform(f"{name}_mean", value.mean), self.uniform(f"{name}_std", value.std)
        term = Term(
            f"({mean} + {std} * {NORMAL_CUT} * (2.0 * {dice.glsl} - 1.0))",
            lambda: value.mean + np.multiply(value.std, NORMAL_CUT * (2 * dice.launch() - 1)),
        )
        if declared.kind == "integer":
            return Term(f"floor({term.glsl} + 0.5)", lambda: np.floor(term.launch() + 0.5))
        return term

    def _choice(self, name: str, value: Choice, width: int) -> Term:
        picks = columns.picks(
            (*self.stream, name), self.member.count, value.weights or (1.0,) * len(value.values)
        )

        def chosen() -> Array:
            return np.asarray(np.array(value.values).reshape(-1, width)[picks.array[:, 0].astype(int)])

        # Launch times must be stored as times, to be put in order.
        if len(value.values) > MOST_UNIFORM_CHOICES or name == "launch_time":
            return self._stored(
                name, columns.column((picks.key, value.values), np.float32, width, "as stored", chosen)
            )
        values = self.uniform(f"{name}_choices", list(value.values))
        return Term(f"{values}[int({self.attribute(name, picks)})]", chosen)
