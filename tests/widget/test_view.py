"""What a view sends, seen from Python."""

import gc
import json
import threading
import types
import weakref

import numpy as np
import pytest
from ipywidgets.widgets.widget import _remove_buffers

import notebook_particles as nbp
from notebook_particles.widget import throttle


class Wire:
    """Records a view's messages, and keeps the state that a browser would have after them."""

    def __init__(self, view):
        self.view, self.messages, self.state = view, [], view.get_state()
        view.comm.send = self._record

    def _record(self, data, buffers=None):
        self.messages.append((data, buffers or []))
        if data["method"] == "update":
            self.state.update(json.loads(json.dumps(data["state"])))
            for (slot, field), buffer in zip(data["buffer_paths"], buffers, strict=True):
                self.state[slot][field] = buffer

    def take(self):
        throttle.flush()
        messages, self.messages = self.messages, []
        return messages

    def receive(self, **state):
        self.view.set_state(state)


def size(messages):
    return sum(len(json.dumps(data)) + sum(map(len, buffers)) for data, buffers in messages)


def fountain(count=5000):
    return nbp.Emitter(
        count=count,
        velocity=nbp.Cone(speed=(1.2, 1.6), angle=12),
        acceleration=(0, -1.2, 0),
        lifetime=(1.8, 2.4),
        fade_time=0.6,
        size=(4, 9),
    )


@pytest.fixture
def watch():
    views = []

    def make(*layers):
        views.append(nbp.Effect(*layers).view())
        return Wire(views[-1])

    yield make
    for view in views:
        view.close()


@pytest.mark.parametrize(
    "change",
    [
        {"size": (5, 12)},
        {"lifetime": (1, 3)},
        {"color": "red"},
        {"velocity": nbp.Cone(speed=(1, 2), angle=20)},
        {"acceleration": (0, -2), "fade_time": 0.1},
    ],
)
def test_a_sliders_edit_is_one_message_of_at_most_2_kb(change, watch):
    emitter = fountain(100_000)
    wire = watch(emitter, *(fountain(10) for _ in range(30)))
    emitter.update(**change)
    messages = wire.take()
    assert len(messages) == 1
    assert size(messages) <= 2000


def test_the_fountain_sends_at_most_16_bytes_a_particle(watch):
    few, many = (sum(map(len, _remove_buffers(watch(fountain(n)).state)[2])) for n in (1000, 11_000))
    assert 0 < many - few <= 16 * 10_000


def test_a_new_array_sends_only_itself(watch):
    emitter = fountain().replace(size=np.full(5000, 3.0))
    wire = watch(emitter)
    emitter.size = np.full(5000, 4.0)
    ((_, buffers),) = wire.take()
    assert [bytes(buffer) for buffer in buffers] == [np.full(5000, 4, np.float32).tobytes()]


def test_the_edits_add_up_to_what_a_reload_gets(watch):
    emitter = fountain(50)
    wire = watch(emitter, fountain(20))
    emitter.update(texture=np.ones((3, 3, 3)), count=70)
    wire.view.effect.remove(wire.view.effect.layers[1])
    emitter.update(texture="star", rotation=(0, 90))
    wire.take()

    def plain(state):
        state, _, buffers = _remove_buffers(
            {key: state[key] for key in sorted(state) if state[key] is not None}
        )
        return json.loads(json.dumps(state)), [bytes(buffer) for buffer in buffers]

    assert plain(wire.state) == plain(wire.view.get_state())


@pytest.fixture
def stopped_clock(monkeypatch):
    """No time passes, so the message budget is a burst of three and never refills."""
    throttle.flush()
    monkeypatch.setattr(throttle, "time", types.SimpleNamespace(monotonic=lambda: throttle._counted_at))
    monkeypatch.setattr(throttle, "_budget", 3.0)


def test_over_budget_a_callback_waits_and_runs_once(stopped_clock, monkeypatch):
    monkeypatch.setattr(throttle, "SHORTEST_WAIT", 3600)
    calls = []

    def callback():
        calls.append(None)

    for _ in range(50):
        throttle.pace(callback)
    assert len(calls) == 3
    throttle.flush()
    assert len(calls) == 4


def test_a_waiting_callback_runs_by_itself_even_after_one_that_fails(stopped_clock, caplog):
    done = threading.Event()
    for _ in range(3):
        throttle.pace(lambda: None)
    throttle.pace(lambda: 1 / 0)
    throttle.pace(done.set)
    assert done.wait(60)
    assert "ZeroDivisionError" in caplog.text


def test_a_tight_loop_sends_few_messages_and_ends_on_the_last_value(watch, stopped_clock, monkeypatch):
    monkeypatch.setattr(throttle, "SHORTEST_WAIT", 3600)
    wire = watch(fountain(10))
    for i in range(500):
        wire.view.time = i
        wire.view.effect.width = i + 1
    assert len(wire.take()) == 4
    assert (wire.state["time"], wire.state["part:canvas"]["width"]) == (499, 500)


def test_a_camera_that_python_refuses_is_reported_and_acknowledged(watch):
    wire = watch(fountain(10))
    wire.receive(_steering={"id": "a", "camera": {"eye": [0, 0, 0]}})
    assert "looks nowhere" in json.dumps([data for data, _ in wire.take()])
    assert (wire.view.effect.camera.eye, wire.state["_steered"]) == ((0, 0, 1), "a")


def test_a_drag_in_one_view_is_not_another_views_home(watch):
    first = watch(fountain(10))
    second = Wire(first.view.effect.view())
    first.receive(_steering={"id": "a", "camera": {"eye": [1, 0, 0]}})
    first.view.effect.seed = 1
    second.take()
    second.view.close()
    assert list(second.state["part:camera"]["eye"]) == [1, 0, 0]
    assert list(second.state["_home"]["eye"]) == [0, 0, 1]


def test_a_closed_view_lets_its_effect_go():
    view = nbp.Effect(fountain(10)).view()
    effect = weakref.ref(view.effect)
    view.close()
    del view
    throttle.flush()
    gc.collect()
    assert effect() is None


@pytest.mark.parametrize("shown", [fountain, lambda: nbp.Effect(fountain())])
def test_effects_and_emitters_display_as_widgets(shown):
    data, _ = shown()._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert data["text/plain"] == "<Effect of 1 layer, 640 x 480>"


def test_bad_traits_are_named():
    effect = nbp.Effect(fountain(10))
    with pytest.raises(TypeError, match="'paused'"):
        effect.view(paused=True)
    with pytest.raises(ValueError, match=r"View\.time"):
        effect.view(time=float("nan"))


def test_capture_without_a_browser_gives_up_and_says_what_to_do(watch):
    view = watch(fountain(10)).view
    with pytest.raises(TimeoutError, match=r"effect\.render"):
        view.capture(1, timeout=0.05)
    with pytest.raises(ValueError, match="scale"):
        view.capture(1, scale=100)
