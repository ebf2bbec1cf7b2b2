"""The part of a vertex shader that says when one emitter's particle is born, and where it goes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...model.motion.forces import Floor, Radial
from ...model.motion.formula import Formula
from ...model.motion.motion_paths import Path, PathFormula
from ...model.properties.addresses import Entry, children, entry
from ...model.properties.base import same
from ...model.properties.numeric import Shape
from ...model.values.bounds import bounds
from ...model.values.distributions import Distribution
from ...model.values.shapes import Line, Outward, unit
from ...shaders import source
from ..shader import attributes
from ..shader.builder import ShaderBuilder, name_of


def _middle(position: Any) -> tuple[float, ...]:
    if isinstance(position, Distribution | Line):
        ends = (position.start, position.end) if isinstance(position, Line) else bounds(position)
        return tuple(np.mean(ends, axis=0))
    return tuple(getattr(position, "center", (0.0, 0.0, 0.0)))


def _velocity(builder: ShaderBuilder) -> None:
    emitter = builder.node.emitter
    if not isinstance(emitter.velocity, Outward):
        return builder.accessor(entry(emitter, "velocity"))
    speed = builder.expr(children(entry(emitter, "velocity"))[0])
    centre = emitter.velocity.center or _middle(emitter.position)
    # A shape's own centre travels along the path with it. A point that is named, or the origin, stays put.
    fixed = emitter.path and (emitter.velocity.center or same(emitter.position, (0.0, 0.0, 0.0)))
    start = "path(birth_time()) + position()" if fixed else "position()"
    away = f"direction_of({start} - {builder.uniform('velocity_center', centre)})"
    builder.function("vec3 velocity()", f"{speed.glsl} * {away}")
    position = builder.launch["position"]
    if not fixed:  # Only the shader can follow a path.
        builder.launch["velocity"] = lambda: speed.launch() * unit(np.subtract(position(), centre))


def _launch_time(builder: ShaderBuilder, period: float) -> None:
    emitter = builder.node.emitter
    if emitter.launch_time is not None or builder.node.parent:
        return builder.accessor(entry(emitter, "launch_time"))
    turn = attributes.evenly(emitter.count, 1, 0.0)
    builder.function(
        "float launch_time()",
        f"{builder.uniform('period', period)} * {builder.attribute('launch_time', turn)}",
    )
    builder.launch["launch_time"] = lambda: np.float32(period) * turn.values


def _call(builder: ShaderBuilder, called: Entry, variables: str) -> str:
    """A call of a built-in force or a user's formula, which is defined here if need be."""
    if isinstance(called.value, Radial) and called.value.center is None:
        position = builder.node.emitter.position
        middle = (
            _middle(position) if isinstance(position, Shape) else tuple(np.mean(bounds(position), axis=0))
        )
        called = called._replace(value=called.value.replace(center=middle))
    value, fields = called.value, children(called)
    arguments = ", ".join([variables, *(builder.expr(field).glsl for field in fields)])
    if not isinstance(value, Formula):
        builder.files.append(f"forces/{value.shader}.glsl")
        return f"{value.shader}({arguments})"
    name = f"your_{name_of(called.address)}"
    builder.lines.append(value.definition(name))
    return f"{name}({arguments})"


def _path(builder: ShaderBuilder, period: float) -> None:
    path = builder.node.emitter.path
    if isinstance(path, Path):
        settings = {
            "points": list(path.points),
            "count": len(path.points),
            "closed": path.closed,
            "smooth": path.smooth,
        }
        for name, value in settings.items():
            builder.uniform(f"path_{name}", value)
        builder.uniform("period", period)
        builder.lines.append(source("motion/path.glsl"))
    elif isinstance(path, PathFormula):
        builder.function("vec3 path(float t)", _call(builder, entry(builder.node.emitter, "path"), "t"))
    else:
        builder.function("vec3 path(float t)", "vec3(0.0)")


def _birth_time(builder: ShaderBuilder) -> None:
    node = builder.node
    if node.parent:
        shed = attributes.evenly(node.emitter.count, builder.parents, 0.5)
        builder.function(
            "float trigger()", builder.attribute("trigger", shed) if node.trigger == "trail" else "1.0"
        )
        builder.accessor(entry(node.emitter, "inherit_velocity"))
    after = "birth_time_parent() + trigger() * lifetime_parent() + " if node.parent else ""
    builder.function("float birth_time()", f"{after}launch_time()")


def _move(builder: ShaderBuilder) -> None:
    """Define move(): in closed form where there is one, and otherwise by integration."""
    emitter = builder.node.emitter
    forces = children(entry(emitter, "force"))
    floor = next((force for force in forces if isinstance(force.value, Floor)), None)
    fields = [force for force in forces if force is not floor]
    has_drag = emitter.drag is not None
    if has_drag:
        builder.accessor(entry(emitter, "drag"))
    if floor:
        builder.files.append("forces/floor.glsl")
        for setting in children(floor):
            builder.accessor(setting, f"floor_{setting.address[-1]}")
    if not fields and not (floor and has_drag) and emitter.steps is None:
        files = ["bouncing" if floor else "drag" if has_drag else "ballistic"]
    else:
        terms = ["acceleration() - drag() * v" if has_drag else "acceleration()"]
        terms += [_call(builder, field, "p, v, t") for field in fields]
        builder.function("vec3 force(vec3 p, vec3 v, float t)", "\n    + ".join(terms))
        builder.accessor(entry(emitter, "steps"))
        files = ["floor" if floor else "no_floor", "runge_kutta"]
        if emitter.steps is None or floor:
            builder.function("bool fixed_steps()", "false" if emitter.steps is None else "true")
            files.append("integrated")
        else:
            files.append("stepped")
    builder.lines += [source(f"motion/{name}.glsl") for name in files]


def write_motion(builder: ShaderBuilder, period: float) -> None:
    """Define birth_time(), lifetime() and state_at(age), and all that they need."""
    emitter = builder.node.emitter
    _launch_time(builder, period)
    builder.accessor(entry(emitter, "lifetime"))
    builder.accessor(entry(emitter, "position"))
    _path(builder, period)
    _birth_time(builder)
    _velocity(builder)
    builder.accessor(entry(emitter, "acceleration"))
    builder.lines.append(source("birth/child.glsl" if builder.node.parent else "birth/root.glsl"))
    _move(builder)
    for setting in children(entry(emitter, "orbit")):
        builder.accessor(setting)
        builder.files.append("shapes/perpendicular.glsl")
    builder.lines.append(source("motion/orbiting.glsl" if emitter.orbit else "motion/free.glsl"))
