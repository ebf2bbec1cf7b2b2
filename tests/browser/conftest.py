"""One Chromium and one JupyterLab for all the browser tests.

They end with this package, because Playwright keeps an event loop running that other tests would trip over.
"""

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from .chromium import PATIENCE, launch, new_page
from .jupyterlab import Lab
from .pictures import agree, difference, premultiplied
from .stage import Stage


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_stage(browser):
    return Stage(new_page(browser))


@pytest.fixture
def stage(shared_stage):
    """A page for views, empty at the start of each test."""
    yield shared_stage
    shared_stage.clear()


@pytest.fixture
def new_stage(browser):
    """Makes a page of its own, for a test that changes the page. Takes Playwright's context options."""
    stages = []

    def make(script="", **options):
        page = new_page(browser, **options)
        page.add_init_script(script)
        stages.append(Stage(page))
        return stages[-1]

    yield make
    for made in stages:
        with made.page.context:
            made.clear()


@pytest.fixture
def assert_parity(stage):
    """Checks that Chromium and moderngl draw the same picture, and that it is a fair test of that."""

    def check(effect, t, scale=1):
        browser, headless = stage.render(effect, t, scale), np.asarray(effect.render(t, scale=scale))
        psnr, largest = difference(browser, headless)
        assert agree(browser, headless), f"PSNR {psnr:.1f} dB, largest difference {largest:.0f}"

        empty = type(effect)(width=1, height=1, background=effect.background).render(0)
        lit = (np.abs(premultiplied(browser) - premultiplied(empty)) > 1).any(axis=-1).mean()
        assert lit >= 0.05, f"The scene lights only {lit:.1%} of its pixels."
        assert not agree(browser, effect.render(t + 1 / 60, scale=scale)), "A frame later looks the same."

    return check


@pytest.fixture(scope="package")
def shared_lab(browser, tmp_path_factory):
    started = Lab(browser, tmp_path_factory.mktemp("lab"))
    yield started
    started.stop()


@pytest.fixture
def lab(shared_lab):
    """JupyterLab. ``lab.open(*cells)`` gives a `Notebook`."""
    yield shared_lab
    shared_lab.clear()
