"""A headless frame to NumPy, with the particles moving and fading."""

import itertools

import numpy as np

from ..timing import race
from . import headless
from .particles import MOMENT
from .report import COUNTS, check_picture, compare, picture_path, renderers


def playing(frame):
    """A job that draws the next frame, so that nothing can be served from a cache."""
    times = itertools.count(MOMENT, 1 / 60)
    return lambda: np.asarray(frame(next(times)))


def measure(count, drawn_by):
    jobs = []
    for name in headless.LABELS:
        frame, renderer = headless.scene(name, count)
        path = picture_path("frame", name, count)
        headless.save(frame(MOMENT), path)
        check_picture(path)
        drawn_by[name] = renderer()
        jobs.append(playing(frame))
    return dict(zip(headless.LABELS, race(*jobs, seconds=4, least=3), strict=True))


def main():
    drawn_by = {}
    rows = (measure(count, drawn_by) for count in COUNTS)
    compare("Headless frame to NumPy", headless.LABELS, headless.LIBRARIES, "bare_float", rows)
    renderers(headless.LABELS, drawn_by)


if __name__ == "__main__":
    main()
