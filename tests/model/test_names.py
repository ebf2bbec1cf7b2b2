"""Named and hidden layers."""

import inspect
import pickle

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import notebook_particles as nbp
from notebook_particles import Cube, Effect, Emitter, presets
from notebook_particles.compile import compile_scene
from notebook_particles.compile.bindings import bindings
from notebook_particles.inspection.picking import pick
from notebook_particles.inspection.systems import particle_systems

SMALL = {"width": 96, "height": 72}


def spray(name=None, **more):
    return Emitter(**{"count": 40, "velocity": nbp.Sphere(0.6), "lifetime": 1, "name": name, **more})


def same_picture(a, b, t=0.7):
    return np.array_equal(a.render(t).pixels, b.render(t).pixels)


def test_a_name_finds_a_layer_or_a_child():
    smoke = spray("smoke", count=2)
    fire = spray(" fire ", trail=smoke)
    effect = Effect(fire, spray(on_death=smoke))
    assert effect["fire"] is fire and effect["smoke"] is smoke
    assert "smoke" in effect and "ash" not in effect
    assert len(effect.attributes("fire")["lifetime"]) == 40 + 80


def test_a_name_that_finds_no_layer_or_several_says_so():
    effect = Effect(spray("smoke"), spray("fire"))
    with pytest.raises(KeyError, match="Did you mean 'smoke'"):
        effect["smok"]
    with pytest.raises(KeyError, match=r"The names are \['smoke', 'fire'\]"):
        effect["water"]
    with pytest.raises(TypeError, match=r"effect.layers\[0\]"):
        effect[0]
    effect.add(effect["fire"].copy())
    with pytest.raises(LookupError, match="2 layers are named 'fire'"):
        effect["fire"]


@pytest.mark.parametrize("name", [3, "two\nlines", "x" * 101, "\ud800"])
def test_a_name_is_one_short_line_of_text(name):
    with pytest.raises((TypeError, ValueError), match=r"Emitter\.name"):
        Emitter(name=name)


def test_names_take_no_place_among_unnamed_arguments():
    assert Cube("disc", (1, 2, 3), 0.25).size == 0.25
    for kind in (Cube, nbp.Mesh):
        parameters = inspect.signature(kind).parameters
        assert parameters["name"].kind == parameters["visible"].kind == inspect.Parameter.KEYWORD_ONLY


@pytest.mark.parametrize("name", ["smoke", "12", "true", "Rauch über"])
def test_names_and_hiding_survive_files_and_pickle(name, tmp_path):
    effect = Effect(spray(name, visible=False))
    effect.save(tmp_path / "a.json")
    for again in (nbp.load(tmp_path / "a.json"), pickle.loads(pickle.dumps(effect))):
        assert again[name].visible is False


@pytest.mark.parametrize("hidden", [spray(lifetime=3, overlays=nbp.Paths()), Cube(), nbp.Axes()], ids=type)
def test_hiding_a_layer_draws_what_removing_it_would(hidden):
    effect = Effect(hidden, spray(), **SMALL)
    without = effect.replace(layers=effect.layers[1:])
    duration, positions, blobs = effect.duration, effect.state(0.7).position, compile_scene(effect).blobs
    assert not same_picture(effect, without)
    hidden.visible = False
    assert same_picture(effect, without)
    assert effect.stats(0.7).vertices == without.stats(0.7).vertices
    assert effect.duration == duration
    assert np.array_equal(effect.state(0.7).position, positions, equal_nan=True)
    assert compile_scene(effect).blobs.keys() == blobs.keys()


def test_hiding_an_emitter_hides_its_children_and_not_its_parent():
    stars = spray("stars", count=3, trail=spray("tail", count=3))
    effect = Effect(spray("rockets", on_death=stars), **SMALL)
    stars.visible = False
    assert same_picture(effect, Effect(spray(), **SMALL))
    effect["rockets"].visible, stars.visible = False, True
    assert same_picture(effect, Effect(**SMALL))


def test_a_hidden_layer_is_neither_framed_nor_picked():
    far = [Cube(position=(9, 0, 0), visible=False), spray(position=(0, 9, 0), visible=False)]
    effect, alone = Effect(spray(), *far), Effect(spray())
    effect.fit_camera(), alone.fit_camera()
    assert effect.camera.eye == alone.camera.eye
    dot = Effect(Emitter(count=1, launch_time=0))
    assert pick(*particle_systems(dot), 320, 240, 1)
    dot.layers[0].visible = False
    assert pick(*particle_systems(dot), 320, 240, 1) is None


def test_titles_use_names():
    effect = Effect(spray("rockets", count=2, on_death=spray("stars"), trail=spray()), Cube())
    assert {b["layer"] for b in bindings(effect)} >= {"rockets", "stars", "rockets \u203a trail", "Cube 1"}
    assert [layer.name for layer in effect.stats().layers] == ["0 rockets", "1 Cube"]


@pytest.mark.parametrize("preset", presets.__all__)
def test_every_layer_of_a_preset_has_a_name_of_its_own(preset):
    effect = getattr(presets, preset)()
    assert all(effect[each.name] is each for layer in effect.layers for each in layer.family)


def test_code_names_variables_after_layers():
    code = Effect(spray("Blue Smoke"), spray("2nd"), spray("class"), spray("np"), spray("?")).to_code()
    assert "nbp.Effect(blue_smoke, emitter_2nd, class_emitter, np_2, emitter)" in code


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=8), max_size=3))
@example(["effect", "\uff4e\uff42\uff50", "__debug__", "None", '"); x = ("', "a", "\u00aa"])
def test_code_runs_whatever_the_names(names):
    effect, scope = Effect(*(Emitter(count=1, name=name) for name in names)), {}
    exec(effect.to_code(), scope)
    assert [x.name for x in scope["effect"].layers] == [x.name for x in effect.layers]
