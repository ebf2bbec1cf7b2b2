"""Milliseconds a frame while playing, forced to finish, beside K3D animated from Python."""

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

from ..browser import FRAMES, view_and_bare
from .notebook import Trial, jupyterlab
from .report import COUNTS, check_picture, compare, picture_path

LABELS = {"ours": "Ours", "bare": "Bare WebGL 1", "k3d_points": "K3D"}


def measure(chromium, lab, count):
    ours, bare, shown = view_and_bare(chromium, count)
    Image.fromarray(shown).save(path := picture_path("playing", "ours", count))
    check_picture(path)
    with Trial(lab, "k3d_points", "animate", count) as trial:
        trial.run_cell()
        shown_at = trial.probe("play", f"_.play({FRAMES[count] + 1})")
        trial.save_picture("playing")
    return {"ours": ours, "bare": bare, "k3d_points": np.diff(shown_at).mean()}


def main():
    with sync_playwright() as playwright, launch(playwright) as chromium, jupyterlab(playwright) as lab:
        rows = (measure(chromium, lab, count) for count in COUNTS)
        compare("A frame while playing", LABELS, ["k3d_points"], "bare", rows)


if __name__ == "__main__":
    main()
