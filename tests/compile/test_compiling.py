import gc
import json
import weakref

import numpy as np
import pytest

from notebook_particles import Cone, Effect, Emitter, Normal, OverLife, presets
from notebook_particles.compile import compile_scene
from notebook_particles.compile.bindings import bindings
from notebook_particles.compile.shader import attributes
from notebook_particles.model.properties.addresses import assign
from notebook_particles.widget.drawlist_sync import DrawListSync


def sent(effect, edit):
    """The bytes of the parts that an edit changes, and its new blobs."""
    mirror, before = DrawListSync(), compile_scene(effect)
    mirror.update(before, {})
    edit()
    after = compile_scene(effect)
    changed = {key: mirror.state.get(key) for key in mirror.update(after, {}) if not key.startswith("blob:")}
    return len(json.dumps(changed)), [blob for key, blob in after.blobs.items() if key not in before.blobs]


def example(count=5000):
    return Emitter(
        count=count,
        position=(0, -0.6, 0),
        velocity=Cone(speed=(1.2, 1.6), angle=12),
        acceleration=(0, -1.2, 0),
        lifetime=(1.8, 2.4),
        fade_time=0.6,
        size=(4, 9),
    )


def test_the_example_fountain_takes_at_most_16_bytes_a_particle():
    buffers = Effect(example()).buffers()
    assert 0 < sum(len(buffer.bytes) for buffer in buffers) <= 16 * 5000
    assert "<td>a_size</td><td>uint16</td><td>(5000, 1)</td><td>10,000</td>" in buffers._repr_html_()


@pytest.mark.parametrize(
    "change",
    [
        {"size": (1, 200)},
        {"lifetime": (0.5, 7)},
        {"velocity": Cone((0, 9), 80, (1, 0, 0))},
        {"color": "red", "fade_time": 0, "rotation": 9, "spin": 9},
        {"period": 0.7},
    ],
)
def test_moving_a_value_sends_no_buffer_and_touches_no_particle(change, monkeypatch):
    emitter = example()
    emitter.acceleration = np.zeros((5000, 3))
    effect = Effect(emitter)
    compile_scene(effect)
    monkeypatch.setattr(attributes.AttributeBuffer, "__init__", None)  # Making any column would now fail.
    size, blobs = sent(effect, lambda: emitter.update(**change))
    assert 0 < size < 1500 and blobs == []


@pytest.mark.parametrize("name", presets.__all__)
def test_every_bound_slider_of_every_preset_stays_under_2_kb(name):
    effect = getattr(presets, name)()
    for binding in bindings(effect):
        if binding["layer"].endswith(" 0") and binding["kind"] == "scalar":
            value = 0.123 if len(binding["uniforms"]) == 1 else (0.123, 0.456)
            size, blobs = sent(
                effect, lambda b=binding, v=value: assign(effect.layers[0], tuple(b["path"]), v)
            )
            assert 0 < size < 1800 and blobs == [], binding


def test_moving_a_rockets_lifetime_moves_all_its_descendants_within_2_kb():
    effect = presets.fireworks()
    size, blobs = sent(effect, lambda: effect.layers[0].update(lifetime=(0.777, 1.333)))
    assert size < 1900 and blobs == []


@pytest.mark.parametrize("value", [Normal(0, 1), np.arange(5000), OverLife([0, 1]) * (1, 2)])
def test_changing_a_values_kind_sends_its_column_and_one_shader(value):
    emitter = example().replace(texture="star")
    effect = Effect(emitter, Emitter())
    _, blobs = sent(effect, lambda: emitter.update(rotation=value))
    assert sorted(bytes(blob.data[:8]) == b"#version" for blob in blobs) == [False, True]


def test_a_plain_emitter_carries_no_code_for_features_that_it_does_not_use():
    [program] = Effect(Emitter()).shaders
    assert program.vertex.startswith("#version 100")
    assert not any(
        word in program.vertex + program.fragment for word in ("for (", "texture2D", "exp(", "_parent")
    )


def test_a_dropped_effect_frees_its_buffers():
    effect = Effect(Emitter(count=777, size=(1, 2), spin=np.ones(777), texture="star"))
    effect.render(0)
    arrays = [weakref.ref(buffer.array) for buffer in effect.buffers()]
    del effect
    gc.collect()
    assert len(arrays) == 3 and not any(array() is not None for array in arrays)
