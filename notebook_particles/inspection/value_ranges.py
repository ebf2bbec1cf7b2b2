"""The range that a speed, age or coordinate covers over an emitter's lives: the default limits of `ByValue`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ..compile.particles.system import ParticleSystem
from ..compile.shader.by_value import value_range
from ..drawlist import DrawList
from ..headless import NoGLError
from ..model.properties.arrays import Array
from ..model.values.bounds import scalar_bounds
from .launch_values import launch_values
from .state import STATUS, keys_of, origins_of, sample

_REMEMBERED = 32
_measured: dict[
    str, tuple[float, float] | None
] = {}  # By all that moves the particles, so other edits are free.


def _on_parabolas(system: ParticleSystem, of: str) -> Iterator[Array]:
    """The quantity at each parabola's ends and at its turn. It needs no GL."""
    values = launch_values([(0, system)])
    axes = slice(None) if of == "speed" else ["xyz".index(of)]
    p, v, a = (values[name][:, axes].astype(float) for name in ("position", "velocity", "acceleration"))
    life, pull = values["lifetime"][:, None], np.square(a).sum(axis=1, keepdims=True)
    turn = np.clip(-(v * a).sum(axis=1, keepdims=True) / np.where(pull > 0, pull, 1), 0, life)
    p += np.array(system.motion.origin)[axes]
    for age in (0, life, turn):
        yield np.linalg.norm(v + a * age, axis=1) if of == "speed" else p + age * (v + 0.5 * a * age)


def _sampled(drawlist: DrawList, system: ParticleSystem, of: str) -> Iterator[Array]:
    origins = origins_of(system)
    moments = int(np.clip(200_000 // (system.node.count * len(origins)), 8, 200))
    at_once = max(1, 1_000_000 // system.node.count)
    lives = np.linspace(0, 1, moments).tolist()
    for origin, first in itertools.product(origins, range(0, moments, at_once)):
        rows = sample(drawlist, system, lives[first : first + at_once], by_life=True, origins=origin)
        rows = rows[rows[..., STATUS] == 0]
        yield (
            np.linalg.norm(rows[:, 4:7].astype(float), axis=1) if of == "speed" else rows[:, "xyz".index(of)]
        )


def _rounded(pieces: Iterator[Array], origin: float) -> tuple[float, float] | None:
    """Their range, widened to two or three digits, so that drivers agree and their noise gets no colours."""
    ends = [float(end) for piece in pieces if piece.size for end in (piece.min(), piece.max())]
    if not ends:
        return None
    low, high = min(ends), max(ends)
    if high - low <= 1e-3 * abs(high - origin):
        return (origin + float(f"{high - origin:.3g}"),) * 2
    digits = -math.floor(math.log10((high - low) / 20))
    unit = 10.0**-digits
    return round(math.floor(low / unit + 0.1) * unit, digits), round(
        math.ceil(high / unit - 0.1) * unit, digits
    )


@value_range.register
def _emitter_range(system: ParticleSystem, of: str, drawlist: DrawList) -> tuple[float, float] | None:
    if of == "age":
        return 0.0, scalar_bounds(system.node.emitter.lifetime)[1]
    if not system.readable:
        return None
    origin = 0.0 if of == "speed" else system.motion.origin["xyz".index(of)]
    draw = drawlist.parts[f"draw:{system.name}"]
    moving = [(each.motion.uniforms, each.shaders.uniforms) for each in system.ancestry]
    fields = [[blob.key for blob, *_ in each.motion.textures.values()] for each in system.ancestry]
    key = repr(
        (of, origin, draw["vertex"], draw["attributes"], draw["ranges"], origins_of(system), moving, fields)
    )
    if key not in _measured:
        is_plain = system.is_parabola and not keys_of(system)
        try:
            found = _rounded(
                _on_parabolas(system, of) if is_plain else _sampled(drawlist, system, of), origin
            )
        except NoGLError as error:
            raise NoGLError(
                f"ByValue({of!r}, ...) finds its limits by following the particles, which needs OpenGL in Python. "
                f"Give limits=(low, high) to do without. {error}"
            ) from None
        if len(_measured) >= _REMEMBERED:
            del _measured[next(iter(_measured))]
        _measured[key] = found
    return _measured[key]
