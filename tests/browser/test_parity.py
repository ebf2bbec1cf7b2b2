"""Chromium and moderngl draw the same picture."""

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Camera, Choice, Cone, Effect, Emitter, Normal, Uniform

from .effects import fountain
from .pictures import agree, difference, lit

SPREAD = Uniform((-1, -0.8, -0.3), (1, 0.8, 0.2))
DRIFT = Uniform((-0.5, -0.5, -0.1), (0.5, 0.5, 0.1))


def cloud(**changes):
    return Emitter(**{"count": 300, "position": SPREAD, "velocity": DRIFT, "size": (10, 24), **changes})


def scene(*layers, **options):
    return Effect(*layers, **{"width": 320, "height": 240, **options})


def blob(width, height, seed):
    """A soft, lopsided image with a gradient, so that a flip or a wrong index shows."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    tint = np.random.default_rng(seed).uniform(0.4, 1, 3)
    channels = [
        tint[0] * (x + 1) / 2,
        tint[1] * (y + 1) / 2,
        np.full_like(x, tint[2]),
        1.5 * (1 - np.hypot(x, y)),
    ]
    return (255 * np.dstack(channels).clip(0, 1)).astype(np.uint8)


def arrays(count=250):
    uniform = np.random.default_rng(1).uniform
    return Emitter(
        position=uniform(-0.8, 0.8, (count, 3)) * (1, 1, 0.2),
        velocity=uniform(-0.4, 0.4, (count, 3)),
        acceleration=uniform(-0.3, 0.3, (count, 3)),
        launch_time=uniform(0, 1, count),
        lifetime=uniform(1, 2, count),
        fade_time=uniform(0, 1, count),
        size=uniform(10, 30, count),
        color=uniform(0.2, 1, (count, 4)),
        rotation=uniform(0, 360, count),
        spin=uniform(-200, 200, count),
        texture=["star", "ring", blob(32, 16, 0)],
        texture_index=np.arange(count) % 3,
    )


SCENES = {
    "fountain": lambda: (fountain(), 1.0),
    "constants": lambda: (
        scene(Emitter(count=12, position=(-1, 0), velocity=(1, 0.1), size=50, texture="disc")),
        0.4,
    ),
    "colour range": lambda: (scene(cloud(color=("red", "blue"), fade_time=(0.2, 1), lifetime=(1, 2))), 0.7),
    "normal and choice": lambda: (
        scene(
            cloud(
                position=Normal((0, 0, 0), (0.5, 0.3, 0.1)),
                size=Normal(18, 3),
                color=Choice(["gold", "tomato", "teal"], weights=[3, 2, 1]),
                acceleration=Choice([(0, 1, 0), (0, -1, 0)]),
            )
        ),
        1.3,
    ),
    "rotation and spin": lambda: (scene(cloud(texture="star", rotation=(0, 360), spin=(-300, 300))), 0.9),
    "built-in sprites": lambda: (
        scene(cloud(texture=["glow", "disc", "square", "spark", "star", "ring", "smoke"], color="orange")),
        1.1,
    ),
    "64 images": lambda: (scene(cloud(texture=[blob(8 + 3 * i, 90 - i, i) for i in range(64)])), 0.5),
    "arrays": lambda: (scene(arrays()), 1.2),
    "large quads": lambda: (scene(cloud(count=25, size=(70, 300), texture=blob(64, 48, 1), spin=40)), 0.8),
    "unsorted quads": lambda: (scene(arrays(30).replace(size=90)), 1.0),
    "tiny sprites": lambda: (scene(cloud(count=20_000, size=(0.5, 2), blend="add")), 0.6),
    "thin smoke": lambda: (
        scene(
            cloud(
                count=1500,
                size=50,
                texture="smoke",
                color=(1, 0.9, 0.8, 0.06),
                velocity=(2, 0, 0),
                lifetime=0.6,
            )
        ),
        0.3,
    ),
    "one shot": lambda: (
        scene(Emitter(count=500, velocity=Cone((0.3, 1.2), 180), launch_time=(0, 0.3), size=14, loop=False)),
        0.8,
    ),
    "overlapping generations": lambda: (scene(cloud(count=80, period=0.5, lifetime=(1, 2))), 0.2),
    "a million seconds in": lambda: (fountain(), 1e6 + 0.3),
    "transparent": lambda: (
        scene(cloud(color=(1, 0.5, 0.2, 0.6)), cloud(blend="add", color="skyblue"), background=None),
        1.0,
    ),
    "two layers on a colour": lambda: (
        scene(
            cloud(texture="disc", color="navy"), cloud(blend="add", period=1.5), background="#405060", seed=7
        ),
        2.6,
    ),
    "side camera, world sizes": lambda: (
        scene(
            cloud(size=(0.1, 0.25), size_unit="world"),
            camera=Camera(eye=(1.5, 1, 1.5), target=(0, 0.1, 0), up=(0.2, 1, 0), fov=50, near=1.8, far=3),
        ),
        1.4,
    ),
    "orthographic, odd size": lambda: (
        scene(cloud(), camera=Camera.orthographic(1.5), width=301, height=173),
        0.5,
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_both_players_draw_the_same_picture(name, assert_parity):
    assert_parity(*SCENES[name]())


@pytest.mark.parametrize("scale", [0.5, 3])
def test_both_players_agree_at_another_scale(scale, assert_parity):
    assert_parity(scene(cloud(texture=["star", blob(40, 40, 2)], spin=90)), 1.0, scale)


@pytest.mark.parametrize("name", ["fountain", "transparent", "large quads"])
def test_the_picture_on_the_page_is_the_headless_one(name, stage):
    effect, t = SCENES[name]()
    shown = stage.picture(stage.show(effect, time=t, playing=False))
    assert lit(shown).mean() > 0.05
    assert agree(shown, effect.render(t)), difference(shown, effect.render(t))


def test_literal_attributes_rebuild_the_picture_in_the_browser(stage):
    effect = scene(
        cloud(color=("red", "gold"), lifetime=(1, 2), fade_time=0.5, texture="star", spin=(-90, 90))
    )
    literal = scene(nbp.Emitter(**effect.attributes(layer=0), texture="star", period=effect.duration))
    assert agree(stage.render(literal, 0.7), effect.render(0.7))


@pytest.mark.parametrize(("size", "scale", "points"), [(30, 1, True), (30, 3, False), (90, 1, False)])
def test_sprites_are_points_until_they_may_pass_64_device_pixels(size, scale, points, stage):
    stage.page.evaluate("spy.modes.clear()")
    stage.render(scene(cloud(count=10, size=size)), 1.0, scale)
    assert stage.page.evaluate("spy.modes.has(WebGLRenderingContext.POINTS)") == points
