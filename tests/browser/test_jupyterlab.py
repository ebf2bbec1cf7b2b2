"""The view in real JupyterLab, with a real kernel."""

import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from .chromium import drag, pass_frames, picture, wait_until
from .effects import centre, square
from .pictures import agree, lit

NOTEBOOK = Path(__file__).parents[2] / "notebooks/01_tweak_an_emitter.ipynb"

SQUARE = """
import gc, time, weakref
import ipywidgets, numpy as np
import notebook_particles as nbp

def square(**changes):
    plain = {"count": 1, "launch_time": 0, "lifetime": 4, "size": 20, "texture": "square"}
    emitter = nbp.Emitter(**{**plain, **changes})
    return nbp.Effect(emitter, width=400, height=200, camera=nbp.Camera.orthographic(2))

effect = square()
(emitter,) = effect.layers
"""


def sees(notebook, test, index=0):
    canvas = notebook.canvas(index)
    canvas.evaluate("canvas => canvas.scrollIntoView({ block: 'nearest' })")
    return wait_until(lambda: test(picture(canvas)))


def sees_motion(notebook):
    sees(notebook, lambda pixels: lit(pixels).any())
    first = picture(notebook.canvas())
    sees(notebook, lambda pixels: lit(pixels).any() and not agree(pixels, first))


def sees_square(notebook, **changes):
    expected = square(**changes).render(0)
    sees(notebook, lambda pixels: agree(pixels, expected))


def slider_handle(notebook, label):
    handle = notebook.page.locator(".nbp-panel").get_by_role("slider", name=re.compile(rf"\b{label}$")).first
    handle.scroll_into_view_if_needed()
    return handle


def test_the_first_notebook_plays_follows_a_slider_and_survives_a_reload(lab):
    notebook = lab.open(like=NOTEBOOK)
    page = notebook.page
    notebook.command("notebook:run-all-cells")
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    sees_motion(notebook)

    viewer = page.locator(".nbp-viewer").first
    viewer.get_by_label("Time", exact=True).fill("1")
    pass_frames(page)
    before, angle = picture(notebook.canvas()), notebook.evaluate("fountain.velocity.angle")
    handle = slider_handle(notebook, "angle")
    drag(page, handle, 40, 0)
    wait_until(lambda: notebook.evaluate("fountain.velocity.angle") > angle)
    sees(notebook, lambda pixels: np.ptp(np.nonzero(lit(pixels))[1]) > np.ptp(np.nonzero(lit(before))[1]))
    after = picture(notebook.canvas())

    notebook.reload()
    sees(notebook, lambda pixels: pixels.shape == after.shape and lit(pixels).any())
    expect(viewer.locator(".nbp-time")).to_have_text("1.00 s")


def test_two_tabs_stay_right_through_edits_and_play_on_after_a_restart(lab):
    first = lab.open(
        SQUARE + "view = effect.view(playing=False)\nview",
        "for i in range(5001):\n    emitter.position = (i / 5000, 0, 0)",
        "emitter.update(position=(0, 0, 0), count=3, texture=np.full((4, 8, 3), 200, np.uint8))",
        "emitter.velocity = (0.3, 0)\nview.playing = True",
    )
    first.run(0)
    first.command("docmanager:save")
    second = lab.tab(first.name)
    sees_square(second)

    first.run(1)
    for tab in (first, second):
        sees_square(tab, position=(1, 0, 0))
    assert first.outputs(1) == []
    assert "rate exceeded" not in lab.log.read_text()

    second.run(2)
    for tab in (first, second):
        sees_square(tab, count=3, texture=np.full((4, 8, 3), 200, np.uint8))
    second.page.close()

    first.run(3)
    first.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    sees_motion(first)
    first.page.get_by_label("Pause", exact=True).click()
    before = centre(picture(first.canvas()))
    first.canvas().press("Shift+ArrowUp")
    sees(first, lambda pixels: centre(pixels)[1] < before[1] - 4)


def test_the_still_follows_the_live_view_and_does_not_restart_its_clock(lab):
    # The still waits for a file, which the test makes once the view has played for a while.
    notebook = lab.open(
        """
import pathlib, time
import notebook_particles as nbp
from notebook_particles.widget import display as showing
def late(effect, t, draw=showing.notebook_still):
    while not pathlib.Path("go").exists():
        time.sleep(0.02)
    return draw(effect, t)
showing.notebook_still = late
nbp.Emitter(count=10, lifetime=900)
"""
    )
    notebook.run(0, wait=False)
    scrubber = notebook.page.locator(".nbp-viewer input[type=range]")
    wait_until(lambda: float(scrubber.input_value()) > 1.5)
    assert "image/png" not in notebook.outputs(0)[0]["data"]
    first = scrubber.element_handle()
    (lab.root / "go").touch()
    wait_until(lambda: not first.evaluate("node => node.isConnected"))
    assert float(scrubber.input_value()) > 1.5
    assert "image/png" in notebook.outputs(0)[0]["data"]


def test_capture_answers_within_its_cell_and_disturbs_no_other(lab):
    notebook = lab.open(
        SQUARE
        + "order = []\nemitter.velocity = (1, 0)\nview = effect.view()\nframe = view.capture(1, timeout=60)",
        "order.append(1)\nlarge = view.capture(0.5, scale=8, timeout=60)",
        "order.append(2)",
    )
    notebook.command("notebook:run-all-cells")
    assert notebook.evaluate("order") == [1, 2]
    # The second is 20 MB, twice what the server lets one message hold.
    middle = "[(float(axis.mean()) + 0.5) for axis in np.nonzero(np.asarray({})[..., 0])]"
    assert notebook.evaluate(middle.format("frame")) == [100, 300]
    assert notebook.evaluate(middle.format("large")) == [800, 2000]
    assert "WebGL" in notebook.evaluate("frame.renderer")


def test_the_views_keys_and_drags_do_not_work_the_notebook(lab):
    notebook = lab.open("1", SQUARE + "view = effect.view(playing=False)\nview", "2")
    notebook.run(1)
    sees_square(notebook)
    page, active = notebook.page, "jupyterapp.shell.currentWidget.content.activeCellIndex"
    page.keyboard.down("Shift")
    drag(page, notebook.canvas(), 50, 0)
    page.keyboard.up("Shift")
    for key in ("ArrowDown", "r", "."):
        page.keyboard.press(key)
    wait_until(lambda: notebook.evaluate("view.time") == pytest.approx(1 / 60))
    assert page.evaluate(active) == 1
    assert page.locator(".jp-RawCell, .jp-mod-multiSelected").count() == 0


def test_a_slider_moves_the_picture_while_a_cell_sleeps(lab):
    notebook = lab.open(
        SQUARE + "effect.controls()",
        "import pathlib\nprint('asleep')\nwhile not pathlib.Path('awake').exists():\n    time.sleep(0.05)",
    )
    notebook.run(0)
    sees(notebook, lambda pixels: lit(pixels).any())
    area = lit(picture(notebook.canvas())).sum()
    notebook.page.locator(".nbp-tabs button", has_text="Looks").click()
    handle = slider_handle(notebook, "size")
    notebook.run(1, wait=False)
    wait_until(lambda: notebook.outputs(1))
    drag(notebook.page, handle, 40, 0)
    sees(notebook, lambda pixels: lit(pixels).sum() > 2 * area)
    pass_frames(notebook.page)
    dragged = picture(notebook.canvas())

    (lab.root / "awake").touch()
    side = np.sqrt(dragged[..., 0].sum() / 255)
    wait_until(lambda: notebook.evaluate("emitter.size") == pytest.approx(side, abs=0.3))
    sees_square(notebook, size=notebook.evaluate("emitter.size"))
    notebook.evaluate(after="emitter.size = 10")
    sees_square(notebook, size=10)


def held(notebook):
    """How many comms are open, and how many of the weak references in ``effects`` are alive."""
    counts = "len(get_ipython().kernel.comm_manager.comms), sum(ref() is not None for ref in effects)"
    return notebook.evaluate(counts, after="gc.collect()")


@pytest.mark.parametrize("runs", [6, pytest.param(200, marks=pytest.mark.hosts)])
def test_running_a_cell_again_leaves_nothing_behind(runs, lab):
    notebook = lab.open(
        SQUARE + "effects = []",
        "effect = square(count=100_000, launch_time=None, size=1, period=400)\n"
        "effects.append(weakref.ref(effect))\ndisplay(effect)",
        "view = square().view(playing=False)",
        "view",
    )

    def measure(times):
        for _ in range(times):
            notebook.run(1)
        expect(notebook.page.locator(".nbp-count")).to_contain_text("alive")
        memory = notebook.evaluate("psutil.Process().memory_info().rss", after="import psutil")
        return held(notebook), notebook.page.evaluate("[spy.live.size, spy.listeners]"), memory

    notebook.run(0)
    early, (early_objects, early_listeners), early_memory = measure(2)
    late, (late_objects, late_listeners), late_memory = measure(runs)
    assert (late, late_listeners) == (early, early_listeners)
    assert late[1] == 1
    assert late_objects - early_objects < 6  # A playing view makes a few on demand. A leak adds one a run.
    assert late_memory - early_memory < 20e6

    notebook.run(2)
    notebook.run(3)
    notebook.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(3).sharedModel.setSource('pass')")
    notebook.run(3)
    assert notebook.evaluate("view.comm is None")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(3).sharedModel.setSource('view')")
    notebook.run(3)
    sees(notebook, lambda pixels: agree(pixels, square().render(0)), index=1)


@pytest.mark.hosts
def test_views_that_interact_replaces_are_let_go(lab):
    notebook = lab.open(
        SQUARE + "effects = []\n@ipywidgets.interact(size=(10, 60))\ndef show(size=10):\n"
        "    effect = square(size=size)\n    effects.append(weakref.ref(effect))\n    display(effect)"
    )
    notebook.run(0)
    for size in range(11, 16):
        notebook.page.locator(".noUi-handle").press("ArrowRight")
        sees_square(notebook, size=size)
    # The first belongs to the cell, and the last is on show.
    wait_until(lambda: held(notebook)[1] == 2)
    sees_square(notebook, size=15)


@pytest.mark.hosts
def test_controls_that_are_shown_again_leave_nothing_behind(lab):
    notebook = lab.open(
        SQUARE + "effects = []",
        "effect = square()\neffects.append(weakref.ref(effect))\ndisplay(effect.controls())",
    )
    notebook.run(0)
    counts = []
    for _ in range(5):
        notebook.run(1)
        sees_square(notebook)
        counts.append(held(notebook))
    assert counts == [(counts[0][0], 1)] * 5
