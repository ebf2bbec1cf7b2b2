"""Accelerations that change in flight. Each built-in force has a function of its name in `shaders/forces/`."""

from __future__ import annotations

from typing import Any, ClassVar

from ...messages import short_repr
from .. import limits
from ..properties.base import Value
from ..properties.numeric import NumericProperty
from ..properties.simple import one_or_several
from ..values.shapes import Direction, point
from .colliders import Collider
from .fields import VectorField
from .formula import Formula


def _strength(
    default: float, help: str, unit: str, soft_range: tuple[float, float], **options: Any
) -> NumericProperty:
    return NumericProperty(
        default,
        "scalar",
        help,
        unit=unit,
        soft_range=soft_range,
        varies=True,
        keyed=True,
        largest=limits.STRENGTH,
        **options,
    )


class BuiltInForce(Value):
    """A built-in force. Its GLSL function takes p, v and t, then the properties in their declared order."""

    abstract = True
    shader: ClassVar[str]


class Wind(BuiltInForce):
    """Pulls each particle's velocity towards the air's: ``strength * (velocity - v)``."""

    shader = "wind"
    velocity = NumericProperty(
        (1, 0, 0),
        "vector",
        "The velocity of the air.",
        unit="units/s",
        soft_range=(-4, 4),
        varies=True,
        keyed=True,
    )
    strength = _strength(1.0, "How quickly a particle takes up the air's velocity.", "1/s", (0, 10), min=0)


class Attractor(BuiltInForce):
    """Inverse-square pull towards a point: ``strength * d / (|d|² + softening²)^1.5``."""

    shader = "attractor"
    position = point((0, 0, 0), "The point that pulls.", keyed=True)
    strength = _strength(1.0, "The pull at distance 1; negative pushes.", "units³/s²", (-4, 4))
    softening = NumericProperty(
        0.05,
        "scalar",
        "The distance that keeps the pull finite nearby. 0 is Newton's law.",
        unit="units",
        min=0,
        keyed=True,
    )


class Vortex(BuiltInForce):
    """Swirls particles about an axis, hardest at `radius` from it, and draws them in."""

    shader = "vortex"
    position = point((0, 0, 0), "A point on the axis.", keyed=True)
    axis = Direction(
        (0, 1, 0),
        "The axis of the swirl. Seen from its tip, a positive strength turns anticlockwise.",
        keyed=True,
    )
    strength = _strength(1.0, "The sideways push at `radius`.", "units/s²", (-10, 10))
    radius = NumericProperty(
        0.5,
        "scalar",
        "The distance at which the swirl is strongest.",
        unit="units",
        soft_range=(0.01, 2),
        min=1 / limits.MAGNITUDE,
        keyed=True,
    )
    pull = _strength(0.0, "The pull towards the axis, per unit of distance from it.", "1/s²", (0, 20))


class Turbulence(BuiltInForce):
    """Curl noise: eddies that stir particles without gathering them."""

    shader = "turbulence"
    strength = _strength(1.0, "The typical acceleration.", "units/s²", (0, 10))
    scale = NumericProperty(
        0.5,
        "scalar",
        "The size of the largest eddies.",
        unit="units",
        soft_range=(0.05, 2),
        min=1 / limits.MAGNITUDE,
        keyed=True,
    )
    speed = NumericProperty(
        0.5, "scalar", "How fast the eddies change as a particle ages.", unit="1/s", soft_range=(0, 3)
    )


class Radial(BuiltInForce):
    """A steady push away from a point, and around it in the xy plane, whatever the distance."""

    shader = "radial"
    outward = _strength(0.0, "The push away from the centre. Negative pulls towards it.", "units/s²", (-4, 4))
    around = _strength(0.0, "The push anticlockwise about the centre.", "units/s²", (-4, 4))
    center = point(
        (0, 0, 0),
        "The centre of the push. None follows the middle of `position`.",
        optional=True,
        unset="auto",
        keyed=True,
    )
    softening = NumericProperty(
        0.0,
        "scalar",
        "The distance within which the push fades. It lets a particle settle at the centre.",
        unit="units",
        min=0,
        keyed=True,
    )


class Force(Formula):
    """Your own acceleration, from position `p`, velocity `v` and age `t`.

    ``Force(lambda p, v, t, k=4.0: -k * p)`` and ``Force("-k * p", k=4.0)`` are the same force. `Emitter`
    takes a bare function or string too.
    """

    variables: ClassVar[dict[str, str]] = {"p": "vec3", "v": "vec3", "t": "float"}


def forces(value: Any, where: str) -> tuple[Value, ...]:
    """One force, a list of them or None, as a tuple."""
    listed = one_or_several(value, where, limits.FORCES, "forces")
    for i, force in enumerate(listed):
        if isinstance(force, BuiltInForce | Collider | Force | VectorField):
            continue
        if not (isinstance(force, str) or (callable(force) and not isinstance(force, type))):
            raise TypeError(
                f"{where} takes a force such as Wind(), a collider such as Floor(), a function of (p, v, t) or a "
                f"GLSL expression; got {short_repr(force)}. A constant push is `acceleration`."
            )
        listed[i] = Force.given_as(force, where)
    return tuple(listed)
