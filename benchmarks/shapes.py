"""Ribbons beside the trails of beads that look the same, and old ribbons beside young ones."""

import itertools

import numpy as np

import notebook_particles as nbp

from .timing import race, table

WIDTH, SECONDS, LIFE = 3, 0.5, 1.5
SPEED = 1.5  # Units a second, which is about 400 pixels.
BEADS = 400  # In a life: one for each half of the width, which is the fewest that leave no gaps.
MOTIONS = {
    "Thrown": {"acceleration": (0, -1, 0)},
    "Bouncing": {"acceleration": (0, -1, 0), "force": nbp.Floor(-0.5)},
    "In a vortex": {"force": nbp.Vortex()},
}


def effect(count, trail, **motion):
    emitter = nbp.Emitter(
        count=count, velocity=nbp.Sphere(SPEED), size=0, trail=trail, **{"lifetime": LIFE, **motion}
    )
    return nbp.Effect(emitter, camera=nbp.Camera(eye=(0, 0, 4)))


def playing(played, start):
    """A job that draws the next frame each time, as a player does."""
    frames = itertools.count()
    return lambda: played.render(start + next(frames) / 60)


def rows(count=1000, seconds=2.0):
    taper = nbp.OverLife([WIDTH, 0])
    ribbon = nbp.Ribbon(SECONDS, taper, "white")
    beads = nbp.Emitter(count=BEADS, lifetime=SECONDS, size=taper, texture="disc")
    for name, motion in MOTIONS.items():
        pair = [effect(count, trail, **motion) for trail in (ribbon, beads)]
        ours, theirs = (np.asarray(each.render(1))[..., 0].ravel() for each in pair)
        assert np.corrcoef(ours, theirs)[0, 1] > 0.9
        ours, theirs = race(*(playing(each, 1) for each in pair), seconds=seconds)
        yield f"{count:,} ribbons, {name.lower()}", ours, "Beads", theirs, ours / theirs
    spring = {"force": "-4.0 * p", "lifetime": 100, "launch_time": 0, "loop": False}
    old, young = race(
        *(playing(effect(count, ribbon, **spring), age) for age in (1 + 10 * np.pi, 1)), seconds=seconds
    )
    yield f"{count:,} ribbons on a spring, at age 32", old, "At age 1", young, old / young


def main():
    table("Ribbons", ["Job", "ms", "Beside", "ms", "Ratio"], rows())


if __name__ == "__main__":
    main()
