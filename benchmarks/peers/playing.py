"""Milliseconds a frame while playing, forced to finish, beside K3D animated from Python."""

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

from ..browser import FRAMES, view_and_bare
from .notebook import Trial, jupyterlab
from .report import COUNTS, check_picture, compare, picture_path

LABELS = {"ours": "Ours", "bare": "Bare WebGL 1", "k3d_points": "K3D"}
ROUNDS = 3


def measure(chromium, lab, count):
    """Medians by entrant. They take turns."""
    with view_and_bare(chromium, count) as (race, shown), Trial(lab, "k3d_points", "animate", count) as trial:
        trial.run_cell()
        play = f"_.play({FRAMES[count] + 1})"
        rounds = [(*race(), np.diff(trial.probe("play", play)).mean()) for _ in range(ROUNDS)]
        trial.save_picture("playing")
        Image.fromarray(shown()).save(path := picture_path("playing", "ours", count))
        check_picture(path)
    return dict(zip(LABELS, np.median(rounds, axis=0), strict=True))


def main():
    with sync_playwright() as playwright, launch(playwright) as chromium, jupyterlab(playwright) as lab:
        rows = (measure(chromium, lab, count) for count in COUNTS)
        compare("A frame while playing", LABELS, ["k3d_points"], "bare", rows)


if __name__ == "__main__":
    main()
