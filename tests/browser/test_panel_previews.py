"""The panel moves the picture inside the browser. The kernel is busy whenever a test does not sync."""

import numpy as np
import pytest

import notebook_particles as nbp

from .chromium import pass_frames
from .effects import fountain
from .panel import button, enter, field, slider, turn_to
from .pictures import agree, difference


@pytest.fixture
def show(stage):
    """Shows an effect's view and panel, turned to one value."""
    opened = []

    def display(effect, node, address):
        opened.append(controls := effect.controls())
        controls.view.playing = False
        controls.find(node, address, reveal=True)
        stage.display(controls.view)
        stage.display(controls.panel)
        # The stage keeps only the last widget's CSS.
        stage.page.evaluate("css => document.querySelector('style').append(css)", controls.view._css)
        return controls.view

    yield display
    for controls in opened:
        controls.close()


@pytest.mark.parametrize(
    ("address", "name", "text"),
    [
        (("velocity", "angle"), "velocity angle", "45"),
        (("velocity", "speed"), "velocity speed from", "0.5 to 2"),
        (("position", 0), "position x from", "-0.5 to 0.5"),
        (("acceleration", 1), "acceleration y", "-5"),
        (("color", "high"), "color to", "#ff4000"),
        (("color", "low"), "color from alpha", "0.25"),
        (("force", 0, "strength"), "force 0 strength", "2.5"),
        (("size", "values", 0), "size 0", "40"),
        (("size", "at", 0), "size at 0", "0.6"),
        (("rotation", "values", 1), "rotation 1", "45"),
        (("on_death", "size"), "size", "26"),
    ],
)
def test_the_panel_draws_at_once_what_python_draws_later(address, name, text, stage, show):
    effect = fountain(
        position=((0, -0.6, 0), (0, -0.5, 0)),
        color=("gold", "blue"),
        size=nbp.OverLife([20, 6]),
        texture="square",
        rotation=nbp.Choice([10, 0]),
        force=nbp.Wind(strength=0.1),
        on_death=nbp.Emitter(count=1, lifetime=0.2),
        lifetime=1,
    )
    (node,) = effect.layers
    if address[0] == "on_death":
        node, address = node.on_death, address[1:]
    view = show(effect, node, address)
    before = stage.picture(view)
    if text.startswith("#"):
        stage.page.get_by_label(name, exact=True).fill(text)
    else:
        enter(stage.page, name, text)
    early = stage.picture(view)
    stage.sync()
    later = np.asarray(effect.render(0))
    assert not agree(early, before)
    assert agree(early, later), difference(early, later)


def test_a_refused_value_leaves_the_picture_when_python_answers(stage, show):
    effect = fountain()
    view = show(effect, effect.layers[0], "velocity")
    before = stage.picture(view)
    enter(stage.page, "velocity angle", "200")
    assert not agree(stage.picture(view), before)
    stage.sync()
    assert agree(stage.picture(view), before)


def test_a_drag_waits_for_each_answer_and_is_one_step(stage, show):
    effect = fountain()
    show(effect, emitter := effect.layers[0], "velocity")
    angles, before = [], emitter.velocity
    emitter.observe(lambda change: angles.append(change["new"].angle), "velocity")
    for _ in range(20):
        slider(stage.page, "velocity angle").dispatch_event("keydown", {"key": "ArrowRight"})
    slider(stage.page, "velocity angle").dispatch_event("keyup", {"key": "ArrowRight"})
    stage.sync()
    assert angles == [before.angle + 2, before.angle + 40]
    button(stage.page, "Undo").click()
    stage.sync()
    assert emitter.velocity == before


@pytest.mark.parametrize(
    ("tab", "name"),
    [
        ("Launch", "velocity angle"),
        ("Launch", "velocity speed to"),
        ("Motion", "acceleration y"),
        ("Looks", "color alpha"),
    ],
)
def test_pythons_answer_is_not_drawn_again(tab, name, stage, show):
    effect = fountain(count=20)  # So few that no picture is slow enough to get a draft first.
    view = show(effect, effect.layers[0], "count")
    turn_to(stage.page, tab)
    field(stage.page, name).focus()
    stage.picture(view)
    stage.find(view).evaluate("""canvas => {
        const context = canvas.getContext("bitmaprenderer"), show = context.transferFromImageBitmap;
        canvas.pictures = 0;
        context.transferFromImageBitmap = bitmap => { canvas.pictures++; show.call(context, bitmap) };
    }""")
    for _ in range(2):
        field(stage.page, name).press("ArrowDown")
        pass_frames(stage.page)
        stage.sync()
        pass_frames(stage.page)
    assert stage.find(view).evaluate("canvas => canvas.pictures") == 2
