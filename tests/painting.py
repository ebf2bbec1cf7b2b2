"""Overlapping discs, and a painter's algorithm for them that owes nothing to the package."""

import numpy as np

from notebook_particles import Camera, Effect, Emitter

WIDTH, HEIGHT, FOV, SIZE = 320, 240, 50, 16
EYES = [(0, 0, 3), (2.5, 1, -1), (-1, -2.6, 0.5)]


def discs(count, seed=0):
    """The places and colours of `count` translucent discs."""
    rng = np.random.default_rng(seed)
    return rng.uniform(-0.7, 0.7, (count, 3)), rng.uniform((0, 0, 0, 0.4), (1, 1, 1, 0.8), (count, 4))


def layer(places, colors, **changes):
    looks = {"size": SIZE, "texture": "disc", "launch_time": 0, "lifetime": 9}
    return Emitter(position=places, color=colors, **looks | changes)


def seen_from(eye, *layers, **changes):
    return Effect(*layers, camera=Camera(eye=eye, fov=FOV), width=WIDTH, height=HEIGHT, **changes)


def in_two_layers(places, colors, eye, **changes):
    return seen_from(eye, *(layer(places[i::2], colors[i::2], **changes) for i in range(2)))


def painted(places, colors, eye, size=SIZE):
    """The discs from far to near, over black, as (height, width, 3) from 0 to 255."""
    back = eye / np.linalg.norm(eye)
    right = np.cross((0, 1, 0), back) / np.hypot(back[0], back[2])
    x, y, z = np.array([right, np.cross(back, right), back]) @ (places - eye).T
    zoom = HEIGHT / 2 / np.tan(np.radians(FOV / 2)) / -z
    picture = np.zeros((HEIGHT, WIDTH, 3))
    rows, columns = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    for i in np.argsort(z):
        centre = HEIGHT / 2 - y[i] * zoom[i], WIDTH / 2 + x[i] * zoom[i]
        box = tuple(slice(max(0, int(c - size / 2 - 1)), max(0, int(c + size / 2 + 2))) for c in centre)
        away = np.hypot(rows[box] - centre[0], columns[box] - centre[1])
        alpha = colors[i, 3] * np.clip(size / 2 + 0.5 - away, 0, 1)[..., None]
        picture[box] += alpha * (colors[i, :3] - picture[box])
    return 255 * picture


def share_within_two_levels(picture, expected):
    return (np.abs(np.asarray(picture)[..., :3] - expected).max(axis=-1) <= 2).mean()
