"""What depth order costs: milliseconds a frame, beside the same effect with ``order="layers"``.

Run from the repository root: ``python -m benchmarks.sorting``.
"""

from contextlib import ExitStack

import numpy as np
from playwright.sync_api import sync_playwright

import notebook_particles as nbp
from tests.browser.chromium import launch, new_page
from tests.browser.stage import Stage

from .browser import MANUAL_FRAMES
from .scenes import fountain
from .timing import race, table

COUNT = 100_000
TURNS = 15
BLENDED = {"blend": "alpha", "color": nbp.OverLife(["white", "deepskyblue", "navy"])}
HEAD = ["Effect", "Depth order, ms", "Layer order, ms", "Ratio"]


def effects(count):
    yield "One layer", fountain(count, **BLENDED)
    yield "Two layers", nbp.Effect(*(fountain(count // 2, **BLENDED).layers[0] for _ in range(2)))
    yield "Skipped: additive", fountain(count)
    yield "Skipped: one colour", fountain(count, blend="alpha")
    yield "Skipped: flat", fountain(count, velocity=nbp.Cone((1.2, 1.6), 12, flat=True), **BLENDED)


def headless(effect):
    plain = effect.replace(order="layers")
    return race(lambda: effect.render(1), lambda: plain.render(1), least=TURNS)


def in_browser(chromium, effect):
    with ExitStack() as stack:
        pages = []
        for each in effect, effect.replace(order="layers"):
            stage = Stage(new_page(chromium))
            stack.enter_context(stage.page.context)
            stack.callback(stage.clear)
            stage.show(each)
            stage.page.evaluate(MANUAL_FRAMES)
            pages.append(stage.page)
        times = [[page.evaluate("nextPicture()") for page in pages] for _ in range(2 + TURNS)]
        return np.median(times[2:], axis=0)


def rows(measure, count):
    for name, effect in effects(count):
        depth, layers = measure(effect)
        yield name, depth, layers, depth / layers


def main(count=COUNT):
    table(f"Sorting {count:,} particles, headless", HEAD, rows(headless, count))
    with sync_playwright() as playwright, launch(playwright) as chromium:
        measured = rows(lambda effect: in_browser(chromium, effect), count)
        table(f"Sorting {count:,} particles in the browser", HEAD, measured)


if __name__ == "__main__":
    main()
