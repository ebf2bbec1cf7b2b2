"""Calls of forces, flows and paths, with their properties as arguments."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from ...model.motion import parameters
from ...model.motion.fields import VectorField
from ...model.motion.forces import Radial
from ...model.motion.formula import Formula
from ...model.properties.addresses import Entry, children
from ...model.values.shapes import centre_of
from .builder import ShaderBuilder
from .places import NEARBY, keys_are_plain, less, nearby_differences
from .values import define_field, expression, name_of


def _argument(builder: ShaderBuilder, given: Entry) -> str:
    glsl = expression(builder, given).glsl
    is_pair = "parameters" in given.address[:-1] and parameters.width(given.value) == 2
    return f"vec3({glsl}, 0.0)" if is_pair else glsl  # A formula takes every vector as a vec3.


def _near_source(builder: ShaderBuilder, formula: Formula) -> tuple[str, dict[str, Any]]:
    widths = {
        formula.local(name): parameters.width(value)
        for name, value in formula.parameters.items()
        if name not in formula.fields and keys_are_plain(value)
    }
    return nearby_differences(formula.source, np.array(builder.origin), widths)


def _far_definition(
    builder: ShaderBuilder, formula: Formula, name: str, fields: dict[str, str], source: str
) -> str:
    """A formula's function in a scene with an origin. Its `p` is the true position."""
    origin = builder.uniform("origin", builder.origin, "The point that all positions are measured from.")
    text = formula.definition(name, fields, source)
    for function in fields.values():
        builder.function(f"vec3 true_{function}(vec3 p)", f"{function}(p - {origin})")
        text = re.sub(
            rf"\b{function}\((p\))?", lambda c: f"{c[0][:-2]}{NEARBY})" if c[1] else f"true_{c[0]}", text
        )
    head, body = text.split("\n", 1)
    return f"{head.replace('(vec3 p', f'(vec3 {NEARBY}', 1)}\n    vec3 p = {NEARBY} + {origin};\n{body}"


def call(builder: ShaderBuilder, called: Entry, variables: str) -> str:
    """A call of a built-in force, a vector field or a user's formula, which is defined here if need be."""
    if isinstance(called.value, VectorField):
        return f"{define_field(builder, called)}(p)"
    if isinstance(called.value, Radial) and called.value.center is None:
        centre = centre_of(builder.node.emitter.position)
        called = called._replace(value=called.value.replace(center=centre))
    value, arguments, fields = called.value, [variables], {}
    is_measured = isinstance(value, Formula) and "p" in value.variables and any(builder.origin)
    source, shifts = _near_source(builder, value) if is_measured else (None, {})
    for given in children(called):
        if shifts and (shift := shifts.get(value.local(given.address[-1]))) is not None:
            given = given._replace(value=less(given.value, shift))
        if isinstance(given.value, VectorField):
            fields[str(given.address[-1])] = define_field(builder, given)
        else:
            arguments.append(_argument(builder, given))
    if isinstance(value, Formula):
        name = f"your_{name_of(called.address)}"
        builder.write(
            value.definition(name, fields)
            if source is None
            else _far_definition(builder, value, name, fields, source)
        )
    else:
        name = value.shader
        builder.require(f"forces/{name}.glsl")
    return f"{name}({', '.join(arguments)})"
