"""From a step of a gravity slider to the new picture: on loopback, and with a kernel that is far away."""

from contextlib import ExitStack

import numpy as np
from playwright.sync_api import sync_playwright

from .notebook import Trial, jupyterlab
from .report import COUNTS, compare
from .widgets import LABELS, LIBRARIES

MOVES = dict(zip(COUNTS, (11, 9, 5), strict=True))
DELAYS = {"Slider to new picture, on loopback": 0, "The same, with 100 ms added to the round trip": 100}


def measure(lab, count):
    """For each delay, the medians by entrant. They are all open at once, and take turns."""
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
    return [dict(zip(LABELS, medians, strict=True)) for medians in np.median(times, axis=1)]


def main():
    with sync_playwright() as playwright, jupyterlab(playwright) as lab:
        results = [measure(lab, count) for count in COUNTS]
    for title, *rows in zip(DELAYS, *results, strict=True):
        compare(title, LABELS, LIBRARIES, "bare", rows)


if __name__ == "__main__":
    main()
