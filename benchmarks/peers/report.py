"""What every row reports: a table of times with ratios, and a picture from each entrant."""

from pathlib import Path

import numpy as np
from PIL import Image

from ..timing import table
from .particles import HEIGHT, WIDTH

COUNTS = (1_000, 100_000, 1_000_000)
ROOT = Path(__file__).parents[2]
OUT = ROOT / "benchmarks/out"


def picture_path(row, name, count):
    OUT.mkdir(exist_ok=True)
    return OUT / f"{row}-{count}-{name}.png"


def check_picture(path):
    """A time means nothing unless the picture is the whole canvas, with the fountain in its place."""
    pixels = np.asarray(Image.open(path).convert("RGB"))
    assert pixels.shape[:2] == (HEIGHT, WIDTH), f"{path} is {pixels.shape[1]} x {pixels.shape[0]}."
    rows, columns = np.nonzero(pixels[..., 2] > 32)
    assert 2_000 < len(rows) < 0.7 * WIDTH * HEIGHT, f"{path} lights {len(rows)} pixels."
    assert abs(np.median(columns) - WIDTH / 2) < 20, f"{path} is off centre."


def compare(title, labels, libraries, bare, rows):
    """Print a table. `rows` has the milliseconds by entrant for each count, and `labels` their headings."""

    def line(count, times):
        times = {name: float(ms) for name, ms in times.items()}
        best = min(times[name] for name in libraries)
        return count, *(times[name] for name in labels), best / times["ours"], times["ours"] / times[bare]

    head = ["Particles", *labels.values(), "Best library / ours", "Ours / bare"]
    table(f"{title}, ms", head, map(line, COUNTS, rows))


def renderers(labels, names):
    """Print what each entrant drew with."""
    users = {}
    for entrant, renderer in names.items():
        users.setdefault(renderer, []).append(labels[entrant])
    print()
    for renderer, entrants in users.items():
        print(f"- {'; '.join(entrants)}: {renderer}", flush=True)
