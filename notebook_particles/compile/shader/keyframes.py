"""Keyframes as GLSL. Each key's time and value is a uniform, so that editing one needs no new shader.

To key a property of a solid or of a pass, declare it with ``keyed=True`` and read it through `now`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...model.properties.numeric import WIDTHS, NumericProperty
from ...model.values.keyframes import Keyframes
from .builder import comment_for
from .packing import GLSL_TYPES

TIME_COMMENT = "The effect's time at each key (s)."
_SHARES = {
    "linear": "clamp((time - {start}) / ({stop} - {start}), 0.0, 1.0)",
    "smooth": "smoothstep({start}, {stop}, time)",
    "step": "step({stop}, time)",
}


class Now(NamedTuple):
    declarations: str  # Top-level GLSL for either stage, which needs nothing before it.
    expression: str
    uniforms: dict[str, list[float]]


def interpolation(head: str, keys: Sequence[str], times: Sequence[str], ease: str) -> str:
    """The function `head`, which has a parameter `time`. `keys` and `times` are expressions."""
    steps = [
        f"    value = mix(value, {key}, {_SHARES[ease].format(start=start, stop=stop)});"
        for key, start, stop in zip(keys[1:], times, times[1:], strict=False)
    ]
    return "\n".join(
        [f"{head} {{", f"    {head.split()[0]} value = {keys[0]};", *steps, "    return value;\n}"]
    )


def now(declared: NumericProperty, value: Any, name: str, clock: str = "u_time") -> Now:
    """A constant as the uniform ``u_<name>``, or keyframes of constants as a function of `clock`.

    The shader declares `clock` itself. In a draw that does not repeat, ``u_time`` is the effect's time. Key `i` is
    ``u_<name>_<i>``, which is where its slider looks for it.
    """
    kind, keyed = GLSL_TYPES[WIDTHS[declared.kind]], isinstance(value, Keyframes)
    keys = {f"u_{name}_{i}": key for i, key in enumerate(value.values)} if keyed else {f"u_{name}": value}
    lines = [f"uniform {kind} {key};  // {comment_for(declared)}" for key in keys]
    uniforms = {
        n: list(key) if isinstance(key, tuple) else [key] for n, key in keys.items() if key is not None
    }
    if not keyed:
        return Now(lines[0], f"u_{name}", uniforms)
    times = {f"u_{name}_times_{i}": [time] for i, time in enumerate(value.times)}
    lines += [f"uniform float {time};  // {TIME_COMMENT}" for time in times]
    lines.append(interpolation(f"{kind} {name}_keys(float time)", list(keys), list(times), value.ease))
    return Now("\n".join(lines), f"{name}_keys({clock})", uniforms | times)
