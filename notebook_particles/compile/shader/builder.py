"""A property's value as a GLSL expression over uniforms and columns, with its NumPy reading beside it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ...glsl.syntax import identifier
from ...model.layers.timeline import EmitterNode
from ...model.motion.parameters import width as parameter_width
from ...model.properties.addresses import Address, Entry, children
from ...model.properties.arrays import Array
from ...model.properties.numeric import WIDTHS, NumericProperty, Shape
from ...model.values.bounds import clipped
from ...model.values.curves import OverLife
from ...model.values.distributions import NORMAL_CUT, Choice, Distribution, Normal, Uniform
from . import attributes
from .attributes import AttributeBuffer, Stream
from .packing import GLSL_TYPES

MOST_UNIFORM_CHOICES = 16


class Expr(NamedTuple):
    glsl: str
    launch: Callable[[], Any]  # Its value at launch: anything that broadcasts to (particles, width).


def name_of(address: Address) -> str:
    """The stem of the uniforms and attribute for a value."""
    if "parameters" in address[:-1]:
        return "_".join([*map(str, address[:-2]), identifier(str(address[-1]))])
    return "_".join(str(step) for step in address if step != "values")


def width_of(entry: Entry) -> int:
    return WIDTHS[entry.declared.kind] if isinstance(entry.declared, NumericProperty) else 1


@dataclass
class ShaderBuilder:
    """A piece of one emitter's vertex shader, and what feeds it."""

    node: EmitterNode
    stream: Stream
    lines: list[str] = field(default_factory=list)
    uniforms: dict[str, list[float]] = field(default_factory=dict)
    columns: dict[str, AttributeBuffer] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)  # Shared functions that it calls.
    launch: dict[str, Callable[[], Any]] = field(default_factory=dict)

    @property
    def parents(self) -> int:
        return self.node.parent.count if self.node.parent else 1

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

    def attribute(self, name: str, source: AttributeBuffer) -> str:
        self.columns[f"a_{name}"] = source
        return f"a_{name}"

    def function(self, signature: str, expression: str) -> None:
        self.lines.append(f"{signature} {{ return {expression}; }}\n")

    def accessor(self, entry: Entry, name: str | None = None, unset: str = "0.0") -> None:
        """Define the function that gives a value. It takes the fraction of life if the value may be a curve."""
        name = name or name_of(entry.address)
        expr = Expr(unset, lambda: 0.0) if entry.value is None else self.expr(entry)
        takes = "float life" if isinstance(entry.declared, NumericProperty) and entry.declared.curves else ""
        self.function(f"{GLSL_TYPES[width_of(entry)]} {name}({takes})", expr.glsl)
        self.launch[name] = expr.launch

    def expr(self, entry: Entry) -> Expr:
        expr = self._term(entry)
        if "parameters" in entry.address[:-1] and parameter_width(entry.value) == 2:
            return expr._replace(glsl=f"vec3({expr.glsl}, 0.0)")  # A formula takes every vector as a vec3.
        return expr

    def _term(self, entry: Entry) -> Expr:
        value, name = entry.value, name_of(entry.address)
        if isinstance(value, np.ndarray):
            return self._stored(name, attributes.literal(value, self.parents))
        if isinstance(value, OverLife):
            return self._clipped(name, self._curve(entry), value)
        if isinstance(value, Shape):
            return self._shape(entry)
        if isinstance(value, Distribution):
            return self._distribution(entry)
        return Expr(self.uniform(name, value), lambda: value)

    def _stored(self, name: str, source: AttributeBuffer) -> Expr:
        return Expr(self.attribute(name, source), lambda: source.values)

    def _random(self, name: str, width: int, normal: bool = False, stratified: bool = False) -> Expr:
        ordered = name == "launch_time" and self.node.parent is None
        stream, rows = (*self.stream, name), self.node.count
        expr = self._stored(
            name,
            attributes.random(stream, rows, width, normal=normal, ordered=ordered, stratified=stratified),
        )
        return expr._replace(glsl=f"unorm16({expr.glsl})")

    def _shape(self, entry: Entry) -> Expr:
        shape: Shape = entry.value
        self.files += ["shapes/perpendicular.glsl", f"shapes/{shape.shader}.glsl"]
        samples, fields = (
            self._random(name_of(entry.address), shape.samples),
            [self.expr(e) for e in children(entry)],
        )

        def launch() -> Array:
            return shape.place(
                samples.launch(), *(np.atleast_2d(expr.launch()).astype(float) for expr in fields)
            )

        return Expr(f"{shape.shader}({', '.join(expr.glsl for expr in [samples, *fields])})", launch)

    def _curve(self, entry: Entry) -> Expr:
        name, at = name_of(entry.address), entry.value.fractions
        *key_entries, scale_entry = children(entry)
        keys = [self.expr(key) for key in key_entries]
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
            return Expr(f"{name}_curve(life)", first)
        scale = self.expr(scale_entry)
        return Expr(f"{name}_curve(life) * {scale.glsl}", lambda: np.multiply(first(), scale.launch()))

    def _distribution(self, entry: Entry) -> Expr:
        value, name = entry.value, name_of(entry.address)
        assert isinstance(entry.declared, NumericProperty)
        if isinstance(value, Uniform):
            drawn = self._uniform(name, value, entry.declared)
        elif isinstance(value, Normal):
            drawn = self._normal(name, value, entry.declared)
        else:
            drawn = self._choice(name, value, width_of(entry))
        return self._clipped(name, drawn, value)

    def _clipped(self, name: str, drawn: Expr, value: Distribution | OverLife) -> Expr:
        glsl = drawn.glsl
        for limit, end, bound in zip(("max", "min"), ("floor", "ceiling"), value.clip or (), strict=False):
            if bound is not None:
                glsl = f"{limit}({glsl}, {self.uniform(f'{name}_{end}', bound)})"
        return Expr(glsl, lambda: clipped(drawn.launch(), value))

    def _uniform(self, name: str, value: Uniform, declared: NumericProperty) -> Expr:
        on_a_line = declared.kind == "color" and not value.per_channel
        samples = self._random(name, 1 if on_a_line else WIDTHS[declared.kind], stratified=value.even)
        low, high = self.uniform(f"{name}_low", value.low), self.uniform(f"{name}_high", value.high)
        if declared.kind == "integer":
            glsl = f"{low} + min(floor(({high} - {low} + 1.0) * {samples.glsl}), {high} - {low})"
            return Expr(glsl, lambda: value.low + np.floor((value.high - value.low + 1) * samples.launch()))
        glsl = f"mix({low}, {high}, {samples.glsl})"
        return Expr(glsl, lambda: value.low + np.subtract(value.high, value.low) * samples.launch())

    def _normal(self, name: str, value: Normal, declared: NumericProperty) -> Expr:
        samples = self._random(name, WIDTHS[declared.kind], normal=True)
        mean, std = self.uniform(f"{name}_mean", value.mean), self.uniform(f"{name}_std", value.std)
        expr = Expr(
            f"({mean} + {std} * {NORMAL_CUT} * (2.0 * {samples.glsl} - 1.0))",
            lambda: value.mean + np.multiply(value.std, NORMAL_CUT * (2 * samples.launch() - 1)),
        )
        if declared.kind == "integer":
            return Expr(f"floor({expr.glsl} + 0.5)", lambda: np.floor(expr.launch() + 0.5))
        return expr

    def _choice(self, name: str, value: Choice, width: int) -> Expr:
        choice_indices = attributes.choice_indices(
            (*self.stream, name), self.node.count, value.weights or (1.0,) * len(value.values)
        )

        def chosen() -> Array:
            return np.asarray(
                np.array(value.values).reshape(-1, width)[choice_indices.array[:, 0].astype(int)]
            )

        # Launch times must be stored as times, to be put in order.
        if len(value.values) > MOST_UNIFORM_CHOICES or name == "launch_time":
            return self._stored(
                name,
                attributes.column((choice_indices.key, value.values), np.float32, width, "as stored", chosen),
            )
        values = self.uniform(f"{name}_choices", list(value.values))
        return Expr(f"{values}[int({self.attribute(name, choice_indices)})]", chosen)
