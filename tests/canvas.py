"""A canvas whose world units are pixels, with the origin in the middle, so pictures can be worked out on paper."""

import numpy as np

from notebook_particles import Camera, Effect, Emitter


def one(**properties):
    """A single particle that launches at 0 and plays once."""
    return Emitter(**{"count": 1, "launch_time": 0, "loop": False, "texture": "square", **properties})


def on_paper(*layers, side=100, **options):
    return Effect(*layers, width=side, height=side, camera=Camera.orthographic(side), **options)


def pixels(effect, t=0.5, **options):
    return np.asarray(effect.render(t, **options)).astype(int)


def red(effect, t=0.5, **options):
    return pixels(effect, t, **options)[..., 0]


def box(lit):
    """(left, top, right, bottom) of the true pixels; right and bottom are exclusive."""
    rows, columns = np.nonzero(lit)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def path_of(emitter, times):
    effect = Effect(emitter)
    return np.array([effect.state(t).position[-1] for t in times])
