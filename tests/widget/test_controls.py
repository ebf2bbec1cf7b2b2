"""The controls, driven as the browser drives them: by state messages to their widgets."""

import gc
import io
import itertools
import threading
import time
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Widget
from ipywidgets.widgets.widget import _instances as open_widgets
from PIL import Image

import notebook_particles as nbp
from notebook_particles.formats.code import to_code
from notebook_particles.model.motion.forces import BuiltInForce
from notebook_particles.model.properties.addresses import walk
from notebook_particles.model.properties.node import SCENE_LOCK
from notebook_particles.model.properties.numeric import NumericProperty
from notebook_particles.widget import throttle
from notebook_particles.widget.controls import Controls, kinds, losses
from notebook_particles.widget.scales import TICKS, Scale, typed_numbers, written


@pytest.fixture
def opened():
    """Opens controls on some layers, and closes them afterwards."""
    made = []

    def open_controls(*layers, **settings):
        made.append(Controls(nbp.Effect(*layers, **settings)))
        return made[-1]

    yield open_controls
    for controls in made:
        controls.close()


def send(widget, **state):
    widget.set_state(state)
    throttle.flush()


def pick(menu, label):
    send(menu, index=menu.options.index(label))


def click(button):
    button.click()
    throttle.flush()


def eventually(condition):
    """Waits for another thread. The suite's time limit ends a wait in vain."""
    while not condition():
        time.sleep(0.01)


def elaborate():
    return nbp.Emitter(
        count=123,
        position=((-1 / 3, 0, 0), (1 / 3, 1e-7, 900)),
        velocity=nbp.Cone(speed=nbp.Normal(1 / 3, 0.01), angle=12.3456),
        path=[(0, 0), (1, 1)],
        force=[nbp.Vortex(), nbp.Floor(-1), nbp.Force("-k * p + g", k=400, g=(0, 1, 0))],
        orbit=nbp.Orbit(nbp.OverLife([0.1, 0.7])),
        lifetime=(1 / 7, 25),
        size=nbp.OverLife([0, (1, 2), 0], at=[0, 0.1, 1]) * (4, 9),
        color=nbp.Choice([(0.123, 0.456, 0.789, 0.3), "red"]),
        texture=["glow", np.ones((2, 2))],
        blend=nbp.Blend("one", "one"),
        trail=nbp.Emitter(count=2, color=nbp.Normal("gray", 0.1), size=[1, 2]),
    )


def test_every_value_has_a_control_and_opening_them_all_changes_nothing(opened):
    emitter = elaborate()
    controls = opened(emitter, bloom=True)
    effect = controls.view.effect
    before = effect.revision
    for node in (emitter, emitter.trail, effect):
        for address, declared, _ in walk(node):
            if declared.group not in (None, "Shader"):
                assert controls.find(node, address).slot.address == address
    assert effect.revision == before


def test_dragging_sets_the_value_and_assigning_moves_the_slider(opened):
    emitter = nbp.Emitter(lifetime=2)
    editor = opened(emitter).find(emitter, "lifetime").editor
    send(editor.slider, value=TICKS // 2)
    assert (emitter.lifetime, editor.readout.value) == (5, "5")
    emitter.lifetime = 7.5
    throttle.flush()
    assert (editor.slider.value, editor.readout.value) == (TICKS * 3 // 4, "7.5")


def test_the_count_slider_is_logarithmic(opened):
    emitter = nbp.Emitter(count=5)
    send(opened(emitter).find(emitter, "count").editor.slider, value=TICKS // 2)
    assert emitter.count == 1000  # Halfway from 1 to a million.


def test_a_value_beyond_the_span_widens_it_whether_assigned_or_typed(opened):
    emitter = nbp.Emitter()
    editor = opened(emitter).find(emitter, "size").editor
    emitter.size = 300.25
    throttle.flush()
    assert emitter.size == 300.25 < editor.scale.high
    send(editor.readout, value="4000")
    assert emitter.size == 4000 < editor.scale.high
    assert editor.slider.value < TICKS


def test_the_span_holds_still_during_a_drag(opened):
    emitter = nbp.Emitter(size=300)
    editor = opened(emitter).find(emitter, "size").editor
    scale = editor.scale
    for tick in (TICKS, 1, 0, 7):
        send(editor.slider, value=tick)
        assert (editor.scale, editor.slider.value) == (scale, tick)


def test_moving_one_handle_or_axis_leaves_every_other_number_exact(opened):
    third = 1 / 3
    emitter = nbp.Emitter(position=((-third,) * 3, (third,) * 3), velocity=(third,) * 3, color=(third,) * 4)
    controls = opened(emitter)
    slider = controls.find(emitter, ("position", 1)).editor.slider
    send(slider, value=[slider.value[0], TICKS])
    assert emitter.position == nbp.Uniform((-third,) * 3, (third, 2, third))
    send(controls.find(emitter, ("position", 0)).editor.readout, value="-0.333 to 1")
    assert emitter.position == nbp.Uniform((-third,) * 3, (1, 2, third))
    send(controls.find(emitter, ("velocity", 2)).editor.slider, value=0)
    assert emitter.velocity == (third, third, -4)
    color = controls.find(emitter, "color").editor
    send(color.slider, value=TICKS // 4)
    assert emitter.color == (third, third, third, 0.25)
    send(color.picker, value="#ff0033")
    assert emitter.color == (1, 0, 0.2, 0.25)


def test_a_refused_edit_says_why_and_puts_the_control_back(opened):
    emitter = nbp.Emitter(texture=["glow", "star"], texture_index=0)
    field = opened(emitter).find(emitter, "texture_index")
    send(field.editor.slider, value=TICKS)
    assert (emitter.texture_index, field.editor.slider.value) == (0, 0)
    assert any("textures are 0 to 1" in str(getattr(child, "value", "")) for child in field.box.children)
    send(field.editor.readout, value="one")
    assert (field.editor.readout.value, field.error) == ("0", "Type a number; got 'one'.")
    send(field.editor.readout, value="1")
    assert (emitter.texture_index, field.error) == (1, "")


NO_KINDS = {"count", "force", "loop", "aim", "inherit_velocity", "inherit_color"}
NO_KINDS |= {"overlays", "depth_write", "shader", "uniforms", "attributes"}


@pytest.mark.parametrize("name", [name for name in nbp.Emitter.properties if name not in NO_KINDS])
def test_every_kind_on_a_menu_can_be_picked_from_every_other(opened, name):
    emitter = nbp.Emitter(count=10)
    field = opened(emitter).find(emitter, name)
    offered = field.menu.options
    if isinstance(emitter.properties[name], NumericProperty) and emitter.properties[name].varies:
        assert {"constant", "range", "normal", "choice"} <= set(offered)
    assert len(offered) > 1
    for first, second in itertools.combinations(offered, 2):
        for kind in (first, second, first):
            pick(field.menu, kind)
            assert (field.error, field.menu.value) == ("", kind)


def test_switching_off_and_on_brings_the_value_back(opened):
    emitter = nbp.Emitter(drag=0.37)
    field = opened(emitter).find(emitter, "drag")
    pick(field.menu, "off")
    assert emitter.drag is None
    pick(field.menu, "constant")
    assert emitter.drag == 0.37


def test_forces_are_added_tuned_and_removed(opened):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    for kind in ("wind", "floor", "formula"):
        pick(controls.find(emitter, "force").menu, kind)
    send(controls.find(emitter, ("force", 1, "bounce")).editor.slider, value=TICKS)
    send(controls.find(emitter, ("force", 2, "parameters", "k")).editor.readout, value="9")
    send(controls.find(emitter, ("force", 2, "source")).editor.text, value="-k * v")
    click(controls.find(emitter, ("force", 0)).buttons["remove"])
    assert emitter.force == (nbp.Floor(bounce=1), nbp.Force("-k * v", k=9))
    for _ in range(2):
        click(controls.find(emitter, ("force", 0)).buttons["remove"])
    assert emitter.force == ()


def test_keys_come_and_go_with_their_fractions(opened):
    emitter = nbp.Emitter(size=nbp.OverLife([1, 2, 3]))
    controls = opened(emitter)
    send(controls.find(emitter, ("size", "at", 1)).editor.slider, value=TICKS // 4)
    click(controls.find(emitter, "size").buttons["add"])
    click(controls.find(emitter, ("size", "values", 0)).buttons["remove"])
    assert emitter.size == nbp.OverLife([2, 3, 3], at=[0.25, 1, 1])


def test_clips_and_even_ranges_are_tunable_and_survive_other_edits(opened):
    emitter = nbp.Emitter(size=nbp.OverLife([9, -3], clip=(0, None)), spin=nbp.Uniform(1, 2, even=True))
    controls = opened(emitter)
    send(controls.find(emitter, ("size", "clip", 0)).editor.readout, value="2")
    send(controls.find(emitter, "spin").editor.readout, value="3 to 4")
    assert emitter.size == nbp.OverLife([9, -3], clip=(2, None))
    assert emitter.spin == nbp.Uniform(3, 4, even=True)
    send(controls.find(emitter, ("spin", "even")).editor.checkbox, value=False)
    assert emitter.spin == nbp.Uniform(3, 4)


@pytest.fixture
def own_classes():
    """Frees the classes that a test defines, which other tests would find as subclasses."""
    yield
    kinds._specimen.cache_clear()
    gc.collect()


def test_new_forces_and_layers_get_controls_from_their_declarations(own_classes, opened):
    class MagneticField(BuiltInForce):
        shader = "wind"
        velocity = NumericProperty((0, 0, 0), "vector", "So that it fits the wind's shader.")
        tesla = NumericProperty(1.0, "scalar", "Its strength.", soft_range=(0, 8))

    class Lamp(nbp.Emitter):
        watts = NumericProperty(40.0, "scalar", "Its power.", soft_range=(0, 100), group="Light")

    emitter, lamp = nbp.Emitter(), Lamp()
    controls = opened(emitter, lamp)
    pick(controls.find(emitter, "force").menu, "magnetic field")
    send(controls.find(emitter, ("force", 0, "tesla")).editor.slider, value=TICKS)
    send(controls.find(lamp, "watts").editor.slider, value=TICKS)
    assert (emitter.force[0].tesla, lamp.watts) == (8, 100)


def test_arrays_are_read_only_and_fix_the_count(opened):
    emitter = nbp.Emitter(size=[1, 2, 6])
    controls = opened(emitter)
    size, count = controls.find(emitter, "size"), controls.find(emitter, "count").editor
    assert size.editor.text.value == "3 values, 1 to 6"
    assert count.slider.disabled and count.readout.disabled
    pick(size.menu, "range")
    assert emitter.size == nbp.Uniform(1, 6)
    assert not count.slider.disabled


def test_spans_suit_the_scale_of_the_effect(opened):
    emitter = nbp.Emitter(size=0.05, size_unit="world", fade_time=0.002)
    controls = opened(emitter)
    assert controls.find(emitter, "size").editor.scale == Scale(0, 0.5)
    fade = controls.find(emitter, "fade_time").editor
    assert fade.readout.value == "0.002" and fade.slider.value > TICKS / 20
    controls.view.effect.camera = nbp.Camera.orthographic(480)
    assert 240 <= controls.find(emitter, ("position", 0)).editor.scale.high <= 1000


def test_reset_restores_values_layers_children_and_camera_in_the_same_objects(opened):
    emitter, other = elaborate(), nbp.Emitter()
    controls = opened(emitter, other)
    effect, trail = controls.view.effect, emitter.trail
    before = to_code(effect)
    trail.update(size=3, count=7)
    emitter.update(trail=None, count=9, color="red")
    effect.layers = [nbp.Emitter(), other]
    effect.camera.eye = (1, 2, 3)
    click(controls.panel.reseed)
    assert effect.seed != 0
    click(controls.panel.reset)
    assert to_code(effect) == before
    assert effect.layers[0] is emitter and emitter.trail is trail


def test_layers_and_children_come_and_go(opened):
    first, second = nbp.Emitter(count=10), nbp.Emitter()
    controls = opened(first)
    controls.view.effect.add(second)
    pick(controls.find(first, "on_death").menu, "emitter")
    chooser = controls.panel.chooser
    assert chooser.options == ("Emitter 0", "Emitter 0 \u203a on death", "Emitter 1")
    click(controls.find(first, "on_death").buttons["open"])
    assert chooser.index == 1
    slider = controls.find(first.on_death, "count").editor.slider
    controls.view.effect.remove(first)
    throttle.flush()
    assert chooser.options == ("Emitter 0",)
    assert slider.comm is None
    controls.view.effect.remove(second)
    throttle.flush()
    assert controls.panel.tabs.options == ("Effect",)


def test_an_upload_arrives_in_pieces_and_stays_on_the_menu(opened):
    emitter = nbp.Emitter()
    field = opened(emitter).find(emitter, "texture")

    def upload(name, data):
        for offset in range(0, len(data), 20):
            piece = {"id": "a", "name": name, "size": len(data), "offset": offset}
            field.upload._handle_custom_msg(piece, [memoryview(data[offset : offset + 20])])
        throttle.flush()

    upload("notes.txt", b"not an image")
    assert "notes.txt" in field.error and emitter.texture == "glow"
    Image.new("RGB", (3, 2), "red").save(png := io.BytesIO(), "PNG")
    upload("red.png", png.getvalue())
    pick(field.menu, "star")
    assert emitter.texture == "star"
    pick(field.menu, "image 1: 3 \u00d7 2")
    assert emitter.texture.pixels.tolist() == [[[255, 0, 0, 255]] * 3] * 2


def test_hidden_particles_are_counted_once_after_a_drag_and_never_block_it(opened, monkeypatch):
    counting, finish, calls = threading.Event(), threading.Event(), []

    def lost(effect):
        calls.append(effect.layers[0].drag)
        counting.set()
        assert finish.wait(30)
        return {"blew up": 1200}

    monkeypatch.setattr("notebook_particles.widget.controls.panel.read_lost", lost)
    monkeypatch.setattr(losses, "PAUSE", 0.02)
    emitter = nbp.Emitter(drag=0)
    controls = opened(emitter)
    slider = controls.find(emitter, "drag").editor.slider
    emitter.force = nbp.Wind()
    throttle.flush()
    assert counting.wait(30)
    for tick in range(TICKS - 20, TICKS + 1):
        send(slider, value=tick)
    finish.set()
    eventually(lambda: controls.panel.note.value)
    assert controls.panel.note.value == "1,200 particles are hidden before death (blew up)."
    assert calls == [0, 10]
    emitter.force = None
    throttle.flush()
    assert controls.panel.note.value == ""


def test_particles_that_blow_up_are_reported(opened):
    controls = opened(nbp.Emitter(count=40, position=(1, 0, 0), force="1e3 * p * dot(p, p)"))
    eventually(lambda: controls.panel.note.value)
    assert controls.panel.note.value.startswith("40 particles are hidden before death (")


def test_200_emitters_open_as_few_widgets_as_one(opened):
    counts = []
    for layers in (1, 200):
        before = len(open_widgets)
        opened(*(nbp.Emitter(count=10) for _ in range(layers)))
        counts.append(len(open_widgets) - before)
    assert counts[0] == counts[1] < 80


@pytest.mark.parametrize("changing_kind", [False, True])
def test_a_loop_of_assignments_stays_under_the_rate_limit_and_ends_on_the_last(
    opened, monkeypatch, changing_kind
):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    field = controls.find(emitter, "velocity")
    messages = []
    monkeypatch.setattr(type(controls.comm), "publish_msg", lambda *_, **__: messages.append(None))
    began = time.monotonic()
    for i in range(5000):
        emitter.velocity = nbp.Cone(i / 999) if changing_kind and i % 2 else (i / 999, -i / 999, 1)
    emitter.velocity = (0.25, 0, 0)

    def shows_the_last():
        with SCENE_LOCK:
            return field.menu.value == "constant" and field.parts[0].editor.readout.value == "0.25"

    eventually(shows_the_last)
    # Jupyter allows 1,000 a second, averaged over three seconds, and other widgets need some.
    assert len(messages) < 500 * (2 + time.monotonic() - began)


@pytest.mark.parametrize("end", [Controls.close, Controls._release])
def test_controls_that_are_closed_or_replaced_leave_no_widgets_and_free_the_effect(end):
    before = set(open_widgets)
    emitter = elaborate()
    emitter.force = None
    controls = Controls(nbp.Effect(emitter))
    for name in [name for name, declared in emitter.properties.items() if declared.group != "Shader"]:
        controls.find(emitter, name)
    emitter.update(velocity=(1, 2, 3), size=4, texture="star")
    effect = weakref.ref(controls.view.effect)
    end(controls)
    del controls
    throttle.flush()
    gc.collect()
    assert set(open_widgets) <= before
    assert effect() is None


def test_released_controls_work_when_shown_again(opened):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    controls._release()
    emitter.count = 20
    shown = controls._repr_mimebundle_()["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert all(isinstance(child, Widget) and child.comm for child in open_widgets[shown].children)
    click(controls.panel.reset)
    assert emitter.count == 10


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("4-9", ["4", "9"]),
        ("-2 \u2013 -1e-3", ["-2", "-1e-3"]),
        ("-2 -1", ["-2", "-1"]),
        (" .5 ", [".5"]),
        ("1_000", ["1000"]),
        ("nan", []),
        ("1 2 3", []),
    ],
)
def test_readouts_take_numbers_as_people_type_them(text, numbers):
    assert typed_numbers(text) == numbers


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    declared=st.sampled_from([p for p in nbp.Emitter.properties.values() if isinstance(p, NumericProperty)]),
    values=st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=2),
    tick=st.integers(0, TICKS - 1),
)
def test_a_scale_holds_its_values_and_offers_only_legal_ones_in_order(declared, values, tick):
    values = [min(max(value, declared.min), declared.max) for value in values]
    values = [round(value) for value in values] if declared.kind == "integer" else values
    scale = Scale.around(declared, values)
    assert declared.min <= scale.value(tick) <= scale.value(tick + 1) <= declared.max
    for value in values:
        assert 0 <= scale.tick(value) <= TICKS
        assert float(written(value, 3)) == pytest.approx(value, rel=0.006, abs=0)
