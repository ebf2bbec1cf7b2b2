"""Seeded random expressions over all that the tracer accepts, with the values that NumPy gives them."""

import functools
import random
import warnings
from typing import NamedTuple

import numpy as np

from notebook_particles.glsl.tracing.symbols import Symbol
from notebook_particles.glsl.tracing.ufuncs import UFUNCS
from notebook_particles.model.motion.motion_paths import PathFormula

LEAVES = ["p", "v", "c", "s", "p[:2]", "v[1:]", "p[0]", "v[-1]", "c[-1]", "p[::-1]", "v[[2, 0]]", "(p > 0)"]
LEAVES += ["(s < 1)", "(c >= 0)", "(p[1] == 0)", "np.sqrt(p)", "np.log(c)", "np.arccos(s)"]
CONSTANTS = ["0", "1", "2", "3", "-1", "-2", "11", "0.5", "1.5", "-0.7", "True", "np.array([1, -2.5])"]
CONSTANTS += ["np.array([2, 0, -1])"]
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "@", "<", "<=", ">", ">=", "==", "!=", "&", "|", "^"]
FORMS = [f"np.{name}({', '.join('AK'[: getattr(np, name).nin])})" for name in sorted(UFUNCS)]
FORMS += [form for sign in OPERATORS for form in (f"(A {sign} K)", f"(K {sign} A)")]
FORMS += ["(-A)", "(~A)", "abs(A)", "np.dot(A, K)", "np.inner(K, A)", "np.matmul(A, A)", "np.cross(A, K)"]
FORMS += ["np.where(A, K, K)", "np.clip(A, K, K)", "np.round(A)", "np.round(A, 1)", "np.linalg.norm(A)"]
FORMS += ["np.sum(A)", "np.stack([s, A, A])", "np.copy(A)", "np.zeros_like(A)", "np.ones_like(A)", "A[-1]"]
FORMS += ["A[:2]", "A[::-1]", "(np.array([[1, 2], [0, -1]]) @ A)", "put(A, 1, K)", "put(A, slice(2), K)"]
FORMS += ["added(A, K)"]
# What a GPU may round although the true value is a whole number.
INEXACT = ("sin", "cos", "tan", "exp", "log", "pow", "**", "cbrt", "deg", "rad", "sqrt", "norm", "hypot")
NUMBERS = np.random.default_rng(0).uniform(-2, 2, (6, 9)).astype(np.float32).astype(float)
NUMBERS[0], NUMBERS[1] = 0, [1, 0, -1, 2, -2, 0.5, -1, 0, 1.5]
INPUTS = [{"p": row[:3], "v": row[3:6], "c": row[6:8], "s": row[8]} for row in NUMBERS]


def put(array, index, value):
    changed = array[:].copy()
    changed[index] = value
    return changed


def added(array, value):
    changed = array[:].copy()
    changed += value
    return changed


def evaluate(code, inputs, step=lambda value, inexact: value):
    return eval(code, {"np": np, "put": put, "added": added, "_": step, **inputs})


def random_code(rng, depth, form=None):
    """Each operation is wrapped in `_`, so that `oracle` can watch it."""
    if depth == 0:
        return f"_({rng.choice(LEAVES)}, False)"

    def filled(letter):
        if letter == "K" and rng.random() < 0.4:
            return f"({rng.choice(CONSTANTS)})"
        return random_code(rng, rng.randrange(depth)) if letter in "AK" else letter

    form = form or rng.choice(FORMS)
    return f"_({''.join(map(filled, form))}, {any(word in form for word in INEXACT)})"


def oracle(code, inputs):
    """NumPy's value, or None where it is not a fair test: it met infinity, or hangs on the last digits."""
    rng, fair = np.random.default_rng(0), [True]

    def step(value, inexact, noise=0.0):
        value = np.asarray(value)
        if value.dtype.kind == "f":
            fair.append(value.dtype == float)  # NumPy takes the sine of a bool in 16 bits.
            shake = noise * rng.choice([-1, 1]) * rng.uniform(0.5, 1, value.shape) * (abs(value) + 0.1)
            value = value + shake * (inexact | (value % 1 != 0)) + 0.0  # A GPU has no -0.0.
        fair.append(not (abs(value * 1.0) > 1e4).any())
        fair.append("copysign" not in code or not np.isnan(value).any())  # NaN's sign depends on the CPU.
        return np.asarray(value)[()]

    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # For the cross product of two numbers.
        exact, *shaken = (
            np.atleast_1d(evaluate(code, inputs, functools.partial(step, noise=noise))).astype(float)
            for noise in [0.0, *[1e-5] * 7]
        )
    fair.append(not (np.isnan(exact).any() and ("/" in code or "divide" in code)))  # 0 / 0 is the GPU's.
    return exact if all(fair) and np.allclose(shaken, exact, 2e-4, 2e-4, equal_nan=True) else None


class Case(NamedTuple):
    """One component of one expression, for one row of inputs."""

    code: str
    inputs: dict
    axis: int
    expected: float


def cases_of(code):
    values = [(inputs, oracle(code, inputs)) for inputs in INPUTS]
    return [Case(code, given, *each) for given, row in values if row is not None for each in enumerate(row)]


@functools.cache
def sample(seed):
    """Cases with every form outermost once, and the expressions that NumPy refused on the way."""
    rng, cases, refused = random.Random(seed), [], []
    for form in FORMS:
        for _ in range(500):
            code = random_code(rng, 1 + seed % 3, form)
            try:
                found = cases_of(code)
            except (TypeError, ValueError, IndexError) as error:
                # A shader gives the fraction that NumPy refuses to make from whole numbers.
                refused += [code] * ("negative integer powers" not in str(error))
                continue
            if found and not is_refused_by_design(code):
                cases += found
                break
        else:
            raise AssertionError(f"No expression was found for {form}.")
    return cases, refused


def traced(code):
    def path(t, p=(0, 0, 0), v=(0, 0, 0), c=(0, 0), s=0.0):
        value = evaluate(code, {"p": p, "v": v, "c": c, "s": s})
        return (value, 0) if value.shape == () else value

    return PathFormula(path)


def is_refused_by_design(code):
    """Whether it does arithmetic on the bits of whole numbers, takes their reciprocal, or divides by 0."""
    try:
        traced(code)
    except (TypeError, ValueError) as error:
        if not any(
            advice in str(error) for advice in ("write **", "take comparisons", "Write 1 / x", "by zero")
        ):
            raise
        return True
    return False


def batches(cases, size=24):
    codes = list(dict.fromkeys(case.code for case in cases))
    return [[c for c in cases if c.code in codes[i : i + size]] for i in range(0, len(codes), size)]


def path_for(cases, scale=1.0):
    """A path that moves particle i along x by the value of case i, times its scale."""
    places = list(dict.fromkeys((case.code, case.axis) for case in cases))

    def path(t, which, scale, p, v, c, s):
        # As variables, like a force's p: the tracer refuses to index or sum a per-particle array.
        p, v, c, s = (Symbol(x.expression.replace(column=None, moving=True)) for x in (p, v, c, s))
        values = {code: evaluate(code, {"p": p, "v": v, "c": c[:2], "s": s}) for code in dict(places)}
        x = 0.0
        for number, (code, axis) in enumerate(places):
            x = np.where(which == number, values[code][axis] if values[code].shape else values[code], x)
        return x * scale, 0

    columns = {name: np.array([case.inputs[name] for case in cases]) for name in "pvcs"}
    columns["c"] = np.pad(columns["c"], [(0, 0), (0, 1)])
    which = [places.index((case.code, case.axis)) for case in cases]
    return PathFormula(path, which=which, scale=scale, **columns)
