"""Values that people type in more than one way mean what they look like, or are refused with advice."""

import json

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import notebook_particles as nbp
from notebook_particles import Effect, Emitter, Normal, Outward, Uniform
from tests.canvas import on_paper, one, red


def colors(color, **properties):
    return Effect(Emitter(color=color, **properties)).attributes()["color"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ((255, 0, 0, 1), (1, 0, 0, 1)),
        ((255, 0, 0, 0.5), (1, 0, 0, 0.5)),
        ((255, 0, 0, 51), (1, 0, 0, 0.2)),
        ((0, 0, 0, 51), (0, 0, 0, 0.2)),
        (np.array([255, 0, 0, 1], np.uint8), (1, 0, 0, 1 / 255)),
        (Uniform(51, 51), (0.2, 0.2, 0.2, 1)),
    ],
)
def test_one_colour(typed, expected):
    assert colors(typed)[0] == pytest.approx(expected)


BYTE = st.integers(16, 255)
TYPED = st.one_of(
    st.tuples(*[st.integers(0, 1)] * 3),
    st.tuples(BYTE, BYTE, st.just(0)),
    st.tuples(BYTE, BYTE, BYTE, st.sampled_from([0, 1, 0.5, 128])),
    st.tuples(*[st.floats(0, 1)] * 3),
    st.just("gold"),
)


@given(st.lists(TYPED, min_size=1, max_size=4))
def test_a_colour_in_a_list_means_what_it_means_alone(typed):
    assert colors(typed) == pytest.approx(np.array([Emitter(color=each).color for each in typed]), abs=1e-6)


def test_red_stays_red_beside_bytes_and_a_ramp_stays_a_ramp():
    assert colors([(1, 0, 0), (0, 51, 0)]) == pytest.approx(np.array([(1, 0, 0, 1), (0, 0.2, 0, 1)]))
    assert colors([(i, 0, 0) for i in range(256)])[:, 0] == pytest.approx(np.arange(256) / 255)
    assert colors([(255, 0, 0, i) for i in range(256)])[:, 3] == pytest.approx(np.arange(256) / 255)


@pytest.mark.parametrize(("std", "levels"), [(10, 10), (1, 1), (5.5, 5.5), ((9, 9, 9), 9), (0.02, 5.1)])
def test_the_spread_of_a_colour_is_in_the_units_of_its_mean(std, levels):
    drawn = 255 * colors(Normal((200, 100, 50), std), count=20_000)
    assert drawn.mean(axis=0, dtype=float) == pytest.approx([200, 100, 50, 255], abs=0.3)
    assert drawn.std(axis=0, dtype=float) == pytest.approx([levels] * 3 + [0], rel=0.03)


def test_a_clip_in_bytes_clips():
    assert colors(Normal((250, 5, 5), 40, clip=(0, 255))).max() == 1


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("color", ("red", "green", "blue"), "write a list.*Choice"),
        ("color", ((1, 0, 0), (0, 1, 0), (0, 0, 1)), "write a list"),
        ("position", ((0, 0), (1, 0), (2, 0)), "write a list"),
        ("color", matplotlib.colormaps["viridis"], "Call the colormap"),
        ("color", lambda t: "red", "from_function"),
        ("velocity", lambda t: (t, 0), "force="),
        ("velocity", nbp.Cone, r"Call it: Cone\("),
        ("size", (i for i in range(3)), "list first"),
        ("size", {1, 2}, "list first"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_advice(name, value, words):
    with pytest.raises((TypeError, ValueError), match=f"Emitter.{name} .*{words}"):
        Emitter(**{name: value})


def test_a_list_of_three_colours_in_a_file_is_one_for_each_particle(tmp_path):
    layer = {"$type": "Emitter", "color": ["red", "lime", "blue"]}
    document = {"format": "notebook-particles", "version": 2, "effect": {"layers": [layer]}}
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert nbp.load(tmp_path / "a.json").attributes()["color"][:, :3].tolist() == np.eye(3).tolist()


@pytest.mark.parametrize("t", [0.1, 2.6, 4.9, 40])
def test_a_sprite_keeps_its_heading_as_it_slows(t):
    bar = one(lifetime=50, velocity=(1, 1), drag=5, stretch=0, aspect=8, size=80)
    rows, columns = np.nonzero(red(on_paper(bar), t) > 128)
    assert np.polyfit(columns, -rows, 1)[0] == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("center", [(0, 0, 0), None])
def test_outward_from_a_point_follows_the_emitter_along_its_path(center):
    effect = Effect(
        Emitter(count=8, path=lambda t: (np.cos(np.pi * t), np.sin(np.pi * t)), velocity=Outward(1, center))
    )
    turn = np.pi * np.arange(8) / 4
    expected = np.stack([np.cos(turn), np.sin(turn), 0 * turn], axis=1)
    assert effect.state(1.9).velocity == pytest.approx(expected, abs=1e-5)
    assert effect.attributes()["velocity"] == pytest.approx(expected, abs=1e-5)


def test_a_shape_carries_its_own_centre_along_a_path():
    effect = Effect(Emitter(count=500, path=[(5, 0), (9, 0)], position=nbp.Ring(0.1), velocity=Outward(1)))
    assert effect.state(1).velocity == pytest.approx(10 * effect.attributes()["position"], abs=1e-4)
