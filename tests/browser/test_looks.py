"""Flat sprites, pixel art and bright light in Chromium, against moderngl."""

import numpy as np
import pytest

from notebook_particles import Bloom, Camera, Cube, Effect, Emitter, Keyframes, Uniform

ART = np.random.default_rng(0).random((5, 7, 3))


def cloud(**changes):
    spread = Uniform((-1, -0.6, -0.6), (1, 0.6, 0.3))
    return Emitter(**{"count": 60, "position": spread, "velocity": (0.4, 0.1), "size": (20, 50), **changes})


def scene(*layers, **options):
    camera = Camera(eye=(0.5, 0.8, 1.2), fov=60)
    return Effect(*layers, **{"width": 320, "height": 240, "camera": camera, "order": "layers", **options})


SCENES = {
    "flat": lambda: scene(
        cloud(count=2, facing=(0, 1, 0), texture="shockwave", size=3, size_unit="world"),
        cloud(facing=(0, 1, 0), texture=["ring", "star", "flame", "smoke", ART], spin=40, stretch=0.1),
    ),
    "soft": lambda: scene(
        cloud(texture="smoke", soft=0.3, size=90),
        cloud(facing=(0, 1, 0), soft=0.3, texture=["flame", "ring"]),
        Cube(size=4, position=(0, -2.2, -1), base_color="navy"),
    ),
    "pixel art": lambda: scene(cloud(texture=ART, filter="nearest", count=20, size=49)),
    "bright": lambda: scene(
        cloud(texture="flame", color="darkorange", intensity=(1, 9), blend="add"),
        tone_map="filmic",
        bloom=Bloom(Keyframes({0: 0, 1: 1})),
        background=None,
    ),
    "alpha test": lambda: scene(
        cloud(texture="disc", color=("red", "blue"), depth_write=True), order="depth"
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_both_players_draw_the_same_looks(name, assert_parity):
    assert_parity(SCENES[name](), 0.71)
