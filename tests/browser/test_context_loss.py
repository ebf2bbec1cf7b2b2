"""A lost WebGL context is replaced, unless the effect itself keeps losing it."""

import pytest
from playwright.sync_api import expect

from notebook_particles.widget.page import standalone_html

from .chromium import pass_frames, picture, wait_until
from .effects import square
from .pictures import agree

LOSE = "spy.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext()"
# Draws lose the context while `heavy(gl)` is true.
FRAGILE = """
    const { drawArrays } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.drawArrays = function (...args) {
        drawArrays.apply(this, args);
        if (globalThis.heavy?.(this)) this.getExtension("WEBGL_lose_context")?.loseContext();
    };"""


@pytest.mark.parametrize("playing", [True, False])
def test_an_effect_that_loses_every_context_stops_after_two_until_it_is_edited(new_stage, playing):
    stage, effect = new_stage(FRAGILE + "globalThis.heavy = () => true"), square()
    view = stage.show(effect, playing=playing)
    alert = stage.find(view, ".nbp-alert")
    expect(alert).to_contain_text("too heavy")
    pass_frames(stage.page, 20)
    assert stage.page.evaluate("spy.contexts.length") == 2

    stage.page.evaluate("() => { globalThis.heavy = null }")
    view.playing = False
    effect.layers[0].size = 10
    stage.wait(lambda: agree(stage.picture(view), effect.render(view.time)))
    expect(alert).to_be_hidden()


def test_a_count_that_loses_the_context_is_given_up(new_stage):
    counting = "globalThis.heavy = gl => gl.getParameter(gl.VIEWPORT)?.join() === '0,0,256,256'"
    stage, effect = new_stage(FRAGILE + counting), square()
    view = stage.show(effect, playing=False)
    stage.page.wait_for_function("spy.contexts.length === 2")
    pass_frames(stage.page, 30)
    assert stage.page.evaluate("spy.contexts.length") == 2
    assert agree(stage.picture(view), effect.render(0))


def test_any_number_of_losses_between_pictures_is_survived(new_stage):
    stage, effect = new_stage(), square()
    view = stage.show(effect, playing=False)
    for contexts in range(2, 7):
        stage.page.evaluate(LOSE)
        stage.page.wait_for_function(f"spy.contexts.length === {contexts}")
    assert agree(stage.picture(view), effect.render(0))
    expect(stage.find(view, ".nbp-alert")).to_be_hidden()


def test_an_iframe_whose_context_the_browser_takes_back_recovers(new_stage):
    page, effect = new_stage().page, square()
    add = (
        "html => { document.body.append(Object.assign(document.createElement('iframe'), { srcdoc: html })) }"
    )
    page.evaluate(add, standalone_html(effect))
    frame = wait_until(lambda: page.query_selector("iframe").content_frame())
    frame.wait_for_function("globalThis.spy?.contexts.length === 1")
    # Chromium keeps 16 contexts, and takes back the one that was used longest ago.
    crowd = """() => {
        globalThis.crowd = Array.from({ length: 20 }, () => {
            const gl = document.createElement("canvas").getContext("webgl");
            gl.clear(gl.COLOR_BUFFER_BIT);
            gl.finish();
            return gl;
        });
    }"""
    for contexts in range(2, 5):
        page.evaluate(crowd)
        frame.wait_for_function(f"spy.contexts.length >= {contexts}")
    pass_frames(page)
    expect(frame.locator(".nbp-alert")).to_be_hidden()
    assert picture(frame.locator(".nbp-viewer canvas"))[..., :3].any()
