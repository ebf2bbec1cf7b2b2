"""Saving animations beside Matplotlib, the memory that they take, and `compare` beside scikit-image."""

import subprocess
import sys
import tempfile
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from skimage.metrics import peak_signal_noise_ratio

import notebook_particles as nbp
from notebook_particles.capture import animation
from notebook_particles.capture.encoders import video

from .scenes import fountain
from .timing import race, table

FRAMES, FPS, COUNTS = 60, 30, (10_000, 100_000)
OUT = Path(__file__).with_name("out")
ROUNDS = {"seconds": 0, "least": 3}

# The kernel's own high-water mark: it sees the encoder's memory, and unlike ru_maxrss it is not inherited.
PEAK = """
import re, sys
from benchmarks.scenes import fountain
fountain(10_000).save(sys.argv[1], duration=int(sys.argv[2]) / 30, progress=False)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def ours(effect, path):
    return lambda: effect.save(path, duration=FRAMES / FPS, fps=FPS, progress=False)


def matplotlib_scatter(effect, path):
    """The same particles through `FuncAnimation`. Their positions and colours are worked out off the clock."""
    states = [effect.state(i / FPS) for i in range(FRAMES)]
    points = [s.position[s.alive, :2] / (1 - s.position[s.alive, 2:]) for s in states]
    colors = [np.column_stack([np.tile((0, 0.75, 1), (s.alive.sum(), 1)), s.alpha[s.alive]]) for s in states]
    top = np.tan(np.radians(effect.camera.fov / 2))

    def save():
        figure = Figure((6.4, 4.8), dpi=100, facecolor="black")
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-top * 4 / 3, top * 4 / 3), ylim=(-top, top))
        axes.axis("off")
        dots = axes.scatter([], [], s=(4 * 72 / 100) ** 2, linewidths=0)

        def update(i):
            dots.set(offsets=points[i], facecolors=colors[i])

        writer = "pillow" if path.suffix == ".gif" else "ffmpeg"
        FuncAnimation(figure, update, FRAMES).save(path, writer=writer, fps=FPS)

    return save


def against_matplotlib():
    for count in COUNTS:
        effect = fountain(count)
        for suffix in (".mp4", ".gif"):
            own, peer = race(
                ours(effect, OUT / f"export-{count}-ours{suffix}"),
                matplotlib_scatter(effect, OUT / f"export-{count}-matplotlib{suffix}"),
                seconds=0,
                least=3 if count == COUNTS[0] else 1,
            )
            yield suffix, count, own, peer, peer / own


def against_its_parts(count, folder):
    effect, timing = fountain(count), animation.Timing(0, FRAMES / FPS, FRAMES, FPS)
    frames = list(effect.frames(timing.times))
    whole, render, encode = race(
        ours(effect, folder / "whole.mp4"),
        lambda: sum(1 for _ in effect.frames(timing.times)),
        lambda: video.write_mp4(folder / "encoded.mp4", iter(frames), timing, False),
        **ROUNDS,
    )
    return count, whole, render, encode, whole / (render + encode)


def memory(name, folder):
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", PEAK, folder / name, str(count)])) / 1024
        for count in (FRAMES, 10 * FRAMES)
    )
    return name, few, many, many / few


def comparing():
    effect = fountain(100_000)
    effect.update(width=960, height=540)
    a, b = (np.asarray(effect.render(t, scale=4)) for t in (1, 1.01))
    noise = np.random.default_rng(0).integers(0, 256, (2, *a.shape), np.uint8)
    opaque = noise | np.array([0, 0, 0, 255], np.uint8)

    def row(title, first, second):
        def peer():
            return peak_signal_noise_ratio(first, second), np.abs(first.astype(np.int16) - second).max()

        own, other = race(lambda: nbp.compare(first, second), peer, **ROUNDS)
        return title, own, other, other / own

    yield row("Fountain, 10 ms apart", a, b)
    yield row("Every pixel differs", *opaque)
    yield row("Every pixel differs, with alpha", *noise)


def main():
    OUT.mkdir(exist_ok=True)
    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    head = ["Format", "Particles", "Ours, ms", "Matplotlib, ms", "Times faster (target 5)"]
    table(f"Saving {FRAMES} frames", head, against_matplotlib())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        head = ["Particles", "Save, ms", "Render, ms", "Encode, ms", "Save over both (target 1.25)"]
        table("MP4 beside its parts", head, (against_its_parts(count, folder) for count in COUNTS))
        head = ["Output", f"{FRAMES} frames, MiB", f"{10 * FRAMES} frames, MiB", "Ratio"]
        table(
            "Peak memory", head, (memory(name, folder) for name in ("a.mp4", "a.webm", "a.gif", "%04d.png"))
        )
    head = ["Pictures", "compare, ms", "scikit-image and NumPy, ms", "Times faster (target 2)"]
    table("Comparing two 4K frames", head, comparing())


if __name__ == "__main__":
    main()
