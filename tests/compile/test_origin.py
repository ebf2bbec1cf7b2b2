"""A scene in map coordinates is the same scene as near (0, 0, 0), moved."""

import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Camera, Effect, Emitter
from notebook_particles.compile import compile_scene
from notebook_particles.inspection.picking import pick
from notebook_particles.inspection.systems import particle_systems
from tests.canvas import pixels

MAP = np.array([512_345.678, 5_400_000.123, 0])
POINTS = np.random.default_rng(0).uniform(-0.5, 0.5, (20, 3))
SWIRL = np.random.default_rng(1).uniform(-1, 1, (3, 3, 2))


def dots(**given):
    return Emitter(**{"count": 20, "velocity": nbp.Sphere(0.3), "texture": "disc", "size": 10, **given})


def at(o, *offset):
    return tuple((o + (offset or 0)).tolist())


def field(o):
    return nbp.VectorField(SWIRL, at(o, -1, -1, 0), at(o, 1, 1, 0))


SCENES = {
    "places": lambda o: [
        dots(
            position=o + POINTS, color=nbp.ByValue("y", "viridis", (o[1] - 1, o[1] + 1)), trail=nbp.Ribbon()
        ),
        dots(position=(at(o, -1, 0, 0), at(o, 0, 0.3, 0)), on_death=dots(count=2, position=(0.1, 0))),
        dots(position=nbp.Keyframes({0: nbp.Normal(at(o), 0.1), 1: nbp.Choice([at(o), at(o, 0.3, 0, 0)])})),
        dots(position=nbp.Ring(0.2, center=at(o)), velocity=nbp.Outward(0.3)),
    ],
    "paths": lambda o: [
        dots(path=[at(o), at(o, 0.5, 0.2, 0)], position=nbp.Disc(0.1), velocity=nbp.Outward(0.3)),
        dots(path=[(0, 0), (0.5, 0.2)], position=at(o)),
    ],
    "forces": lambda o: [
        dots(
            position=nbp.Line(at(o), at(o, 0.3, 0, 0)),
            force=[nbp.Attractor(at(o, 0, -0.7, 0), softening=0.5), nbp.Floor(o[1] - 0.2), field(o)],
        )
    ],
    "formulas": lambda o: [
        dots(position=at(o), force=lambda p, v, t, c=at(o, 0.2, 0, 0): -4 * (p - c)),  # noqa: B008
        dots(position=at(o), force=lambda p, v, t: (o - p) / (1 + np.linalg.norm(p - o))),
        dots(position=at(o), flow=lambda p, t, y=o[1], f=field(o): f(p) + np.array([p.y - y, o[0] - p.x, 0])),  # noqa: B008
    ],
    "recording": lambda o: [nbp.Recording(o + np.array([POINTS, -POINTS]), times=[0, 2], size=10)],
    "solids": lambda o: [
        nbp.Cube(position=at(o, 0.5, 0, 0), size=0.3, spin=30),
        nbp.Mesh(o + POINTS[:6], cull=False),
        dots(position=at(o), mesh=nbp.Cube(), texture="glow"),
    ],
}


def scene(name, o):
    return Effect(*SCENES[name](o), width=120, height=90, camera=Camera(at(o, 0.3, 0.2, 1.2), at(o)))


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_and_moves_the_same(name):
    near, far = scene(name, 0 * MAP), scene(name, MAP)
    assert far.state(1.3).position - MAP == pytest.approx(near.state(1.3).position, abs=3e-4, nan_ok=True)
    assert (np.abs(pixels(far, 1.3) - pixels(near, 1.3)) > 3).mean() < 1e-3
    assert (
        near.state(1.3).position.dtype == np.float32 and "origin" not in compile_scene(near).parts["canvas"]
    )


def test_heights_a_tenth_apart_stay_apart(tmp_path):
    heights = 5_400_000 + np.arange(20) / 10
    effect = Effect(Emitter(position=[(0, y) for y in heights], launch_time=0), width=100, height=400)
    effect.fit_camera()
    effect.save(tmp_path / "a.json")
    exec(effect.to_code(), names := {})
    for each in (effect, nbp.load(tmp_path / "a.json"), names["effect"], pickle.loads(pickle.dumps(effect))):
        paths = each.trajectory(range(20), [1]).position[:, 0]
        for position in (each.state(1).position, each.attributes()["position"], paths):
            assert position[:, 1] == pytest.approx(heights, abs=1e-6, rel=0)
    lit = pixels(effect)[:, 50, 0] > 60
    assert np.count_nonzero(lit[1:] > lit[:-1]) == 20
    assert pick(*particle_systems(effect), 50, lit.argmax(), 1)[1] == 19


def test_any_other_use_of_p_is_the_true_position():
    ball = Emitter(count=1, position=at(MAP), launch_time=0, force=lambda p, v, t: 1e-6 * p)
    assert Effect(ball).state(1).velocity[0] == pytest.approx(1e-6 * MAP, rel=1e-5)


def test_a_grid_and_default_limits_are_in_true_coordinates():
    def picture(o):
        emitter = dots(position=o + POINTS, color=nbp.ByValue("y", "viridis"))
        grid = nbp.Grid(low=at(o, -1, -1, 0), high=at(o, 1, 1, 0), step=0.2)
        drawn = pixels(
            Effect(emitter, grid, width=120, height=90, camera=Camera.orthographic(2, target=at(o)))
        )
        return drawn, emitter.color.high - o[1]

    (near, high), (far, far_high) = picture(0 * MAP), picture(MAP.round())
    assert np.abs(far - near).max() <= 2 and far_high == pytest.approx(high)
