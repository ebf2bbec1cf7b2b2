"""Shapes, curves, forces, children and every preset draw the same picture in Chromium as in moderngl."""

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Cone, Emitter, OverLife, Sphere, presets
from tests.canvas import one
from tests.compile.test_children import varied
from tests.compile.test_forces import BINARY, PROBLEMS, UNARY, solved

from .test_parity import blob, cloud, scene
from .test_solids import beyond_silhouettes

FLOOR = nbp.Floor(-0.6, bounce=(0.4, 0.8), friction=0.1)
FALLING = {"acceleration": (0, -3, 0), "velocity": Cone((0.5, 1.5), 100)}

LAYERS = {
    "shapes": lambda: [
        cloud(count=80, position=shape, velocity=nbp.Outward((0.2, 0.4)))
        for shape in (Sphere(0.3), nbp.Disc(0.6), nbp.Ring(0.7, 0.1), nbp.Line((-1, -0.5), (1, 0.5)))
    ],
    "curves": lambda: [
        cloud(
            size=OverLife([0, 1, 0.3, 0.8, 0.2, 1, 0.5, 0]) * (15, 40),
            color=OverLife([("red", 0), "gold", ("blue", 0.4)], at=[0, 0.2, 1]),
            rotation=OverLife([0, (90, 400)]),
            texture="star",
        )
    ],
    "image": lambda: [Emitter.from_image(blob(40, 30, 3), 3000, velocity=Sphere(0.4), size=6)],
    "paths": lambda: [
        Emitter(
            count=60, path=nbp.Path([(-1, 0), (0, 0.7), (1, 0)], closed=True), velocity=Sphere(0.4), size=25
        ),
        Emitter(count=60, path=lambda t: (np.cos(3 * t), -0.5), velocity=Sphere(0.4), size=25),
    ],
    "orbit": lambda: [cloud(orbit=nbp.Orbit(OverLife([0, 0.4]), rate=(-200, 200)))],
    "drag and stretch": lambda: [cloud(drag=(0, 3), stretch=0.1, size=(6, 12), **FALLING)],
    "fields": lambda: [
        cloud(force=[nbp.Wind(), nbp.Attractor(softening=0.4), nbp.Vortex(pull=1), nbp.Radial(0.2, 0.5)])
    ],
    "turbulence": lambda: [cloud(force=nbp.Turbulence(1))],
    "own force": lambda: [cloud(force=lambda p, v, t, k=4.0: -k * p - 0.1 * v + np.sin(5 * t))],
    "fixed steps": lambda: [cloud(force="-9.0 * p", steps=4)],
    "floor": lambda: [cloud(force=FLOOR, **FALLING)],
    "floor and drag": lambda: [cloud(force=FLOOR, drag=0.5, **FALLING)],
    "three varied levels": lambda: [varied(12, period=1, on_death=varied(12, on_death=varied(25)))],
    "every traced function": lambda: [
        cloud(path=lambda t: 1e-4 * sum(f(np.array([0.3, 0.4, 0.5]) * (t + 0.13) / 3) for f in UNARY[:13])),
        cloud(
            path=lambda t: 0 * sum([*(f(t + 0.1) for f in UNARY[13:]), *(g(t, (1, 2, 3)) for g in BINARY)])
        ),
        cloud(path=lambda t: 0.1 * np.tanh(np.where(t > (0.5, 1), t ** np.array([1.5, 2]), (t, -t)))),
    ],
}


@pytest.mark.parametrize("name", LAYERS)
def test_every_kind_of_motion_looks_the_same(name, assert_parity):
    assert_parity(scene(*LAYERS[name]()), 1.3)


WITH_MESHES = ["campfire", "confetti", "explosion", "missile", "tornado"]


@pytest.mark.parametrize("name", WITH_MESHES)
def test_a_preset_with_mesh_particles_looks_the_same_but_for_silhouettes(name, stage):
    effect = getattr(presets, name)()
    t = 2.25 if name == "missile" else effect.poster_time  # After the impact.
    browser = stage.render(effect, t)
    assert beyond_silhouettes(browser, effect.render(t))
    assert not beyond_silhouettes(browser, effect.render(t + 1 / 60))


@pytest.mark.parametrize(
    "name", [name for name in presets.__all__ if name not in (*WITH_MESHES, "sprite_cube")]
)
def test_every_particle_preset_looks_the_same(name, assert_parity):
    effect = getattr(presets, name)()
    assert_parity(effect, effect.poster_time)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_browser_agrees_with_scipy(name, stage):
    function, force, p, v, duration = PROBLEMS[name]
    path = solved(function, p, v, np.linspace(0, duration, 200))
    # A window of 100 pixels on the true end of the path, where each pixel is 1e-4 of the path's extent.
    camera = nbp.Camera.orthographic(0.01 * np.ptp(path, axis=0).max(), target=path[-1])
    ball = one(position=p, velocity=v, force=force or function, lifetime=duration + 1, size=2)
    rows, columns = np.nonzero(
        stage.render(scene(ball, width=100, height=100, camera=camera), duration)[..., 0]
    )
    assert len(rows) and np.hypot(rows.mean() - 49.5, columns.mean() - 49.5) < 10
