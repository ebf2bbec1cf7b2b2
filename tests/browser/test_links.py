"""Controls that drive the picture inside the browser. The kernel is busy whenever a test does not sync."""

import ipywidgets
import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.compile.bindings import bindings

from .chromium import pass_frames
from .effects import centre, fountain, square
from .pictures import agree, difference, lit


def binding(effect, name):
    return next(entry for entry in bindings(effect) if entry["path"][-1] == name)


def move(stage, control, value):
    stage.page.evaluate(
        "([id, value]) => { const it = host.models.get(id); it.set('value', value); it.save_changes() }",
        [control.model_id, value],
    )


def driving(stage, view, control, name, axis=0, convert=lambda value: value, span=None):
    stage.connect(control)
    control.observe(lambda change: view.effect.layers[0].update(**{name: convert(change.new)}), "value")
    view.drive(control, binding(view.effect, name), axis, span)
    stage.sync()
    return control


def test_a_slider_moves_the_picture_first_and_python_follows(stage):
    view = stage.show(square(), playing=False)
    slider = driving(stage, view, ipywidgets.FloatSlider(0, min=-1), "position", 1, lambda y: (0, y, 0))
    move(stage, slider, 0.5)
    assert centre(stage.picture(view)) == pytest.approx((200, 50), abs=0.5)
    assert view.effect.layers[0].position == (0, 0, 0)
    stage.sync()
    assert view.effect.layers[0].position == (0, 0.5, 0)
    assert centre(stage.picture(view)) == pytest.approx((200, 50), abs=0.5)


def test_python_has_the_last_word(stage):
    view = stage.show(square(), playing=False)
    slider = driving(
        stage, view, ipywidgets.FloatSlider(20, max=500), "size", convert=lambda size: min(size, 40)
    )
    move(stage, slider, 150)
    assert lit(stage.picture(view)).sum() == pytest.approx(150**2, rel=0.03)
    stage.sync()
    assert lit(stage.picture(view)).sum() == pytest.approx(40**2, rel=0.11)


def test_an_answer_to_an_earlier_move_does_not_pull_the_picture_back(stage):
    view = stage.show(square(), playing=False)
    slider = driving(stage, view, ipywidgets.FloatSlider(0), "position", 0, lambda x: (x, 0, 0))
    move(stage, slider, 0.5)
    stage.page.evaluate("id => host.models.get(id).set('value', 1)", slider.model_id)
    stage.sync()
    assert view.effect.layers[0].position == (0.5, 0, 0)
    assert centre(stage.picture(view)) == pytest.approx((300, 100), abs=0.5)


def test_range_sliders_and_colour_pickers_drive_too(stage):
    view = stage.show(fountain(), time=1, playing=False)
    sizes = driving(stage, view, ipywidgets.FloatRangeSlider(value=(8, 16)), "size")
    colour = driving(stage, view, ipywidgets.ColorPicker(value="#00bfff"), "color")
    move(stage, sizes, [20, 30])
    move(stage, colour, "#ff4000")
    assert agree(stage.picture(view), fountain(size=(20, 30), color="#ff4000").render(1))


def test_a_sliders_ends_may_stand_for_other_numbers(stage):
    view = stage.show(square(), playing=False)
    ticks = ipywidgets.IntSlider(20, min=10, max=30)
    move(stage, driving(stage, view, ticks, "position", 0, lambda tick: (tick / 5 - 4, 0), span=(-2, 2)), 25)
    assert centre(stage.picture(view)) == pytest.approx((300, 100), abs=0.5)


def test_a_control_that_python_sets_or_closes_drives_nothing(stage):
    view = stage.show(square(), playing=False)
    slider = stage.connect(ipywidgets.FloatSlider(0))
    view.drive(slider, binding(view.effect, "position"))
    stage.sync()
    # The slider's message comes a moment before the view's.
    slider.comm.send({"method": "update", "state": {"value": 1}})
    stage.sync()
    assert centre(stage.picture(view)) == pytest.approx((200, 100), abs=0.5)
    slider.close()
    stage.sync()
    assert view.get_state()["_links"] == []


@pytest.mark.parametrize(
    ("address", "widget", "value"),
    [
        (("velocity", "angle"), "slider", 100),
        (("velocity", "speed"), "slider", [50, 200]),
        (("position", 0), "slider", [150, 250]),
        (("acceleration", 1), "slider", 100),
        (("color", "high"), "picker", "#ff4000"),
        (("color", "low"), "slider", 100),
        (("force", 0, "strength"), "slider", 100),
        (("on_death", "size"), "slider", 100),
    ],
)
def test_the_panels_controls_draw_at_once_what_python_draws_later(address, widget, value, stage):
    effect = fountain(
        position=((0, -0.6, 0), (0, -0.5, 0)),
        color=("gold", "blue"),
        force=nbp.Wind(strength=0.1),
        on_death=nbp.Emitter(count=1, lifetime=0.2),
        lifetime=1,
    )
    controls, (node,) = effect.controls(), effect.layers
    if address[0] == "on_death":
        node, address = node.on_death, address[1:]
    control = getattr(controls.find(node, address).editor, widget)
    controls.view.playing = False
    stage.connect(control)
    view = stage.display(controls.view)
    before = stage.picture(view)
    move(stage, control, value)
    early = stage.picture(view)
    stage.sync()
    later = np.asarray(effect.render(0))
    controls.close()
    assert not agree(early, before)
    assert agree(early, later), difference(early, later)


@pytest.mark.parametrize(
    ("address", "ticks"),
    [
        (("velocity", "angle"), [101, 103]),
        (("velocity", "speed"), [[10, 201], [30, 201]]),
        (("size",), [[10, 101], [10, 103]]),
        (("acceleration", 1), [7, 9]),
        (("color",), [101, 33]),
    ],
)
def test_pythons_answer_to_a_slider_is_not_drawn_again(address, ticks, stage):
    controls = fountain().controls()
    controls.view.playing = False
    slider = stage.connect(controls.find(controls.view.effect.layers[0], address).editor.slider)
    view = stage.display(controls.view)
    stage.find(view).evaluate("""canvas => {
        const context = canvas.getContext("bitmaprenderer"), show = context.transferFromImageBitmap;
        canvas.pictures = 0;
        context.transferFromImageBitmap = bitmap => { canvas.pictures++; show.call(context, bitmap) };
    }""")
    for tick in ticks:
        move(stage, slider, tick)
        pass_frames(stage.page)
        stage.sync()
        pass_frames(stage.page)
    pictures = stage.find(view).evaluate("canvas => canvas.pictures")
    controls.close()
    assert pictures == len(ticks)
