"""How long a Particle Designer file takes to load, in frames of its own rendering.

Run from the repository root: ``python -m benchmarks.importing [FILE ...]``. With no files it measures two that it
writes itself. A typical file should load within three frames.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import notebook_particles as nbp

REPEATS = 30


def typical_files(folder):
    """A flame of a few hundred large, added sprites, in each format."""
    flame = nbp.Emitter(
        count=450,
        position=((-40, 0), (40, 0)),
        velocity=nbp.Cone(speed=(60, 120), angle=15, flat=True),
        lifetime=(1, 3),
        size=nbp.OverLife([(40, 80), 10]),
        size_unit="world",
        color=nbp.OverLife(["orangered", ("red", 0)]),
        blend="add",
    )
    paths = [folder / "flame.plist", folder / "flame.pex"]
    for path in paths:
        nbp.Effect(flame, camera=nbp.Camera.orthographic(480)).save(path)
    return paths


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def measure(path):
    """Median seconds for a load and for a frame, taken in turns, after the shaders have compiled."""
    effect = nbp.load(path)
    effect.render()
    times = [effect.duration * (i + 0.5) / REPEATS for i in range(REPEATS)]
    turns = [(seconds(nbp.load, path), seconds(effect.render, t)) for t in times]
    return [statistics.median(column) for column in zip(*turns, strict=True)]


def main(paths=()):
    print("| File | Load, ms | Frame, ms | Ratio |\n|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for path in map(Path, paths or typical_files(Path(folder))):
            try:
                load, frame = measure(path)
            except ValueError as error:
                print(error, file=sys.stderr)
                continue
            ratios.append(load / frame)
            print(f"| {path.name} | {1000 * load:.1f} | {1000 * frame:.1f} | {ratios[-1]:.2f} |")
    if ratios:
        print(f"\nMedian ratio: {statistics.median(ratios):.2f}; the aim is at most 3.")


if __name__ == "__main__":
    main(sys.argv[1:])
