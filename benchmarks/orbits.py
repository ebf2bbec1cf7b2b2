"""Kepler orbits of eccentricity up to 0.5, and the jobs that `motion` times on them in a process each.

Run as ``python benchmarks/orbits.py JOB COUNT SECONDS``, with any version's repository on PYTHONPATH. It prints the
job's milliseconds and its error, as JSON.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import notebook_particles as nbp

SIZE, FPS = 2, 30
CHECKED = 1000  # The orbits whose error is measured. They are the same at any count.


def elements(count):
    """The distance at apoapsis, its direction, and the eccentricity."""
    reach, turn, eccentricity = np.random.default_rng(0).random((count, 3)).T
    return 0.6 + 0.4 * reach, np.exp(2j * np.pi * turn), 0.5 * eccentricity


def launch(count):
    """Positions and velocities at apoapsis, as rows of x and y, for a strength of 1."""
    reach, direction, eccentricity = elements(count)
    both = reach * direction, 1j * direction * np.sqrt((1 - eccentricity) / reach)
    return [np.float32([each.real, each.imag]) for each in both]


def error(positions, t):
    """The 99th percentile of the distance from where Kepler's equation puts the first orbits."""
    reach, direction, e = elements(len(positions := positions[:CHECKED]))
    axis = reach / (1 + e)
    anomaly = mean = np.pi + t / axis**1.5
    for _ in range(60):
        anomaly = mean + e * np.sin(anomaly)
    exact = -direction * axis * (np.cos(anomaly) - e + 1j * np.sqrt(1 - e * e) * np.sin(anomaly))
    distances = np.abs(positions[:, 0] + 1j * positions[:, 1] - exact)
    return float(np.percentile(np.nan_to_num(distances, nan=2), 99))


def orbits(count, strength=1.0):
    """With no `strength` they stay where they are launched, so that as many pixels are filled."""
    position, velocity = (each.T for each in launch(count))
    motion = (
        {"velocity": velocity, "force": nbp.Attractor(strength=strength, softening=0)} if strength else {}
    )
    looks = {"size": SIZE, "color": "deepskyblue", "blend": "add"}
    emitter = nbp.Emitter(
        count=count, position=position, launch_time=0, lifetime=120, loop=False, **motion, **looks
    )
    return nbp.Effect(emitter, camera=nbp.Camera.orthographic(2.2))


def timed(job, *args, **options):
    start = time.perf_counter()
    job(*args, **options)
    return 1000 * (time.perf_counter() - start)


def our_error(t):
    return error(orbits(CHECKED).state(t).position, t)


def cold_seek(count, t, render=nbp.Effect.render):
    """Each has a strength of its own, so that it finds its shaders compiled and no stored state."""
    render(orbits(CHECKED), 1)
    effect, times = orbits(count), []
    render(effect, 0)
    for turn in range(1, 4 if count < 100_000 else 2):
        effect.layers[0].force = nbp.Attractor(strength=1 + 1e-5 * turn, softening=0)
        times.append(timed(render, effect, t))
    return statistics.median(times), our_error(t)


def cold_seek_in_browser(count, t):
    from playwright.sync_api import sync_playwright

    from tests.browser.chromium import launch, new_page
    from tests.browser.stage import Stage

    with sync_playwright() as playwright, launch(playwright) as chromium:
        stage, views = Stage(new_page(chromium)), {}

        def render(effect, t):
            view = views.get(id(effect)) or views.setdefault(id(effect), stage.show(effect, playing=False))
            stage.capture(view, t, timeout=60)

        return cold_seek(count, t, render)


def video(count, seconds, fps=FPS):
    with tempfile.TemporaryDirectory() as folder:
        orbits(CHECKED).save(Path(folder, "warm.mp4"), duration=1, fps=2)
        taken = timed(orbits(count).save, Path(folder, "orbits.mp4"), duration=seconds, fps=fps)
    return taken * FPS / fps, our_error(seconds)


def sampled_video(count, seconds):
    """For a version whose frames are independent: ten times the cost of a tenth of the frames."""
    return video(count, seconds, FPS // 10)


def rk4_frames(count, seconds, steps):
    """Positions at each frame from 0 to `seconds`, in float32, with so many steps for each."""

    def pull(p):
        squared = p[0] * p[0] + p[1] * p[1]
        return p * (-1 / (squared * np.sqrt(squared)))

    (p, v), h = launch(count), 1 / FPS / steps
    yield p
    for _ in range(round(seconds * FPS)):
        for _ in range(steps):
            a1 = pull(p)
            a2 = pull(middle := p + h / 2 * v)
            a3 = pull(middle + h * h / 4 * a1)
            a4 = pull((ahead := p + h * v) + h * h / 2 * a2)
            p, v = ahead + h * h / 6 * (a1 + a2 + a3), v + h / 6 * (a1 + 2 * (a2 + a3) + a4)
        yield p


def numpy_video(count, seconds):
    """RK4 with the fewest steps that are as accurate as we are, drawn by VisPy and encoded as ours is."""
    from vispy.visuals import MarkersVisual
    from vispy.visuals.transforms import STTransform

    from benchmarks.peers.headless.vispy_canvas import offscreen, picture
    from benchmarks.peers.particles import COLOR, HEIGHT, WIDTH
    from notebook_particles.capture.encoders.video import write_mp4

    errors = {steps: error([*rk4_frames(CHECKED, seconds, steps)][-1].T, seconds) for steps in range(1, 13)}
    ours = our_error(seconds)
    steps = next((steps for steps in errors if errors[steps] <= ours), min(errors, key=errors.get))
    canvas, _ = offscreen()
    markers = MarkersVisual(antialias=0)
    markers.set_gl_state("additive")
    markers.transform = STTransform((HEIGHT / 2.2, -HEIGHT / 2.2), (WIDTH / 2, HEIGHT / 2))
    markers.transforms.configure(canvas=canvas, viewport=(0, 0, WIDTH, HEIGHT))

    def frame(p):
        markers.set_data(p.T, size=SIZE, face_color=COLOR, edge_width=0)
        return SimpleNamespace(pixels=np.ascontiguousarray(picture(canvas, markers.draw)))

    assert frame(launch(count)[0]).pixels[..., 2].any()
    with tempfile.TemporaryDirectory() as folder:
        frames = map(frame, rk4_frames(count, seconds, steps))
        return timed(write_mp4, Path(folder, "orbits.mp4"), frames, SimpleNamespace(fps=FPS), False), errors[
            steps
        ]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](int(sys.argv[2]), float(sys.argv[3]))))
