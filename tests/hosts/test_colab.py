"""Colab cannot run here, but its widget manager can.

Set COLAB_WIDGET_MANAGER to the path of a built ``manager.min.js`` of googlecolab/colab-cdn-widget-manager.
"""

import os
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import collect_errors, drag, wait_until
from tests.browser.effects import square

from . import colab, demo

pytestmark = pytest.mark.hosts


def test_every_output_asks_for_the_custom_widget_manager(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="manager.js")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    effect = square()
    for shown in (effect, effect.view(), effect.controls(), effect.shader_editor()):
        data, metadata = shown._repr_mimebundle_()
        kind = "application/vnd.jupyter.widget-view+json"
        assert kind in data
        assert metadata[kind] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


@pytest.fixture
def notebook(page, tmp_path):
    if not (manager := os.environ.get("COLAB_WIDGET_MANAGER")):
        pytest.skip("COLAB_WIDGET_MANAGER is not set.")
    with colab.opened(page, manager, tmp_path) as opened:
        yield opened


def test_views_and_controls_work_under_colabs_manager(notebook, page, tmp_path):
    errors = collect_errors(page)
    for cell in demo.CELLS:
        notebook.run(cell)
    demo.check_panel(page, tmp_path, notebook.sync)
    assert errors == []


def test_the_shader_editor_opens_under_colabs_manager(notebook, page):
    notebook.run(demo.SETUP)
    notebook.run("tuned.shader_editor()")
    expect(page.locator(".cm-content").first).to_contain_text("#version 100")
    demo.sees_render(page.locator(".nbp-viewer canvas"), square(), sync=notebook.sync)


def test_a_slider_of_your_own_works_under_colabs_manager(notebook, page, tmp_path):
    errors = collect_errors(page)
    notebook.run(demo.SETUP)
    notebook.run(
        "import ipywidgets\nview = tuned.view(playing=False)\n"
        "ipywidgets.VBox([view, view.slider(tuned.layers[0], 'size', min=20, max=60)])"
    )
    canvas = page.locator(".nbp-viewer canvas")
    demo.sees_render(canvas, square())
    drag(page, page.locator(".noUi-handle"), 400, 0)
    demo.sees_render(canvas, square(size=60))  # The kernel has heard nothing yet.
    wait_until(lambda: demo.size_in_python(tmp_path) == 60, between=notebook.sync)
    assert errors == []
