"""The part of a vertex shader that says when one emitter's particle is born, and where it goes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..model.bounds import bounds
from ..model.courses import Path, PathFormula
from ..model.declared import same
from ..model.distributions import Distribution
from ..model.forces import Floor, Radial
from ..model.formula import Formula
from ..model.paths import Entry, entry, inside
from ..model.quantity import Shape
from ..model.shapes import Line, Outward, unit
from ..shaders import source
from . import columns
from .terms import Block, name_of


def _middle(position: Any) -> tuple[float, ...]:
    if isinstance(position, Distribution | Line):
        ends = (position.start, position.end) if isinstance(position, Line) else bounds(position)
        return tuple(np.mean(ends, axis=0))
    return tuple(getattr(position, "center", (0.0, 0.0, 0.0)))


def _velocity(block: Block) -> None:
    emitter = block.member.emitter
    if not isinstance(emitter.velocity, Outward):
        return block.accessor(entry(emitter, "velocity"))
    speed = block.term(inside(entry(emitter, "velocity"))[0])
    centre = emitter.velocity.center or _middle(emitter.position)
    # A shape's own centre travels along the path with it. A point that is named, or the origin, stays put.
    fixed = emitter.path and (emitter.velocity.center or same(emitter.position, (0.0, 0.0, 0.0)))
    start = "path(birth_time()) + position()" if fixed else "position()"
    away = f"direction_of({start} - {block.uniform('velocity_center', centre)})"
    block.function("vec3 velocity()", f"{speed.glsl} * {away}")
    position = block.launch["position"]
    if not fixed:  # Only the shader can follow a path.
        block.launch["velocity"] = lambda: speed.launch() * unit(np.subtract(position(), centre))


def _launch_time(block: Block, period: float) -> None:
    emitter = block.member.emitter
    if emitter.launch_time is not None or block.member.parent:
        return block.accessor(entry(emitter, "launch_time"))
    turn = columns.evenly(emitter.count, 1, 0.0)
    block.function(
        "float launch_time()", f"{block.uniform('period', period)} * {block.attribute('launch_time', turn)}"
    )
    block.launch["launch_time"] = lambda: np.float32(period) * turn.values


def _call(block: Block, called: Entry, variables: str) -> str:
    """A call of a built-in force or a user's formula, which is defined here if need be."""
    if isinstance(called.value, Radial) and called.value.center is None:
        position = block.member.emitter.position
        middle = (
            _middle(position) if isinstance(position, Shape) else tuple(np.mean(bounds(position), axis=0))
        )
        called = called._replace(value=called.value.replace(center=middle))
    value, fields = called.value, inside(called)
    arguments = ", ".join([variables, *(block.term(field).glsl for field in fields)])
    if not isinstance(value, Formula):
        block.files.append(f"forces/{value.shader}.glsl")
        return f"{value.shader}({arguments})"
    name = f"your_{name_of(called.address)}"
    block.lines.append(value.definition(name))
    return f"{name}({arguments})"


def _path(block: Block, period: float) -> None:
    path = block.member.emitter.path
    if isinstance(path, Path):
        settings = {
            "points": list(path.points),
            "count": len(path.points),
            "closed": path.closed,
            "smooth": path.smooth,
        }
        for name, value in settings.items():
            block.uniform(f"path_{name}", value)
        block.uniform("period", period)
        block.lines.append(source("motion/path.glsl"))
    elif isinstance(path, PathFormula):
        block.function("vec3 path(float t)", _call(block, entry(block.member.emitter, "path"), "t"))
    else:
        block.function("vec3 path(float t)", "vec3(0.0)")


def _birth_time(block: Block) -> None:
    member = block.member
    if member.parent:
        shed = columns.evenly(member.emitter.count, block.parents, 0.5)
        block.function(
            "float trigger()", block.attribute("trigger", shed) if member.trigger == "trail" else "1.0"
        )
        block.accessor(entry(member.emitter, "inherit_velocity"))
    after = "birth_time_parent() + trigger() * lifetime_parent() + " if member.parent else ""
    block.function("float birth_time()", f"{after}launch_time()")


def _move(block: Block) -> None:
    """Define move(): in closed form where there is one, and otherwise by integration."""
    emitter = block.member.emitter
    forces = inside(entry(emitter, "force"))
    floor = next((force for force in forces if isinstance(force.value, Floor)), None)
    fields = [force for force in forces if force is not floor]
    has_drag = emitter.drag is not None
    if has_drag:
        block.accessor(entry(emitter, "drag"))
    if floor:
        block.files.append("forces/floor.glsl")
        for setting in inside(floor):
            block.accessor(setting, f"floor_{setting.address[-1]}")
    if not fields and not (floor and has_drag) and emitter.steps is None:
        files = ["bouncing" if floor else "drag" if has_drag else "ballistic"]
    else:
        terms = ["acceleration() - drag() * v" if has_drag else "acceleration()"]
        terms += [_call(block, field, "p, v, t") for field in fields]
        block.function("vec3 force(vec3 p, vec3 v, float t)", "\n    + ".join(terms))
        block.accessor(entry(emitter, "steps"))
        files = ["floor" if floor else "no_floor", "runge_kutta"]
        if emitter.steps is None or floor:
            block.function("bool fixed_steps()", "false" if emitter.steps is None else "true")
            files.append("integrated")
        else:
            files.append("stepped")
    block.lines += [source(f"motion/{name}.glsl") for name in files]


def write_motion(block: Block, period: float) -> None:
    """Define birth_time(), lifetime() and state_at(age), and all that they need."""
    emitter = block.member.emitter
    _launch_time(block, period)
    block.accessor(entry(emitter, "lifetime"))
    block.accessor(entry(emitter, "position"))
    _path(block, period)
    _birth_time(block)
    _velocity(block)
    block.accessor(entry(emitter, "acceleration"))
    block.lines.append(source("birth/child.glsl" if block.member.parent else "birth/root.glsl"))
    _move(block)
    for setting in inside(entry(emitter, "orbit")):
        block.accessor(setting)
        block.files.append("shapes/around.glsl")
    block.lines.append(source("motion/orbiting.glsl" if emitter.orbit else "motion/free.glsl"))
