"""Where the two formats' engines read the same key differently."""

from __future__ import annotations

from dataclasses import dataclass

from ...model.appearance.blending import Blend

STEP = 1 / 60  # Seconds in a game's frame, which settles the size of a burst.
MOST_SOFTENING = 8.0  # Pixels of Radial.softening that may stand for a frame's blurring of the centre.
KEEP = -1.0  # As cocos2d's final size or radius: keep the first.
ENDLESS = -1.0  # As a duration.
GRAVITY_MODE, RADIUS_MODE = 0, 1
NAMED_BLENDS = {"alpha": Blend("one", "one_minus_src_alpha"), "add": Blend("one", "one")}


@dataclass(frozen=True)
class Engine:
    suffix: str
    up: int  # The sign of y that is up on screen.
    least_size: float
    least_lifespan: float
    most_particles: float
    spare: int  # How many of maxParticles the emission rate leaves out.

    def premultiplies(self, source: str, destination: str) -> bool:
        """Whether it multiplies a particle's colour by its alpha before blending with these factors."""
        return self is STARLING or (source, destination) == ("one", "one_minus_src_alpha")


COCOS = Engine(".plist", up=1, least_size=0.0, least_lifespan=0.0, most_particles=float("inf"), spare=0)
STARLING = Engine(".pex", up=-1, least_size=0.1, least_lifespan=0.01, most_particles=16383, spare=1)
