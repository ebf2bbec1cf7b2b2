"""What JupyterLab shows of a view whose kernel is busy or gone, and of a notebook that nobody has run."""

import io
import os
import signal
import subprocess
import sys

import ipywidgets
import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.compile.bindings import bindings

from .chromium import drag, new_page, picture, wait_until
from .effects import square
from .pictures import agree, lit

SETUP = """\
import ipywidgets
import notebook_particles as nbp
emitter = nbp.Emitter(count=1, launch_time=0, lifetime=4, size=20, texture="square")
effect = nbp.Effect(emitter, width=400, height=200, camera=nbp.Camera.orthographic(2))
"""
GREEN = SETUP + "effect.update(background='#00c800', width=200, height=80)"
SHOWN = ["effect", "effect.view()", "effect.controls()", "effect.shader_editor()"]
SESSION = "jupyterapp.shell.currentWidget.sessionContext"


def stills(page):
    """How many of `GREEN`'s pictures are on screen, by area."""
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).astype(int)
    green = (np.abs(pixels - (0, 200, 0)) < 12).all(axis=-1)
    return round(green.sum() / (200 * 80 - 20 * 20), 1)


def sees_only_stills(page, count):
    wait_until(lambda: stills(page) == count)
    assert not page.locator(".nbp-viewer").count()


def nbconvert(folder, *arguments):
    subprocess.run([sys.executable, "-m", "nbconvert", *arguments], cwd=folder, check=True)


def test_every_widget_leaves_a_still_for_a_new_kernel_a_stranger_and_nbconvert(lab, browser, tmp_path):
    tall = {"viewport": {"width": 1400, "height": 2200}}
    notebook = lab.open(GREEN, *SHOWN, **tall)
    page = notebook.page
    notebook.command("notebook:run-all-cells")
    expect(page.locator(".nbp-viewer")).to_have_count(len(SHOWN))
    wait_until(lambda: stills(page) == len(SHOWN))  # The live views, and nothing twice.
    notebook.command("docmanager:save")
    page.evaluate(f"{SESSION}.restartKernel()")
    expect(page.get_by_text("The kernel has stopped").first).to_be_visible()
    page.screenshot(path=tmp_path / "restarted.png")

    notebook.reload()
    expect(page.get_by_text("model not found")).to_have_count(len(SHOWN))
    sees_only_stills(page, len(SHOWN))
    page.screenshot(path=tmp_path / "reloaded.png")
    for message in page.get_by_text("model not found").all():
        expect(message).to_have_css("font-size", "0px")

    # A copy with other content has no signature, so it is not trusted.
    stranger = lab.open("# Untrusted", like=lab.root / notebook.name, **tall)
    sees_only_stills(stranger.page, len(SHOWN))
    expect(stranger.page.locator(".jp-RenderedImage img")).to_have_count(len(SHOWN))
    stranger.page.screenshot(path=tmp_path / "untrusted.png")

    nbconvert(lab.root, "--to", "html", notebook.name, "--output-dir", tmp_path, "--output", "saved")
    exported = new_page(browser, **tall)
    with exported.context:
        exported.goto((tmp_path / "saved.html").as_uri())
        sees_only_stills(exported, len(SHOWN))


def test_a_notebook_that_nbconvert_executed_shows_stills_until_it_is_trusted(lab, tmp_path):
    cells = [nbformat.v4.new_code_cell(cell) for cell in (GREEN, *SHOWN)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "run.ipynb")
    nbconvert(tmp_path, "--to", "notebook", "--execute", "--inplace", "run.ipynb")
    page = lab.open(like=tmp_path / "run.ipynb", viewport={"width": 1400, "height": 2200}).page
    sees_only_stills(page, len(SHOWN))
    assert not page.locator(".jp-OutputArea iframe").count()


def test_a_view_says_when_its_kernel_is_busy_or_restarts(lab, tmp_path):
    notebook = lab.open(
        SETUP + "view = effect.view(playing=False)\n"
        "ipywidgets.VBox([view, view.slider(emitter, 'size', min=20, max=60)])",
    )
    page, status = notebook.page, notebook.page.locator(".nbp-kernel")
    notebook.run(0)
    wait_until(lambda: lit(picture(notebook.canvas())).any())
    # A sleeping cell would not do: JupyterLab can hand a widget's messages to another of the kernel's threads.
    kernel = notebook.evaluate("os.getpid()", after="import os")
    os.kill(kernel, signal.SIGSTOP)
    try:
        drag(page, page.locator(".noUi-handle"), 400, 0)
        expect(status).to_contain_text("The kernel is busy")
        page.screenshot(path=tmp_path / "busy.png")
        with page.expect_download() as download:
            page.get_by_label("Download this frame").click()
    finally:
        os.kill(kernel, signal.SIGCONT)
    assert agree(np.asarray(Image.open(download.value.path())), square(size=60).render(0))
    expect(status).to_be_hidden()
    wait_until(lambda: notebook.evaluate("emitter.size") == 60)

    # The browser's slider rounds this to its step, and must not write that back.
    notebook.evaluate(after="emitter.size = 33.333")
    expect(page.locator(".widget-readout")).to_contain_text("33.3")
    assert notebook.evaluate("emitter.size") == 33.333

    page.evaluate(f"{SESSION}.restartKernel()")
    expect(status).to_contain_text("The kernel has stopped")
    broken = page.locator(".jupyter-widgets-disconnected")
    expect(broken.first).to_be_attached()
    icons = broken.evaluate_all("nodes => nodes.map(node => getComputedStyle(node, '::before').display)")
    assert set(icons) == {"none"}
    page.screenshot(path=tmp_path / "restarted.png")


def test_the_look_on_screen_can_be_saved_as_an_effect_while_the_kernel_is_away(stage):
    child = nbp.Emitter(name="child", count=3, size=(5, 9), color=nbp.OverLife(["red", "blue"]))
    effect = square(trail=child, color="red", velocity=nbp.Cone(0.3, 10))
    (emitter,) = effect.layers
    view = effect.view(playing=False, time=1)
    addresses = [("child", "size"), (emitter, "position.y"), (emitter, "velocity.speed")]
    sliders = [stage.connect(view.slider(*address)) for address in addresses]
    picker = stage.connect(ipywidgets.ColorPicker(value="#ff0000"))
    view.drive(picker, next(entry for entry in bindings(effect) if entry["path"] == ["color"]))
    stage.display(view)
    stage.find(view).press("Shift+ArrowLeft")
    save = stage.find(view, ".nbp-kernel button")
    stage.wait(lambda: save.get_attribute("hidden") is None)
    expect(stage.find(view, ".nbp-kernel")).to_be_hidden()

    # From here on nothing syncs, so Python sees nothing.
    for control, value in zip([*sliders, picker], [[12, 30], 0.25, 0.6, "#00ff00"], strict=True):
        stage.page.evaluate(
            "([id, value]) => host.models.get(id).set('value', value)", [control.model_id, value]
        )
    stage.find(view).press("Shift+ArrowUp")
    with stage.page.expect_download() as download:
        save.click()
    download.value.save_as(path := download.value.path().with_suffix(".json"))
    saved = nbp.load(path)
    assert emitter.position == (0, 0, 0)
    assert saved["child"].size == nbp.Uniform(12, 30)
    assert (saved.layers[0].position, saved.layers[0].color) == ((0, 0.25, 0), (0, 1, 0, 1))
    assert agree(stage.picture(view), saved.render(1))


@pytest.mark.parametrize(
    "end", [f"{SESSION}.shutdown()", f"void {SESSION}.session.kernel.requestExecute({{code: 'os._exit(1)'}})"]
)
def test_a_view_says_when_its_kernel_is_shut_down_or_crashes(end, lab):
    notebook = lab.open(SETUP + "import os\neffect")
    notebook.run(0)
    expect(notebook.canvas()).to_be_visible()
    expect(notebook.page.locator(".nbp-kernel")).to_be_hidden()
    notebook.page.evaluate(end)
    expect(notebook.page.locator(".nbp-kernel")).to_contain_text("The kernel has stopped")
