"""The panel's kernel half, driven as the browser drives it: by commands."""

import gc
import io
import itertools
import json
import threading
import time
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Widget
from PIL import Image

import notebook_particles as nbp
from notebook_particles.model.motion.forces import BuiltInForce
from notebook_particles.model.properties.addresses import walk
from notebook_particles.model.properties.node import SCENE_LOCK
from notebook_particles.model.properties.numeric import NumericProperty
from notebook_particles.widget import throttle
from notebook_particles.widget.controls import Controls
from notebook_particles.widget.lifecycle import open_widgets
from notebook_particles.widget.panel import kinds, losses
from notebook_particles.widget.panel.tree import id_of
from notebook_particles.widget.scales import TICKS, Scale, written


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


def run(controls, action, node=None, address=None, value=None, data=b"", **rest):
    command = {"do": action, "value": value, "node": node and id_of(node), "tab": "a", "number": 1, **rest}
    if address:
        command["address"] = [address] if isinstance(address, str) else list(address)
    answer = controls.panel.run(command, data)
    throttle.flush()
    return answer


def shown(controls, key):
    """Part of the state that the browser has."""
    throttle.flush()
    return controls.panel.get_state()[key]


def titles(controls):
    return ["-" * branch["depth"] + branch["title"] for branch in shown(controls, "tree")]


def upload(controls, name, data, node=None, address=None):
    for offset in range(0, len(data), 200):
        piece = {"name": name, "size": len(data), "offset": offset}
        run(controls, "upload", node, address, data=data[offset : offset + 200], **piece)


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


def test_every_value_has_a_row_and_opening_them_all_changes_nothing(opened):
    emitter = elaborate()
    controls = opened(emitter, bloom=True)
    effect = controls.view.effect
    before = effect.revision
    idle = {emitter: {"inherit_velocity", "inherit_color"}, effect: set()}
    idle[emitter.trail] = {"loop", "period", "steps", "max_step", "die_on_hit", "on_hit", "texture_index"}
    idle[emitter.trail].add("rate")  # A child takes none.
    idle[emitter].add("flow")  # It cannot be combined with the floor.
    for node, without in idle.items():
        rows = controls.panel.rows(node)
        json.dumps([(row.fields, row.value) for row in rows], allow_nan=False)
        wanted = {address for address, declared, _ in walk(node) if declared.group not in (None, "Shader")}
        assert wanted - {row.ref.address for row in rows} == {(name,) for name in without}
    assert effect.revision == before


@pytest.mark.parametrize("name", nbp.presets.__all__)
def test_each_preset_can_be_added_and_each_of_its_layers_selected(opened, name):
    controls, preset = opened(), getattr(nbp.presets, name)()
    run(controls, "add_preset", value=name)
    assert controls.view.effect.to_code() == preset.replace(width=640, height=480).to_code()
    for layer in (member for root in controls.view.effect.layers for member in root.family):
        run(controls, "select", layer)
        assert (shown(controls, "layer"), shown(controls, "failure")) == (id_of(layer), "")
        json.dumps(controls.panel.get_state(), allow_nan=False)


def test_an_edit_sets_the_value_and_an_assignment_reaches_the_row(opened):
    emitter = nbp.Emitter(lifetime=2)
    controls = opened(emitter)
    run(controls, "set", emitter, "lifetime", 5)
    assert emitter.lifetime == 5
    emitter.size = 300.25
    assert shown(controls, "value:layer.size") == 300.25 < shown(controls, "row:layer.size")["scale"]["high"]


def test_whole_numbers_from_the_browser_are_not_taken_for_bytes(opened):
    emitter = nbp.Emitter()
    run(opened(emitter), "set", emitter, "color", [1, 0, 0.2, 1])
    assert emitter.color == (1, 0, 0.2, 1)


def test_a_refused_edit_says_why_and_keeps_the_typed_formula(opened):
    emitter = nbp.Emitter(force=nbp.Force("-k * p", k=1), texture=["glow", "star"], texture_index=0)
    controls = opened(emitter)
    run(controls, "set", emitter, ("force", 0, "source"), "-k * oops")
    run(controls, "set", emitter, "texture_index", 7)
    assert (emitter.texture_index, emitter.force[0].source) == (0, "-k * p")
    assert "textures are 0 to 1" in shown(controls, "row:layer.texture_index")["error"]
    row = shown(controls, "row:layer.force.0.source")
    assert row["typed"] == "-k * oops" and "oops" in row["error"]
    assert shown(controls, "history")["undo"] is None
    emitter.texture_index = 1
    assert "error" not in shown(controls, "row:layer.texture_index")


def test_a_move_of_two_values_is_all_or_nothing(opened):
    emitter = nbp.Emitter(size=nbp.OverLife([1, 2, 3]))
    run(opened(emitter), "set", emitter, ("size", "at", 1), 0.2, also=[[["size", "values", 1], -5]])
    assert emitter.size == nbp.OverLife([1, 2, 3])


WITH_KINDS = [
    "position",
    "velocity",
    "path",
    "acceleration",
    "drag",
    "flow",
    "orbit",
    "launch_time",
    "lifetime",
]
WITH_KINDS += ["period", "size", "size_unit", "aspect", "color", "blend", "rotation", "stretch", "trail"]


@pytest.mark.parametrize("name", WITH_KINDS)
def test_every_kind_can_be_picked_from_every_other_and_switching_back_loses_nothing(opened, name):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    field = controls.find(emitter, name)
    offered = field.kinds
    if isinstance(emitter.properties[name], NumericProperty) and emitter.properties[name].varies:
        assert {"constant", "range", "normal", "choice"} <= set(offered)
    assert len(offered) > 1
    for first, second in itertools.combinations(offered, 2):
        field.switch(first)
        before = getattr(emitter, name)
        controls.panel._editing._kinds.clear()
        field.switch(second)
        assert field.row.fields["kind"] == second
        field.switch(first)
        assert getattr(emitter, name) == before


def test_a_change_of_kind_keeps_the_place_and_the_speed(opened):
    emitter = nbp.Emitter(position=(1, 2, 3), velocity=(3, 4, 0))
    controls = opened(emitter)
    controls.find(emitter, "position").switch("disc")
    controls.find(emitter, "velocity").switch("cone")
    assert emitter.position.center == (1, 2, 3)
    assert (emitter.velocity.speed, emitter.velocity.direction) == (5, (0.6, 0.8, 0))
    controls.find(emitter, ("position", "center")).set([4, 5, 6])
    for kind in ("line", "range", "constant"):
        controls.find(emitter, "position").switch(kind)
    assert emitter.position == (4, 5, 6)


@pytest.mark.parametrize("size", [40, (30, 40), nbp.OverLife([1, 0.5], scale=40), nbp.OverLife([40, 20])])
def test_pixels_that_become_world_units_keep_their_size_on_screen(opened, size):
    emitter = nbp.Emitter(count=1, launch_time=0, position=(0, 0, -1), size=size, texture="square")
    controls = opened(emitter, width=100, height=100)
    area = np.asarray(controls.view.effect.render(0))[..., 0].mean()
    for unit in ("world", "pixels"):
        controls.find(emitter, "size_unit").switch(unit)
        assert emitter.size_unit == unit
        assert np.asarray(controls.view.effect.render(0))[..., 0].mean() == pytest.approx(area, rel=0.01)


def test_a_child_that_is_switched_off_comes_back_as_it_was(opened):
    emitter = nbp.Emitter(trail=(child := nbp.Emitter(count=3)))
    field = opened(emitter).find(emitter, "trail")
    field.switch("off")
    assert emitter.trail is None
    field.switch("emitter")
    assert emitter.trail is child


def test_forces_are_added_tuned_and_removed(opened):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    for kind in ("wind", "floor", "formula"):
        run(controls, "switch", emitter, "force", kind)
    run(controls, "set", emitter, ("force", 1, "bounce"), 1)
    run(controls, "set", emitter, ("force", 2, "parameters", "k"), 9)
    run(controls, "set", emitter, ("force", 2, "source"), "-k * v")
    run(controls, "remove", emitter, ("force", 0))
    assert emitter.force == (nbp.Floor(bounce=1), nbp.Force("-k * v", k=9))
    for _ in range(2):
        run(controls, "remove", emitter, ("force", 0))
    assert emitter.force == ()


def test_keys_come_and_go_and_the_others_stay_where_they_are(opened):
    emitter = nbp.Emitter(size=nbp.OverLife([1, 2, 3]))
    controls = opened(emitter)
    run(controls, "remove", emitter, ("size", "values", 0))
    run(controls, "add_key", emitter, "size", {"at": 0.75, "value": 9})
    assert emitter.size == nbp.OverLife([2, 9, 3], at=[0.5, 0.75, 1])


def test_clips_and_even_ranges_are_tunable_and_survive_other_edits(opened):
    emitter = nbp.Emitter(size=nbp.OverLife([9, -3], clip=(0, None)), spin=nbp.Uniform(1, 2, even=True))
    controls = opened(emitter)
    controls.find(emitter, ("size", "clip", 0)).set(2)
    controls.find(emitter, "spin").set((3, 4))
    assert emitter.size == nbp.OverLife([9, -3], clip=(2, None))
    assert emitter.spin == nbp.Uniform(3, 4, even=True)
    controls.find(emitter, ("spin", "even")).set(False)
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
    controls.find(emitter, "force").switch("magnetic field")
    for node, address in ((emitter, ("force", 0, "tesla")), (lamp, "watts")):
        field = controls.find(node, address)
        field.set(field.row.fields["scale"]["high"])
    assert (emitter.force[0].tesla, lamp.watts) == (8, 100)
    assert "lamp" in shown(controls, "setup")["layers"]


def test_arrays_are_read_only_and_fix_the_count(opened):
    emitter = nbp.Emitter(size=[1, 2, 6])
    controls = opened(emitter)
    assert shown(controls, "value:layer.size") == "3 values, 1 to 6"
    assert shown(controls, "row:layer.count")["locked"]
    controls.find(emitter, "size").switch("range")
    assert emitter.size == nbp.Uniform(1, 6)
    assert "locked" not in shown(controls, "row:layer.count")


def test_spans_suit_the_scale_of_the_effect(opened):
    controls = opened(nbp.Emitter(size=0.05, size_unit="world", fade_time=0.002))
    assert shown(controls, "row:layer.size")["scale"]["high"] == 0.5
    assert shown(controls, "row:layer.fade_time")["scale"]["high"] < 0.04
    controls.view.effect.camera = nbp.Camera.orthographic(480)
    assert 240 <= shown(controls, "row:layer.position")["scale"]["high"] <= 1000


def test_reset_restores_everything_in_the_same_objects_and_can_be_undone(opened):
    emitter, other = elaborate(), nbp.Emitter()
    controls = opened(emitter, other)
    effect, trail = controls.view.effect, emitter.trail
    before = effect.to_code()
    trail.update(size=3, count=7)
    emitter.update(trail=None, count=9, color="red")
    effect.layers = [nbp.Emitter(), other]
    effect.camera.eye = (1, 2, 3)
    run(controls, "reseed")
    assert effect.seed != 0
    changed = effect.to_code()
    run(controls, "reset")
    assert effect.to_code() == before
    assert effect.layers[0] is emitter and emitter.trail is trail
    controls.undo()
    assert effect.to_code() == changed
    controls.redo()
    assert effect.to_code() == before


def test_a_gesture_is_one_step_and_undo_leaves_a_cells_assignments_alone(opened):
    emitter = nbp.Emitter(size=8)
    controls = opened(emitter)
    for gesture, size in [("a", 9), ("a", 10), ("b", 11), ("b", 12)]:
        run(controls, "set", emitter, "size", size, gesture=gesture)
    emitter.spin = 5
    sizes = []
    for step in (controls.undo, controls.undo, controls.undo, controls.redo, controls.redo, controls.redo):
        step()
        sizes.append(emitter.size)
    assert (sizes, emitter.spin) == ([10, 8, 8, 10, 12, 12], 5)


LAYER_COMMANDS = [("duplicate", None), ("delete", None), ("move", 1), ("move", -1), ("show", False)]
LAYER_COMMANDS += [("rename", "x"), ("add", "emitter"), ("reseed", None), ("reset", None)]
VALUE_COMMANDS = [("switch", "trail", "emitter"), ("switch", "trail", "off"), ("grow", "trail", None)]
VALUE_COMMANDS += [
    ("switch", "size", "over life"),
    ("switch", "size_unit", "world"),
    ("revert", "count", None),
]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(LAYER_COMMANDS + VALUE_COMMANDS), st.integers(0, 9)), max_size=8))
def test_undo_and_redo_retrace_any_sequence_of_commands(commands):
    effect = nbp.Effect(nbp.Emitter(count=2), nbp.Emitter(count=3), streams=(4, 2))
    controls = Controls(effect)
    states = [effect.to_code()]
    for (action, *arguments), pick in commands:
        if layers := [member for root in effect.layers for member in root.family]:
            steps = len(controls._history.done)
            run(controls, action, layers[pick % len(layers)], *[None, *arguments][-2:])
            states += [effect.to_code()] * (len(controls._history.done) - steps)
            assert effect.to_code() == states[-1]
    for step, expected in [
        *((controls.undo, s) for s in states[-2::-1]),
        *((controls.redo, s) for s in states[1:]),
    ]:
        step()
        assert effect.to_code() == expected
    controls.close()


def test_layers_and_children_are_added_named_moved_and_deleted(opened):
    first = nbp.Emitter(count=10, name="sparks")
    controls = opened(first)
    effect = controls.view.effect
    run(controls, "switch", first, "on_death", "emitter")
    run(controls, "grow", first, "on_death")
    run(controls, "add", value="cube")
    assert titles(controls) == ["sparks", "-burst", "-burst 2", "cube"]
    run(controls, "delete", effect["burst"])
    run(controls, "duplicate", first)
    assert shown(controls, "layer") == id_of(effect["sparks 2"])
    run(controls, "move", effect["cube"], value=-5)
    run(controls, "rename", first, value=" ")
    assert titles(controls) == ["cube", "Emitter 1", "-burst 2", "sparks 2", "-burst 3"]
    effect.layers = []
    assert {key.partition(".")[0] for key in shown(controls, "order")} == {"effect"}


def test_solo_shows_one_layer_and_then_those_that_were_shown(opened):
    layers = [nbp.Emitter(count=1, visible=visible) for visible in (True, False, True, True)]
    controls = opened(*layers)
    seen = []
    for index in (0, 2, 2):
        run(controls, "solo", layers[index])
        seen.append([int(layer.visible) for layer in layers])
    assert seen == [[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, 1, 1]]


def test_an_upload_arrives_in_pieces_and_keeps_its_name(opened):
    emitter = nbp.Emitter()
    controls = opened(emitter)
    upload(controls, "notes.txt", b"not an image", emitter, "texture")
    assert "notes.txt" in shown(controls, "row:layer.texture")["error"] and emitter.texture == "glow"
    Image.new("RGB", (30, 20), "red").save(bmp := io.BytesIO(), "BMP")
    upload(controls, "red.bmp", bmp.getvalue(), emitter, "texture")
    run(controls, "set", emitter, "texture", "star")
    assert emitter.texture == "star"
    assert [image["name"] for image in shown(controls, "images")] == ["red.bmp"]
    run(controls, "set", emitter, "texture", 0)
    assert emitter.texture.pixels.tolist() == [[[255, 0, 0, 255]] * 30] * 20
    assert "red.bmp" not in controls.view.effect.to_code()  # No such file is beside the notebook.


def test_a_saved_effect_opens_in_another_panel_as_one_step(opened):
    source, target = (
        opened(elaborate(), seed=5, camera=nbp.Camera(eye=(0, 1, 4))),
        opened(nbp.Emitter(count=3)),
    )
    before = target.view.effect.to_code()
    upload(target, "broken.json", b"{")
    assert shown(target, "failure").startswith("broken.json") and target.view.effect.to_code() == before
    upload(target, "mine.json", run(source, "save", value="json")["file"])
    assert target.view.effect.to_code() == source.view.effect.to_code()
    target.undo()
    assert target.view.effect.to_code() == before


@pytest.mark.parametrize(("suffix", "mark"), [("html", b"<!doctype"), ("gif", b"GIF89a"), ("mp4", b"ftyp")])
def test_pages_and_animations_are_saved(opened, suffix, mark):
    controls = opened(nbp.Emitter(count=3, lifetime=0.2), width=32, height=32)
    assert mark in run(controls, "save", value=suffix)["file"][:12]


def test_hidden_particles_are_counted_once_after_a_drag_and_never_block_it(opened, monkeypatch):
    counting, finish, calls = threading.Event(), threading.Event(), []

    def lost(effect):
        calls.append(effect.layers[0].drag)
        counting.set()
        assert finish.wait(30)
        return {"blew up": 1200}

    monkeypatch.setattr("notebook_particles.widget.panel.widget.read_lost", lost)
    monkeypatch.setattr(losses, "PAUSE", 0.02)
    emitter = nbp.Emitter(drag=0)
    controls = opened(emitter)
    emitter.force = nbp.Wind()
    throttle.flush()
    assert counting.wait(30)
    for drag in range(11):
        run(controls, "set", emitter, "drag", drag)
    finish.set()
    eventually(lambda: shown(controls, "notice"))
    assert shown(controls, "notice") == "1,200 particles are hidden before death (blew up)."
    assert calls == [0, 10]
    emitter.force = None
    assert shown(controls, "notice") == ""


def test_particles_that_blow_up_are_reported(opened):
    controls = opened(nbp.Emitter(count=40, position=(1, 0, 0), force="1e3 * p * dot(p, p)"))
    eventually(lambda: shown(controls, "notice"))
    assert shown(controls, "notice").startswith("40 particles are hidden before death (")


def test_at_most_five_widgets_open_however_many_layers_are_shown(opened):
    before = set(open_widgets)
    controls = opened(*(nbp.Emitter(count=10) for _ in range(200)))
    for layer in controls.view.effect.layers[::20]:
        run(controls, "select", layer)
    assert len(set(open_widgets) - before) <= 5


@pytest.fixture
def messages(monkeypatch):
    sent = []
    monkeypatch.setattr(Widget, "_send", lambda _, message, buffers=None: sent.append((message, buffers)))
    return sent


@pytest.mark.parametrize("count", [100, 200_000])
def test_a_slider_that_is_a_uniform_sends_under_2_kb(opened, count, messages):
    emitter = nbp.presets.fire().layers[0].replace(count=count, force=nbp.Wind())
    controls = opened(emitter)
    controls.panel._losses.recount = lambda: None
    messages.clear()
    run(controls, "set", emitter, ("velocity", "angle"), 33)
    assert len(messages) == 2 and not any(buffers for _, buffers in messages)
    assert 0 < len(json.dumps(messages)) < 2000


def test_a_loop_of_assignments_stays_under_the_rate_limit_and_ends_on_the_last(opened, messages):
    emitter = nbp.Emitter(count=10)
    controls = opened(emitter)
    began = time.monotonic()
    for i in range(2000):
        emitter.velocity = nbp.Cone(i / 999) if i % 2 else (i / 999, -i / 999, 1)
    emitter.velocity = (0.25, 0, 0)

    def shows_the_last():
        with SCENE_LOCK:
            return controls.panel.get_state()["value:layer.velocity"] == [0.25, 0, 0]

    eventually(shows_the_last)
    # Jupyter allows 1,000 a second, averaged over three seconds, and other widgets need some.
    assert len(messages) < 500 * (2 + time.monotonic() - began)


@pytest.mark.parametrize("end", [Controls.close, Controls._release])
def test_controls_that_are_closed_or_replaced_leave_no_widgets_and_free_the_effect(end):
    before = set(open_widgets)
    emitter = elaborate()
    emitter.force = None
    controls = Controls(nbp.Effect(emitter))
    controls.find(emitter, "size").switch("constant")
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
    model = controls._repr_mimebundle_()["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert all(isinstance(child, Widget) and child.comm for child in open_widgets[model].children)
    run(controls, "reset")
    assert emitter.count == 10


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
