"""How fast each preset plays in software WebGL, with every frame forced to finish."""

import numpy as np
from playwright.sync_api import sync_playwright

from notebook_particles import presets
from tests.browser.chromium import launch, new_page
from tests.browser.stage import Stage

from .browser import MANUAL_FRAMES
from .timing import table


def rows(browser, names):
    for name in names:
        stage = Stage(new_page(browser))
        with stage.page.context:
            stage.show(getattr(presets, name)())
            stage.page.evaluate(MANUAL_FRAMES)
            times = stage.page.evaluate("() => Array.from({ length: 130 }, nextPicture)")[10:]
            stage.clear()
        yield name, 1000 / np.mean(times), 1000 / np.percentile(times, 90)


def main(names=presets.__all__):
    with sync_playwright() as playwright, launch(playwright) as browser:
        table("Presets in the browser", ["Preset", "Frames a second", "Slowest tenth"], rows(browser, names))


if __name__ == "__main__":
    main()
