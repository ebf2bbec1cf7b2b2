"""Forces beside NumPy, `from_function` beside a plain loop, and late times beside early ones."""

import numpy as np

import notebook_particles as nbp

from .timing import race, table

COUNT, STEPS = 100_000, 32


def spring(p, v, t):
    return -4 * p - 0.1 * v


def numpy_rk4(p, v, age):
    h = age / STEPS
    for t in (h * step for step in range(STEPS)):
        a1 = spring(p, v, t)
        v2 = v + h / 2 * a1
        a2 = spring(p + h / 2 * v, v2, t + h / 2)
        v3 = v + h / 2 * a2
        a3 = spring(p + h / 2 * v2, v3, t + h / 2)
        v4 = v + h * a3
        a4 = spring(p + h * v3, v4, t + h)
        p, v = p + h / 6 * (v + 2 * (v2 + v3) + v4), v + h / 6 * (a1 + 2 * (a2 + a3) + a4)
    return p


def particle(i, rng):
    return {"position": (i * 1e-5, rng.random(), 0.0), "size": 4 + rng.random(), "lifetime": 2.0}


def collected():
    rng = np.random.default_rng(0)
    rows = [particle(i, rng) for i in range(COUNT)]
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}


def rows():
    ball = {
        "position": nbp.Sphere(),
        "velocity": nbp.Sphere(),
        "launch_time": 0,
        "lifetime": 3,
        "loop": False,
    }
    effect = nbp.Effect(nbp.Emitter(count=COUNT, force=spring, steps=STEPS, **ball))
    start = effect.attributes()
    p, v = start["position"], start["velocity"]
    assert np.abs(numpy_rk4(p, v, 2) - effect.state(2).position).max() < 1e-4
    doubles = p.astype(float), v.astype(float)
    fireworks = nbp.presets.fireworks()
    late = 1 + fireworks.duration * round(1000 / fireworks.duration)
    for job, other, *pair in [
        (
            "`state`, 100,000 on a spring, 32 steps",
            "NumPy RK4, float32",
            lambda: effect.state(2),
            lambda: numpy_rk4(p, v, 2),
        ),
        ("The same", "NumPy RK4, float64", lambda: effect.state(2), lambda: numpy_rk4(*doubles, 2)),
        (
            "`from_function`, 100,000",
            "`fn` and `np.array`",
            lambda: nbp.Emitter.from_function(particle, COUNT),
            collected,
        ),
        ("Fireworks at t ≈ 1,000", "At t = 1", lambda: fireworks.render(late), lambda: fireworks.render(1)),
    ]:
        ours, theirs = race(*pair)
        yield job, ours, other, theirs, ours / theirs


def main():
    table("Motion", ["Job", "ms", "Beside", "ms", "Ratio"], rows())


if __name__ == "__main__":
    main()
