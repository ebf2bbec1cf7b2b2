"""A slow view answers a drag with a draft. The page's clock moves only when a test says, or a picture is drawn."""

import ipywidgets
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import notebook_particles as nbp

from .chromium import pass_frames, picture
from .pictures import agree
from .test_history import slider_for
from .test_links import move

# A sprite takes `cost` milliseconds to draw.
CLOCK = """
    globalThis.clock = { now: 0, sprites: 0, cost: %r };
    performance.now = () => clock.now;
    for (const [name, count] of [["drawArrays", 2], ["drawElements", 1]]) {
        const draw = WebGLRenderingContext.prototype[name];
        WebGLRenderingContext.prototype[name] = function (...args) {
            clock.sprites += args[count];
            clock.now += clock.cost * args[count];
            draw.apply(this, args);
        };
    }"""
COUNT = 40_000


def cloud(**changes):
    properties = {"position": nbp.Sphere(0.6), "launch_time": 0, "size": 4, "color": (1, 1, 1, 0.02)}
    emitter = nbp.Emitter(**{"count": COUNT, "lifetime": 2, **properties, **changes})
    return nbp.Effect(emitter, width=128, height=128, camera=nbp.Camera.orthographic(3))


def shown(new_stage, effect, cost=0.005):
    stage = new_stage(CLOCK % cost)
    view = stage.show(effect, time=1, playing=False)
    expect(stage.find(view, ".nbp-count")).to_contain_text("alive")
    stage.page.evaluate("clock.sprites = 0")
    return stage, view


def coarse(pixels):
    return np.asarray(Image.fromarray(np.asarray(pixels)[..., :3]).resize((4, 4), Image.BOX), float)


@pytest.mark.parametrize("blend", ["add", "alpha"])
def test_a_camera_move_shows_a_marked_draft_as_dense_as_the_picture_and_then_the_picture(new_stage, blend):
    stage, view = shown(new_stage, effect := cloud(blend=blend))
    stage.find(view).press("+")
    expect(stage.find(view, ".nbp-status")).to_have_text("Draft")
    assert stage.page.evaluate("clock.sprites") < COUNT / 4
    draft = picture(stage.find(view))

    stage.page.evaluate("clock.now += 1000")
    exact = stage.picture(view)
    expect(stage.find(view, ".nbp-status")).to_be_hidden()
    stage.wait(lambda: agree(exact, effect.render(1)))
    assert coarse(exact).max() > 60 and coarse(draft) == pytest.approx(coarse(exact), abs=20)


def test_a_forces_slider_drafts_a_share_of_the_caches_and_of_the_children_that_read_them(new_stage):
    child = nbp.Emitter(count=3, lifetime=1, size=4, color=(1, 1, 1, 0.02), blend="add")
    effect = cloud(
        count=COUNT // 2, lifetime=0.5, force=nbp.Attractor(strength=0.1, softening=0.3), on_death=child
    )
    stage, view = shown(new_stage, effect)
    move(stage, slider_for(stage, view, "strength", ipywidgets.FloatSlider(0.1)), 0.3)
    expect(stage.find(view, ".nbp-status")).to_have_text("Draft")
    assert stage.page.evaluate("clock.sprites") < COUNT
    draft = picture(stage.find(view))

    stage.page.evaluate("clock.now += 1000")
    exact = stage.picture(view)
    effect.layers[0].force = nbp.Attractor(strength=0.3, softening=0.3)
    assert agree(exact, effect.render(1))
    assert coarse(exact).max() > 60 and coarse(draft) == pytest.approx(coarse(exact), abs=30)


def test_a_download_during_a_drag_is_exact(new_stage):
    stage, view = shown(new_stage, effect := cloud())
    stage.find(view).press("+")
    expect(stage.find(view, ".nbp-status")).to_have_text("Draft")
    with stage.page.expect_download() as download:
        stage.find(view, "[aria-label='Download this frame']").click()
    with Image.open(download.value.path()) as image:
        stage.wait(lambda: agree(np.asarray(image), effect.render(1)))


def test_a_quick_view_never_drafts(new_stage):
    stage, view = shown(new_stage, cloud(), cost=0.0001)
    stage.find(view).press("+")
    pass_frames(stage.page)
    assert stage.page.evaluate("clock.sprites") >= COUNT
    expect(stage.find(view, ".nbp-status")).to_be_hidden()
