"""Impacts, resting and the children that impacts launch, against formulas."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Ball, Container, Effect, Emitter, Floor, Plane, Sphere, Turbulence
from tests.canvas import on_paper, one, path_of, red

norm = np.linalg.norm
G = (0, -10, 0)
WAYS = pytest.mark.parametrize("way", [{}, {"drag": 0}], ids=["parabolas", "integrated"])


def test_an_elastic_box_keeps_every_speed_and_every_particle():
    box = Container((-1, -0.5, -0.3), (1, 0.5, 0.3), bounce=1, friction=0)
    effect = Effect(one(count=10_000, position=Sphere(0.2), velocity=Sphere(3), force=box, lifetime=101))
    launch, state = effect.attributes(), effect.state(100)
    assert state.alive.all()
    assert norm(state.velocity, axis=1) == pytest.approx(norm(launch["velocity"], axis=1), rel=1e-4)
    half = np.array([1, 0.5, 0.3], np.float32)
    assert (abs(state.position) <= half).all()
    unfolded = launch["position"] + 100 * launch["velocity"].astype(float)
    assert state.position == pytest.approx(abs((unfolded - half) % (4 * half) - 2 * half) - half, abs=1e-3)


def test_a_flat_container_has_no_walls_along_its_missing_axis():
    ball = one(velocity=(2, 0, 1), force=Container((-1, -1), (1, 1), bounce=1))
    assert path_of(ball, [1])[0] == pytest.approx([0, 0, 0.5 + 0.5 * 0.9], abs=1e-5)


@WAYS
def test_a_tilted_plane_reflects_a_falling_particle(way):
    ball = one(
        position=(0, 5), acceleration=G, force=Plane((0, 0, 0), (1, 1, 0), bounce=1), lifetime=3, **way
    )
    assert path_of(ball, [1.5])[0] == pytest.approx([5, -1.25, 0], abs=1e-4)


@WAYS
def test_a_particle_slides_down_a_ramp_and_stops_in_the_corner(way):
    ramp = Plane((0, 0, 0), (0.6, 0.8, 0), bounce=0)
    wall = Plane((4, 0, 0), (-1, 0, 0), bounce=0.5)
    expected = [(0.8 * 0.75, -0.6 * 0.75, 0), (4, -3, 0)]
    for walls in ([ramp, wall], [wall, ramp]):
        ball = one(acceleration=G, force=walls, lifetime=20, **way)
        assert path_of(ball, [0.5, 19]) == pytest.approx(np.array(expected), abs=1e-4)


def test_a_ball_scatters_by_the_angle_of_its_surface():
    offsets = np.linspace(-0.99, 0.99, 23)
    starts = np.stack([np.full(23, -30), offsets], axis=1)
    state = Effect(
        one(count=23, position=starts, velocity=(20, 0), force=Ball(radius=1, bounce=1), lifetime=9)
    ).state(2)
    normal = np.stack([-np.sqrt(1 - offsets**2), offsets, 0 * offsets], axis=1)
    assert state.velocity / 20 == pytest.approx((1, 0, 0) - 2 * normal[:, :1] * normal, abs=1e-4)


def test_a_particle_leaves_a_smooth_ball_at_two_thirds_of_its_height():
    ball = one(position=(0, 1), velocity=(0.1, 0), acceleration=G, force=Ball(radius=1, bounce=0), lifetime=3)
    path = Effect(ball).trajectory(0, np.linspace(0, 2.5, 251))
    assert (norm(path.position, axis=1) > 1 - 1e-4).all()
    height = (2 + 0.1**2 / 10) / 3
    assert path.velocity[-1, 0] == pytest.approx(math.sqrt(10 * height) * height, rel=1e-3)


@given(st.floats(0, 4.9), st.floats(0, 0.9), st.sampled_from([0, 0.2]), st.booleans())
def test_nothing_passes_through_or_is_lost_among_several_colliders(t, bounce, friction, stirred):
    walls = [
        Container((-1, -1, -1), (1, 1, 1), bounce, friction),
        Ball((0.3, -0.6, 0), 0.3, bounce, friction),
        Plane((-0.5, -1, 0), (1, 1, 0), bounce, friction),
    ]
    launch = {"position": Sphere(0.3, (0, 0.5, 0)), "velocity": Sphere(4), "acceleration": G}
    state = Effect(one(count=48, **launch, force=walls + [Turbulence(5)] * stirred, lifetime=5)).state(t)
    p = state.position
    assert state.alive.all()
    assert abs(p).max() <= 1 + 1e-5 and norm(p - (0.3, -0.6, 0), axis=1).min() > 0.3 - 1e-4
    assert (p[:, 0] + p[:, 1]).min() > -1.5 - 1e-4


def test_a_particle_at_rest_stops_spinning():
    bar = one(position=(0, 5), acceleration=G, force=Floor(bounce=0), spin=30, aspect=8, size=80, lifetime=9)
    for t in (1.2, 8):
        rows, columns = np.nonzero(red(on_paper(bar), t) > 128)
        assert np.polyfit(columns, -rows, 1)[0] == pytest.approx(math.tan(math.radians(30)), abs=0.03)


@WAYS
def test_children_launch_where_and_when_their_parent_first_hits(way):
    heights = np.array([1.25, 5, 45])  # The last never lands.
    splash = Emitter(count=2, velocity=(0, 0, 1), lifetime=5, inherit_velocity=0.5)
    drops = one(
        count=3, position=np.outer(heights, (0, 1)), velocity=(2, 0), acceleration=G, lifetime=2.5, **way
    )
    drops.update(force=Floor(bounce=0.5, friction=0), on_hit=splash)
    effect, fall = Effect(drops), np.sqrt(heights[:2] / 5).repeat(2)
    assert effect.state(0.7).alive.tolist() == [True] * 5 + [False] * 4
    state = effect.state(3)
    assert state.alive.tolist() == [False] * 3 + [True] * 4 + [False] * 2
    assert state.age[3:7] == pytest.approx(3 - fall, abs=1e-4)
    expected = np.stack([2 * fall + (3 - fall), 2.5 * fall * (3 - fall), 3 - fall], axis=1)
    assert state.position[3:7] == pytest.approx(expected, abs=1e-4)
    assert effect.trajectory([3, 5], [3]).position[:, 0] == pytest.approx(expected[::2], abs=1e-4)


def test_dying_on_a_hit_ends_the_trail_and_triggers_the_death():
    drop = one(position=(0, 5), acceleration=G, force=Floor(), die_on_hit=True, lifetime=4)
    drop.update(on_death=Emitter(count=1, lifetime=9), trail=Emitter(count=8, lifetime=9))
    effect = Effect(drop)
    assert effect.state(0.99).alive[:2].tolist() == [True, False]
    state = effect.state(5)
    assert state.alive.tolist() == [False, True, True, True] + [False] * 6
    assert (state.age[1], *state.position[1]) == pytest.approx((4, 0, 0, 0), abs=1e-4)
    assert effect.state(1.01).alive[:2].tolist() == [False, True] and effect.lost() == {}


def test_hits_pass_down_the_generations_of_a_loop():
    ripple = Emitter(count=1, lifetime=0.5)
    droplet = Emitter(count=1, velocity=(1, 2.5), acceleration=G, lifetime=1, force=Floor(), on_hit=ripple)
    rain = Emitter(count=4, position=(0, 5), acceleration=G, force=Floor(), die_on_hit=True, on_hit=droplet)
    state = Effect(rain).state(1000.1)
    ripples = np.flatnonzero(state.alive & (state.particle >= 8))
    assert state.age[ripples] == pytest.approx([0.1], abs=1e-4)
    assert state.position[ripples[0]] == pytest.approx([0.5, 0, 0], abs=1e-4)
