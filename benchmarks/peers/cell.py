"""From running a cell in JupyterLab to its picture: on a fresh page and kernel, and then again."""

import numpy as np
from playwright.sync_api import sync_playwright

from .notebook import Trial, jupyterlab
from .report import COUNTS, compare, renderers
from .widgets import LABELS, LIBRARIES

ROUNDS = 5
TITLES = ("Run the cell, to first picture", "The same, counting the imports", "Run the cell again")


def once(lab, name, count, drawn_by):
    with Trial(lab, name, "show", count) as trial:
        first = trial.run_cell()
        trial.save_picture("cell")
        drawn_by[name] = trial.probe("renderer")
        return first, first + trial.import_ms, trial.run_cell()


def measure(lab, count, drawn_by):
    """The medians by title and entrant. Entrants take turns."""
    rounds = [[once(lab, name, count, drawn_by) for name in LABELS] for _ in range(ROUNDS)]
    return [dict(zip(LABELS, times, strict=True)) for times in np.median(rounds, axis=0).T]


def main():
    drawn_by = {}
    with sync_playwright() as playwright, jupyterlab(playwright) as lab:
        results = [measure(lab, count, drawn_by) for count in COUNTS]
    for title, *rows in zip(TITLES, *results, strict=True):
        compare(title, LABELS, LIBRARIES, "bare", rows)
    renderers(LABELS, drawn_by)


if __name__ == "__main__":
    main()
