"""Each notebook host, in a Chromium that can reach nothing but the host's own server."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import collect_errors
from tests.browser.effects import fountain, square
from tests.browser.pictures import lit

from . import demo
from .servers import environment

pytestmark = pytest.mark.hosts


def outside_requests(page):
    """A list that gains whatever the page asks of another machine."""
    urls, outside = [], re.compile(r"https?://(?!127\.0\.0\.1[:/])")
    page.on("request", lambda request: outside.match(request.url) and urls.append(request.url))
    return urls


@pytest.mark.parametrize("host", ["jupyterlab", "notebook", "voila"])
def test_views_and_controls_work_in_a_jupyter_host(host, serve, page, tmp_path):
    outside = outside_requests(page)
    page.goto(serve(host))
    if host != "voila":
        expect(page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")
    # Not earlier: Notebook throws an error of its own as it starts.
    errors = collect_errors(page)
    if host != "voila":
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
    demo.check_panel(page, tmp_path)
    # Voila's own page template asks for these icons, which no control uses.
    assert [url for url in outside if not (host == "voila" and "fontawesome" in url)] == []
    assert errors == []


@pytest.mark.parametrize("host", ["marimo run", "marimo edit"])
def test_views_and_controls_work_in_marimo(host, serve, page, tmp_path):
    outside, errors = outside_requests(page), collect_errors(page)
    (tmp_path / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    page.goto(serve(host))
    demo.check_panel(page, tmp_path)
    assert outside == []
    assert errors == []


def test_marimo_frees_the_effects_of_a_cell_that_runs_again(serve, page, tmp_path):
    cells = [
        "import gc, weakref\nimport marimo as mo\nfrom tests.browser.effects import square\neffects = []",
        "size = mo.ui.slider(20, 40, label='again')\nsize",
        "effect = square(size=size.value)\neffects.append(weakref.ref(effect))\neffect",
        "effect.controls()",
        "effect\ngc.collect()\nmo.md(f'{len(effects)} made, {sum(ref() is not None for ref in effects)} held')",
    ]
    demo.write_marimo(tmp_path / "demo.py", cells)
    page.goto(serve("marimo run"))
    for made in range(1, 8):
        expect(page.get_by_text(f"{made} made")).to_be_visible()
        expect(page.locator(".nbp-viewer")).to_have_count(2)
        page.locator("marimo-slider").get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("8 made")).to_have_text(re.compile("[12] held"))
    demo.sees_render(page.locator(".nbp-viewer canvas").first, square(size=27))


EVERY_PRESET = """
import marimo
import notebook_particles as nbp

for name in nbp.presets.__all__:
    effect = getattr(nbp.presets, name)()
    before = effect.revision
    assert marimo.as_html(effect.controls()).text.count("<marimo-anywidget") == 2, name
    assert effect.revision == before, name
"""


def test_marimo_controls_open_on_every_preset_and_change_nothing():
    # In a process of its own, because marimo takes over every widget that is made after it.
    subprocess.run([sys.executable, "-c", EVERY_PRESET], check=True)


def exported(folder: Path, cells):
    demo.write_jupyter(folder / "demo.ipynb", cells)
    command = [sys.executable, "-m", "nbconvert", "--to", "html", "--execute", "demo.ipynb"]
    subprocess.run(command, cwd=folder, env=environment(folder), check=True)
    return (folder / "demo.html").as_uri()


def test_an_exported_notebook_plays_offline_and_keeps_its_sliders(page, tmp_path):
    page.goto(exported(tmp_path, demo.CELLS))
    frame = page.locator("iframe").nth
    playing, paused, tuned = (frame(index).content_frame for index in range(3))
    demo.sees_motion(playing.locator("canvas"))
    demo.sees_render(paused.locator("canvas"), fountain())
    assert playing.locator("html").evaluate("root => root.scrollHeight <= innerHeight"), "The bar is cut off."
    demo.sees_render(tuned.locator("canvas"), square())
    tuned.get_by_role("tab", name="Looks").click()
    number = tuned.get_by_role("textbox", name="size", exact=True)
    number.fill("40")
    number.press("Enter")
    demo.sees_render(tuned.locator("canvas"), square(size=40))


def test_an_export_shows_more_effects_than_chromium_has_contexts(page, tmp_path):
    page.goto(exported(tmp_path, [demo.SETUP, *["square()"] * 20]))
    for index in (*range(20), 0):
        canvas = page.locator("iframe").nth(index).content_frame.locator("canvas")
        demo.sees(canvas, lambda pixels: lit(pixels).sum() == 20 * 20)
