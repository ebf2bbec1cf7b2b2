import numpy as np
import pytest
from scipy import stats

from notebook_particles import Cone, Disc, Effect, Emitter, Line, Orbit, Outward, OverLife, Path, Ring, Sphere
from tests.canvas import one, path_of

CENTRE, AXIS = np.array([1, 2, 3]), np.array([2, -1, 2]) / 3
SIDE = np.array([1, 2, 0]) / 5**0.5


def placed(shape):
    """Positions from the shader, having checked that `attributes` agrees."""
    effect = Effect(one(count=5000, position=shape))
    positions = effect.state(0).position
    assert np.abs(positions - effect.attributes()["position"]).max() < 2e-5
    return positions


def assert_even(*fractions):
    """Each is uniform on 0 to 1, and so is each pair's grid."""
    for values in fractions:
        assert values.min() > -1e-4 and values.max() < 1 + 1e-4
        assert stats.kstest(values, "uniform").pvalue > 0.001
    cells = np.histogramdd(np.clip(np.transpose(fractions), 0, 1), 4, [(0, 1)] * len(fractions))[0]
    assert stats.chisquare(cells.ravel()).pvalue > 0.001


def turn(offsets):
    return np.arctan2(offsets @ np.cross(AXIS, SIDE), offsets @ SIDE) / (2 * np.pi) + 0.5


def length(vectors):
    return np.linalg.norm(vectors, axis=1)


def test_a_sphere_is_filled_evenly():
    offsets = placed(Sphere(2, CENTRE)) - CENTRE
    assert_even((length(offsets) / 2) ** 3, (offsets @ AXIS / length(offsets) + 1) / 2, turn(offsets))


def test_a_spheres_surface_is_covered_evenly():
    offsets = placed(Sphere(2, CENTRE, surface=True)) - CENTRE
    assert length(offsets) == pytest.approx(2, abs=1e-5)
    assert_even(offsets @ AXIS / 4 + 0.5, turn(offsets))


@pytest.mark.parametrize(("shape", "inner"), [(Disc(2, CENTRE, AXIS), 0), (Ring(1.5, 1, CENTRE, AXIS), 1)])
def test_discs_and_bands_are_flat_and_even(shape, inner):
    offsets = placed(shape) - CENTRE
    assert offsets @ AXIS == pytest.approx(0, abs=1e-5)
    assert_even((length(offsets) ** 2 - inner**2) / (4 - inner**2), turn(offsets))


@pytest.mark.parametrize("shape", [Disc(2, CENTRE, AXIS, surface=True), Ring(2, center=CENTRE, normal=AXIS)])
def test_a_rim_is_a_circle(shape):
    offsets = placed(shape) - CENTRE
    assert length(offsets) == pytest.approx(2, abs=1e-5)
    assert_even(turn(offsets))


def test_a_line_is_even():
    offsets = placed(Line(CENTRE, CENTRE + 3 * AXIS)) - CENTRE
    assert np.cross(offsets, AXIS) == pytest.approx(0, abs=1e-5)
    assert_even(offsets @ AXIS / 3)


@pytest.mark.parametrize("angle", [12, 90, 180])
def test_a_cone_fills_its_half_angle_evenly(angle):
    vectors = placed(Cone((1, 3), angle, AXIS))
    depth = (1 - vectors @ AXIS / length(vectors)) / (1 - np.cos(np.radians(angle)))
    assert_even(depth, turn(vectors), (length(vectors) - 1) / 2)


def test_a_flat_cone_is_a_fan():
    x, y, z = placed(Cone(1, 30, (1, 1, 0), flat=True)).T
    assert z == pytest.approx(0, abs=1e-6)
    assert_even((np.degrees(np.arctan2(y, x)) - 15) / 60)


def test_outward_launches_from_the_shapes_centre():
    effect = Effect(one(count=50, position=Sphere(2, CENTRE, surface=True), velocity=Outward(3)))
    state = effect.state(0)
    assert state.velocity == pytest.approx((state.position - CENTRE) * 1.5, abs=1e-5)
    assert effect.attributes()["velocity"] == pytest.approx(state.velocity, abs=1e-5)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (Path([(0, 0), (4, 0), (4, 4)], smooth=False), [(0, 0, 0), (2, 0, 0), (4, 0, 0), (4, 2, 0)]),
        (Path([(0, 0), (4, 0), (4, 4), (0, 4)], closed=True), [(0, 0, 0), (4, 0, 0), (4, 4, 0), (0, 4, 0)]),
        (
            lambda t, r=2: (r * np.cos(np.pi * t), r * np.sin(np.pi * t)),
            [(2, 0, 0), (0, 2, 0), (-2, 0, 0), (0, -2, 0)],
        ),
    ],
)
def test_a_moving_emitter_leaves_its_particles_where_they_were_born(path, expected):
    effect = Effect(Emitter(count=4, lifetime=2, path=path))
    for t in (0.1, 1.3):
        assert effect.state(t).position == pytest.approx(np.array(expected), abs=1e-5)


def test_a_smooth_path_is_a_catmull_rom_spline():
    effect = Effect(Emitter(count=8, path=Path([(1, 0), (0, 1), (-1, 0), (0, -1)], closed=True)))
    assert effect.state(0).position[1] == pytest.approx(
        [10 / 16, 10 / 16, 0]
    )  # Weights -1, 9, 9, -1 over 16.


def test_an_orbit_spirals():
    spiral = one(position=(5, 0), orbit=Orbit(OverLife([1, 3]), angle=90, rate=90), lifetime=2)
    assert path_of(spiral, [0, 1]) == pytest.approx(np.array([(5, 1, 0), (3, 0, 0)]), abs=1e-5)
    assert Effect(spiral).state(1).velocity[0] == pytest.approx([-1, -np.pi, 0], abs=1e-3)
