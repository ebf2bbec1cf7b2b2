"""A camera and background that show an imported emitter. Only the files that we save have a camera.

`Effect.fit_camera` asks the shader where particles go, but a file must load where there is no GL. A few rough paths
are enough to aim a camera.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ...messages import warn
from ...model.appearance.blending import Blend
from ...model.appearance.images import ImageData
from ...model.camera import Camera
from ...model.layers.emitter import Emitter
from ...model.properties.arrays import Array
from ...model.scene import Scene
from ...model.values.bounds import bounds, clipped
from ...model.values.curves import OverLife
from ...model.values.distributions import Uniform
from ...model.values.random import random_floats
from .engines import NAMED_BLENDS, Engine
from .keys import FRAMING
from .settings import Settings

LEAST_HEIGHT = 240  # Pixels: small effects are magnified, but not to a blur.
_SCREEN_HEIGHT = 960  # Pixels. A game lets particles leave a screen of about this size.
_SPRITES_HIGH = 60  # In a view that is taller than this many sprites, they are specks.
# Pixels on the canvas. A view does not shrink sprites below the first, and a close-up enlarges them to the second.
_LEAST_SPRITE, _CLOSE_SPRITE = 3, 6
_INVISIBLE_SIZE = 0.25  # Pixels. A sprite this small lights nothing.
_PATHS, _STEPS = 192, 48
_SUBSTEP, _MOST_SUBSTEPS = 0.04, 6
_OUTLIERS = 0.003  # The share of the particles that may be beyond each edge.
_MIN_VISIBLE = 0.6  # The share of the particles that makes a wide view worth its small sprites.
_MARGIN = 1.08
# The width and height inside the margin of a view that is 1 high.
_VIEW = np.array([Scene.defaults["width"] / Scene.defaults["height"], 1]) / _MARGIN
_VARIATES = random_floats(("staging",), _PATHS, 16).T
_LIFE = np.linspace(0, 1, _STEPS + 1)[:, None]


class Framing(NamedTuple):
    middle: Array
    height: float
    canvas: tuple[int, int] = (Scene.defaults["width"], Scene.defaults["height"])


def saved_framing(settings: Settings, engine: Engine) -> Framing | None:
    """The view that the effect had when it was saved from here."""
    if not all(key in settings for key in FRAMING):
        return None
    x, y, height, *canvas = map(settings.number, FRAMING)
    if min(height, *canvas) < 1:
        raise ValueError(f"{', '.join(FRAMING[2:])} must each be at least 1. Correct or remove them.")
    return Framing(np.array([x, y * engine.up]), height, (int(canvas[0]), int(canvas[1])))


def stage(emitter: Emitter, saved: Framing | None) -> Scene:
    """A scene that shows the emitter. It uses the `saved` framing, unless no particle would be in it."""
    if cause := _why_blank(emitter):
        warn(f"This effect shows nothing, because {cause}.")
    sample = _Sampler()
    sizes, points = sample(emitter.size), _paths(emitter, sample)
    middle, height, canvas = saved if saved and _shows(saved, points) else _frame(emitter, points, sizes)
    return Scene(
        emitter,
        width=canvas[0],
        height=canvas[1],
        camera=Camera.orthographic(height, target=middle + 0.0),
        precision=8,
        background="black" if _gives_light(emitter) else "gray",
    )


def _shows(framing: Framing, points: Array) -> bool:
    half = np.divide(framing.canvas, framing.canvas[1]) * framing.height / 2
    return bool(_within(points, framing.middle, half).any())


def _frame(emitter: Emitter, points: Array, sizes: Any) -> Framing:
    """A view of nearly every particle or, if they spread too far, of the source and the particles near it."""
    size = np.mean(sizes)
    room = size + (np.abs(bounds(emitter.orbit.radius)).max() if emitter.orbit else 0)
    source = np.array(bounds(emitter.position))[:, :2] + [[-room], [room]]
    sprites = Scene.defaults["height"] * size
    wide = max(_SCREEN_HEIGHT, _SPRITES_HIGH * size), max(sprites / _LEAST_SPRITE, Scene.defaults["height"])
    close = LEAST_HEIGHT, max(sprites / _CLOSE_SPRITE, LEAST_HEIGHT)
    # If even the wide view loses many, those that stay may as well be seen close up.
    for tallest, limit in (wide, close):
        allowed = min(max(tallest, *np.ptp(source, axis=0) / _VIEW), limit)
        height, middle = _view(points, sizes / 2, source, allowed)
        if _within(points, middle, height * _VIEW / 2).mean() > _MIN_VISIBLE:
            break
    return Framing(middle.round(), round(height))


def _view(points: Array, reach: Any, source: Array, tallest: float) -> tuple[float, Array]:
    """The height and middle of a view of the sprites, with as much of the box `source` as fits."""
    low, high = _extent(points, reach)
    needed = max(*(high - low) / _VIEW, LEAST_HEIGHT)
    if needed <= tallest:
        return needed, (low + high) / 2
    half, middle = tallest * _VIEW / 2, source.mean(axis=0)
    if (near := points[_within(points, middle, 2 * half)]).size:
        slack = np.maximum(half - np.ptp(source, axis=0) / 2, 0)
        middle = np.clip(np.mean(_extent(near, 0), axis=0), middle - slack, middle + slack)
    if not _within(points, middle, half).any():  # As inside a wide orbit.
        nearest = points.flat[np.abs(points - complex(*middle)).argmin()]
        middle = np.array([nearest.real, nearest.imag])
    return tallest, middle


def _within(points: Array, middle: Array, half: Array) -> Array:
    return np.asarray((abs(points.real - middle[0]) <= half[0]) & (abs(points.imag - middle[1]) <= half[1]))


class _Sampler:
    """Samples the kinds of value that an import makes, once for each path."""

    def __init__(self) -> None:
        self._variates = iter(_VARIATES)

    def __call__(self, value: Any) -> Any:
        if isinstance(value, OverLife):
            start, end = map(self, value.values)
            return start + (end - start) * _LIFE
        if isinstance(value, Uniform):
            return clipped(self.between(value.low, value.high), value)
        return value

    def between(self, low: float, high: float) -> Array:
        return np.asarray(low + (high - low) * next(self._variates))


def _paths(emitter: Emitter, sample: _Sampler) -> Array:
    """Approximate paths of sample particles: (steps, paths) points, as x + iy."""
    shortest, longest = bounds(emitter.lifetime)
    lifetime = np.sqrt(
        sample.between(shortest**2, longest**2)
    )  # A particle is seen in proportion to its life.
    low, high = bounds(emitter.position)
    start = sample.between(low[0], high[0]) + 1j * sample.between(low[1], high[1])
    age = _LIFE * lifetime
    if orbit := emitter.orbit:
        turned = np.radians(sample(orbit.angle) + sample(orbit.rate) * age)
        return np.asarray(start + sample(orbit.radius) * np.exp(1j * turned))
    fan = emitter.velocity
    turned = np.radians(sample.between(-fan.angle, fan.angle))
    velocity = sample(fan.speed) * complex(*fan.direction[:2]) * np.exp(1j * turned)
    gravity = complex(*emitter.acceleration[:2])
    if not emitter.force:
        return np.asarray(start + velocity * age + gravity * age**2 / 2)
    (radial,) = emitter.force
    centre, push = complex(*np.add(low, high)[:2]) / 2, sample(radial.outward) + 1j * sample(radial.around)
    substeps = min(math.ceil(longest / _STEPS / _SUBSTEP) or 1, _MOST_SUBSTEPS)
    step = lifetime / (_STEPS * substeps)
    # Leapfrog, which does not pump energy into an orbit. Each of these is a distance for one step.
    stride, fall, push = velocity * step, gravity * step**2, push * step**2
    points = [start - centre + stride / 2]
    for _ in range(_STEPS * substeps):
        point = points[-1]
        stride = stride + fall + push * (point * (1 / (np.abs(point) + 1e-9)))
        points.append(point + stride)
    return np.array([start - centre, *points[substeps::substeps]]) + complex(centre)


def _extent(points: Array, reach: Any) -> tuple[Array, Array]:
    """The corners of a box that holds nearly all of the sprites."""
    last = -1 - int(_OUTLIERS * points.size)
    sides = (-points.real, -points.imag, points.real, points.imag)
    edges = np.array([np.partition((side + reach).ravel(), last)[last] for side in sides])
    return -edges[:2], edges[2:]


def _gives_light(emitter: Emitter) -> bool:
    """Whether it would show on black. Dark smoke, and blends that only tint what is behind, would not."""
    if isinstance(emitter.blend, Blend) and emitter.blend.source in (
        "zero",
        "dst_color",
        "one_minus_dst_alpha",
    ):
        return False
    return bool(_brightest(emitter) > 0.1)


def _brightest(emitter: Emitter) -> float:
    """The most that any of red, green and blue can be, in the colour times the premultiplied texture."""
    brightest = np.array(bounds(emitter.color)[1][:3])
    if isinstance(emitter.texture, ImageData):
        pixels = emitter.texture.pixels
        lit = [(pixels[..., channel] * pixels[..., 3].astype(np.uint16)).max() for channel in range(3)]
        brightest = brightest * lit / 255**2
    return float(brightest.max())


def _why_blank(emitter: Emitter) -> str | None:
    """What keeps its particles from changing any pixel, if anything does."""
    if bounds(emitter.size)[1] < _INVISIBLE_SIZE:
        return "startParticleSize and finishParticleSize are both 0, or nearly"
    blend = NAMED_BLENDS.get(emitter.blend, emitter.blend)
    faded = bounds(emitter.color)[1][3] <= 0
    clear = faded or (isinstance(emitter.texture, ImageData) and not emitter.texture.pixels[..., 3].any())
    black = _brightest(emitter) <= 0 or (faded and blend.premultiply)
    adds_nothing = black or blend.source == "zero" or (clear and blend.source.startswith("src_alpha"))
    keeps_all = {"one": True, "one_minus_src_alpha": clear, "one_minus_src_color": black}
    if not (adds_nothing and keeps_all.get(blend.destination)):
        return None
    if blend.source == "zero" and blend.destination == "one":
        return "its blend factors are 0 and 1"
    if faded:
        return "startColorAlpha and finishColorAlpha are both 0"
    return "its texture is wholly transparent" if clear else "it is black, and its blend only adds light"
