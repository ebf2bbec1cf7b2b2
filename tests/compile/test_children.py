import math

import numpy as np
import pytest

from notebook_particles import Cone, Effect, Emitter, Normal, Sphere, Turbulence, Uniform
from tests.canvas import on_paper, one, pixels

V = np.array([1, 4, 0])


@pytest.mark.parametrize(
    ("motion", "death"),
    [
        ({"acceleration": (0, -2, 0)}, V * 1.5 - (0, 1.5**2, 0)),
        ({"drag": 2}, V * (1 - math.exp(-3)) / 2),
        ({"force": lambda p, v, t: -4 * p}, V * math.sin(3) / 2),
    ],
)
def test_a_burst_starts_where_and_when_its_parent_dies(motion, death):
    effect = Effect(one(velocity=V, launch_time=0.25, lifetime=1.5, on_death=Emitter(count=3), **motion))
    assert effect.state(1.74).alive.tolist() == [True, False, False, False]
    state = effect.state(1.75)
    assert state.alive.tolist() == [False, True, True, True]
    assert state.position[1:] == pytest.approx(np.tile(death, (3, 1)), abs=1e-4)


def test_children_can_inherit_velocity_and_colour():
    child = Emitter(count=1, velocity=(0, 0, 1), inherit_velocity=0.5, texture="square", color=(1, 0.5, 1))
    effect = on_paper(one(velocity=V, lifetime=1, fade_time=1, color=(0.4, 0.8, 0), on_death=child))
    assert effect.state(1.5).velocity[1] == pytest.approx([0.5, 2, 1])
    assert pixels(effect, 1)[46, 51].tolist() == [255, 128, 255, 255]
    child.inherit_color = True
    assert pixels(effect, 1)[46, 51].tolist() == [102, 102, 0, 255]


def test_a_trail_is_shed_evenly_along_the_path():
    state = Effect(one(velocity=(4, 0), lifetime=1, trail=Emitter(count=4))).state(0.7)
    assert state.alive.tolist() == [True, True, True, True, False]
    assert state.position[1:4, 0] == pytest.approx([0.5, 1.5, 2.5])


def varied(count, **more):
    return Emitter(
        count=count,
        position=Sphere(0.1),
        velocity=Cone((0.5, 1), 60),
        acceleration=Normal((0, -1, 0), 0.1),
        drag=(0.5, 1),
        launch_time=(0, 0.1),
        lifetime=(0.9, 1),
        fade_time=(0, 0.1),
        size=(2, 6),
        color=Uniform("gray", "white", per_channel=True),
        rotation=(0, 90),
        spin=(0, 90),
        texture=["star", "disc"],
        inherit_color=True,
        **more,
    )


def test_three_levels_with_everything_varying_follow_the_formula_within_16_attributes():
    effect = Effect(varied(2, loop=False, on_death=varied(3, on_death=varied(4))))
    values, state = effect.attributes(), effect.state(2.5)
    assert (
        values["parent"].tolist()
        == state.parent.tolist()
        == [-1, -1, 0, 0, 0, 1, 1, 1, *np.repeat(range(2, 8), 4)]
    )

    def flown(row, age):
        k = values["drag"][row]
        coast = (1 - np.exp(-k * age)) / k
        return (
            values["position"][row]
            + values["velocity"][row] * coast
            + values["acceleration"][row] * (age - coast) / k
        )

    for row in range(8, 32):
        line = [values["parent"][values["parent"][row]], values["parent"][row]]
        age = 2.5 - values["launch_time"][[*line, row]].sum() - values["lifetime"][line].sum()
        expected = flown(row, age) + sum(flown(ancestor, values["lifetime"][ancestor]) for ancestor in line)
        assert state.position[row] == pytest.approx(expected, abs=1e-4)
    assert effect.shaders[2].vertex.count("\nattribute ") <= 15


def test_a_childs_array_has_one_value_for_each_sibling():
    effect = Effect(
        one(count=2, position=[(0, 0), (10, 0)], lifetime=1, on_death=Emitter(position=[(1, 0), (2, 0)]))
    )
    assert effect.state(1.5).position[2:, 0].tolist() == [1, 2, 11, 12]


def test_children_loop_with_their_root():
    effect = Effect(
        Emitter(count=1, lifetime=1, velocity=(1, 0), on_death=Emitter(count=1, lifetime=3, velocity=(0, 1)))
    )
    expected = [(0.25, 0, 0), (1, 0.25, 0), (1, 1.25, 0), (1, 2.25, 0)]
    assert effect.state(1000.25).position == pytest.approx(np.array(expected))


def test_a_lost_parent_takes_its_children_with_it():
    effect = Effect(one(position=(1, 0), force=lambda p, v, t: 5 * p**3, on_death=Emitter(count=2)))
    assert effect.state(2.5).lost == {"blew up": 2}


def test_an_emitter_cannot_be_its_own_child():
    emitter = Emitter(count=1)
    with pytest.raises(ValueError, match="own children"):
        emitter.trail = emitter
    assert emitter.trail is None


def test_more_variety_than_a_shader_can_read_is_refused_where_it_is_typed():
    root = varied(1, on_death=varied(1, on_death=varied(1)))
    effect = Effect(root)
    with pytest.raises(ValueError, match="Make some properties constant"):
        root.force = [Turbulence((0, 1))] * 8
    assert effect.state(0.5).alive[0]
