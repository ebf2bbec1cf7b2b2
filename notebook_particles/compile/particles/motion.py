"""The part of a vertex shader that says when one emitter's particle is born, and where it goes."""

from __future__ import annotations

import numpy as np

from ...model.layers.timeline import EmitterNode
from ...model.motion.motion_paths import Path, PathFormula
from ...model.properties.addresses import children, entry
from ...model.properties.base import same
from ...model.values.base import NumericValue
from ...model.values.keyframes import Keyframes
from ...model.values.shapes import Outward, centre_of, unit
from ..shader import attributes
from ..shader.builder import ShaderBuilder, comment_for
from ..shader.calls import call
from ..shader.places import less, path_holds_place
from ..shader.values import define, expression
from .integration import is_integrated, is_resumed, write_integration

LAUNCH, MOTION = "Launch", "Motion"


def _velocity(builder: ShaderBuilder) -> None:
    emitter = builder.node.emitter
    if not isinstance(emitter.velocity, Outward):
        return define(builder, entry(emitter, "velocity"))
    given_speed, given_centre = children(entry(emitter, "velocity"))
    speed = expression(builder, given_speed)
    places = emitter.position.values if isinstance(emitter.position, Keyframes) else [emitter.position]
    spread = any(isinstance(place, NumericValue) for place in places)
    centre = emitter.velocity.center or (centre_of(emitter.position) if spread else (0.0, 0.0, 0.0))
    # A shape's own centre travels along the path with it. A point that is named, or the origin, stays put.
    fixed = emitter.path and (emitter.velocity.center or same(emitter.position, (0.0, 0.0, 0.0)))
    start = "path(birth_time()) + position()" if fixed else "position()"
    source = expression(builder, given_centre._replace(value=centre))
    builder.function("vec3 velocity()", f"{speed.glsl} * direction_of({start} - {source.glsl})")
    position = builder.launch["position"]
    if not fixed:  # Only the shader can follow a path.
        builder.launch["velocity"] = lambda: speed.launch() * unit(np.subtract(position(), source.launch()))


def _period(builder: ShaderBuilder, period: float) -> str:
    return builder.uniform("period", period, "The length of one loop (s).")


def _launch_time(builder: ShaderBuilder, period: float) -> str:
    launch_time = entry(builder.node.emitter, "launch_time")
    if not builder.node.parent:  # A rate may have set them.
        launch_time = launch_time._replace(value=builder.node.emitter.timeline.launch_time)
    if launch_time.value is not None:
        given = expression(builder, launch_time)
        builder.launch["launch_time"] = given.launch
        return given.glsl
    if builder.node.parent:
        return ""
    turn = attributes.evenly(builder.node.count, 1, 0.0)
    builder.launch["launch_time"] = lambda: np.float32(period) * turn.values
    return f"{_period(builder, period)} * {builder.attribute('launch_time', turn)}"


def _path(builder: ShaderBuilder, period: float) -> None:
    path = builder.node.emitter.path
    if isinstance(path, Path):
        origin = builder.origin if path_holds_place(builder.node) else 0.0
        builder.uniform(
            "path_points",
            [less(point, origin) for point in path.points],
            comment_for(Path.properties["points"]),
        )
        builder.uniform("path_count", len(path.points), "How many points the path has.")
        for name in ("closed", "smooth"):
            builder.uniform(f"path_{name}", getattr(path, name), comment_for(Path.properties[name]))
        _period(builder, period)
        builder.include("motion/path.glsl")
    elif isinstance(path, PathFormula):
        builder.function("vec3 path(float t)", call(builder, entry(builder.node.emitter, "path"), "t"))


def birth_switches(node: EmitterNode) -> dict[str, object]:
    """For the shaders that find where and when a child's parent triggers it."""
    dies_on_hit = node.trigger == "on_death" and node.parent and node.parent.emitter.die_on_hit
    return {
        "TRIGGERED_BY_IMPACT": node.trigger == "on_hit" or dies_on_hit,
        "NEEDS_IMPACT": node.trigger == "on_hit",
    }


def _birth(builder: ShaderBuilder, launch_time: str) -> None:
    node = builder.node
    if not node.parent:
        builder.function("float birth_time()", launch_time)
        return builder.include("birth/root.glsl", USE_PATH=node.emitter.path)
    # The fraction of its parent's life after which it is launched.
    shed = attributes.evenly(node.emitter.count, builder.parents, 0.5)
    planned = builder.attribute("trigger", shed) if node.trigger == "trail" else "1.0"
    resumed = is_resumed(node.parent.emitter)
    builder.function(f"float {'planned_' * resumed}trigger()", planned)
    if resumed:
        builder.function("float birth_row()", "row()" if node.trigger == "trail" else "parent_row()")
        builder.include("birth/triggered.glsl", **birth_switches(node))
    define(builder, entry(node.emitter, "inherit_velocity"))
    terms = ["parent_birth_time()", "trigger() * parent_lifetime()", launch_time]
    builder.function("float birth_time()", " + ".join(filter(None, terms)))
    builder.include("birth/child.glsl", USE_PATH=node.emitter.path, PARENT_IS_RESUMED=resumed)


def _move(builder: ShaderBuilder) -> None:
    """Define state_at(age): in closed form where there is one, and otherwise by integration."""
    emitter = builder.node.emitter
    define(builder, entry(emitter, "drag"))
    builder.require("motion/ballistic.glsl")
    moved: str | None = "ballistic(birth_state(), acceleration(), age)"
    if is_integrated(emitter):
        moved = write_integration(builder)
    elif emitter.drag is not None:
        builder.include("motion/drag.glsl")
        moved = "move(birth_state(), age)"
    if emitter.orbit:
        for setting in children(entry(emitter, "orbit")):
            define(builder, setting)
        builder.include("motion/orbiting.glsl")
    if moved:
        builder.function("State state_at(float age)", f"add_orbit({moved}, age)" if emitter.orbit else moved)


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
    _move(builder)
