"""Small effects whose pictures are easy to predict."""

import numpy as np

import notebook_particles as nbp

from .pictures import lit


def fountain(width=320, height=240, **changes):
    properties = {
        "count": 600,
        "position": (0, -0.6, 0),
        "velocity": nbp.Cone(speed=(1.2, 1.6), angle=25),
        "acceleration": (0, -1.2, 0),
        "lifetime": 2,
        "fade_time": 0.6,
        "size": (8, 16),
        "color": "deepskyblue",
        "blend": "add",
    }
    return nbp.Effect(nbp.Emitter(**{**properties, **changes}), width=width, height=height)


def square(camera=None, **changes):
    """One white 20 px square in the middle of 400 x 200 pixels, at 100 pixels to the unit."""
    emitter = nbp.Emitter(
        **{"count": 1, "launch_time": 0, "lifetime": 4, "size": 20, "texture": "square", **changes}
    )
    return nbp.Effect(emitter, width=400, height=200, camera=camera or nbp.Camera.orthographic(2))


def centre(pixels):
    """The (x, y) middle of what is lit, in pixels from the top left."""
    rows, columns = np.nonzero(lit(pixels))
    return columns.mean() + 0.5, rows.mean() + 0.5
