"""From a step of a gravity slider to the new picture: on loopback, and with a kernel that is far away.

Where a frame is slow, our first new picture is a draft, and the exact one follows once the slider rests.
"""

from contextlib import ExitStack

import numpy as np
from playwright.sync_api import sync_playwright

from .notebook import Trial, jupyterlab
from .report import COUNTS, compare
from .widgets import LABELS, LIBRARIES

MOVES = dict(zip(COUNTS, (11, 9, 5), strict=True))
DELAYS = {"on loopback": 0, "with 100 ms added to the round trip": 100}
TITLES = [f"Slider to {picture} picture, {delay}" for delay in DELAYS for picture in ("first new", "exact")]


def measure(lab, count):
    """For each of `TITLES`, the medians by entrant. They are all open at once, and take turns."""
    with ExitStack() as stack:
        trials = [stack.enter_context(Trial(lab, name, "tweak", count)) for name in LABELS]
        for trial in trials:
            trial.run_cell()
        times = [
            [[trial.probe("slide", delay) for trial in trials] for _ in range(MOVES[count])]
            for delay in DELAYS.values()
        ]
        for trial in trials:
            trial.save_picture("slider")
    by_title = np.median(times, axis=1).swapaxes(1, 2).reshape(len(TITLES), len(LABELS))
    return [dict(zip(LABELS, medians, strict=True)) for medians in by_title]


def main():
    with sync_playwright() as playwright, jupyterlab(playwright) as lab:
        results = [measure(lab, count) for count in COUNTS]
    for title, *rows in zip(TITLES, *results, strict=True):
        compare(title, LABELS, LIBRARIES, "bare", rows)


if __name__ == "__main__":
    main()
