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
    ("address", "value"),
    [
        (("velocity", "angle"), 45),
        (("velocity", "speed"), [0.5, 2]),
        (("position", 0), [-0.5, 0.5]),
        (("acceleration", 1), -5),
        (("color", "high", "red"), 1),
        (("color", "low", "alpha"), 0.25),
        (("force", 0, "strength"), 0.45),
        (("on_death", "size"), 16),
    ],
)
def test_a_views_slider_draws_at_once_what_python_draws_later(address, value, stage):
    effect = fountain(
        position=((0, -0.6, 0), (0, -0.5, 0)),
        color=("gold", "blue"),
        force=nbp.Wind(strength=0.1),
        on_death=nbp.Emitter(count=1, lifetime=0.2),
        lifetime=1,
    )
    view, (node,) = effect.view(playing=False), effect.layers
    if address[0] == "on_death":
        node, address = node.on_death, address[1:]
    control = stage.connect(view.slider(node, address))
    stage.display(view)
    before = stage.picture(view)
    move(stage, control, value)
    early = stage.picture(view)
    stage.sync()
    later = np.asarray(effect.render(0))
    assert not agree(early, before)
    assert agree(early, later), difference(early, later)


@pytest.mark.parametrize(
    ("address", "values"),
    [
        ("velocity.angle", [45.1, 46.3]),
        ("velocity.speed", [[0.1, 2.01], [0.3, 2.01]]),
        ("size", [[1.6, 16.1], [1.6, 16.5]]),
        ("acceleration.y", [-9.7, -9.5]),
        ("color.alpha", [0.25, 0.08]),
    ],
)
def test_pythons_answer_to_a_slider_is_not_drawn_again(address, values, stage):
    view = fountain().view(playing=False)
    slider = stage.connect(view.slider(view.effect.layers[0], address))
    stage.display(view)
    stage.find(view).evaluate("""canvas => {
        const context = canvas.getContext("bitmaprenderer"), show = context.transferFromImageBitmap;
        canvas.pictures = 0;
        context.transferFromImageBitmap = bitmap => { canvas.pictures++; show.call(context, bitmap) };
    }""")
    for value in values:
        move(stage, slider, value)
        pass_frames(stage.page)
        stage.sync()
        pass_frames(stage.page)
    pictures = stage.find(view).evaluate("canvas => canvas.pictures")
    assert pictures == len(values)
