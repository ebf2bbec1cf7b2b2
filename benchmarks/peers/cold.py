"""From starting a fresh Python to its first PNG."""

import subprocess
import sys
from functools import partial

from ..timing import race
from . import headless
from .particles import MOMENT
from .report import COUNTS, ROOT, check_picture, compare, picture_path

# It leaves at once, because shutting down comes after the picture.
SCRIPT = """import os
from benchmarks.peers import headless
frame, _ = headless.scene({name!r}, {count})
headless.save(frame({moment}), {path!r})
os._exit(0)"""


def start(name, count, path):
    script = SCRIPT.format(name=name, count=count, moment=MOMENT, path=str(path))
    process = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr


def measure(count):
    paths = {name: picture_path("cold", name, count) for name in headless.LABELS}
    times = race(*(partial(start, name, count, path) for name, path in paths.items()), least=11)
    for path in paths.values():
        check_picture(path)
    return dict(zip(paths, times, strict=True))


def main():
    compare(
        "Cold start to first PNG", headless.LABELS, headless.LIBRARIES, "bare_float", map(measure, COUNTS)
    )


if __name__ == "__main__":
    main()
