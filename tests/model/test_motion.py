"""Colliders, flows, events and lists of children: what is refused, and what survives a file."""

import json
import pickle

import jsonschema
import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Effect, Emitter, Floor
from notebook_particles.formats.document.schema import schema

FIELD = nbp.VectorField(np.random.default_rng(0).normal(size=(3, 4, 2)), (-1, -1), (1, 1))


def child(color, **rest):
    return Emitter(count=3, velocity=nbp.Sphere(0.5), lifetime=0.5, color=color, **rest)


def everything():
    walls = [Floor(-0.5), Floor(-0.6), nbp.Plane((1, 0), (-1, 1)), nbp.Container(), nbp.Ball((0, 0.7), 0.2)]
    lists = {name: [child("red"), child("blue")] for name in ("on_hit", "on_death", "trail")}
    return Effect(
        Emitter(count=5, velocity=nbp.Cone(2, 180), force=walls, die_on_hit=True, max_step=0.02, **lists),
        Emitter(
            count=5, position=nbp.Disc(), flow=FIELD, force=lambda p, v, t, air=FIELD: air(p) - FIELD(-p)
        ),
        width=64,
        height=64,
    )


@pytest.mark.parametrize("way", [".json", ".png", "code", "pickle"])
def test_new_motion_survives(way, tmp_path):
    effect = everything()
    if way == "code":
        exec(effect.to_code(), scope := {})
        back = scope["effect"]
    elif way == "pickle":
        back = pickle.loads(pickle.dumps(effect))
    else:
        effect.save(path := tmp_path / f"effect{way}")
        back = nbp.load(path)
    assert [each.color.hex for each in back.layers[0].on_hit] == ["#ff0000", "#0000ff"]
    assert back.layers[1].force == effect.layers[1].force
    assert np.array_equal(back.render(1).pixels, effect.render(1).pixels)


def test_new_motion_fits_the_schema(tmp_path):
    everything().save(path := tmp_path / "effect.json")
    jsonschema.validate(json.loads(path.read_text()), json.loads(schema()))


def test_a_second_child_leaves_the_first_as_it_was():
    first = child("red")
    parent = Emitter(count=2, lifetime=1, on_death=[first])
    assert parent.on_death is first
    alone = Effect(parent).state(0.2).position
    parent.on_death = [first, first.copy()]
    both = Effect(parent).state(0.2).position
    assert np.array_equal(both[:8], alone, equal_nan=True)
    assert not np.array_equal(both[8:], alone[2:], equal_nan=True)
    parent.on_death[1].name = "embers"
    assert [node.title("a") for node in parent.timeline.nodes] == [
        "a",
        "a \u203a on death",
        "a \u203a embers",
    ]
    parent.on_death = []
    assert parent.on_death is None


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"flow": "-p", "force": Floor()}, "flow cannot be combined with a collider"),
        ({"on_hit": Emitter()}, "on_hit needs a collider"),
        ({"die_on_hit": True, "force": nbp.Wind()}, "die_on_hit needs a collider"),
        ({"die_on_hit": True, "force": Floor(), "steps": 4}, "cannot be combined with `steps`"),
        ({"max_step": 0.1, "steps": 4}, "both set the step"),
        ({"flow": lambda p, v, t: v}, r"must take \(p, t\)"),
        ({"flow": (1, 0)}, r"takes a function of \(p, t\)"),
        ({"trail": [Emitter(), 3]}, "or a list of them, got 3"),
    ],
)
def test_what_cannot_work_is_refused(given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Emitter(count=2, **given)


def test_the_last_collider_stays_while_an_event_needs_it():
    drops = Emitter(force=Floor(), die_on_hit=True)
    with pytest.raises(ValueError, match="switch die_on_hit off before you remove the last one"):
        drops.force = []
    assert drops.force == (Floor(),)


@pytest.mark.parametrize(
    "given",
    [
        {"on_death": [Emitter(count=1)] * 2},
        {"flow": "-p"},
        {"force": FIELD},
        {"force": nbp.Ball(), "die_on_hit": True},
    ],
)
def test_particle_designer_refuses_what_it_lacks(given, tmp_path):
    with pytest.raises(ValueError, match=list(given)[-1]):
        Effect(Emitter(count=10, **given)).save(tmp_path / "effect.pex")
