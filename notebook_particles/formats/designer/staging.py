"""A camera and background that show an imported emitter. The files have neither.

`Effect.fit_camera` asks the shader where particles go, but a file must load where there is no GL. A few rough paths
are enough to aim a camera.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...model.blending import Blend
from ...model.bounds import bounds, clipped
from ...model.camera import Camera
from ...model.curves import OverLife
from ...model.distributions import Uniform
from ...model.emitter import Emitter
from ...model.images import Picture
from ...model.numeric import Array
from ...model.randomness import unit_variates
from ...model.scene import Scene

LEAST_HEIGHT = 240  # Pixels: small effects are magnified, but not to a blur.
_PATHS, _STEPS = 192, 48
_STRAYS = 0.003  # The share of the particles that may be beyond each edge.
_MARGIN = 1.08
_DICE = unit_variates(("staging",), _PATHS, 16).T
_LIFE = np.linspace(0, 1, _STEPS + 1)[:, None]


def stage(emitter: Emitter) -> Scene:
    shape = Scene.defaults["width"] / Scene.defaults["height"]
    (left, right), (bottom, top) = _extent(emitter)
    height = min(max(_MARGIN * (top - bottom), _MARGIN * (right - left) / shape, LEAST_HEIGHT), 1e9)
    middle = np.clip([left + right, bottom + top], -1e10, 1e10) / 2
    camera = Camera.orthographic(round(height), target=middle.round() + 0.0)
    return Scene(emitter, camera=camera, precision=8, background="black" if _gives_light(emitter) else "gray")


class _Sampler:
    """Draws the kinds of value that an import makes, one for each path."""

    def __init__(self) -> None:
        self._dice = iter(_DICE)

    def __call__(self, value: Any) -> Any:
        if isinstance(value, OverLife):
            start, end = map(self, value.values)
            return start + (end - start) * _LIFE
        if isinstance(value, Uniform):
            return clipped(self.between(value.low, value.high), value)
        return value

    def between(self, low: float, high: float) -> Array:
        return np.asarray(low + (high - low) * next(self._dice))


def _paths(emitter: Emitter, draw: _Sampler, lifetime: Array) -> Array:
    """(steps, paths) points, as x + iy."""
    low, high = bounds(emitter.position)
    start = draw.between(low[0], high[0]) + 1j * draw.between(low[1], high[1])
    age = _LIFE * lifetime
    if orbit := emitter.orbit:
        turned = np.radians(draw(orbit.angle) + draw(orbit.rate) * age)
        return np.asarray(start + draw(orbit.radius) * np.exp(1j * turned))
    fan = emitter.velocity
    turned = np.radians(draw.between(-fan.angle, fan.angle))
    velocity = draw(fan.speed) * complex(*fan.direction[:2]) * np.exp(1j * turned)
    gravity = complex(*emitter.acceleration[:2])
    if not emitter.force:
        return np.asarray(start + velocity * age + gravity * age**2 / 2)
    (radial,) = emitter.force
    centre, push = complex(*radial.center[:2]), draw(radial.outward) + 1j * draw(radial.around)
    step, points = lifetime / _STEPS, [start - centre]
    for _ in range(_STEPS):  # Leapfrog, which does not pump energy into an orbit.
        midway = points[-1] + velocity * step / 2
        velocity = velocity + (gravity + push * midway / (np.abs(midway) + 1e-9)) * step
        points.append(midway + velocity * step / 2)
    return centre + np.array(points)


def _extent(emitter: Emitter) -> list[tuple[float, float]]:
    """The ranges of x and y that hold nearly all of the sprites."""
    draw = _Sampler()
    shortest, longest = bounds(emitter.lifetime)
    # A particle is on screen in proportion to its life.
    lifetime = np.sqrt(draw.between(shortest**2, longest**2))
    points, reach = _paths(emitter, draw, lifetime), draw(emitter.size) / 2
    strays = int(_STRAYS * points.size)

    def edge(values: Array) -> float:
        return float(np.partition((values + reach).ravel(), -1 - strays)[-1 - strays])

    return [(-edge(-axis), edge(axis)) for axis in (points.real, points.imag)]


def _gives_light(emitter: Emitter) -> bool:
    """Whether it would show on black. Dark smoke, and blends that only tint what is behind, would not."""
    if isinstance(emitter.blend, Blend) and emitter.blend.source in (
        "zero",
        "dst_color",
        "one_minus_dst_alpha",
    ):
        return False
    brightest = np.array(bounds(emitter.color)[1][:3])
    if isinstance(emitter.texture, Picture):
        pixels = emitter.texture.pixels
        lit = [(pixels[..., channel] * pixels[..., 3].astype(np.uint16)).max() for channel in range(3)]
        brightest = brightest * lit / 255**2
    return bool(brightest.max() > 0.1)
