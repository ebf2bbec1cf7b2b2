"""The picture's place on the page, and the GL objects behind it."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.widget import throttle

from .chromium import launch, new_page, pass_frames
from .effects import fountain, square
from .pictures import agree, lit
from .stage import Stage

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def draws_during(stage, frames):
    before = stage.page.evaluate("spy.draws")
    pass_frames(stage.page, frames)
    return stage.page.evaluate("spy.draws") - before


def counted(stage, view):
    """Wait until the view has made its count, after which a still view has no more to do."""
    expect(stage.find(view, ".nbp-count")).to_contain_text("alive")


def test_a_hidpi_screen_gets_the_same_picture_sharper(new_stage):
    stage, effect = new_stage(device_scale_factor=2), fountain()
    view = stage.show(effect, time=1, playing=False)
    assert stage.find(view).bounding_box()["width"] == 320
    assert agree(stage.picture(view), effect.render(1, scale=2))


def test_a_narrow_cell_shrinks_the_picture_and_keeps_every_button(new_stage):
    stage, effect = new_stage(viewport={"width": 296, "height": 500}), fountain(560, 420)
    view = stage.show(effect, time=1, playing=False)
    assert agree(stage.picture(view), effect.render(1, scale=0.5))
    for control in stage.find(view, ".nbp-bar :is(button, input, select)").all():
        box = control.bounding_box()
        assert box["width"] >= 24
        assert box["x"] + box["width"] <= 288


def test_the_bar_takes_the_themes_colours(stage):
    view = stage.show(square(), playing=False)
    viewer = stage.find(view, ".nbp-viewer")
    viewer.evaluate(
        "node => { node.parentNode.style = '--jp-layout-color1: #111; --jp-ui-font-color1: #eee' }"
    )
    expect(viewer).to_have_css("background-color", "rgb(17, 17, 17)")
    expect(stage.find(view, "button").first).to_have_css("color", "rgb(238, 238, 238)")


def test_a_paused_view_draws_nothing(stage):
    counted(stage, stage.show(fountain(), playing=False))
    assert draws_during(stage, 20) == 0


def test_the_first_picture_is_drawn_in_the_first_frame_and_only_once(new_stage):
    stage = new_stage("""
        const { requestAnimationFrame } = globalThis;
        globalThis.drawsByFrame = [];
        globalThis.requestAnimationFrame = (paint) => requestAnimationFrame((now) => {
            paint(now);
            if (document.querySelector("canvas")) drawsByFrame.push(spy.draws);
        });""")
    stage.page.evaluate("globalThis.setTimeout = () => 0")  # Or the count would draw too.
    stage.show(square(), playing=False)
    first, *later = stage.page.evaluate("drawsByFrame")
    assert first > 0 and set(later) == {first}


def test_a_view_that_starts_off_screen_draws_nothing(new_stage):
    stage = new_stage()
    stage.page.evaluate("document.body.style.paddingTop = '3000px'")
    stage.show(fountain())
    assert stage.page.evaluate("spy.draws") == 0


def test_a_view_off_screen_draws_nothing_until_it_is_back(stage):
    effect = fountain()
    view = stage.show(effect)
    viewer = stage.find(view, ".nbp-viewer")
    viewer.evaluate("node => { node.style.marginTop = '3000px' }")
    stage.wait(lambda: draws_during(stage, 30) == 0)
    effect.layers[0].color = "red"
    stage.sync()
    viewer.evaluate("node => { node.style.marginTop = '' }")
    stage.wait(lambda: stage.picture(view)[..., 0].any())
    assert draws_during(stage, 30) > 0


def test_a_hidden_tab_resumes_where_it_was(new_stage):
    stage = new_stage()
    stage.page.clock.install()
    view = stage.show(square(lifetime=10_000))
    time = stage.find(view, "input")
    stage.page.evaluate(SET_HIDDEN, True)
    before = time.input_value()
    stage.page.clock.fast_forward(3_600_000)
    pass_frames(stage.page)
    assert time.input_value() == before
    stage.page.evaluate(SET_HIDDEN, False)
    stage.wait(lambda: time.input_value() != before)
    assert float(time.input_value()) < 600


def test_without_webgl_the_page_says_so(playwright):
    with launch(playwright, "--disable-3d-apis") as browser:
        stage = Stage(new_page(browser))
        view = stage.show(fountain())
        expect(stage.find(view, ".nbp-alert")).to_contain_text("no WebGL")
        with pytest.raises(RuntimeError, match="no WebGL"):
            stage.capture(view, 1)
        stage.clear()


@pytest.mark.parametrize(
    ("lacking", "count", "faint", "footnote"),
    [("nothing", 20_000, False, ""), ("float_blend", 500, False, ""), ("float", 500, True, "8 bits")],
)
def test_it_blends_in_as_many_bits_as_the_gpu_has(new_stage, lacking, count, faint, footnote):
    stage = new_stage(f"""
        const {{ getExtension }} = WebGLRenderingContext.prototype;
        WebGLRenderingContext.prototype.getExtension = function (name) {{
            return name.includes("{lacking}") ? null : getExtension.call(this, name);
        }};""")
    # Each adds under half of one level in 255, and together they make 0.4.
    pile = nbp.Emitter(
        count=count, launch_time=0, texture="square", color=(1, 1, 1, 0.4 / count), blend="add"
    )
    view = stage.show(nbp.Effect(pile, width=64, height=64), playing=False)
    assert stage.picture(view)[32, 32, 0] == pytest.approx(0 if faint else 102, abs=10)
    note = stage.find(view, ".nbp-footnote").text_content()
    assert footnote in note and bool(note) == bool(footnote)


@pytest.mark.hosts
def test_the_largest_picture_can_be_downloaded(new_stage):
    stage = new_stage()
    view = stage.show(square().replace(width=8192, height=8192), playing=False)
    with stage.page.expect_download() as download:
        stage.find(view, "[aria-label='Download this frame']").click()
    with Image.open(download.value.path()) as image:
        assert [image.getpixel((x, 4096))[0] for x in (4000, 4096)] == [0, 255]


def test_without_offscreen_canvases_the_picture_is_the_same(new_stage):
    stage, effect = new_stage("OffscreenCanvas.prototype.getContext = () => null"), fountain()
    effect.background = None
    view = stage.show(effect, playing=False)
    view.time = 1
    stage.wait(lambda: agree(stage.picture(view), effect.render(1)))


def test_a_lost_context_is_survived(new_stage):
    stage, effect = new_stage(), fountain(texture=np.full((4, 4, 3), 99, np.uint8))
    playing, paused = stage.show(effect), stage.show(effect, time=1, playing=False)
    stage.page.evaluate("spy.contexts[0].getExtension('WEBGL_lose_context').loseContext()")
    stage.page.wait_for_function("spy.contexts.length === 2")
    paused.time = 0.5
    stage.wait(lambda: agree(stage.picture(paused), effect.render(0.5)))
    first = stage.picture(playing)
    stage.wait(lambda: not agree(stage.picture(playing), first))
    assert lit(stage.picture(playing)).any()
    expect(stage.find(paused, ".nbp-alert")).to_be_hidden()


def test_forty_views_all_draw_with_one_context(new_stage):
    stage = new_stage(viewport={"width": 400, "height": 4000})
    effects = [fountain(60 + i, 30, count=20 + i) for i in range(40)]
    views = [stage.show(effect, time=1, playing=False) for effect in effects]
    assert all(agree(stage.picture(view), view.effect.render(1)) for view in views)
    assert stage.page.evaluate("spy.contexts.length") == 1


def test_two_views_stay_right_through_edits_of_textures_count_and_layers(stage):
    effect = fountain()
    (emitter,), extra = effect.layers, nbp.Emitter(count=5, velocity=(0.3, 0), size=80, color="red")
    views = [stage.show(effect, time=t, playing=False) for t in (0.5, 1.5)]
    for edit in [
        lambda: emitter.update(texture=np.full((8, 4, 3), 200, np.uint8), count=900),
        lambda: effect.add(extra),
        lambda: effect.remove(emitter),
        lambda: effect.update(layers=[emitter, extra], width=200, background="navy"),
    ]:
        edit()
        throttle.flush()
        stage.sync()
        pass_frames(stage.page, 2)
        assert all(agree(stage.picture(view), effect.render(view.time)) for view in views)


def test_moving_a_value_uploads_nothing(stage):
    effect = fountain()
    view = stage.show(effect, time=1, playing=False)
    counted(stage, view)
    before = stage.page.evaluate("spy.uploads")
    effect.layers[0].update(size=(10, 20), acceleration=(1, -1))
    stage.wait(lambda: agree(stage.picture(view), effect.render(1)))
    assert stage.page.evaluate("spy.uploads") == before


def test_a_thousand_texture_swaps_leak_nothing(new_stage):
    # Frames come from a message loop, as a thousand of the screen's would take seventeen seconds.
    stage = new_stage("""globalThis.requestAnimationFrame = (callback) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => callback(performance.now());
        port2.postMessage(0);
    }""")
    effect = square(texture=np.full((4, 4, 3), 255, np.uint8))
    effect.update(width=32, height=32)
    view = stage.show(effect, playing=False)
    stage.wait(lambda: stage.find(view, ".nbp-count").inner_text())
    held = "[spy.live.size, Object.keys([...host.models.values()][0].state).length]"
    objects, keys = stage.page.evaluate(held)
    for i in range(1000):
        effect.layers[0].texture = np.full((4, 4, 3), (i % 250, i // 250, 255), np.uint8)
        throttle.flush()
        stage.sync()
    assert tuple(stage.picture(view)[16, 16]) == (249, 3, 255, 255)
    assert stage.page.evaluate("spy.uploads") > 900
    assert np.less_equal(stage.page.evaluate(held), (objects, keys + 1)).all()


def test_a_closed_view_leaves_nothing_behind(stage):
    view = stage.show(fountain(size=100, texture=np.ones((4, 4, 3))))
    counted(stage, view)
    assert stage.page.evaluate("spy.live.size") > 0
    stage.page.evaluate("() => { [globalThis.closedModel] = host.models.values() }")
    view.close()
    stage.sync()
    objects = "[...spy.live].filter(object => !(object instanceof WebGLProgram)).length"
    assert stage.page.evaluate(f"[{objects}, spy.listeners, closedModel.listeners.length]") == [0, 0, 0]


def test_a_few_programs_outlast_their_views_and_no_more(new_stage):
    stage = new_stage()
    for i in range(30):
        stage.render(nbp.Effect(nbp.Emitter(count=1, force=f"{i}.0 * p"), width=8, height=8), 0)
    assert 2 < stage.page.evaluate("spy.live.size") <= 20
    assert draws_during(stage, 20) == 0


def test_a_broken_shader_keeps_the_last_good_picture_playing(stage, monkeypatch):
    # As in a kernel without GL, where the browser is the first to compile it.
    monkeypatch.setattr("notebook_particles.model.motion.formula.diagnose_function", lambda _: ())
    effect = fountain()
    view = stage.show(effect)
    effect.layers[0].force = "normalize(p, v)"
    error = stage.wait(lambda: view.shader_error)
    assert error["stage"] == "vertex"
    assert "normalize" in error["log"]
    expect(stage.find(view, ".nbp-alert")).to_contain_text("normalize(p, v)")
    first = stage.picture(view)
    stage.wait(lambda: not agree(stage.picture(view), first))
    assert lit(stage.picture(view)).any()

    effect.layers[0].force = None
    stage.wait(lambda: view.shader_error is None)
    expect(stage.find(view, ".nbp-alert")).to_be_hidden()


def test_after_a_slow_frame_playing_rests_for_half_as_long_but_edits_do_not_wait(new_stage):
    stage = new_stage("""
        globalThis.slow = { now: 0, pictures: 0 };
        performance.now = () => slow.now;
        ImageBitmapRenderingContext.prototype.transferFromImageBitmap = () => {
            slow.now += 400;
            slow.pictures++;
        };""")
    view = stage.show(square())

    def pictures_after(milliseconds):
        before = stage.page.evaluate("ms => (slow.now += ms, slow.pictures)", milliseconds)
        stage.sync()
        pass_frames(stage.page)
        return stage.page.evaluate("slow.pictures") - before

    pass_frames(stage.page)
    assert [pictures_after(199), pictures_after(1)] == [0, 1]
    view.effect.layers[0].size = 30
    assert pictures_after(0) == 1


def test_an_effect_too_heavy_for_the_machine_can_be_paused(stage):
    view = stage.show(fountain(640, 480, count=200, size=600))
    stage.wait(lambda: float(stage.find(view, "input").input_value()))
    stage.find(view, "[aria-label=Pause]").click()
    stage.wait(lambda: not view.playing)
    counted(stage, view)
    stage.wait(lambda: draws_during(stage, 20) == 0)
