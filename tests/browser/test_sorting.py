"""Depth order in the browser."""

import ipywidgets
import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from tests.painting import EYES, discs, in_two_layers, layer, painted, seen_from, share_within_two_levels

from .chromium import drag, picture
from .pictures import difference
from .test_caches import NO_FLOAT_TARGETS
from .test_drafts import cloud, shown
from .test_links import driving, move

RED, BLUE = [255, 0, 0], [0, 0, 255]


def assert_alike(browser, headless):
    """50 dB. Near-ties may swap, so one pixel in 1,000 may be more than 10 levels off."""
    assert difference(browser, headless)[0] >= 50
    assert (np.abs(browser.astype(int) - headless).max(axis=-1) > 10).mean() <= 0.001


def middle(pixels):
    return pixels[len(pixels) // 2, len(pixels[0]) // 2, :3].tolist()


def pair(*colors, z):
    return seen_from((0, 0, 3), *(layer((0, 0, at), c, count=1) for c, at in zip(colors, z, strict=True)))


@pytest.mark.parametrize("eye", EYES)
def test_2000_discs_in_two_layers_match_a_painter_and_the_headless_picture(eye, stage):
    effect = in_two_layers(*discs(2000), eye)
    drawn = stage.render(effect, 1)
    assert share_within_two_levels(drawn, painted(*discs(2000), eye)) >= 0.995
    assert_alike(drawn, effect.render(1))


@pytest.mark.parametrize("count", [150, 8000], ids=["exact", "slabs"])
def test_loops_forces_light_quads_and_ribbons_sort_alike_under_a_moving_camera(count, stage):
    spray = {"velocity": nbp.Cone(angle=90), "color": nbp.OverLife(["yellow", "blue"]), "texture": "disc"}
    effect = seen_from(
        nbp.Keyframes({0: EYES[0], 9: EYES[1]}, "smooth"),
        nbp.Emitter(count=count, force=nbp.Turbulence(), launch_time=(0, 2), period=1, **spray),
        nbp.Emitter(count=count // 4, blend="add", size=4, **spray),
        nbp.Emitter(count=12, size=0.3, size_unit="world", trail=nbp.Ribbon(), **spray),
        nbp.Cube(size=0.4),
    )
    effect.camera.spin = 20
    assert_alike(stage.render(effect, 3.3), effect.render(3.3))


def test_it_needs_no_float_targets(new_stage):
    assert middle(new_stage(NO_FLOAT_TARGETS).render(pair("red", "blue", z=(1, 0)), 1)) == RED


def test_a_plane_seen_head_on_keeps_launch_order(stage):
    (places, colors), normal = discs(600), np.array([2.0, 1.0, 2.0]) / 3
    sheet = layer(places - np.outer(places @ normal, normal), colors)
    effect = seen_from(3 * normal, layer([-normal], "red", size=200), sheet)
    assert (stage.render(effect, 1) == stage.render(effect.replace(order="layers"), 1)).all()


def test_turning_the_camera_sorts_again_with_no_kernel(stage):
    view = stage.show(pair("red", "blue", z=(1, 0)), playing=False)
    assert middle(stage.picture(view)) == RED
    drag(stage.page, stage.find(view), 240, 0)
    assert middle(stage.picture(view)) == BLUE


def test_a_slider_that_lifts_a_layer_out_of_a_flat_effect_starts_the_sort(stage):
    view = stage.show(pair("red", "blue", z=(0, 0)), playing=False)
    slider = driving(stage, view, ipywidgets.FloatSlider(0), "position", 2, lambda z: (0, 0, z))
    assert middle(stage.picture(view)) == BLUE
    move(stage, slider, 0.5)
    assert middle(stage.picture(view)) == RED


def test_a_picker_that_gives_a_layer_a_second_colour_starts_the_sort(stage):
    view = stage.show(pair("blue", "blue", z=(1, 0)), playing=False)
    move(stage, driving(stage, view, ipywidgets.ColorPicker(value="#0000ff"), "color"), "#ff0000")
    assert middle(stage.picture(view)) == RED


def test_a_draft_is_sorted(new_stage):
    places = np.random.default_rng(0).uniform(-0.5, 0.5, (40_000, 3))
    colors = np.where(places[:, 2:] > 0, (1, 0, 0, 1), (0, 0, 1, 1))
    stage, view = shown(new_stage, cloud(position=places, color=colors, launch_time=(0, 0.5)))
    stage.find(view).press("+")
    expect(stage.find(view, ".nbp-status")).to_have_text("Draft")
    draft = picture(stage.find(view))
    third = slice(len(draft) // 3, -len(draft) // 3)
    centre = draft[third, third]
    assert centre[..., 0].min() > 240 and centre[..., 2].max() < 15
