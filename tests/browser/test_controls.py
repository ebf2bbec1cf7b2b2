"""The controls in a real JupyterLab."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from .chromium import PATIENCE, drag, pass_frames, wait_until

expect.set_options(timeout=PATIENCE * 1000)

CELL = """import notebook_particles as nbp
emitter = nbp.Emitter(
    count=20, position=(1 / 3, 1e-7, -900), lifetime=(1 / 7, 2 / 3), size=300.123, rotation=(-0.123456, -0.012345)
)
effect = nbp.Effect(emitter, width=320, height=240)
controls = effect.controls()
controls.view.playing = False
controls"""


@pytest.fixture(scope="module")
def shared_notebook(shared_lab):
    notebook = shared_lab.open(CELL, permissions=["clipboard-read", "clipboard-write"])
    notebook.run(0)
    yield notebook
    shared_lab.clear()


@pytest.fixture
def notebook(shared_notebook):
    yield shared_notebook
    shared_notebook.evaluate(after="controls.panel.reset.click()")


def turn_to(notebook, tab):
    notebook.page.locator(".nbp-tabs button", has_text=tab).click()


def row(notebook, name):
    label = notebook.page.locator(".nbp-label", has_text=name)
    return notebook.page.locator(".nbp-page > .nbp-field", has=label).first


def settle(notebook):
    """Let the page draw, and whatever it sends in reply reach the kernel."""
    pass_frames(notebook.page)
    notebook.evaluate()


def test_the_browser_writes_back_nothing_that_python_showed_it(notebook):
    revision = notebook.evaluate("effect.revision")
    for tab, name in (("Launch", "position"), ("Time", "lifetime"), ("Looks", "size")):
        turn_to(notebook, tab)
        row(notebook, name).locator(".noUi-handle").first.wait_for()
        settle(notebook)
    assert notebook.evaluate("effect.revision") == revision

    revision = notebook.evaluate("effect.revision", after="for i in range(1000): emitter.size = i / 7")
    expect(row(notebook, "size").locator(".nbp-readout input")).to_have_value("142.71")
    settle(notebook)
    assert notebook.evaluate("effect.revision") == revision


def test_dragging_typing_and_changing_kind_reach_python(notebook):
    turn_to(notebook, "Time")
    lifetime = row(notebook, "lifetime")
    drag(notebook.page, lifetime.locator(".noUi-handle").last, 60, 0)
    wait_until(lambda: notebook.evaluate("emitter.lifetime.high") > 2)
    assert notebook.evaluate("emitter.lifetime.low") == 1 / 7

    readout = lifetime.locator(".nbp-readout input")
    for text in ("20 to 30", "-5 to 30"):
        readout.fill(text)
        readout.press("Enter")
        wait_until(lambda: notebook.evaluate("emitter.lifetime.high") == 30)
    expect(lifetime.locator(".nbp-error")).to_contain_text("Emitter.lifetime must be at least 0")
    expect(readout).to_have_value("20 to 30")

    lifetime.locator("select").select_option("constant")
    expect(readout).to_have_value("25")
    assert notebook.evaluate("emitter.lifetime") == 25


def test_an_image_over_the_message_limit_arrives_whole(notebook, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (2000, 2000, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path := tmp_path / "noise.bmp")
    assert path.stat().st_size > 10 * 2**20
    turn_to(notebook, "Looks")
    texture = row(notebook, "texture")
    texture.locator("input[type=file]").set_input_files(path)
    expect(texture.locator("select")).to_have_value("image 1: 2000 \u00d7 2000")
    assert notebook.evaluate("emitter.texture.pixels[::97, ::89, :3].tolist()") == pixels[::97, ::89].tolist()


def test_a_dropped_file_that_is_no_image_is_named(notebook):
    turn_to(notebook, "Looks")
    dropped = notebook.page.evaluate_handle(
        "() => { const data = new DataTransfer(); data.items.add(new File(['hi'], '<b>.txt')); return data }"
    )
    row(notebook, "texture").locator(".nbp-upload button").dispatch_event("drop", {"dataTransfer": dropped})
    expect(row(notebook, "texture").locator(".nbp-error")).to_contain_text("<b>.txt: cannot read the image")


def test_copy_as_code_fills_the_clipboard_and_shows_the_code_until_the_next_edit(notebook):
    notebook.page.get_by_role("button", name="Copy as code").click()
    notebook.page.get_by_role("button", name="Copied").wait_for()
    code = notebook.page.evaluate("navigator.clipboard.readText()")
    exec(code, names := {})
    assert names["effect"].layers[0].position == (1 / 3, 1e-7, -900)
    listing = notebook.page.locator(".nbp-listing pre")
    assert listing.text_content() == code
    notebook.evaluate(after="emitter.size = 5")
    expect(listing).to_be_hidden()


@pytest.mark.parametrize(("width", "beside"), [(560, False), (1400, True)])
def test_the_panel_is_beside_or_below_the_picture_with_nothing_cut_off(notebook, width, beside):
    notebook.page.set_viewport_size({"width": width, "height": 1000})
    turn_to(notebook, "Looks")
    row(notebook, "rotation").wait_for()
    pass_frames(notebook.page)
    canvas, panel = notebook.canvas().bounding_box(), notebook.page.locator(".nbp-panel").bounding_box()
    assert (
        panel["x"] >= canvas["x"] + canvas["width"]
        if beside
        else panel["y"] >= canvas["y"] + canvas["height"]
    )
    too_wide = notebook.page.locator(
        ".nbp-controls, .nbp-body, .nbp-readout input, .nbp-label > div, .nbp-tabs button"
    ).evaluate_all("all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.value || e.textContent)")
    assert too_wide == []


def test_a_notice_covers_no_button(notebook):
    notebook.evaluate(after="emitter.force = '1e3 * p * dot(p, p)'")
    notice = notebook.page.locator(".nbp-notice", has_text="hidden before death").bounding_box()
    toolbar = notebook.page.locator(".nbp-toolbar").bounding_box()
    assert notice["y"] >= toolbar["y"] + toolbar["height"]
