"""Keyframes and rates, read back from the shader and compared with formulas and SciPy."""

import itertools

import numpy as np
import pytest
from scipy.integrate import quad, solve_ivp

import notebook_particles as nbp
from notebook_particles import Effect, Emitter, Keyframes
from notebook_particles.compile import compile_scene
from notebook_particles.inspection.picking import pick
from notebook_particles.inspection.systems import particle_systems

GUST = {1.0: 0.0, 2.3: 6.0, 2.35: -3.0, 5.0: 1.0}
STIFFNESS, ANCHOR = Keyframes({1: 0, 5: 8}), Keyframes({1: [1, 0, 0], 5: [2, 0, 0]})


def eased(keys, ease, t):
    """The keys' value, written out on its own."""
    times, values = list(keys), list(keys.values())
    i = np.clip(np.searchsorted(times, t, side="right") - 1, 0, len(times) - 2)
    start, stop, a, b = (np.take(x, j) for x in (times, values) for j in (i, i + 1))
    u = np.clip((t - start) / (stop - start), 0, 1)
    return a + (b - a) * {"linear": u, "smooth": 3 * u**2 - 2 * u**3, "step": u >= 1}[ease]


def solved(acceleration, birth, t, start):
    """SciPy's (x, v) at `t`, started again at every key."""
    edges = [birth, *(key for key in GUST if birth < key < t), t]
    for a, b in itertools.pairwise(edges):
        inside = lambda s: np.clip(s, a + 1e-12, b - 1e-12)  # noqa: B023, E731
        rates = lambda s, y: [y[1], acceleration(inside(s), *y)]  # noqa: B023, E731
        start = solve_ivp(rates, (a, b), start, rtol=1e-9, atol=1e-11).y[:, -1]
    return start


def along_x(ease):
    return Keyframes({t: (x, 0, 0) for t, x in GUST.items()}, ease)


@pytest.mark.parametrize("ease", ["linear", "smooth", "step"])
def test_a_gust_hits_every_generation_of_a_stream_at_once(ease):
    wind = nbp.Wind(along_x(ease), strength=2)
    effect = Effect(Emitter(count=4, velocity=(1, 0, 0), lifetime=3, period=1, force=wind))
    for t in (2.32, 4.1, 0.6, 1000.1):
        state = effect.state(t)
        assert state.alive.sum() == 12
        for age, p, v in zip(state.age, state.position, state.velocity, strict=True):
            expected = solved(lambda s, x, v: 2 * (eased(GUST, ease, s) - v), t - float(age), t, [0, 1])
            assert [p[0], v[0]] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("given", "acceleration"),
    [
        ({"acceleration": along_x("step")}, lambda s, x, v: eased(GUST, "step", s)),
        (
            {"acceleration": along_x("step"), "force": nbp.Floor(-1)},
            lambda s, x, v: eased(GUST, "step", s),
        ),
        ({"acceleration": along_x("linear"), "steps": 1000}, lambda s, x, v: eased(GUST, "linear", s)),
        ({"drag": Keyframes({1: 0, 5: 2})}, lambda s, x, v: -np.interp(s, [1, 5], [0, 2]) * v),
        (
            {"force": lambda p, v, t, k=STIFFNESS, to=ANCHOR: k * (to - p)},
            lambda s, x, v: np.interp(s, [1, 5], [0, 8]) * (np.interp(s, [1, 5], [1, 2]) - x),
        ),
    ],
    ids=["acceleration", "collider", "fixed steps", "drag", "formula"],
)
def test_keys_are_read_along_the_path(given, acceleration):
    effect = Effect(Emitter(count=1, velocity=(1, 0, 0), launch_time=0.5, lifetime=6, loop=False, **given))
    times = [1.5, 2.33, 6]
    expected = [solved(acceleration, 0.5, t, [0, 1])[0] for t in times]
    assert effect.trajectory(0, times).position[:, 0] == pytest.approx(expected, abs=1e-3)


def test_a_flow_follows_its_keys():
    flow = nbp.Flow("vec3(k, 0.0, 0.0)", k=Keyframes({0: 1, 2: -3}, "step"))
    state = Effect(Emitter(count=1, launch_time=1, lifetime=4, loop=False, flow=flow)).state(2.5)
    assert [state.position[0, 0], state.velocity[0, 0]] == pytest.approx([1 - 1.5, -3], abs=1e-5)


def test_a_particle_keeps_the_values_of_its_birth():
    emitter = Emitter(
        count=5,
        lifetime=3,
        period=1,
        position=Keyframes({0: (0, 0), 10: (10, 0)}),
        velocity=nbp.Cone(Keyframes({0: 0, 10: 5}), angle=0),
        size=nbp.OverLife([2, 2]) * Keyframes({0: 0, 10: 10}),
        color=Keyframes({0: "transparent", 10: "red"}),
    )
    effect = Effect(emitter)
    state = effect.state(7.1)
    birth = 7.1 - state.age
    assert state.position[:, :2] == pytest.approx(np.c_[birth, birth / 2 * state.age], abs=1e-4)
    assert state.size == pytest.approx(2 * birth, abs=1e-4)
    assert state.alpha == pytest.approx(birth / 10, abs=1e-5)
    followed = effect.trajectory([1, 7, 14], [7.1, 7.15])
    assert followed.position[:, 0] == pytest.approx(state.position[[1, 7, 14]], abs=1e-5)
    assert effect.attributes()["size"] == pytest.approx(2 * np.arange(5) / 5, abs=1e-5)


def test_a_range_is_as_wide_between_keys_and_holds_the_same_particles():
    plain = Emitter(count=200, launch_time=1, loop=False, size=(5, 15))
    keyed = plain.replace(size=Keyframes({0: (0, 10), 2: (10, 20)}))
    assert Effect(keyed).state(1.5).size == pytest.approx(Effect(plain).state(1.5).size, abs=1e-4)


def test_outward_flies_from_a_centre_that_moves():
    ring = nbp.Ring(0.5, center=Keyframes({0: (0, 0), 2: (8, 0)}))
    values = (
        effect := Effect(Emitter(count=9, position=ring, velocity=nbp.Outward(1), loop=False))
    ).attributes()
    outward = (values["position"] - np.outer(4 * values["launch_time"], [1, 0, 0])) / 0.5
    assert values["velocity"] == pytest.approx(outward, abs=1e-4)
    assert effect.state(1.9).velocity == pytest.approx(outward, abs=1e-4)


def test_a_child_reads_its_keys_when_its_parent_hits():
    spark = Emitter(count=2, lifetime=1, size=Keyframes({0: 0, 100: 100}), acceleration=along_x("linear"))
    gravity = Keyframes({0: (0, -2), 3: (0, -8)}, "step")
    ball = Emitter(
        count=1,
        position=(0, 1),
        launch_time=0,
        acceleration=gravity,
        force=nbp.Floor(),
        on_hit=spark,
        period=4,
    )
    effect = Effect(ball)
    for hit in (1, 4.5):  # sqrt(2 h / g) after each launch.
        state = effect.state(hit + 0.4)
        assert state.size[1:] == pytest.approx([hit] * 2, abs=1e-4)
        x = solved(lambda s, x, v: eased(GUST, "linear", s), hit, hit + 0.4, [0, 0])[0]
        assert state.position[1:, 0] == pytest.approx([x] * 2, abs=1e-4)
    assert effect.attributes()["size"][1:] == pytest.approx([1, 1], abs=1e-4)


def test_the_picture_and_its_overlays_show_the_generation_that_state_does():
    moving = Emitter(
        count=1,
        launch_time=0,
        lifetime=1,
        position=Keyframes({0: (-0.8, 0), 4: (0.8, 0)}),
        acceleration=Keyframes({0: (0, 0), 3: (0, 2)}, "step"),
        texture="square",
        overlays=nbp.Paths(color="lime", width=3),
    )
    effect = Effect(moving, width=100, height=100, camera=nbp.Camera.orthographic(2))
    pixels = np.asarray(effect.render(3.8))
    assert pixels[18, 70, :3].tolist() == [255, 255, 255]  # (0.4, 0.64)
    assert pixels[40, 70, :3].tolist() == [0, 255, 0]
    assert pick(*particle_systems(effect), 70, 18, 3.8)


def test_editing_a_key_changes_only_uniforms():
    effect = Effect(
        emitter := Emitter(count=3, force=nbp.Wind(along_x("smooth")), size=Keyframes({0: 1, 4: 2}))
    )
    before = compile_scene(effect).parts
    emitter.size = Keyframes({0: 1.5, 3: 2})
    assert [name for name, part in compile_scene(effect).parts.items() if part != before[name]] == [
        "uniforms:0"
    ]


def test_more_keys_than_a_browser_has_uniforms_for_are_refused():
    keys = Keyframes({t: (t, 1, 0) for t in range(16)})
    with pytest.raises(ValueError, match="limit is 128"):
        Effect(Emitter(force=[nbp.Vortex(keys, keys)] * 4))


@pytest.mark.parametrize(
    ("keys", "ease"),
    [
        ({0: 0, 6: 4000}, "linear"),
        ({1: 300, 2: 0, 3: 0, 6: 4000}, "smooth"),
        ({0: 0, 2: 900, 4: 0, 6: 0}, "step"),
    ],
)
def test_the_number_launched_is_the_integral_of_the_rate(keys, ease):
    effect = Effect(Emitter(rate=Keyframes(keys, ease), lifetime=100))
    for t in (0, 0.05, 1.3, 2.5, 4.2, 6):
        due = quad(lambda s: eased(keys, ease, s), 0, t, points=[k for k in keys if k < t] or None)[0]
        assert abs(effect.state(t).alive.sum() - due) <= 1


def test_a_steady_rate_holds_over_many_loops():
    effect = Effect(Emitter(rate=7.3, lifetime=1.5))
    births = 100 - effect.state(100).age
    assert np.sort(births[births > 98.5]) == pytest.approx((np.arange(719, 730) + 0.5) / 7.3, abs=1e-4)


@pytest.mark.parametrize(
    "camera",
    [
        nbp.Camera(),
        nbp.Camera(eye=(0, 1, 2), spin=45),
        nbp.Camera(eye=Keyframes({0: (0, 0, 9), 6: (2, 1, 0)}), fov=Keyframes({0: 60, 3: 20})),
        nbp.Camera.orthographic(Keyframes({0: 1, 2: 3})),
    ],
    ids=["still", "spin", "keys", "orthographic"],
)
def test_fit_camera_keeps_every_generation_in_view(camera):
    emitter = Emitter(count=20, lifetime=1, position=nbp.Sphere(1, Keyframes({0: (0, 0), 6: (20, 5)})))
    effect = Effect(emitter, camera=camera.copy())
    effect.fit_camera()
    assert effect.camera.moves == camera.moves
    widest = 0
    for t in np.linspace(0, 8, 9):
        now, state = effect.camera.at(t), effect.state(t)
        x, y, z = now.axes @ (state.position[state.alive] - now.eye).T
        half = now.height / 2 if now.height else -z * np.tan(np.radians(now.fov / 2))
        widest = max(widest, np.abs([x / half / (4 / 3), y / half]).max())
    assert 0.25 < widest < 1


def test_one_shape_serves_a_launch_value_and_an_acceleration():
    effect = Effect(Emitter(count=5, launch_time=0, position=nbp.Sphere(), acceleration=nbp.Sphere()))
    values = effect.attributes()
    assert effect.state(1).position == pytest.approx(
        values["position"] + values["acceleration"] / 2, abs=1e-5
    )


def test_keyed_looks_draw_as_the_constants_of_their_birth():
    def picture(**looks):
        sprite = Emitter(count=1, launch_time=1, loop=False, size=40, texture="square", **looks)
        return np.asarray(Effect(sprite, nbp.Cube(position=(0, 0, -0.4)), width=64, height=64).render(2), int)

    ends = {
        "aspect": (1, 3),
        "soft": (0.1, 0.7),
        "facing": ((0, 0, 1), (1, 0, 1)),
        "intensity": (0, 1),
        "rotation": (0, 60),
    }
    keyed = picture(**{name: Keyframes({0: a, 2: b}) for name, (a, b) in ends.items()})
    assert np.abs(keyed - picture(**{name: np.mean(pair, axis=0) for name, pair in ends.items()})).max() <= 1
    assert np.abs(keyed - picture(**{name: b for name, (_, b) in ends.items()})).max() > 20
