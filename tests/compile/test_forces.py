import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from notebook_particles import (
    Attractor,
    Effect,
    Emitter,
    Floor,
    Force,
    Radial,
    Sphere,
    Turbulence,
    Vortex,
    Wind,
)
from tests.canvas import on_paper, one, path_of, red

G = np.array([0, -9.8, 0])
norm = np.linalg.norm


def solved(force, p, v, times):
    def slope(t, y):
        return [*y[3:], *np.broadcast_to(force(y[:3], y[3:], t), 3)]

    return (
        solve_ivp(slope, (0, times[-1]), [*p, *v], "DOP853", times, rtol=1e-10, atol=1e-12, max_step=0.02)
        .y[:3]
        .T
    )


@pytest.mark.parametrize("drag", [0, 1e-7, 1e-3, 0.249, 0.251, 2, 50])
def test_drag_follows_its_closed_form(drag):
    v, t = np.array([3, 4, 0]), 2
    coast = -math.expm1(-drag * t) / drag if drag else t
    fall = (t - coast) / drag if drag > 1e-5 else t * t / 2
    state = Effect(one(velocity=v, acceleration=G, drag=drag, lifetime=3)).state(t)
    assert state.position[0] == pytest.approx(v * coast + G * fall, abs=1e-5)
    assert state.velocity[0] == pytest.approx(v * math.exp(-drag * t) + G * coast, abs=1e-5)


def gravity(p, v, t):
    return -p / norm(p) ** 3


PROBLEMS = {
    "soft spring": (lambda p, v, t: -4 * p, None, (1, 0, 0), (0, 1, 0), 2),
    "stiff spring": (lambda p, v, t: -1000 * p, None, (1, 0, 0), (0, 5, 0), 2),
    "three Kepler orbits": (gravity, None, (0.5, 0, 0), (0, 3**0.5, 0), 6 * math.pi),
    "quadratic drag": (lambda p, v, t: G - 2 * norm(v) * v, None, (0, 0, 0), (30, 40, 0), 2),
    "driven": (lambda p, v, t: (np.sin(20 * t), t * np.cos(3 * t), 0), None, (0, 0, 0), (0, 0, 0), 3),
    "switched on": (lambda p, v, t: (np.where(t > 0.77, 5.0, 0.0), 0, 0), None, (0, 0, 0), (0, 0, 0), 2),
    "pixels": (lambda p, v, t: -30 * p, None, (400, 0, 0), (0, 900, 0), 3),
    "microns": (lambda p, v, t: -30 * p, None, (4e-4, 0, 0), (0, 9e-4, 0), 3),
    "glsl": (lambda p, v, t: -3 * p - v, Force("-k * p - v", k=3), (1, 0, 0), (0, 1, 0), 2),
    "wind": (lambda p, v, t: 2 * ((1, 0, 3) - v), Wind((1, 0, 3), 2), (0, 0, 0), (0, 1, 0), 2),
    "attractor": (gravity, Attractor(strength=1, softening=0), (0.5, 0, 0), (0, 3**0.5, 0), 7),
    "vortex": (
        lambda p, v, t: 3 * np.array([p[2], 0, -p[0]]) / (0.25 + p[0] ** 2 + p[2] ** 2) - 2 * p * (1, 0, 1),
        Vortex(strength=3, radius=0.5, pull=2),
        (1, 0, 0),
        (0, 1, 0),
        2,
    ),
    "radial, through the centre": (
        lambda p, v, t: -3 * p / norm(p),
        Radial(outward=-3),
        (1, 0, 0),
        (0, 0, 0),
        4,
    ),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_default_steps_agree_with_scipy(name):
    function, force, p, v, duration = PROBLEMS[name]
    times = np.linspace(0, duration, 41)
    expected = solved(function, p, v, times)
    ours = path_of(one(position=p, velocity=v, force=force or function, lifetime=duration + 1), times)
    assert norm(ours - expected, axis=1).max() < 1e-3 * np.ptp(expected, axis=0).max()


def test_forces_add_to_acceleration_and_drag():
    times = np.linspace(0, 2, 5)
    emitter = one(
        velocity=(1, 2, 0), acceleration=G, drag=0.5, force=[Wind((0, 0, 2), 1), "-2.0 * p"], lifetime=3
    )
    expected = solved(lambda p, v, t: G - 0.5 * v + (0, 0, 2) - v - 2 * p, (0, 0, 0), (1, 2, 0), times)
    assert path_of(emitter, times) == pytest.approx(expected, abs=1e-4)


def test_fixed_steps_are_plain_rk4():
    # One step of RK4 on a spring multiplies by the exponential's series up to the fourth power.
    step = sum(
        np.linalg.matrix_power(np.array([[0, 1], [-4, 0]]) * 2 / 3, n) / math.factorial(n) for n in range(5)
    )
    emitter = one(position=(1, 0), force=lambda p, v, t: -4 * p, steps=3, lifetime=3)
    assert path_of(emitter, [2])[0, 0] == pytest.approx(np.linalg.matrix_power(step, 3)[0, 0], abs=1e-5)


@pytest.mark.parametrize(
    ("force", "reason"),
    [
        (lambda p, v, t: -1e10 * p, "ran out of integration steps"),
        (lambda p, v, t: 5 * p * p * p, "blew up"),
        (lambda p, v, t: (np.sqrt(0.5 - t), 0, 0), "blew up"),
    ],
)
def test_a_path_that_cannot_be_followed_is_hidden_and_reported(force, reason):
    effect = on_paper(one(count=3, position=(1, 0), force=force, lifetime=3))
    state = effect.state(2)
    assert state.lost == effect.lost() == {reason: 3}
    assert reason in repr(state)
    assert not state.alive.any() and not red(effect, 2).any()


def test_turbulence_stirs_without_gathering():
    # Over a short time from rest, velocity is the force times the time.
    rng, h = np.random.default_rng(0), 0.002
    places = rng.uniform(-1, 1, (200, 1, 3)) + h * np.concatenate([np.eye(3), -np.eye(3)])
    force = (
        Effect(one(count=1200, position=places.reshape(-1, 3), force=Turbulence(2))).state(1e-3).velocity
        / 1e-3
    )
    force = force.reshape(200, 2, 3, 3)
    gradient = (force[:, 0] - force[:, 1]) / (2 * h)
    assert np.sqrt((force**2).sum(axis=-1).mean()) == pytest.approx(2, rel=0.15)
    assert np.abs(np.trace(gradient, axis1=1, axis2=2)).max() < 0.01 * np.abs(gradient).max()


def bounced(t, height, bounce, friction, vx):
    """A ball dropped from `height` above the floor: (x, height)."""
    flight = math.sqrt(2 * height / 9.8)
    x, y, vy, speed = 0, height, 0, 9.8 * flight
    while t > flight and flight > 1e-12:
        t, x, y = t - flight, x + vx * flight, 0
        vx, speed = vx * (1 - friction), speed * bounce
        vy, flight = speed, 2 * speed / 9.8
    return (x + vx * t, y + vy * t - 4.9 * t * t) if flight > 1e-12 else (x + (0 if friction else vx * t), 0)


@pytest.mark.parametrize("way", [{}, {"drag": 0}, {"steps": 16}])
@pytest.mark.parametrize(("bounce", "friction"), [(0.6, 0.2), (0.5, 0), (0, 0.5), (1, 0)])
def test_bounces_follow_their_parabolas_and_come_to_rest(way, bounce, friction):
    times = np.linspace(0, 3.9, 27)
    ball = one(velocity=(1, 0), acceleration=G, force=Floor(-1, bounce, friction), lifetime=4, **way)
    expected = np.array([bounced(t, 1, bounce, friction, 1) for t in times]) - (0, 1)
    assert path_of(ball, times)[:, :2] == pytest.approx(expected, abs=1e-4)


@given(
    st.floats(0, 4.9),
    st.floats(0, 0.9),
    st.floats(0, 1),
    st.sampled_from([[], [Turbulence(8)], [Wind((0, 6, 0))]]),
)
def test_nothing_sinks_through_a_floor_or_is_lost_on_it(t, bounce, friction, others):
    forces = [Floor(-0.3, bounce, friction), *others]
    spray = one(count=64, position=Sphere(0.5), velocity=Sphere(5), acceleration=G, force=forces, lifetime=5)
    state = Effect(spray).state(t)
    assert state.alive.all()
    assert state.position[:, 1].min() >= np.float32(-0.3)


def test_a_force_can_lift_a_particle_off_the_floor():
    lift = [Floor(0, 0.5, 0.5), lambda p, v, t: (0, 6 * (t - 1), 0)]
    assert path_of(one(force=lift, lifetime=3), [0.9, 2])[:, 1] == pytest.approx([0, 1], abs=1e-3)


def in_place(p, v, t):
    a = -p
    before = a * 2
    a += v
    a[1] -= 9.8
    return a + before


def through_slices(p, v, t):
    a = -p
    flat = a[:2]
    flat *= 3
    a[0] += 1
    a[1:] = flat * v[0]
    return a


def accumulates(p, v, t):
    a = np.zeros(3)
    a += p
    a += v
    return a


UNARY = [np.sin, np.cos, np.tan, np.arcsin, np.arccos, np.arctan, np.sinh, np.cosh, np.tanh, np.arcsinh]
UNARY += [np.arctanh, np.exp, np.exp2, np.expm1, np.log1p, np.sign, np.floor, np.ceil, np.trunc, np.rint]
UNARY += [np.cbrt, np.square, np.reciprocal, np.degrees, np.radians, np.fabs, np.logical_not]
BINARY = [np.arctan2, np.hypot, np.minimum, np.maximum, np.fmod, np.copysign, np.heaviside, np.less_equal]
BINARY += [np.not_equal, np.logical_xor]
THROUGH_ZERO = [np.expm1, np.log1p, np.sinh, np.arcsinh, np.tanh, np.arctanh]
SHEAR = np.array([[1, 2, 0], [0, 1, -3], [0.5, 0, 1]])
TRACEABLE = [
    lambda p, v, t: SHEAR @ p + 2 * v @ SHEAR + np.dot(SHEAR.tolist(), v) + np.inner(p, SHEAR),
    lambda p, v, t: [*(np.array([[np.cos(v[0]), -np.sin(v[0])], [np.sin(v[0]), np.cos(v[0])]]) @ p[:2]), 0],
    lambda p, v, t: np.round(p) + np.round(v / 3, 1) + p / norm(p, axis=-1, keepdims=True),
    lambda p, v, t: [p[0] * v[-1], 2 / p[1], 1 - t],
    lambda p, v, t: np.array([p[1], -p[0], 0]) * 2 + np.array([1, 2, 3]),
    lambda p, v, t: np.cross(v, (0, 0, 2)) + np.dot(p, v) + p @ v + v.dot(p),
    lambda p, v, t: np.where(p > 0, v, -2) + np.where((t < 1) & (p[0] >= 0) | (v[0] == 7), p, 0),
    lambda p, v, t: np.where(p > 0, np.sqrt(p), 0),
    lambda p, v, t: p**2 + p**3 + p**-1 + abs(p) ** 1.5 + 2**v + p ** np.floor(v[0] + 2) + p % 0.3 + p // 0.3,
    lambda p, v, t: np.clip(p, -0.5, 0.6) * np.sum(v**2) / norm(p[:2]) * (p[0] > 0),
    lambda p, v, t: p[::-1] * np.zeros_like(p) + np.stack([v[2], v[1], p.copy()[0]]),
    in_place,
    through_slices,
    accumulates,
    lambda p, v, t: p * np.sum(np.exp(v[0] * p[:2])) / norm(p[1:] + v[0], axis=-1),
    lambda p, v, t: [*(np.maximum(p[:2], 0) / (v[0] * np.array([1, 2]))), p.clip(max=0.5)[2]],
    lambda p, v, t: [*np.where(p[:2] > 0, v[1:], p[:2] @ v[:2]), 0],
    *((lambda p, v, t, f=f: f(1e-7 * p) * 1e7 + f(0.025 * v[0]) * 40) for f in THROUGH_ZERO),
    *((lambda p, v, t, f=f: f(0.7 * p) + f(0.2 * v[0])) for f in UNARY),
    *((lambda p, v, t, f=f: f(p, v) * 1.0 + f(v[1], p)) for f in BINARY),
    lambda p, v, t: np.log(abs(p)) + np.log2(abs(v)) + np.log10(abs(v)) + np.arccosh(1 + p * p),
]


@pytest.mark.parametrize("function", TRACEABLE)
def test_a_traced_function_computes_what_numpy_does(function):
    # As a path, the traced code is evaluated once, with no integration to blur it.
    p, v = np.array([0.8, -0.4, 1.3]), np.array([1.1, 2.6, -0.7])
    emitter = one(path=lambda t, p=p, v=v: function(p, v, t))
    with np.errstate(invalid="ignore"):
        assert path_of(emitter, [0])[0] == pytest.approx(
            np.array(function(p, v, 0.0), float), rel=1e-4, abs=1e-4
        )


def test_keyword_defaults_become_uniforms_whatever_their_names():
    spring = one(
        force=lambda p, v, t, ω=2.0, length=1.0, g=(0, -1, 0): -(ω**2) * (p - (length, 0, 0)) + g * 0 * p.x
    )
    effect = Effect(spring)
    source = effect.shaders[0].vertex
    assert effect.state(1).position[0, 0] == pytest.approx(1 - math.cos(2), abs=1e-4)
    spring.force = spring.force[0].replace(ω=3)
    assert pickle.loads(pickle.dumps(effect)).state(1).position[0, 0] == pytest.approx(
        1 - math.cos(3), abs=1e-4
    )
    assert effect.shaders[0].vertex == source


def test_a_parameter_may_differ_for_each_particle():
    effect = Effect(one(count=4, position=(1, 0), force=Force("-k * p", k=[1, 4, 9, 16])))
    assert effect.state(1).position[:, 0] == pytest.approx(np.cos([1, 2, 3, 4]), abs=1e-4)


def test_a_component_can_be_assigned_by_name():
    def level(p, v, t):
        a = -p
        a.y = 0
        return a

    assert path_of(one(position=(1, 1), force=level), [1])[0] == pytest.approx([math.cos(1), 1, 0], abs=1e-4)


def test_two_components_come_back_with_no_third():
    flat = one(force=lambda p, v, t: np.exp(t * np.array([0, 0])))
    assert path_of(flat, [1])[0] == pytest.approx([0.5, 0.5, 0], abs=1e-4)


def test_a_fractional_power_of_a_negative_number_hides_the_particle():
    both = one(count=2, velocity=[(1, 0), (-1, 0)], force=lambda p, v, t: -(v**1.5))
    state = Effect(both).state(1)
    assert list(state.alive) == [True, False]
    assert state.velocity[0, 0] == pytest.approx(1 / 1.5**2, abs=1e-4)  # v = (1 + t/2)⁻²


def test_an_array_changed_through_another_name_is_refused_and_left_as_it_was():
    total = np.array([0.0, -1.0, 0.0])

    def aliased(p, v, t):
        a = total
        a += p
        return total

    with pytest.raises(ValueError, match=r"write a = a \+ b"):
        Emitter(force=aliased)
    assert list(total) == [0, -1, 0]


@pytest.mark.parametrize(
    "glsl", ["p.x", "(0.0, -1.0, 0.0)", "pow(p, 2.0)", "-p if t < 1.0 else p", "p.w * p"]
)
def test_glsl_that_does_not_compile_is_refused_where_it_is_typed(glsl):
    spring = one(position=(1, 0), force="-p // The return to rest.")
    with pytest.raises(ValueError, match=r"Emitter\.force.*does not compile"):
        spring.force = glsl
    assert path_of(spring, [1])[0, 0] == pytest.approx(math.cos(1), abs=1e-4)


def test_a_shader_that_fails_only_when_drawn_is_shown_with_its_line(monkeypatch):
    monkeypatch.setattr("notebook_particles.model.motion.formula.diagnose_function", lambda _: ())
    with pytest.raises(ValueError, match=r"(?s)does not compile.*line \d+: .*\n +return normalize\(p, v\)"):
        Effect(Emitter(force="normalize(p, v)")).render()


def fills_an_array(p, v, t):
    a = np.zeros(3)
    a[1] = -p[1]
    return a


@pytest.mark.parametrize(
    ("force", "advice"),
    [
        (lambda p, v, t: -p if p.x > 0 else p, "np.where"),
        (lambda p, v, t: (max(p.x, 0), 0, 0), "np.maximum"),
        (lambda p, v, t: (math.sin(t), 0, 0), "np.sin"),
        (fills_an_array, "return a tuple"),
        (lambda p, v, t: np.sort(p), "np.sort"),
        (lambda p, v, t: p / norm(p, 1), "these options"),
        (lambda p, v, t: -p.x, "return a vector"),
        (lambda p, v: -p, r"must take \(p, v, t\)"),
        ("-4 * p", "Write 4.0"),
        ("-k * p", "does not know 'k'"),
        ("p ** 2.0", "pow"),
        ("if (t < 1.0) return p;", "without a value"),
        ("if (t < 1.0) { vec3 a = p; return a; }", "without a value"),
        ("p); } void other() { (p", "brackets"),
    ],
)
def test_what_cannot_run_in_a_shader_says_what_to_write(force, advice):
    with pytest.raises((TypeError, ValueError), match=f"(?s)Emitter.force.*{advice}"):
        Emitter(force=force)
