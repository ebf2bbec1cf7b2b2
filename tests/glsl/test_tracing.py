import itertools
import math
import pickle
import random
import time

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Effect, Emitter, Force
from notebook_particles.formats.code import to_code
from notebook_particles.glsl.tracing.functions import FUNCTIONS
from notebook_particles.widget import throttle
from notebook_particles.widget.controls import Controls
from tests.canvas import one
from tests.glsl import expressions

norm = np.linalg.norm
FOUR = np.array([1.0, 2, 3, 4])
CENTRES = np.array([[1.0, 0, 0], [0, 2, 0], [0, 0, 3], [1, 1, 1]])


def push(force, count=1, **launch):
    """Each particle's acceleration at launch."""
    return Effect(one(count=count, force=force, steps=1, **launch)).state(1e-5).velocity / 1e-5


@pytest.mark.parametrize("seed", [0, 1, 2, 7, 9])
def test_random_expressions_agree_with_numpy(seed):
    wrong = []
    for cases in expressions.batches(expressions.sample(seed)[0]):
        got = Effect(one(count=len(cases), path=expressions.path_for(cases))).state(0).position[:, 0]
        right = np.isclose(got, [case.expected for case in cases], 5e-4, 5e-4, equal_nan=True)
        wrong += [(value, case) for value, case, ok in zip(got, cases, right, strict=True) if not ok]
    assert not wrong, "\n".join(map(str, wrong[:10]))


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_that_numpy_refuses_are_refused(seed):
    refused = expressions.sample(seed)[1]
    assert len(refused) > 50
    for code in refused:
        with pytest.raises((TypeError, ValueError, IndexError)):
            pytest.fail(f"{code} became {expressions.traced(code)}")


def test_the_random_expressions_cover_every_function():
    assert all(any(f".{name}(" in form for form in expressions.FORMS) for name in FUNCTIONS)


@pytest.mark.parametrize(
    ("force", "expected"),
    [
        (lambda p, v, t, c=(0.3, 0.2): np.exp(-((p[:2] - c) ** 2)), (math.exp(-1.69), math.exp(-0.04), 0)),
        (lambda p, v, t, s=(4.0, 2.0): -p[:2] / s, (0.25, 0, 0)),
        (lambda p, v, t, s=(1.0, 2.0): (s[-1], len(s), s.shape[0]), (2, 2, 2)),
        (lambda p, v, t: (np.sqrt(p[0]) > 1, np.sqrt(p[0]) <= 1, np.sqrt(p[0]) != 1), (0, 0, 1)),
        (lambda p, v, t: (np.arctan2(p[1], p[2]), 0, np.arctan2(p[1], p[0])), (0, 0, math.pi)),
        (lambda p, v, t: ((p[0] < 0) + (p[0] < 1), np.sum(p < 1), sum(p < 1)), (1, 3, 3)),
        (lambda p, v, t: np.sin(p[:2]), (-math.sin(1), 0, 0)),
        (
            lambda p, v, t: (np.random.default_rng(1).random(), 0, 0),
            (np.random.default_rng(1).random(), 0, 0),
        ),
        (lambda p, v, t: np.asarray(p) * 2 + np.array([p, v]).sum(axis=0), (-3, 0, 0)),
    ],
)
def test_a_force_means_what_it_does_in_numpy(force, expected):
    assert push(force, position=(-1, 0, 0))[0] == pytest.approx(expected, abs=1e-4)


def test_no_comparison_relies_on_how_nan_compares():
    source = Force(lambda p, v, t: np.where(np.sqrt(p.x) > 1, p, v)).source
    assert source == "!(p.x < 0.0) && sqrt(p.x) > 1.0 ? p : v"


def test_traced_glsl_reads_like_the_physics():
    def orbit(p, v, t, k=4.0, c=0.1):
        return -k * p / norm(p) ** 3 - c * (v - (1, 0, 0))

    assert Force(orbit).source.splitlines() == [
        "float tmp_0 = length(p);",
        "return -k * p / (tmp_0 * tmp_0 * tmp_0) - c * (v - vec3(1.0, 0.0, 0.0));",
    ]


def lorentz(p, v, t, qm=1.0, field=np.array([0, 0, 1.0])):  # noqa: B008
    return qm * np.cross(v, field)


@pytest.mark.parametrize("qm", [np.array([1.0, -1]), [1, -1], [[1], [-1], [2]], [1, -1, 2, 3]])
def test_each_charge_takes_its_own_circle(qm):
    effect = Effect(Emitter(velocity=[(1, 0, 0)] * len(qm), launch_time=0, force=Force(lorentz, qm=qm)))
    turned = np.ravel(qm)
    expected = np.stack([np.cos(turned), -np.sin(turned), 0 * turned], axis=1)
    assert effect.state(1).velocity == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("force", "count"),
    [
        (Force(lorentz, qm=np.array([1.0, -1, 2])), 3),
        (Force("qm * v", qm=[1, -1, 2]), 3),
        (Force(lambda p, v, t, qm: qm * v[:2], qm=[1, -1]), 2),
        (Force(lambda p, v, t, qm: qm - v, qm=[1, -1]), None),
    ],
)
def test_an_array_that_could_be_a_vector_or_a_number_each_is_refused_with_both_spellings(force, count):
    with pytest.raises(ValueError, match=r"Emitter\.force: qm .*qm=\(1, -1.*qm=\[\[1\], \[-1\]"):
        Emitter(force=force, **({"count": count} if count else {}))


def test_an_array_that_was_taken_as_a_vector_stays_one():
    emitter = one(count=5, force=Force(lambda p, v, t, g: g - v, g=np.array([0, -2.0, 0])))
    emitter.count = 3
    assert push(emitter.replace().force, 3) == pytest.approx(np.tile([0, -2, 0], (3, 1)), abs=1e-3)


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_each_particle_may_have_its_own_vector(rows):
    c = CENTRES[:rows]
    force = Force(lambda p, v, t, c: (c - p) / norm(c - p) * norm(c, axis=-1) + c.x + c[..., 1], c=c)
    assert push(force, rows) == pytest.approx(c + c[:, :1] + c[:, 1:2], abs=1e-4)


@pytest.mark.parametrize(
    ("value", "use"),
    [
        *((FOUR, use) for use in (np.sum, np.mean, norm, len, sum, max, np.shape, lambda m: m[0])),
        *(
            (FOUR, use)
            for use in (lambda m: m.shape, lambda m: m @ m, lambda m: (2 * m).sum(), lambda m: m.size)
        ),
        *((CENTRES, use) for use in (np.sum, norm, len, sum, lambda m: m[0], lambda m: m[:, 0])),
        (CENTRES, lambda m: np.sum(m, axis=0)),
    ],
)
def test_working_along_a_per_particle_array_is_refused(value, use):
    with pytest.raises(TypeError, match="m has a value for each of 4 particles"):
        Force(lambda p, v, t, m: use(m) * p, m=value)


def counting(p, v, t, calls=itertools.count()):  # noqa: B008
    return next(calls) * p


def tossing(rng):
    return lambda p, v, t: p * (rng.random() < 2)


def truncating(p, v, t):
    a = np.where(p > 0, 1, 0)
    a += v
    return a


@pytest.mark.parametrize(
    ("force", "advice"),
    [
        (lambda p, v, t: np.random.normal() * p, r"nbp\.Normal"),  # noqa: NPY002
        (lambda p, v, t: (random.random() < 2) * p, "random"),
        (lambda p, v, t: time.time() % 1 * p, "clock"),
        (tossing(np.random.default_rng(0)), "random"),
        (counting, "count"),
        (lambda p, v, t: -p / (norm(p) ^ 3), r"write \*\*"),
        (lambda p, v, t: -p / norm(p) ^ 3, r"write \*\*"),
        (lambda p, v, t: p * (p.x > 0 & p.y), "brackets"),
        (lambda p, v, t: p * np.sum([p.x > 0, p.y > 0]), "to count"),
        (lambda p, v, t, g=(0, -1): g - v, r"\(x, y, 0\)"),
        (lambda p, v, t, m=np.eye(3): m @ p - v, "could be a matrix"),  # noqa: B008
        (lambda p, v, t: p / (1, 1, 0), "divides by zero"),
        (truncating, r"a = a \+ b"),
    ],
)
def test_what_would_differ_from_numpy_says_what_to_write(force, advice):
    with pytest.raises((TypeError, ValueError), match=f"Emitter.force.*{advice}"):
        Emitter(force=force)


def test_a_new_value_keeps_the_width_that_the_formula_was_written_for():
    force = Force(lambda p, v, t, k=1.0, g=(0, 0, 1): k * g)
    assert push(force.replace(k=[1, 2, 3], g=[1, 0]), 3) == pytest.approx(np.outer([1, 2, 3], [1, 0, 0]))
    with pytest.raises(ValueError, match=r"is a number in this formula.*Uniform"):
        force.replace(k=(4, 9))


def test_glsl_sees_two_numbers_as_a_vec3():
    assert push(Force("g - v", g=(3, -1)))[0] == pytest.approx([3, -1, 0], abs=1e-3)


def test_parameters_keep_their_meaning_through_files_code_and_pickle(tmp_path):
    force = Force(lambda p, v, t, s, m, c: m * c / s, s=(1, 2), m=[[1], [3]], c=[(1, 2), (3, 4)])
    effect, script = Effect(one(count=2, force=force)), {}
    effect.save(tmp_path / "effect.json")
    exec(to_code(effect), script)
    for twin in (nbp.load(tmp_path / "effect.json"), script["effect"], pickle.loads(pickle.dumps(effect))):
        assert twin.layers[0].force[0].parameters["s"] == (1, 2)
        assert twin.state(1).velocity == pytest.approx(np.array([[1, 1, 0], [9, 6, 0]]), abs=1e-4)


def test_a_two_number_parameter_stays_two_numbers_in_the_controls():
    emitter = one(count=2, force=Force(lambda p, v, t, s, m: m * p[:2] / s, s=(1, 2), m=[[1], [3]]))
    controls = Controls(Effect(emitter))
    try:
        controls.find(emitter, ("force", 0, "parameters", "s", 1)).set(5)
        throttle.flush()
    finally:
        controls.close()
    assert emitter.force[0].parameters["s"] == (1, 5)
    assert list(emitter.force[0].parameters["m"]) == [1, 3]
