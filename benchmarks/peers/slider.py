"""From a step of a gravity slider to the new picture: on loopback, and with a kernel that is far away."""

from statistics import median

from playwright.sync_api import sync_playwright

from .notebook import Trial, jupyterlab
from .report import COUNTS, compare
from .widgets import LABELS, LIBRARIES

MOVES = dict(zip(COUNTS, (9, 5, 3), strict=True))
DELAYS = {"Slider to new picture, on loopback": 0, "The same, with 100 ms added to the round trip": 100}


def measure(lab, name, count):
    """The median for each delay."""
    with Trial(lab, name, "tweak", count) as trial:
        trial.run_cell()
        times = {
            delay: median(trial.probe("slide", delay) for _ in range(MOVES[count]))
            for delay in DELAYS.values()
        }
        trial.save_picture("slider")
    return times


def main():
    with sync_playwright() as playwright, jupyterlab(playwright) as lab:
        results = [{name: measure(lab, name, count) for name in LABELS} for count in COUNTS]
    for title, delay in DELAYS.items():
        rows = ({name: times[delay] for name, times in result.items()} for result in results)
        compare(title, LABELS, LIBRARIES, "bare", rows)


if __name__ == "__main__":
    main()
