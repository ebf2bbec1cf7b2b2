"""A picture depends on the effect and the time, and never on what the browser drew before."""

import ipywidgets
import numpy as np
import pytest

from notebook_particles.compile.bindings import bindings
from notebook_particles.widget import throttle
from tests.histories import KINDS, approaches, pull, resumed

from .pictures import agree, lit
from .test_caches import NO_FLOAT_TARGETS
from .test_context_loss import LOSE
from .test_links import move


def after(stage, view, times):
    for time in times:
        view.time = time
        stage.sync()
        shown = stage.picture(view)
    return shown


@pytest.mark.parametrize("kind", KINDS)
def test_playing_jumping_and_coming_back_give_the_same_pixels_also_after_edits_and_a_loss(new_stage, kind):
    stage, (effect, emitter, t) = new_stage(), resumed(kind)
    view = stage.show(effect, time=t, playing=False)
    jumped = stage.picture(view)
    assert lit(jumped).sum() > 100 and stage.page.evaluate("spy.gauges")
    for times in approaches(t):
        view.close()  # Its caches go with it.
        view = stage.show(effect, time=times[0], playing=False)
        assert np.array_equal(after(stage, view, [*times, t]), jumped)

    for factor, same in [(2, False), (0.5, True)]:
        pull(emitter, factor * emitter.force[0].strength)
        throttle.flush()
        assert np.array_equal(after(stage, view, [t - 1, t]), jumped) == same

    contexts = stage.page.evaluate("spy.contexts.length")
    stage.page.evaluate(LOSE)
    stage.page.wait_for_function(f"spy.contexts.length > {contexts}")
    assert np.array_equal(after(stage, view, [t + 0.5, t]), jumped)


@pytest.mark.parametrize("kind", ["stream", "on_hit", "trail"])
def test_without_float_targets_paths_are_followed_from_the_launch(new_stage, kind):
    stage, (effect, _, t) = new_stage(NO_FLOAT_TARGETS), resumed(kind)
    emitters = [effect.layers[0], *filter(None, [effect.layers[0].on_hit, effect.layers[0].trail])]
    for emitter in emitters:
        emitter.blend = "alpha"  # Or blending in 8 bits would differ by itself.
    view = stage.show(effect, time=t, playing=False)
    assert agree(stage.picture(view), effect.render(t))
    assert stage.page.evaluate("spy.gauges") == 0


def slider_for(stage, view, name, control):
    stage.connect(control)
    view.drive(control, next(entry for entry in bindings(view.effect) if entry["path"][-1] == name))
    stage.sync()
    return control


def test_sliders_for_looks_and_camera_moves_make_no_pass(stage):
    effect, emitter, t = resumed("on_death")
    view = stage.show(effect, time=t, playing=False)
    pictures, passes = [stage.picture(view)], stage.page.evaluate("spy.gauges")
    for name, control, value in [
        ("color", ipywidgets.ColorPicker(value="#ffffff"), "#ff0000"),
        ("size", ipywidgets.FloatSlider(5), 9),
    ]:
        move(stage, slider_for(stage, view, name, control), value)
        pictures.append(stage.picture(view))
    stage.find(view).press("+")
    pictures.append(stage.picture(view))
    emitter.on_death.color = "lime"
    throttle.flush()
    stage.sync()
    pictures.append(stage.picture(view))
    assert len({each.tobytes() for each in pictures}) == 5
    assert stage.page.evaluate("spy.gauges") == passes


def test_a_forces_slider_skips_the_kernel_and_its_answer_is_small_and_makes_no_pass(stage):
    effect, emitter, t = resumed("on_death")
    view = stage.show(effect, time=t, playing=False)
    before = stage.picture(view)
    slider = ipywidgets.FloatSlider(emitter.force[0].strength)
    slider.observe(lambda change: pull(emitter, change.new), "value")
    move(stage, slider_for(stage, view, "strength", slider), 0.6)
    unconfirmed, passes = stage.picture(view), stage.page.evaluate("spy.gauges")
    assert emitter.force[0].strength != 0.6 and not np.array_equal(unconfirmed, before)

    sent = stage.bytes_sent
    stage.sync()
    throttle.flush()
    stage.sync()
    assert emitter.force[0].strength == 0.6 and 0 < stage.bytes_sent - sent <= 2000
    assert np.array_equal(stage.picture(view), unconfirmed) and agree(unconfirmed, effect.render(t))
    assert stage.page.evaluate("spy.gauges") == passes
