"""Colour and size by value, against Matplotlib's colormaps and against formulas."""

import pickle

import cmap
import matplotlib
import numpy as np
import pandas as pd
import pytest

import notebook_particles as nbp
from notebook_particles import ByValue, Effect, Emitter
from notebook_particles.compile.bindings import bindings
from notebook_particles.model.appearance import colormaps
from notebook_particles.widget import throttle
from tests.canvas import on_paper, one, pixels, red

XS = np.arange(-45, 50, 10)
GREY = ["black", "white"]


def row(**looks):
    return one(count=10, position=[(x, 0) for x in XS], size=6, **looks)


def colours(effect, t=0):
    return pixels(effect, t)[50, XS + 50, :3]


def limits(value, **motion):
    emitter = one(color=value, **motion)
    Effect(emitter).to_html()
    return emitter.color.low, emitter.color.high


@pytest.mark.parametrize(
    ("to", "name"),
    [
        ("viridis", "viridis"),
        ("RdBu_r", "RdBu_r"),
        ("tab10", "tab10"),
        (cmap.Colormap("turbo"), "turbo"),
        (matplotlib.colormaps["Set1"], "Set1"),
        (matplotlib.colormaps["magma"](np.arange(256)), "magma"),
    ],
)
def test_a_column_gets_the_colours_that_matplotlib_gives_it(to, name):
    column = np.random.default_rng(1).normal(size=10)
    expected = matplotlib.colormaps[name](matplotlib.colors.Normalize()(column))[:, :3]
    effect = on_paper(row(color=ByValue(column, to)))
    # Matplotlib takes the nearest of 256 colours, where this blends between them.
    assert colours(effect) == pytest.approx(255 * expected, abs=4)
    assert effect.attributes()["color"][:, :3] == pytest.approx(expected, abs=4 / 255)


@pytest.mark.parametrize(("of", "now"), [("speed", 5), ("age", 0.5), ("x", 1.5), ("y", 2), ("z", 0)])
def test_colour_and_size_follow_the_motion(of, now):
    ball = one(velocity=(3, 4, 0), color=ByValue(of, GREY, (-2, 8)), size=ByValue(of, (10, 30), (-2, 8)))
    assert red(on_paper(ball))[48, 51] == pytest.approx(255 * (now + 2) / 10, abs=1)
    assert Effect(ball).state(0.5).size[0] == pytest.approx(10 + 2 * (now + 2))


def test_default_limits_are_the_range_over_whole_lives():
    throw = {"velocity": (3, 4), "acceleration": (0, -2), "lifetime": 4}
    assert limits(ByValue("speed", GREY), **throw) == (3, 5)  # The least is at the top of the arc.
    assert limits(ByValue("y", GREY), **throw) == (0, 4)
    assert limits(ByValue("age", GREY), **throw) == (0, 4)
    assert limits(ByValue("y", GREY, (1, None)), **throw) == (1, 4)
    assert limits(ByValue("x", GREY), velocity=(6, 0), force=lambda p, v, t: -4 * p, lifetime=4) == (-3, 3)
    assert limits(ByValue("speed", GREY), velocity=(3, 4)) == (4.5, 5.5)


def test_equal_values_in_two_layers_share_their_limits():
    slow, fast = (one(velocity=(v, 0), color=ByValue("speed", GREY)) for v in (1, 3))
    Effect(slow, fast).render()
    assert (slow.color.low, slow.color.high) == (fast.color.low, fast.color.high) == (1, 3)


def test_gaps_do_not_show_and_timestamps_keep_their_precision():
    column = pd.Series([*(1.7e9 + np.arange(9) / 8), None], dtype="Float64")
    effect = on_paper(row(color=ByValue(column, GREY)), background="blue")
    assert colours(effect)[:9, 0] == pytest.approx(255 * np.arange(9) / 8, abs=1)
    assert colours(effect)[9].tolist() == [0, 0, 255]
    assert "color low" not in [each["label"] for each in bindings(effect)]  # Its uniform is not the number.


@pytest.mark.parametrize("motion", [{}, {"force": lambda p, v, t: 0 * p}])
def test_a_child_inherits_the_colour_that_its_parent_had(motion):
    child = one(inherit_color=True, size=10)
    parent = one(
        acceleration=(20, 0), lifetime=1, color=ByValue("speed", GREY, (0, 40)), on_death=child, **motion
    )
    assert red(on_paper(parent), 1.5)[50, 60] == pytest.approx(127.5, abs=1)


def test_meshes_and_ribbons_take_it():
    color = ByValue("x", GREY, (0, 40))
    cube = one(
        velocity=(20, 0), color=color, size=10, texture="glow", mesh=nbp.Cube(base_color="white", shading=0)
    )
    assert red(on_paper(cube), 1)[50, 70] == pytest.approx(127.5, abs=1)
    green = pixels(
        on_paper(one(velocity=(20, 0), color=ByValue("x", ["lime", "red"], (0, 40)), trail=nbp.Ribbon(2))),
        1.9,
    )
    assert green[50, 65, 1] > green[50, 65, 0] > 0 and green[50, 80, 0] > green[50, 80, 1]


@pytest.mark.parametrize(
    "value",
    [
        ByValue("x", "viridis", (None, 20)),
        ByValue([1, 2, None, 4, 5, 6, 7, 8, 9, 9.1], ["red", ("blue", 0.3)]),
        ByValue(5.4e6 + XS / 100, matplotlib.colors.ListedColormap(["red", "gold"], "viridis")),
    ],
)
def test_it_survives_files_code_and_pickle(value, tmp_path):
    effect = on_paper(row(color=value), nbp.ColorBar("θ² (°)"))
    effect.save(tmp_path / "a.json")
    effect.render(0).save(tmp_path / "a.png")
    exec(effect.to_code(), names := {})
    loaded = [nbp.load(tmp_path / name) for name in ("a.json", "a.png")]
    for copy in [*loaded, names["effect"], pickle.loads(pickle.dumps(effect))]:
        assert copy.layers[0].color == effect.layers[0].color
        assert np.array_equal(pixels(copy, 0), pixels(effect, 0))


def test_a_file_keeps_its_colours_when_the_library_changes(tmp_path, monkeypatch):
    effect = on_paper(row(color=ByValue("x", "viridis")))
    effect.save(tmp_path / "a.json")
    monkeypatch.setattr(colormaps, "named", lambda name: None)
    assert np.array_equal(colours(nbp.load(tmp_path / "a.json").copy()), colours(effect))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ByValue("sped", "viridis"), "Did you mean 'speed'"),
        (lambda: ByValue("x", "virdis"), "Did you mean 'viridis'"),
        (lambda: ByValue([1, np.inf], "viridis"), "must be finite"),
        (lambda: ByValue(["a", "b"], "viridis"), "Turn categories"),
        (lambda: ByValue("x", "viridis", (1, 1)), "two different numbers"),
        (lambda: Emitter(size=ByValue("x", "viridis")), r"needs ByValue\(..., \(low, high\)\)"),
        (lambda: Emitter(size=ByValue("x", (-1, 4))), "at least 0"),
        (lambda: Emitter(color=ByValue("x", (1, 4))), "to a colormap or to colours"),
        (lambda: Emitter(spin=ByValue("x", (1, 4))), "color or size"),
        (lambda: nbp.Ribbon(color=ByValue("x", GREY)), "color or size"),
        (lambda: Emitter(count=3, color=ByValue([1, 2], GREY)), r"one value per particle \(3\), got 2"),
        (lambda: Effect(Emitter(color=ByValue(np.eye(3), GREY))), "Only a Recording"),
        (lambda: nbp.ColorBar("速 (m/s)"), "cannot draw '速'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_the_panel_and_a_slider_edit_it():
    emitter = one(velocity=(3, 4), acceleration=(0, -2), lifetime=4, color=ByValue("speed", "viridis"))
    controls = Effect(emitter, nbp.ColorBar()).controls()
    controls.find(emitter, ("color", "high")).set(4.5)
    controls.find(emitter, ("color", "to")).switch("magma")
    throttle.flush()
    assert emitter.color == ByValue("speed", "magma", (None, 4.5))
    slider = controls.view.slider(emitter, "color.low")
    assert slider.value == 3
    slider.value = 2
    assert emitter.color.limits == (2, 4.5)
    controls.close()
