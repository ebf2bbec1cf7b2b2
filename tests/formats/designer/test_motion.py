"""Imported particles go where a small-step simulation of the engines puts them."""

import numpy as np
import pytest

import notebook_particles as nbp

from .builders import BUSY, saved

LIFE = 2.0
SAMPLES = 8


def simulated(keys, up):
    """Offsets from the source at even times before death, as x + iy with y up."""
    get, steps = lambda key: keys.get(key, 0), 16_000
    flip, dt = keys.get("yCoordFlipped", 1), LIFE / steps
    angle, radius = np.radians(get("angle")), get("maxRadius")
    last = radius if get("minRadius") == -1 and up == 1 else get("minRadius")
    p, v, path = 0j, get("speed") * complex(np.exp(1j * angle)), []
    gravity = complex(get("gravityx"), get("gravityy"))
    push = complex(get("radialAcceleration"), get("tangentialAcceleration"))
    for step in range(steps):
        if get("emitterType") == 1:
            theta = angle + np.radians(get("rotatePerSecond")) * step * dt
            r = radius + (last - radius) * step / steps
            p = complex(-r * np.cos(theta), -r * np.sin(theta) * flip)
        path.append(complex(p.real, p.imag * up))
        v += (gravity + push * (p / abs(p) if p else 0)) * dt
        p += flip * v * dt
    return np.array(path[:: steps // SAMPLES])


def path(effect):
    points = np.array([effect.state(LIFE * i / SAMPLES).position[0] for i in range(SAMPLES)])
    return points[:, 0] + 1j * points[:, 1]


THROWN = {"angle": 60, "speed": 150, "gravityx": 20, "gravityy": -120}
SWIRLED = {**THROWN, "radialAcceleration": -90, "tangentialAcceleration": 70}
CIRCLING = {"emitterType": 1, "angle": 30, "maxRadius": 120, "minRadius": 20, "rotatePerSecond": 200}
CASES = {
    "thrown": THROWN,
    "backwards": {**THROWN, "speed": -80},
    "swirled": SWIRLED,
    "pushed out": {"angle": 200, "speed": 5, "radialAcceleration": 60, "tangentialAcceleration": -100},
    "through the centre": {"angle": 270, "speed": 150, "radialAcceleration": -380},
    "circling": {**CIRCLING, **SWIRLED},
    "widening": {**CIRCLING, "maxRadius": 0, "minRadius": 150, "rotatePerSecond": -90},
    "last radius -1": {**CIRCLING, "minRadius": -1},
}


def check(effect, keys, up):
    expected = simulated(keys, up)
    extent = max(np.ptp(expected.real), np.ptp(expected.imag))
    assert np.abs(path(effect) - complex(160, 240 * up) - expected).max() < 0.005 * extent


@pytest.mark.parametrize("case", CASES)
def test_a_path_is_within_half_a_percent_of_the_simulation(folder, suffix, case):
    effect = folder.load(suffix, sourcePositionx=160, sourcePositiony=240, **CASES[case])
    check(effect, CASES[case], up=1 if suffix == ".plist" else -1)


@pytest.mark.parametrize(("keys", "flip"), [(SWIRLED, -1), (CIRCLING, -1), (CIRCLING, 0)])
def test_y_coord_flipped_acts_as_in_cocos(folder, keys, flip):
    keys = {**keys, "yCoordFlipped": flip}
    check(folder.load(".plist", sourcePositionx=160, sourcePositiony=240, **keys), keys, up=1)


def test_starling_ignores_y_coord_flipped(folder):
    effect = folder.load(".pex", sourcePositionx=160, sourcePositiony=240, yCoordFlipped=-1, **THROWN)
    check(effect, THROWN, up=-1)


def test_a_config_name_makes_cocos_cut_radii_to_integers(folder):
    effect = folder.load(".plist", emitterType=1, maxRadius=5.9, minRadius=5.9, configName="ring")
    assert effect.state(0).position[0] == pytest.approx([-5, 0, 0], abs=1e-3)


@pytest.mark.parametrize(
    "keys",
    [
        {"gravityy": -50},
        {"speedVariance": 5, "angleVariance": 360},
        {"speedVariance": 60, "angleVariance": 360, "tangentialAcceleration": 50},
        {"speed": 20, "speedVariance": 20, "particleLifespan": 12},
    ],
)
def test_slow_particles_held_at_the_centre_are_not_lost(folder, keys):
    keys = {"particleLifespan": 5, "sourcePositionx": 300, "radialAcceleration": -400, **keys}
    assert folder.load(".plist", **keys).lost() == {}


def test_each_variance_is_drawn_evenly_and_apart_from_the_others(folder):
    keys = {**BUSY, "maxParticles": 4000, "angleVariance": -20}
    drawn = folder.load(".plist", **keys).attributes()
    vx, vy, _ = drawn["velocity"].T
    units = [
        (drawn["position"][:, 0] - 160.5) / 12,
        (drawn["position"][:, 1] - 240.25) / 3.5,
        (np.hypot(vx, vy) - 90) / 20.5,
        (np.degrees(np.arctan2(vy, vx)) - 75.5) / 20,
        (drawn["lifetime"] - 1.5) / 0.25,
        (drawn["rotation"] + 10) / 15,
        (drawn["color"][:, 1] - 0.5) / 0.1,
        (drawn["color"][:, 3] - 0.8) / 0.05,
    ]
    for unit in units:
        assert np.quantile(unit, [0, 0.25, 0.5, 0.75, 1]) == pytest.approx([-1, -0.5, 0, 0.5, 1], abs=0.04)
    assert np.abs(np.corrcoef(units) - np.eye(len(units))).max() < 0.05


@pytest.mark.parametrize(
    "keys", [BUSY, CIRCLING, {"speed": 300, "angleVariance": 10, "sourcePositiony": -900}]
)
def test_the_camera_frames_the_effect(folder, suffix, keys):
    effect = folder.load(suffix, **keys)
    state, camera = effect.state(), effect.camera
    offsets = (state.position[state.alive] - camera.target)[:, :2] / camera.height / (2 / 3, 1 / 2)
    assert 0.5 < np.abs(offsets).max() < 1


def test_particles_that_fall_far_do_not_shrink_the_source_out_of_sight(folder):
    effect = folder.load(".plist", particleLifespan=12, gravityy=-300)
    assert effect.camera.height <= 480
    assert np.asarray(effect.render())[:80, :, :3].max() == 255


def test_a_moved_effect_keeps_its_shape_and_saves(folder, suffix):
    effect = folder.load(suffix, **SWIRLED)
    before = effect.state(1).position
    effect.layers[0].position = np.add(effect.layers[0].position, (70, -30, 0)).tolist()
    for moved in (effect, *(nbp.load(saved(folder, effect, kind)) for kind in (suffix, ".json"))):
        assert np.abs(moved.state(1).position - before - (70, -30, 0)).max() < 0.05
    assert "center=None" in repr(effect.layers[0].force)
