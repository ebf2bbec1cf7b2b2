"""Long, stiff, sudden, tiny and huge motions are right by default. Expected values are formulas or SciPy's."""

import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

import notebook_particles as nbp
from notebook_particles import Attractor, Effect, Emitter, Sphere
from tests.canvas import on_paper, one, red

norm = np.linalg.norm


def burst(**properties):
    return Effect(Emitter(launch_time=0, **properties))


def test_no_particle_is_lost_about_an_attractor():
    assert Effect(Emitter(lifetime=20, position=Sphere(0.5), force=Attractor())).lost() == {}


@pytest.mark.parametrize(
    ("radius", "strength", "lifetime", "t"),
    [(1, 0.0172**2, 730, 600), (1.496e11, 1.327e20, 3.2e7, 2e7), (5.3e-11, 253, 1e-15, 7e-16)],
    ids=["days", "the Earth in SI units", "an electron in SI units"],
)
def test_a_circular_orbit_is_right_in_any_units(radius, strength, lifetime, t):
    speed = math.sqrt(strength / radius)
    force = Attractor(strength=strength, softening=0)
    effect = burst(
        count=1, lifetime=lifetime, position=(radius, 0), velocity=(0, speed), force=force, loop=False
    )
    angle = speed / radius * t
    assert effect.state(t).position[0] / radius == pytest.approx(
        [math.cos(angle), math.sin(angle), 0], abs=1e-3
    )


def kepler(t, eccentricity):
    mean = t % (2 * math.pi)
    anomaly = brentq(lambda e: e - eccentricity * math.sin(e) - mean, -1, 8)
    return math.cos(anomaly) - eccentricity, math.sqrt(1 - eccentricity**2) * math.sin(anomaly), 0


def test_fifty_kepler_orbits_stay_within_a_thousandth_of_their_extent():
    turns = np.linspace(0, 2 * math.pi, 16, endpoint=False)
    spin = np.array([[[np.cos(a), -np.sin(a), 0], [np.sin(a), np.cos(a), 0], [0, 0, 1]] for a in turns])
    start = {"position": spin @ (0.5, 0, 0), "velocity": spin @ (0, 3**0.5, 0)}
    effect = burst(**start, lifetime=320, force=Attractor(softening=0))
    times = np.linspace(0, 100 * math.pi, 201)
    expected = np.einsum("pij,tj->pti", spin, [kepler(t, 0.5) for t in times])
    assert norm(effect.trajectory(range(16), times).position - expected, axis=-1).max() < 1e-3 * 2


def test_the_lorenz_flow_agrees_with_scipy():
    def lorenz(p, t):
        return 10 * (p[1] - p[0]), p[0] * (28 - p[2]) - p[1], p[0] * p[1] - 8 / 3 * p[2]

    times = np.linspace(0, 5, 51)
    for start in [(1, 1, 1), (-8, 7, 27)]:
        expected = solve_ivp(
            lambda t, p: lorenz(p, t), (0, 5), start, "DOP853", times, rtol=1e-12, atol=1e-12
        ).y.T
        path = burst(count=1, position=start, flow=lorenz, lifetime=6).trajectory(0, times)
        assert norm(path.position - expected, axis=1).max() < 1e-3 * np.ptp(expected, axis=0).max()
        assert path.velocity == pytest.approx(np.transpose(lorenz(path.position.T, 0)), abs=1e-3)


def test_a_flow_adds_to_a_particles_own_motion():
    effect = burst(count=1, velocity=(0, 2), drag=1, flow=lambda p, t: (3 * t, 0, 0))
    assert effect.state(1).position[0] == pytest.approx([1.5, 2 - 2 / math.e, 0], abs=1e-5)


def test_dry_friction_brings_everything_to_rest_where_it_should():
    effect = burst(velocity=Sphere(1), force=lambda p, v, t: -np.sign(v))
    launch, state = effect.attributes()["velocity"], effect.state(1.5)
    assert state.alive.all() and not state.velocity.any()
    assert state.position == pytest.approx(launch * abs(launch) / 2, abs=1e-4)


def test_friction_along_the_motion_stops_a_particle_too():
    effect = burst(count=200, velocity=Sphere(1), force=lambda p, v, t: -v / norm(v))
    launch, state = effect.attributes()["velocity"], effect.state(1.5)
    assert state.position == pytest.approx(launch * norm(launch, axis=1, keepdims=True) / 2, abs=1e-4)
    assert abs(state.velocity).max() < 1e-4


def test_friction_lets_go_once_it_is_outpulled():
    effect = burst(count=1, lifetime=4, force=lambda p, v, t: (t - np.sign(v[0]), 0, 0))
    assert effect.trajectory(0, [0.9, 3]).position[:, 0] == pytest.approx([0, 2**3 / 6], abs=1e-3)


def test_friction_against_a_moving_belt_carries_a_particle_along():
    effect = burst(count=1, lifetime=4, force=lambda p, v, t: (-np.sign(v[0] - 1), 0, 0))
    assert effect.state(3).position[0, 0] == pytest.approx(2.5, abs=5e-3)


@pytest.mark.parametrize("lifetime", [2, 10])
def test_a_thin_wall_of_force_turns_every_particle_back(lifetime):
    starts = np.linspace((-1, 0), (-1.3, 0), 300)
    wall = lambda p, v, t: (np.where(abs(p[0]) < 0.025, -800, 0), 0, 0)  # noqa: E731
    state = burst(position=starts, velocity=(2, 0), lifetime=lifetime, force=wall).state(1.5)
    assert state.velocity[:, 0] == pytest.approx(-2, abs=2e-3)


def test_max_step_resolves_a_thinner_wall():
    wall = lambda p, v, t: (np.where(abs(p[0]) < 0.001, -8e4, 0), 0, 0)  # noqa: E731
    start = {"position": np.linspace((-1, 0), (-1.3, 0), 50), "velocity": (2, 0), "force": wall}
    assert (burst(**start).state(1.5).velocity[:, 0] > 0).any()
    assert burst(**start, max_step=0.001).state(1.5).velocity[:, 0] == pytest.approx(-2, abs=1e-2)


def test_a_fast_oscillation_is_not_aliased():
    effect = burst(count=1, force=lambda p, v, t: (1000 * np.cos(200 * np.pi * t), 0, 0))
    amplitude = 2000 / (200 * np.pi) ** 2
    assert effect.trajectory(0, [1.9, 1.905]).position[:, 0] == pytest.approx([0, amplitude], abs=1e-3)


@pytest.mark.parametrize("scale", [1e-15, 1e-9, 1, 1e12])
def test_a_spring_is_as_accurate_at_any_scale(scale):
    effect = burst(count=1, position=(scale, 0), force=lambda p, v, t: -400 * p)
    assert effect.state(1.99).position[0, 0] / scale == pytest.approx(math.cos(20 * 1.99), abs=1e-3)


def test_a_plunge_into_a_point_mass_is_hidden_only_from_then_on():
    effect = burst(count=1, position=(1, 0), force=Attractor(softening=0))
    fall = math.pi / 8**0.5
    assert effect.state(fall - 0.01).alive.all()
    assert effect.state(fall + 0.01).lost == {"blew up": 1}


@pytest.mark.parametrize("slowing", [nbp.Wind((0, 0, 0), 9), nbp.Plane((1, 1, 0), (-1, 0, 0), 0, 1)])
def test_a_sprite_that_has_stopped_keeps_its_heading(slowing):
    bar = one(lifetime=50, velocity=(1, 1), force=slowing, stretch=0, aspect=8, size=80)
    rows, columns = np.nonzero(red(on_paper(bar), 40) > 128)
    assert np.polyfit(columns, -rows, 1)[0] == pytest.approx(1, abs=0.05)


def test_children_and_overlays_of_an_old_orbit_are_where_it_is():
    orbit = {
        "position": (30, 0),
        "velocity": (0, 30),
        "force": Attractor(strength=30**3, softening=0),
        "lifetime": 200,
    }
    trail = Emitter(count=400, lifetime=1)
    effect = Effect(one(**orbit, trail=trail, on_death=Emitter(count=2, lifetime=1)))
    state = effect.state(150.1)
    shed = 150.1 - state.age[state.alive]
    assert state.alive.sum() == 3
    assert state.position[state.alive][1:, 0] == pytest.approx(30 * np.cos(shed[1:]), abs=0.06)
    assert effect.state(200.5).position[1:3, 0] == pytest.approx([30 * math.cos(200)] * 2, abs=0.06)
    marked = on_paper(one(**orbit, size=0, overlays=nbp.Paths(color="red", segments=1024)))
    rows, columns = np.nonzero(red(marked, 150.1) > 128)
    assert len(rows) > 200 and np.hypot(rows - 49.5, columns - 49.5) == pytest.approx(30, abs=1.5)


def test_particles_that_spiral_into_a_cusp_settle_there():
    start = {"position": nbp.Disc(0.6), "velocity": nbp.Disc(0.5)}
    state = burst(count=500, **start, force=nbp.Radial(-2), drag=2, lifetime=10).state(9.9)
    assert state.alive.all() and abs(state.position).max() < 1e-3
