"""An emitter's motion as gravity mode or radius mode."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...model.layers.emitter import Emitter
from ...model.motion.forces import Radial
from ...model.motion.motion_paths import Orbit
from ...model.values.shapes import Cone, Disc, Line, Ring
from .engines import GRAVITY_MODE, MOST_SOFTENING, RADIUS_MODE
from .export_state import ExportState, UnsupportedValue, spread, spreads, varies
from .spread import Spread

_FLAT = "it is flat; keep to the xy plane"
_NOT_WITH_ORBIT = "in radius mode, which an orbit needs, it has no other motion"


def write_motion(draft: ExportState, emitter: Emitter, scale: float) -> None:
    """`scale` is the number of pixels in a world unit."""
    draft.values["emitterType"] = RADIUS_MODE if emitter.orbit else GRAVITY_MODE
    draft.handled |= {"steps", "inherit_velocity"}  # The engine has its own steps, and there is no parent.
    centre = None
    with draft.holding("position"):
        x, y, _ = box = source_box(emitter.position)
        centre = [axis.base for axis in box]
        draft.put("sourcePositionx", x.times(scale))
        draft.put("sourcePositiony", y.times(scale * draft.engine.up))
        if emitter.orbit and varies(box):
            raise UnsupportedValue("in radius mode, which an orbit needs, it has one centre")
    if emitter.orbit:
        draft.refused |= {
            n: _NOT_WITH_ORBIT for n in ("velocity", "acceleration", "force") if n in emitter.arguments()
        }
        with draft.holding("orbit"):
            _orbit(draft, emitter.orbit, scale)
        return
    with draft.holding("velocity"):
        speed, angle = _polar(emitter.velocity)
        draft.put("speed", speed.times(scale))
        _put_angle(draft, angle)
    with draft.holding("acceleration"):
        _gravity(draft, emitter.acceleration, scale)
    with draft.holding("force"):
        _radial(draft, emitter.force, centre, scale)


def source_box(position: Any) -> list[Spread]:
    """Where particles start, on each axis."""
    if isinstance(position, Line):
        box = list(map(Spread.between, position.start, position.end))
        if box[0].variance and box[1].variance:
            raise UnsupportedValue("it starts particles in an upright box, so a Line must be level or plumb")
    else:
        box = spreads(position)
    if box[2].variance:
        raise UnsupportedValue(_FLAT)
    return box


def _put_angle(draft: ExportState, angle: Spread) -> None:
    draft.put("angle", Spread(round(angle.base * draft.engine.up, 6) % 360, angle.variance))


def _heading(vector: Any) -> float:
    if vector[2]:
        raise UnsupportedValue(_FLAT)
    return math.degrees(math.atan2(vector[1], vector[0]))


def _polar(velocity: Any) -> tuple[Spread, Spread]:
    """(speed, angle)."""
    if isinstance(velocity, Cone):
        if velocity.angle and not velocity.flat:
            raise UnsupportedValue("it is flat; give the Cone flat=True")
        return spread(velocity.speed), Spread(_heading(velocity.direction), velocity.angle)
    is_circle = (
        velocity.surface if isinstance(velocity, Disc) else isinstance(velocity, Ring) and velocity.width == 0
    )
    if is_circle and not any((*velocity.center, *velocity.normal[:2])):
        return spread(velocity.radius), Spread(0, 180)
    if isinstance(velocity, tuple):
        return Spread(math.hypot(*velocity)), Spread(_heading(velocity))
    raise UnsupportedValue(
        "it launches in a fan; use one vector, or Cone(speed, angle, direction, flat=True)"
    )


def _gravity(draft: ExportState, acceleration: Any, scale: float) -> None:
    if not isinstance(acceleration, tuple):
        raise UnsupportedValue("its gravity is one vector for all particles")
    if acceleration[2]:
        raise UnsupportedValue(_FLAT)
    draft.put("gravityx", Spread(acceleration[0] * scale))
    draft.put("gravityy", Spread(acceleration[1] * scale * draft.engine.up))


def _radial(draft: ExportState, forces: tuple[Any, ...], centre: list[float] | None, scale: float) -> None:
    if not forces:
        return
    if len(forces) > 1 or not isinstance(forces[0], Radial):
        raise UnsupportedValue(
            f"it has one Radial at most, not {' and '.join(type(force).__name__ for force in forces)}"
        )
    given = forces[0].center
    if centre and given and not np.allclose(given, centre, rtol=1e-6, atol=1e-3 / scale):
        raise UnsupportedValue("its Radial is about the middle of position; give it center=None")
    if forces[0].softening * scale > MOST_SOFTENING:
        raise UnsupportedValue("its Radial has no softening")
    draft.put("radialAcceleration", spread(forces[0].outward).times(scale))
    draft.put("tangentialAcceleration", spread(forces[0].around).times(scale * draft.engine.up))


def _orbit(draft: ExportState, orbit: Orbit, scale: float) -> None:
    if any(orbit.normal[:2]):
        raise UnsupportedValue(_FLAT)
    turn = math.copysign(1, orbit.normal[2])
    _put_angle(draft, spread(orbit.angle).times(turn).plus(180))
    draft.put("rotatePerSecond", spread(orbit.rate).times(turn * draft.engine.up))
    draft.put_ends("maxRadius", "minRadius", orbit.radius, scale)
