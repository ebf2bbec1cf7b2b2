"""Forces beside NumPy, late times beside early ones, and orbits beside no force and the released version.

``python -m benchmarks.motion [FOLDER]`` takes that version from a folder, or else from git.
"""

import argparse
import functools
import itertools
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import notebook_particles as nbp
from tests.browser.chromium import launch, new_page
from tests.browser.stage import Stage

from .browser import MANUAL_FRAMES
from .orbits import orbits
from .timing import race, table

ROOT = Path(__file__).parents[1]
RELEASED = "dbcdfa2"
AGES = {1_000: (1, 30, 100), 50_000: (1, 30, 100), 1_000_000: (5,)}
SEEKS = {1_000: 30, 50_000: 30, 1_000_000: 3}
VIDEO = 50_000, 20
# States are stored in only some frames, so a time is the mean of a run. Fifteen frames store twice, and eight once.
RUNS = {1_000: 15, 50_000: 15, 1_000_000: 8}
# The bar's count of live particles waits on a timer, and is no part of a frame.
NO_COUNT = """() => {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (job, ms, ...rest) => (ms > 100 ? 0 : setTimeout(job, ms, ...rest));
}"""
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


def play_headless(draw, frames):
    """A function that seeks to a time, and returns a job that plays on from there. `draw` takes times."""

    def seek(age):
        times = itertools.count(age, 1 / 60)
        list(draw([next(times)]))
        return lambda: list(draw(itertools.islice(times, frames)))

    return seek


def play_in_browser(stage, effect, frames):
    """As `play_headless`."""
    stage.page.evaluate(NO_COUNT)
    view = stage.show(effect)
    stage.page.evaluate(MANUAL_FRAMES)

    def seek(age):
        view.time = age
        stage.sync()
        stage.page.evaluate("nextPicture()")
        return lambda: stage.page.evaluate("n => { while (n--) nextPicture() }", frames)

    return seek


def playing_rows(chromium):
    for player, (count, ages) in itertools.product(
        ["`frames`", "`render` in a loop", "Browser"], AGES.items()
    ):
        with ExitStack() as stack:
            seeks, frames = [], RUNS[count]
            for effect in (orbits(count), orbits(count, strength=0)):
                if player != "Browser":
                    draw = effect.frames if player == "`frames`" else functools.partial(map, effect.render)
                    seeks.append(play_headless(draw, frames))
                    continue
                stage = Stage(new_page(chromium))
                stack.enter_context(stage.page.context)
                stack.callback(stage.clear)
                seeks.append(play_in_browser(stage, effect, frames))
            for age in ages:
                ours, free = race(*(seek(age) for seek in seeks), seconds=0.5, least=2)
                yield player, count, age, ours / frames, free / frames, ours / free


def apart(root, job, count, seconds):
    """The milliseconds and error of a job in orbits.py, with the version in the folder `root`."""
    command = [sys.executable, Path(__file__).with_name("orbits.py"), job, str(count), str(seconds)]
    output = subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)})
    return json.loads(output.splitlines()[-1])


def compared(ours, theirs):
    return ours[0], f"{ours[1]:.0e}", theirs[0], f"{theirs[1]:.0e}", theirs[0] / ours[0]


def seek_rows(released):
    for player, job in {"Headless": "cold_seek", "Browser": "cold_seek_in_browser"}.items():
        for size in SEEKS.items():
            yield player, *size, *compared(apart(ROOT, job, *size), apart(released, job, *size))


def video_rows(released):
    ours = apart(ROOT, "video", *VIDEO)
    yield "Released, from a tenth of the frames", *compared(ours, apart(released, "sampled_video", *VIDEO))
    yield "NumPy RK4 and VisPy", *compared(ours, apart(ROOT, "numpy_video", *VIDEO))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", nargs="?", type=lambda path: Path(path).resolve(), metavar="FOLDER")
    released = parser.parse_args().released
    table("Motion", ["Job", "ms", "Beside", "ms", "Ratio"], rows())
    with sync_playwright() as playwright, launch(playwright) as chromium:
        head = ["Player", "Particles", "Age, s", "Orbits, ms", "No force, ms", "Ratio"]
        table("A frame while playing", head, playing_rows(chromium))
    with tempfile.TemporaryDirectory() as folder:
        if released is None:
            archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", released := folder], input=archive, check=True)
        head = ["Ours, ms", "Error", "Theirs, ms", "Error", "Theirs / ours"]
        table(
            "A cold seek, beside the released version",
            ["Player", "Particles", "To, s", *head],
            seek_rows(released),
        )
        table(f"A {VIDEO[1]} s video of {VIDEO[0]:,} orbits", ["Beside", *head], video_rows(released))


if __name__ == "__main__":
    main()
