"""Calls of forces, flows and paths, with their properties as arguments."""

from __future__ import annotations

from ...model.motion import parameters
from ...model.motion.forces import Radial
from ...model.motion.formula import Formula
from ...model.properties.addresses import Entry, children
from ...model.values.bounds import middle
from .builder import ShaderBuilder
from .values import expression, name_of


def _argument(builder: ShaderBuilder, field: Entry) -> str:
    glsl = expression(builder, field).glsl
    is_pair = "parameters" in field.address[:-1] and parameters.width(field.value) == 2
    return f"vec3({glsl}, 0.0)" if is_pair else glsl  # A formula takes every vector as a vec3.


def call(builder: ShaderBuilder, called: Entry, variables: str) -> str:
    """A call of a built-in force or a user's formula, which is defined here if need be."""
    if isinstance(called.value, Radial) and called.value.center is None:
        centre = tuple(middle(builder.node.emitter.position))
        called = called._replace(value=called.value.replace(center=centre))
    value, fields = called.value, children(called)
    arguments = ", ".join([variables, *(_argument(builder, field) for field in fields)])
    if not isinstance(value, Formula):
        builder.require(f"forces/{value.shader}.glsl")
        return f"{value.shader}({arguments})"
    name = f"your_{name_of(called.address)}"
    builder.write(value.definition(name))
    return f"{name}({arguments})"
