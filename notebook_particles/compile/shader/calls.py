"""Calls of forces, flows and paths, with their properties as arguments."""

from __future__ import annotations

from ...model.motion import parameters
from ...model.motion.fields import VectorField
from ...model.motion.forces import Radial
from ...model.motion.formula import Formula
from ...model.properties.addresses import Entry, children
from ...model.values.shapes import centre_of
from .builder import ShaderBuilder
from .values import define_field, expression, name_of


def _argument(builder: ShaderBuilder, given: Entry) -> str:
    glsl = expression(builder, given).glsl
    is_pair = "parameters" in given.address[:-1] and parameters.width(given.value) == 2
    return f"vec3({glsl}, 0.0)" if is_pair else glsl  # A formula takes every vector as a vec3.


def call(builder: ShaderBuilder, called: Entry, variables: str) -> str:
    """A call of a built-in force, a vector field or a user's formula, which is defined here if need be."""
    if isinstance(called.value, VectorField):
        return f"{define_field(builder, called)}(p)"
    if isinstance(called.value, Radial) and called.value.center is None:
        centre = centre_of(builder.node.emitter.position)
        called = called._replace(value=called.value.replace(center=centre))
    value, arguments, fields = called.value, [variables], {}
    for given in children(called):
        if isinstance(given.value, VectorField):
            fields[str(given.address[-1])] = define_field(builder, given)
        else:
            arguments.append(_argument(builder, given))
    if isinstance(value, Formula):
        name = f"your_{name_of(called.address)}"
        builder.write(value.definition(name, fields))
    else:
        name = value.shader
        builder.require(f"forces/{name}.glsl")
    return f"{name}({', '.join(arguments)})"
