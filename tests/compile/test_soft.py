"""Soft sprites, against smoothstep of their distance from the solid behind them."""

import numpy as np
import pytest

from notebook_particles import Blend, Camera, Cube, Effect, Mesh
from notebook_particles.compile.scene import compile_scene
from tests.canvas import on_paper, one, red

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def wall(half=20, **changes):
    return Mesh(half * SQUARE, indices=[(0, 1, 2, 3)], base_color="black", **changes)


def smoothstep(x):
    x = np.clip(x, 0, 1)
    return 255 * x * x * (3 - 2 * x)


@pytest.mark.parametrize("blend", ["alpha", "add", Blend("src_alpha", "one", premultiply=False)])
@pytest.mark.parametrize("gap", [0.05, 0.2, 0.5])
def test_it_fades_by_its_distance_from_a_solid_in_perspective(gap, blend):
    sprite = one(position=(0, 0, gap - 2), size=90, soft=0.4, blend=blend)
    picture = red(Effect(sprite, wall(1, position=(0, 0, -2)), width=100, height=100))
    assert picture[50, 50] == pytest.approx(smoothstep(gap / 0.4), abs=1)
    assert picture[50, 10] == 255  # No solid is behind this pixel.


@pytest.mark.parametrize(("sprite", "turn"), [({}, 45), ({"facing": (-1, 0, 1)}, 0)])
def test_it_fades_pixel_by_pixel_where_it_cuts_a_solid(sprite, turn):
    effect = on_paper(one(size=99, soft=20, **sprite), wall(99, rotation=turn))
    x = np.arange(-30, 30) + 0.5
    # A flat sprite is lifted by a quarter of a pixel, which is 7 levels where the fade is steepest.
    assert red(effect)[50, 20:80] == pytest.approx(smoothstep(x / 20), abs=8 if sprite else 1)


def test_mesh_particles_count_as_solids():
    block = one(texture="glow", mesh=Cube(), color="black", size=20)
    assert 0 < red(on_paper(block, one(position=(0, 0, 30), size=80, soft=40)))[50, 50] < smoothstep(0.51)


def test_the_depth_pass_runs_only_with_both_a_solid_and_a_soft_sprite():
    def passes(*layers):
        return len(compile_scene(on_paper(*layers)).parts["passes"])

    assert passes(one(soft=1)) == passes(one(), wall()) == passes(one(soft=1), wall(visible=False))
    assert passes(one(soft=1), wall()) == passes(one()) + 1
    assert np.array_equal(red(on_paper(one(soft=1))), red(on_paper(one())))


def test_stats_state_and_debug_views_work_with_it():
    effect = Effect(one(size=20, soft=1), wall(position=(0, 0, -0.5)), camera=Camera.orthographic(4))
    assert effect.stats(0.5).layers[0].pixels >= 400 and effect.state(0.5).alive.all()
    effect.debug = "bounds"
    assert red(effect)[240, 320] == pytest.approx(smoothstep(0.5), abs=1)
