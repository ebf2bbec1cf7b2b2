"""Everything else at two sizes: ten times the input should cost at most twelve times the time and memory."""

import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np

import notebook_particles as nbp

from .scenes import fountain
from .timing import race, table

FOLDER = tempfile.TemporaryDirectory()
RNG = np.random.default_rng(0)


def place(name):
    return Path(FOLDER.name) / name


def drawn(*layers, **options):
    return nbp.Effect(*layers, **options).render(0.9)


def cloud(**changes):
    return nbp.Emitter(**{"position": nbp.Sphere(0.6), "velocity": nbp.Sphere(0.3), **changes})


def textures(count):
    images = [RNG.integers(0, 256, (200, 150, 4), np.uint8) for _ in range(count)]
    return lambda: drawn(cloud(texture=images, size=30))


def rows_of_an_array(count):
    positions = RNG.uniform(-1, 1, (count, 3))
    return lambda: drawn(nbp.Emitter(position=positions, launch_time=positions[:, 0] + 1, size=2))


def fireworks(rockets):
    stars = nbp.presets.fireworks().layers[0].on_death
    return lambda: drawn(cloud(count=rockets, lifetime=1, on_death=stars))


def mesh(triangles):
    corners = (
        RNG.uniform(-0.5, 0.5, (triangles, 1, 3)) + RNG.uniform(-0.01, 0.01, (triangles, 3, 3))
    ).reshape(-1, 3)
    return lambda: drawn(nbp.Mesh(corners, corners[:, :2] + 0.5, np.arange(len(corners))))


def comparing(pixels):
    a, b = RNG.integers(0, 256, (2, pixels // 1000, 1000, 4), np.uint8)
    return lambda: nbp.compare(a, b).psnr


def round_trip(count):
    effect = nbp.Effect(nbp.Emitter(position=RNG.uniform(-1, 1, (count, 3))))
    return lambda: (effect.save(place("a.json")), nbp.load(place("a.json")))


def exporting(suffix):
    return lambda frames: (
        lambda: fountain(2_000).save(
            place(f"a{suffix}"), duration=frames / 25, fps=25, scale=0.5, progress=False
        )
    )


def command_line(count):
    fountain(count).save(place(f"{count}.json"))
    command = [
        sys.executable,
        "-m",
        "notebook_particles",
        "render",
        place(f"{count}.json"),
        "-o",
        place("a.png"),
    ]
    return lambda: subprocess.run(command, check=True, capture_output=True)


# What is counted, how many at the smaller size, and a function from that number to the job.
JOBS = [
    ("Particles: build and render", 100_000, lambda n: lambda: fountain(n).render(1)),
    ("Sprites of 400 px", 5, lambda n: lambda: drawn(cloud(count=n, size=400))),
    ("Emitters", 20, lambda n: lambda: drawn(*(cloud(count=100, size=4 + i % 9) for i in range(n)))),
    ("Textures", 7, textures),
    ("Rows of an array", 100_000, rows_of_an_array),
    ("Rockets", 10, fireworks),
    ("Particles under a force", 5_000, lambda n: lambda: drawn(cloud(count=n, force=nbp.Turbulence()))),
    ("Triangles", 10_000, mesh),
    (
        "Emitters in `controls()`",
        20,
        lambda n: lambda: nbp.Effect(*(cloud() for _ in range(n))).controls().close(),
    ),
    ("Particles in `state`", 100_000, lambda n: lambda: fountain(n).state(1)),
    ("Particles in `fit_camera`", 100_000, lambda n: lambda: fountain(n).fit_camera()),
    ("Pixels in `compare`", 800_000, comparing),
    ("Rows to JSON and back", 50_000, round_trip),
    ("Particles to HTML", 50_000, lambda n: lambda: fountain(n).save(place("a.html"))),
    *(
        (f"Frames to `{suffix}`", 5, exporting(suffix))
        for suffix in (".gif", ".apng", ".webp", ".mp4", ".webm")
    ),
    ("Particles on the command line", 50_000, command_line),
]

RESIDENT = """
import notebook_particles as nbp, notebook_particles.widget.controls
from benchmarks.scenes import fountain
def peak():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1024
before = peak()
shown = fountain(1_000_000, lifetime=(1.8, 2.4), size=(4, 9)).controls()
print(peak() - before)
"""


def peak_memory(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def rows():
    for name, count, make in JOBS:
        jobs = make(count), make(10 * count)
        small, large = race(*jobs, seconds=0.5, least=3)
        less, more = map(peak_memory, jobs)
        yield name, count, small, large, large / small, more / less


def main():
    table("Ten times the input", ["Input", "n", "ms", "10 n, ms", "Time", "Python's peak memory"], rows())
    grown = float(subprocess.run([sys.executable, "-c", RESIDENT], check=True, capture_output=True).stdout)
    print(f"\nA million-particle fountain with its controls adds {grown:.0f} MB to the kernel's peak.")


if __name__ == "__main__":
    main()
