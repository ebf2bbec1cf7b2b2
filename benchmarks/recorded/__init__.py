"""What every entrant in benchmarks/recordings.py plays, and the entrants that need no browser."""

import numpy as np

WIDTH, HEIGHT, SIZE, FPS = 640, 480, 3, 30


def disc(frames, count, out=None):
    """(frames, count, 3) float32: a turning disc of radius 0.8 about the origin."""
    rng = np.random.default_rng(0)
    radius, start = 0.8 * np.sqrt(rng.random(count, np.float32)), 2 * np.pi * rng.random(count, np.float32)
    positions = np.zeros((frames, count, 3), np.float32) if out is None else out
    for frame in range(frames):
        angle = start + frame / FPS * (1.5 - radius)
        positions[frame, :, 0], positions[frame, :, 1] = radius * np.cos(angle), radius * np.sin(angle)
    return positions
