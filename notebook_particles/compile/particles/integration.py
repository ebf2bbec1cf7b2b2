"""The part of a vertex shader that integrates forces, flows and impacts step by step."""

from __future__ import annotations

import math
import re

from ...glsl.syntax import without_comments
from ...model.layers.emitter import Emitter
from ...model.motion.colliders import Collider, Container
from ...model.motion.forces import Radial
from ...model.motion.formula import Formula
from ...model.properties.addresses import Entry, children, entry
from ...model.values.bounds import scalar_bounds
from ...model.values.keyframes import key_times
from ..shader.builder import ShaderBuilder
from ..shader.calls import call
from ..shader.values import IN_FLIGHT, define, expression

INTEGRATOR = "Integrator"
STEPS_IN_AN_INTERVAL = 4096  # A path that needs more, for long, is too stiff to follow.
# What can make a formula zero, or nearly so, in all but a small region.
_SHARP = re.compile(r"\?|\b(?:if|sign|\w*step|floor|ceil|fract|mod|min|max|clamp|exp2?|pow|field\w*)\b")
# Dividing by a speed makes dry friction, which jumps at zero.
_DIRECTION = re.compile(
    r"\b(?:normalize|direction_of)\b|/.*\b(?:length|sqrt|abs)\b|\b(?:length|sqrt|abs)\b.*/", re.S
)
_INWARD = [
    f"vec3({', '.join(f'{s * (i == axis)}.0' for i in range(3))})" for axis in range(3) for s in (1, -1)
]


def colliders_of(emitter: Emitter) -> list[Entry]:
    return [each for each in children(entry(emitter, "force")) if isinstance(each.value, Collider)]


def _forces(emitter: Emitter) -> list[Entry]:
    return [each for each in children(entry(emitter, "force")) if not isinstance(each.value, Collider)]


def _is_parabolic(emitter: Emitter) -> bool:
    """Whether its acceleration is constant between impacts."""
    curved = any(each.value.curved for each in colliders_of(emitter))
    return not (
        _forces(emitter)
        or emitter.flow
        or curved
        or emitter.drag is not None
        or key_times(emitter, *IN_FLIGHT)
    )


def is_integrated(emitter: Emitter) -> bool:
    return bool(emitter.force or emitter.flow or emitter.steps is not None or key_times(emitter, *IN_FLIGHT))


def is_resumed(emitter: Emitter) -> bool:
    """Whether its steps are the same whatever age is asked for, so that they can be stored and taken up again."""
    return is_integrated(emitter) and emitter.steps is None


def cache_interval(emitter: Emitter) -> float:
    """The seconds between stored states, a power of two. A frame integrates at most this far.

    Storing costs about half a frame, so it is done every few frames, and seldom where steps are exact and long.
    """
    life = scalar_bounds(emitter.lifetime)[1] or 1.0
    seconds = max(life / 2**14, 4.0 if _is_parabolic(emitter) else 1 / 8 if life >= 1 / 8 else life / 256)
    if emitter.max_step is not None:
        seconds = min(seconds, 256 * emitter.max_step)
    return float(2.0 ** math.floor(math.log2(seconds)))


def _switches(emitter: Emitter) -> dict[str, object]:
    fields = [each.value for each in _forces(emitter)] + [emitter.flow] * (emitter.flow is not None)
    codes = [without_comments(each.source) for each in fields if isinstance(each, Formula)]
    adaptive = emitter.steps is None and not _is_parabolic(emitter)
    sharp = any(map(_SHARP.search, codes)) or any(getattr(each, "sharp", False) for each in fields)
    sticks = any(
        re.search(r"\bv\b", c) and (re.search(r"\?|\b(?:if|sign|step)\b", c) or _DIRECTION.search(c))
        for c in codes
    )
    return {
        "ADAPTIVE": adaptive,
        "USE_STEPS": emitter.steps is not None,
        "USE_CACHE": emitter.steps is None,
        "USE_COLLIDERS": colliders_of(emitter),
        "DIE_ON_HIT": emitter.die_on_hit,
        "USE_FLOW": emitter.flow,
        "USE_ORBIT": emitter.orbit,
        "USE_MAX_STEP": emitter.max_step is not None,
        "USE_TIME": any(re.search(r"\bt\b", code) for code in codes),
        "USE_CLOSE_SAMPLING": sharp,
        "USE_JUMPS": adaptive and (sharp or sticks or any(isinstance(each, Radial) for each in fields)),
        "USE_STICTION": adaptive and sticks,
    }


def _write_colliders(builder: ShaderBuilder, colliders: list[Entry]) -> None:
    """Define the four things that a step asks of the walls."""
    builder.require("colliders/contact.glsl")
    walls = []
    for each in colliders:
        builder.require(f"colliders/{each.value.shader}.glsl")
        name, sides = f"wall_{each.address[-1]}", isinstance(each.value, Container)
        given = ", ".join(
            ["p", *["inward"] * sides, *(expression(builder, field).glsl for field in children(each))]
        )
        builder.function(
            f"Wall {name}(vec3 p{', vec3 inward' * sides})", f"{each.value.shader}_wall({given})"
        )
        walls += [f"{name}(p{side})" for side in ([f", {n}" for n in _INWARD] if sides else [""])]
    choices = "".join(f"    if (i == {i}) w = {wall};\n" for i, wall in enumerate(walls) if i)
    builder.write(f"Wall wall(int i, vec3 p) {{\n    Wall w = {walls[0]};\n{choices}    return w;\n}}")

    # Loops, because the time that SwiftShader takes to compile grows exponentially with copies of these calls.
    def function(head: str, first: str, line: str, last: str = "", sweeps: int = 1) -> None:
        loop = f"for (int i = 0; i < {len(walls)}; i++) {line.format('wall(i, run.state.position)')}"
        lines = [first, f"for (int sweep = 0; sweep < {sweeps}; sweep++) " * (sweeps > 1) + loop, last]
        builder.write(head + " {\n" + "".join(f"    {text}\n" for text in lines if text) + "}")

    # A tilted wall can push the particle against one that came before it, so then each is asked twice.
    tilted = len(walls) > 1 and any(each.value.tilted for each in colliders)
    function(
        "void settle(inout Run run, vec3 a)",
        "support = unsupported();",
        "rest_on(run, a, {});",
        sweeps=1 + tilted,
    )
    function(
        "float until_impact(Run run, vec3 a)",
        "float h = NEVER;",
        "h = min(h, time_to_hit(run, a, {}));",
        "return h;",
    )
    function("float time_sunk(Run run)", "float h = 0.0;", "h = max(h, time_inside(run, {}));", "return h;")
    function("void bounce(inout Run run)", "", "bounce_off(run, {});")


def write_integration(builder: ShaderBuilder) -> str | None:
    """Define state_at(age). For plain fixed steps, return an expression for it instead."""
    emitter = builder.node.emitter
    switches, colliders = _switches(emitter), colliders_of(emitter)
    if colliders:
        _write_colliders(builder, colliders)
    acceleration, drag = (
        f"{name}({'t' * bool(key_times(emitter, name))})" for name in ("acceleration", "drag")
    )
    terms = [acceleration if emitter.drag is None else f"{acceleration} - {drag} * v"]
    terms += [call(builder, each, "p, v, t") for each in _forces(emitter)]
    builder.write("vec3 force(vec3 p, vec3 v, float t) {\n    return " + "\n        + ".join(terms) + ";\n}")
    if emitter.flow:
        builder.function("vec3 flow(vec3 p, float t)", call(builder, entry(emitter, "flow"), "p, t"))
    for name in ("steps", "max_step"):
        define(builder, entry(emitter, name))
    builder.include("motion/rates.glsl", **switches)
    builder.section = INTEGRATOR
    switches["USE_KEYS"] = builder.keys_in_flight
    if builder.keys_in_flight:
        lines = "".join(f"    age = next_key(age, {time}, now);\n" for time in builder.keys_in_flight)
        builder.write(f"float first_key(float age, float now) {{\n{lines}    return age;\n}}")
        builder.include("motion/until_key.glsl")
    builder.require("motion/run.glsl")
    builder.require("caches/cells.glsl")
    if emitter.steps is not None:
        builder.include("motion/runge_kutta.glsl")
        if not colliders:
            builder.include("motion/stepped.glsl", **switches)
            return "move(birth_state(), age)"
    elif switches["ADAPTIVE"]:
        builder.include("motion/dormand_prince.glsl")
        builder.include("motion/step_size.glsl", **switches)
    else:
        builder.include("motion/parabola.glsl")
    rate = STEPS_IN_AN_INTERVAL / cache_interval(emitter)
    builder.uniform(
        "step_rate", rate, "The steps a second beyond which a path counts as too stiff to follow."
    )
    builder.include("motion/integrated.glsl", **switches)
    return None
