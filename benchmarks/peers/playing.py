"""Milliseconds a frame while playing, forced to finish, beside K3D animated from Python."""

import json

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch, new_page, picture
from tests.browser.stage import Stage

from ..browser import BARE_LOOP, MANUAL_FRAMES
from ..timing import fountain
from .notebook import Trial, jupyterlab
from .particles import MOMENT
from .report import COUNTS, check_picture, compare, picture_path

FRAMES = dict(zip(COUNTS, (100, 20, 5), strict=True))
LABELS = {"ours": "Ours", "bare": "Bare WebGL 1", "k3d_points": "K3D"}


# A slow frame before the clock was taken over leaves the view resting, so frames that draw nothing are dropped.
TURNS = """(frames) => {
    const times = [];
    while (times.length < frames) {
        const draws = spy.draws, view = timed(viewFrame);
        if (spy.draws > draws) times.push([view, timed(bareFrame)]);
    }
    return times;
}"""


def view_and_bare(chromium, count):
    effect, path = fountain(count), picture_path("playing", "ours", count)
    state, stage = effect.state(MOMENT), Stage(new_page(chromium))
    points = state.position[state.alive].astype(float).round(4).ravel().tolist()
    with stage.page.context:
        view = stage.show(effect)
        stage.page.evaluate(MANUAL_FRAMES)
        stage.page.evaluate(BARE_LOOP, json.dumps(points))
        times = stage.page.evaluate(TURNS, FRAMES[count] + 2)[2:]
        Image.fromarray(picture(stage.find(view))).save(path)
        stage.clear()
    check_picture(path)
    return np.median(times, axis=0)


def measure(chromium, lab, count):
    ours, bare = view_and_bare(chromium, count)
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
