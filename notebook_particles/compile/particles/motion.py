"""The part of a vertex shader that says when one emitter's particle is born, and where it goes."""

from __future__ import annotations

import numpy as np

from ...model.motion import parameters
from ...model.motion.colliders import Floor
from ...model.motion.forces import Radial
from ...model.motion.formula import Formula
from ...model.motion.motion_paths import Path, PathFormula
from ...model.properties.addresses import Entry, children, entry
from ...model.properties.base import same
from ...model.values.base import NumericValue
from ...model.values.bounds import middle
from ...model.values.shapes import Outward, unit
from ..shader import attributes
from ..shader.builder import ShaderBuilder, comment_for
from ..shader.values import define, expression, name_of

LAUNCH, MOTION = "Launch", "Motion"


def _velocity(builder: ShaderBuilder) -> None:
    emitter = builder.node.emitter
    if not isinstance(emitter.velocity, Outward):
        return define(builder, entry(emitter, "velocity"))
    speed = expression(builder, children(entry(emitter, "velocity"))[0])
    spread = isinstance(emitter.position, NumericValue)
    centre = emitter.velocity.center or (tuple(middle(emitter.position)) if spread else (0.0, 0.0, 0.0))
    # A shape's own centre travels along the path with it. A point that is named, or the origin, stays put.
    fixed = emitter.path and (emitter.velocity.center or same(emitter.position, (0.0, 0.0, 0.0)))
    start = "path(birth_time()) + position()" if fixed else "position()"
    source = builder.uniform("velocity_center", centre, comment_for(Outward.properties["center"]))
    builder.function("vec3 velocity()", f"{speed.glsl} * direction_of({start} - {source})")
    position = builder.launch["position"]
    if not fixed:  # Only the shader can follow a path.
        builder.launch["velocity"] = lambda: speed.launch() * unit(np.subtract(position(), centre))


def _period(builder: ShaderBuilder, period: float) -> str:
    return builder.uniform("period", period, "The length of one loop (s).")


def _launch_time(builder: ShaderBuilder, period: float) -> str:
    launch_time = entry(builder.node.emitter, "launch_time")
    if launch_time.value is not None:
        given = expression(builder, launch_time)
        builder.launch["launch_time"] = given.launch
        return given.glsl
    if builder.node.parent:
        return ""
    turn = attributes.evenly(builder.node.count, 1, 0.0)
    builder.launch["launch_time"] = lambda: np.float32(period) * turn.values
    return f"{_period(builder, period)} * {builder.attribute('launch_time', turn)}"


def _argument(builder: ShaderBuilder, field: Entry) -> str:
    glsl = expression(builder, field).glsl
    is_pair = "parameters" in field.address[:-1] and parameters.width(field.value) == 2
    return f"vec3({glsl}, 0.0)" if is_pair else glsl  # A formula takes every vector as a vec3.


def _call(builder: ShaderBuilder, called: Entry, variables: str) -> str:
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


def _path(builder: ShaderBuilder, period: float) -> None:
    path = builder.node.emitter.path
    if isinstance(path, Path):
        builder.uniform("path_points", list(path.points), comment_for(Path.properties["points"]))
        builder.uniform("path_count", len(path.points), "How many points the path has.")
        for name in ("closed", "smooth"):
            builder.uniform(f"path_{name}", getattr(path, name), comment_for(Path.properties[name]))
        _period(builder, period)
        builder.include("motion/path.glsl")
    elif isinstance(path, PathFormula):
        builder.function("vec3 path(float t)", _call(builder, entry(builder.node.emitter, "path"), "t"))


def _birth(builder: ShaderBuilder, launch_time: str) -> None:
    node = builder.node
    if not node.parent:
        builder.function("float birth_time()", launch_time)
        return builder.include("birth/root.glsl", USE_PATH=node.emitter.path)
    # The fraction of its parent's life after which it is launched.
    shed = attributes.evenly(node.emitter.count, builder.parents, 0.5)
    builder.function(
        "float trigger()", builder.attribute("trigger", shed) if node.trigger == "trail" else "1.0"
    )
    define(builder, entry(node.emitter, "inherit_velocity"))
    terms = ["parent_birth_time()", "trigger() * parent_lifetime()", launch_time]
    builder.function("float birth_time()", " + ".join(filter(None, terms)))
    builder.include("birth/child.glsl", USE_PATH=node.emitter.path)


def _move(builder: ShaderBuilder) -> str:
    """An expression for the state at `age`: in closed form where there is one, and otherwise by integration."""
    emitter = builder.node.emitter
    forces = children(entry(emitter, "force"))
    floor = next((force for force in forces if isinstance(force.value, Floor)), None)
    fields = [force for force in forces if force is not floor]
    has_drag = emitter.drag is not None
    define(builder, entry(emitter, "drag"))
    builder.require("motion/ballistic.glsl")
    if floor:
        builder.require("forces/floor.glsl")
        for setting in children(floor):
            define(builder, setting, f"floor_{setting.address[-1]}")
    if not fields and not (floor and has_drag) and emitter.steps is None:
        if not floor and not has_drag:
            return "ballistic(birth_state(), acceleration(), age)"
        files = ["bouncing" if floor else "drag"]
    else:
        terms = ["acceleration() - drag() * v" if has_drag else "acceleration()"]
        terms += [_call(builder, field, "p, v, t") for field in fields]
        builder.write(
            "vec3 force(vec3 p, vec3 v, float t) {\n    return " + "\n        + ".join(terms) + ";\n}"
        )
        define(builder, entry(emitter, "steps"))
        files = ["floor" if floor else "no_floor", "runge_kutta"]
        if emitter.steps is None or floor:
            builder.function("bool fixed_steps()", "false" if emitter.steps is None else "true")
            if emitter.steps is None:
                builder.function("float steps()", "0.0")
            files.append("integrated")
        else:
            files.append("stepped")
    for name in files:
        builder.include(f"motion/{name}.glsl")
    return "move(birth_state(), age)"


def write_motion(builder: ShaderBuilder, period: float) -> None:
    """Define birth_time(), lifetime() and state_at(age), and all that they need.

    The order of these calls is the order in which attributes are packed, which saved shader edits rely on.
    """
    emitter = builder.node.emitter
    builder.section = LAUNCH
    builder.require("state.glsl")
    launch_time = _launch_time(builder, period)
    define(builder, entry(emitter, "lifetime"))
    define(builder, entry(emitter, "position"))
    _velocity(builder)
    builder.section = MOTION
    define(builder, entry(emitter, "acceleration"))
    builder.section = LAUNCH
    _path(builder, period)
    _birth(builder, launch_time)
    builder.section = MOTION
    moved = _move(builder)
    builder.function(f"State {'centre_at' if emitter.orbit else 'state_at'}(float age)", moved)
    if emitter.orbit:
        for setting in children(entry(emitter, "orbit")):
            define(builder, setting)
        builder.include("motion/orbiting.glsl")
