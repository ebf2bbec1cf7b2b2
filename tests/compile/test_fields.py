"""A VectorField, in NumPy and in a shader, against SciPy."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.interpolate import RegularGridInterpolator

import notebook_particles as nbp
from notebook_particles import Effect, Emitter, VectorField
from notebook_particles.compile import compile_scene
from notebook_particles.model.properties.addresses import assign

RNG = np.random.default_rng(3)
FLAT = VectorField(
    RNG.normal(size=(5, 7, 2)), (-1, 0.8), (1.5, -1)
)  # Its rows run downwards, as latitudes do.
SOLID = VectorField(RNG.normal(size=(4, 5, 6, 3)), (-1, -1, -0.5), (1, 1.2, 0.5))
POINTS = RNG.uniform(-1.6, 1.6, (200, 3))


def interpolated(field, points):
    n = field.values.shape[-1]
    axes = [
        np.linspace(*each) for each in zip(field.low, field.high, field.values.shape[-2::-1], strict=False)
    ]
    inside = np.clip(points, np.minimum(field.low, field.high), np.maximum(field.low, field.high))
    found = RegularGridInterpolator(axes[::-1], field.values.astype(float))(inside[..., n - 1 :: -1])
    return np.pad(found, [(0, 0), (0, 3 - n)])


def carried(velocity, start, seconds):
    return solve_ivp(lambda t, p: velocity(p[None])[0], (0, seconds), start, rtol=1e-7, atol=1e-9).y[:, -1]


def at_points(**motion):
    return Emitter(position=POINTS, launch_time=0, **motion)


@pytest.mark.parametrize("field", [FLAT, SOLID], ids=["2-D", "3-D"])
def test_a_field_is_interpolated_and_clamped(field):
    expected = interpolated(field, POINTS)
    assert field(POINTS) == pytest.approx(expected)
    assert Effect(at_points(flow=field)).state(0).velocity == pytest.approx(expected, abs=2e-5)


def test_a_flat_field_at_a_flat_point_has_two_components():
    assert FLAT((-1, 0.8)) == pytest.approx(FLAT.values[0, 0])


def test_a_large_grid_spans_many_lines_of_its_texture():
    large = VectorField(RNG.normal(size=(301, 407, 2)), (-2, -2), (2, 2))
    velocity = Effect(at_points(flow=lambda p, t: SOLID(p) + large(p))).state(0).velocity
    assert velocity == pytest.approx(interpolated(SOLID, POINTS) + interpolated(large, POINTS), abs=1e-3)


@pytest.mark.parametrize(
    "flow",
    [
        lambda p, t: 2 * FLAT(p) - SOLID(p),
        lambda p, t, wind=FLAT, k=2.0: np.array([*k * wind(p[:2]), 0]) - SOLID((p.x, p.y, p.z)),
        nbp.Flow("2.0 * wind(p) - air (p)", wind=FLAT, air=SOLID),
    ],
    ids=["closure", "keyword", "GLSL"],
)
def test_formulas_call_fields(flow):
    expected = 2 * interpolated(FLAT, POINTS) - interpolated(SOLID, POINTS)
    assert Effect(at_points(flow=flow)).state(0).velocity == pytest.approx(expected, abs=5e-5)


def test_a_flow_carries_a_particle_and_its_child_starts_where_it_ends():
    start = np.array([0.1, 0.2, 0.0])
    end = carried(lambda p: interpolated(SOLID, p), start, 1.5)
    child = Emitter(count=1, flow=FLAT)
    parent = Emitter(count=1, position=start, launch_time=0, lifetime=1.5, flow=SOLID, on_death=child)
    expected = carried(lambda p: interpolated(FLAT, p), end, 1)
    assert Effect(parent).state(2.5).position[1] == pytest.approx(expected, abs=1e-3)


def test_as_a_force_it_gives_the_acceleration():
    spring = VectorField(-4 * np.stack(np.meshgrid([-1, 1], [-1, 1]), axis=-1), (-1, -1), (1, 1))
    ball = Emitter(count=1, position=(0.5, 0.2), launch_time=0, force=[spring, nbp.Wind(strength=0)])
    assert Effect(ball).state(1).position[0] == pytest.approx(np.cos(2) * np.array([0.5, 0.2, 0]), abs=1e-4)


def test_moving_a_corner_changes_only_uniforms():
    effect = Effect(emitter := at_points(flow=lambda p, t: FLAT(p)))
    before = compile_scene(effect)
    assign(emitter, ("flow", "parameters", "field", "low"), (-2, 2))
    assert compile_scene(effect).blobs.keys() == before.blobs.keys()
    expected = interpolated(FLAT.replace(low=(-2, 2)), POINTS)
    assert effect.state(0).velocity == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros((2, 5, 5)),), "np.stack"),
        ((np.zeros((2, 2, 2, 3)), (0, 0), (1, 1)), "2 samples along z"),
        ((np.full((2, 2, 2), np.nan),), "must be finite"),
        ((np.broadcast_to(np.int8(0), (2049, 2048, 2)),), "4,194,304"),
    ],
)
def test_a_bad_grid_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        VectorField(*arguments)


def test_a_field_works_with_overlays_shader_edits_and_trajectories():
    start = np.array([0.1, 0.2, 0.0])
    end = carried(lambda p: interpolated(FLAT, p), start, 1)
    ball = Emitter(count=1, position=start, launch_time=0, flow=FLAT, overlays=nbp.Paths(), size=2)
    effect = Effect(ball, camera=nbp.Camera.orthographic(2), width=100, height=100)
    picture = effect.render(1.9).pixels
    row, column = int(50 - 50 * end[1]), int(50 + 50 * end[0])
    assert picture[row, column, :3].any()
    ball.shader = nbp.ShaderEdit(effect.shaders[0].vertex + "\n// Edited.")
    assert np.array_equal(effect.render(1.9).pixels, picture)
    assert effect.trajectory(0, [1]).position.ravel() == pytest.approx(end, abs=1e-3)
