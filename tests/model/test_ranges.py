"""Arithmetic that would leave float32's range is rescaled or refused, never turned into 0."""

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Effect, Emitter
from notebook_particles.glsl.ranges import Evaluation
from tests.compile.test_forces import BINARY, UNARY

GM, AU = 1.327e20, 1.496e11
YEAR = 2 * np.pi * np.sqrt(AU**3 / GM)


def newton(p, v, t, G=6.674e-11, M=GM / 6.674e-11):
    return -G * M * p / np.linalg.norm(p) ** 3


def planet(force, distance=AU):
    speed = np.sqrt(GM / distance)
    return Emitter(
        count=1, launch_time=0, position=(distance, 0), velocity=(0, speed), lifetime=YEAR, force=force
    )


@pytest.mark.parametrize("force", [nbp.Attractor(strength=GM), newton], ids=["Attractor", "formula"])
def test_the_earth_orbits_the_sun_in_si_units(force):
    effect = Effect(
        planet(force),
        width=100,
        height=100,
        camera=nbp.Camera(eye=(0, 0, 2 * AU), fov=90, near=AU, far=3 * AU),
    )
    for turn in (0.25, 0.9):
        expected = np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn), 0
        assert effect.state(turn * YEAR).position[0] / AU == pytest.approx(expected, abs=1e-3)
    rows, columns = np.nonzero(effect.render(YEAR / 4).pixels[..., 0])
    assert (rows.mean(), columns.mean()) == pytest.approx((24.5, 49.5), abs=0.5)
    effect.fit_camera()
    assert effect.render(YEAR / 2).pixels[:, :15, 0].any()


def test_a_formula_that_overflows_at_launch_is_refused():
    with pytest.raises(ValueError, match=r"Emitter.force: .* passes through 1e\+42.* units"):
        planet(newton, distance=1e14)
    earth = planet(newton)
    with pytest.raises(ValueError, match="passes through"):
        earth.position = nbp.Ring(1e14)
    assert earth.position == (AU, 0, 0)


@pytest.mark.parametrize("source", [lambda p, v, t, q=1.0: q * q * 1e30 * p, "q * q * 1e30 * p"])
def test_a_formula_that_underflows_at_launch_is_refused(source):
    with pytest.raises(ValueError, match=r"passes through 2.56e-40"):
        Emitter(position=(0.01, 0), lifetime=1e5, force=nbp.Force(source, q=1.6e-20))


def test_a_tail_too_faint_to_matter_may_underflow():
    bump = Emitter(
        count=1, launch_time=0, position=(1, 0), force=lambda p, v, t: p * np.exp(-p @ p / 1e-5 / 500)
    )
    assert Effect(bump).state(1).position[0] == pytest.approx([1, 0, 0])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: nbp.Attractor(strength=1e-40), "turn into 0"),
        (lambda: nbp.Attractor(strength=(0, 1e-40)), "turn into 0"),
        (lambda: Emitter(position=(1e-40, 0)), "turn into 0"),
        (lambda: nbp.Force("k * p", k=1e-50), "turn into 0"),
        (lambda: Emitter(position=(1, 0), force=lambda p, v, t: 1e-50 * p * 1e30 * 1e20), "through 1e-50"),
        (lambda: nbp.Attractor(strength=1e37), r"within ±1e\+36"),
        (lambda: Emitter(position=nbp.Normal(0, 1e30)), r"within ±1e\+18"),
        (lambda: Emitter(position=(1e19, 0)), r"within ±1e\+18"),
    ],
)
def test_a_constant_outside_the_range_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("size", [1e-25, 1e17])
def test_shapes_and_directions_hold_at_any_scale(size):
    ring = Emitter(count=50, launch_time=0, position=nbp.Ring(size), velocity=nbp.Outward(size))
    assert np.linalg.norm(Effect(ring).state(1).position.astype(float) / size, axis=1) == pytest.approx(
        2, rel=1e-4
    )


@pytest.mark.parametrize("function", [*UNARY, *BINARY])
def test_the_range_check_reads_what_the_tracer_prints(function):
    p, v = np.array([0.3, 0.4, 0.7]), np.array([0.9, 0.2, 0.5])
    call = (lambda p, v: function(p, v)) if function in BINARY else (lambda p, v: function(p))
    source = nbp.Force(lambda p, v, t: 1.0 * call(p, v)).source
    with np.errstate(invalid="ignore"):
        expected = 1.0 * call(p, v)
    assert Evaluation(source, {"p": p, "v": v}, bounded=True).result == pytest.approx(expected, nan_ok=True)


def test_an_orthographic_camera_sees_the_earth():
    effect = Effect(planet(newton), width=100, height=100, camera=nbp.Camera.orthographic(4 * AU))
    rows, columns = np.nonzero(effect.render(YEAR / 4).pixels[..., 0])
    assert (rows.mean(), columns.mean()) == pytest.approx((24.5, 49.5), abs=0.5)
