"""A file's settings as an ordinary emitter, in pixels, with y up."""

from __future__ import annotations

import contextlib
import math
from typing import Any

from ...messages import warn
from ...model.appearance.blending import FACTORS, Blend
from ...model.appearance.images import ImageData
from ...model.layers.emitter import Emitter
from ...model.motion.forces import Radial
from ...model.motion.motion_paths import Orbit
from ...model.values.curves import OverLife
from ...model.values.distributions import Uniform
from ...model.values.shapes import Cone
from .emission import Pool
from .engines import (
    COCOS,
    ENDLESS,
    GRAVITY_MODE,
    KEEP,
    MOST_SOFTENING,
    NAMED_BLENDS,
    RADIUS_MODE,
    STARLING,
    STEP,
    Engine,
)
from .keys import CHANNELS
from .settings import Settings
from .spread import Spread, corners, tidy

_MOST_CROSSINGS = 30  # Of the centre, in one life, that the integrator can afford unsoftened.
_MOST_RADIANS = 150  # And of a softened particle's swing about it.
_FACTOR_NAMES = {number: name for name, number in FACTORS.items()}


def to_emitter(settings: Settings, engine: Engine, texture: Any, straight: bool) -> Emitter:
    """`straight` says that the engine does not premultiply this texture."""
    mode = settings.whole("emitterType")
    if engine is COCOS and mode not in (GRAVITY_MODE, RADIUS_MODE):
        raise ValueError(f"emitterType must be 0 (gravity) or 1 (radius), got {mode}.")
    motion = _radius_mode if mode == RADIUS_MODE else _gravity_mode
    return Emitter(
        **_emission(settings, engine),
        **{"rotation": _rotation(settings), **motion(settings, engine)},
        **_size(settings, engine, texture),
        color=_color(settings, engine),
        texture=texture,
        blend=_blend(settings, engine, straight),
    )


def _over_life(start: Any, end: Any, **options: Any) -> Any:
    return start if start == end and not isinstance(start, Uniform) else OverLife([start, end], **options)


def _emission(settings: Settings, engine: Engine) -> dict[str, Any]:
    size, life = settings.whole("maxParticles"), settings.spread("particleLifespan")
    life = life._replace(base=max(life.base, engine.least_lifespan)) if engine is STARLING else life
    for key, value in (("maxParticles", size), ("particleLifespan", life.base)):
        if value < 0:
            raise ValueError(f"{key} cannot be negative, got {value:g}.")
    lifetime = life.value(least=0, even=True)
    if not size or not life.high:
        key = "particleLifespan" if size else "maxParticles"
        warn(f"This effect shows nothing, because its {key} is 0.")
        return {"count": size, "lifetime": lifetime}
    pool = Pool.of(engine, min(size, engine.most_particles), life)
    with contextlib.suppress(ValueError):  # Rubbish in a key that is ignored does no harm.
        if (rate := settings.number("emissionRate")) > 0 and not math.isclose(rate, pool.rate, rel_tol=0.01):
            warn(
                f"This file's emissionRate of {rate:g} is ignored, as cocos2d-x ignores it: the rate is maxParticles "
                f"/ particleLifespan. For {rate:g} a second, set the emitter's count to {rate:g} times its period."
            )
    # The pex engines never needed the key, so their files may lack it.
    duration = settings.number("duration", absent=0.0 if engine is COCOS else ENDLESS)
    is_endless = duration == ENDLESS if engine is COCOS else duration < 0
    return {"lifetime": lifetime, **(pool.endless() if is_endless else pool.finite(duration))}


def _source(settings: Settings, engine: Engine) -> tuple[Spread, Spread]:
    return settings.spread("sourcePositionx"), settings.spread("sourcePositiony").times(engine.up)


def _gravity_mode(settings: Settings, engine: Engine) -> dict[str, Any]:
    flip = settings.whole("yCoordFlipped", absent=1)  # Despite its name, it scales the motion on both axes.
    x, y = _source(settings, engine)
    angle = settings.spread("angle").times(engine.up).plus(180 if flip < 0 else 0)
    heading = math.radians(angle.base)
    direction = [round(part, 10) + 0.0 for part in (math.cos(heading), math.sin(heading))]
    speed = settings.spread("speed").times(abs(flip))
    outward = settings.spread("radialAcceleration").times(flip)
    around = settings.spread("tangentialAcceleration").times(flip * engine.up)
    softening = _softening(outward, speed, settings.spread("particleLifespan").high)
    radial = Radial(outward.value(), around.value(), None, softening)
    gravity = settings.number("gravityx") * flip, settings.number("gravityy") * flip * engine.up
    properties: dict[str, Any] = {
        "position": corners([x, y]) if x.variance or y.variance else (x.low, y.low),
        "velocity": Cone(speed.value(), angle.variance, direction, flat=True),
        "acceleration": tuple(map(tidy, gravity)),
        "force": radial if any((*outward, *around)) else None,
    }
    if settings.flag("rotationIsDir"):
        properties |= {"aim": True, "rotation": _aimed_rotation(settings, 180.0 if flip < 0 else 0.0)}
    return properties


def _softening(outward: Spread, speed: Spread, longest_life: float) -> float:
    """A slow particle under an inward pull rattles about the centre, faster than any integrator can follow.

    An engine's frame blurs that point. This does likewise, but only where needed, as it bends other paths a little.
    """
    pull, slowest = max(-outward.low, 0), max(abs(speed.base) - speed.variance, 0)
    if pull * longest_life <= 2 * slowest * _MOST_CROSSINGS:
        return 0.0
    return round(min(pull * max(STEP, longest_life / _MOST_RADIANS) ** 2, MOST_SOFTENING), 4)


def _radius_mode(settings: Settings, engine: Engine) -> dict[str, Any]:
    flip = settings.whole("yCoordFlipped", absent=1)
    if abs(flip) > 1:
        raise ValueError(f"yCoordFlipped must be 1, 0 or -1 in radius mode, got {flip}.")
    first, last, rate = spreads = [settings.spread(k) for k in ("maxRadius", "minRadius", "rotatePerSecond")]
    if settings.text("configName"):  # cocos2d-x then reads these three as integers.
        first, last, rate = (spread._replace(base=float(int(spread.base))) for spread in spreads)
    keeps = engine is COCOS and last.base == KEEP
    turn = engine.up * (flip or 1)
    # The engines' angle 0 is on the left. Flattened, the orbit is seen edge on, and the model's 0 is there too.
    angle = settings.spread("angle").times(turn).plus(180 if flip else 0)
    orbit = Orbit(
        radius=first.value() if keeps else _over_life(first.value(), last.value()),
        angle=angle.value(),
        rate=rate.times(turn).value(),
        normal=(0, 0, 1) if flip else (0, 1, 0),
    )
    return {"position": [tidy(axis.base) for axis in _source(settings, engine)], "orbit": orbit}


def _rotation(settings: Settings) -> Any:
    """Both formats turn sprites clockwise, whichever way their y points."""
    return _over_life(*(settings.spread(key).times(-1).value() for key in ("rotationStart", "rotationEnd")))


def _aimed_rotation(settings: Settings, offset: float) -> Any:
    """The sprite starts along its launch, and turns by the difference of two draws; one of like spread stands in."""
    start, end = settings.spread("rotationStart"), settings.spread("rotationEnd")
    turned = Spread(offset + start.base - end.base, math.hypot(start.variance, end.variance))
    return _over_life(offset, turned.value())


def _size(settings: Settings, engine: Engine, texture: Any) -> dict[str, Any]:
    height, width = texture.pixels.shape[:2] if isinstance(texture, ImageData) else (1, 1)
    # Starling's size is the width, and the model's is the longer side. cocos2d draws squares.
    longer = max(height / width, 1) if engine is STARLING else 1
    spreads = [settings.spread(f"{key}ParticleSize") for key in ("start", "finish")]
    first, last = (spread.times(longer).value(least=engine.least_size * longer) for spread in spreads)
    return {
        "size": first if engine is COCOS and spreads[1].base == KEEP else _over_life(first, last),
        "size_unit": "world",
        "aspect": 1.0 if engine is COCOS and width != height else None,
    }


def _color(settings: Settings, engine: Engine) -> Any:
    ends = [corners([settings.spread(f"{end}Color{c}") for c in CHANNELS]) for end in ("start", "finish")]
    overshoots = [min(low) < 0 or max(high) > 1 for low, high in ends]
    if engine is STARLING and any(overshoots):  # It clamps only what it draws.
        keys = [low if low == high else Uniform(low, high, per_channel=True) for low, high in ends]
        return OverLife(keys, clip=(0.0, 1.0))
    return _over_life(*(_clamped(*end, overshoot) for end, overshoot in zip(ends, overshoots, strict=True)))


def _clamped(low: tuple[float, ...], high: tuple[float, ...], overshoots: bool) -> Any:
    if low == high:
        return tuple(min(max(channel, 0.0), 1.0) for channel in low)
    return Uniform(low, high, clip=(0.0, 1.0) if overshoots else None, per_channel=True)


def _factor(settings: Settings, key: str, role: str) -> str:
    number = settings.whole(key)
    allowed = [FACTORS[name] for name in Blend.properties[role].choices]  # type: ignore[attr-defined]
    if number not in allowed:
        raise ValueError(f"{key} must be a GL blend factor ({', '.join(map(str, allowed))}), got {number}.")
    return _FACTOR_NAMES[number]


def _blend(settings: Settings, engine: Engine, straight: bool) -> Any:
    if "blendFuncSource" not in settings and "blendFuncDestination" not in settings:
        return "alpha"  # Two zeros would draw black squares.
    source = _factor(settings, "blendFuncSource", "source")
    destination = _factor(settings, "blendFuncDestination", "destination")
    if straight and source == "src_alpha":  # The factor does just what premultiplying does.
        blend = Blend("one", destination)
    else:
        blend = Blend(source, destination, engine.premultiplies(source, destination))
    return next((name for name, named in NAMED_BLENDS.items() if named == blend), blend)
