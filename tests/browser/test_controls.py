"""The controls in a real JupyterLab."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import notebook_particles as nbp

from .chromium import PATIENCE, collect_errors, drag, pass_frames, picture, wait_until
from .panel import button, enter, field, pick, slider, turn_to
from .pictures import agree

expect.set_options(timeout=PATIENCE * 1000)

CLIPBOARD = ["clipboard-read", "clipboard-write"]
CELL = """import notebook_particles as nbp
emitter = nbp.Emitter(
    count=20, position=(1 / 3, 1e-7, 0), lifetime=(1 / 7, 2 / 3), size=30.123, rotation=(-0.123456, -0.012345)
)
effect = nbp.Effect(emitter, width=320, height=240, camera=nbp.Camera.orthographic(2.4))
controls = effect.controls()
controls.view.playing = False
controls"""
SLEEP = (
    "import pathlib, time\nprint('asleep')\nwhile not pathlib.Path('woken').exists():\n    time.sleep(0.05)"
)
BLANK = """import notebook_particles as nbp
effect = nbp.Effect(width=320, height=240)
controls = effect.controls()
controls.view.playing, controls.view.time = False, 1
controls"""
DIGEST = "__import__('hashlib').sha256(effect.render(1).pixels.tobytes()).hexdigest()"


@pytest.fixture(scope="module")
def shared_notebook(shared_lab):
    notebook = shared_lab.open(CELL, SLEEP, permissions=CLIPBOARD)
    notebook.errors = collect_errors(notebook.page)
    notebook.run(0)
    yield notebook
    shared_lab.clear()


@pytest.fixture
def notebook(shared_notebook):
    yield shared_notebook
    shared_notebook.page.set_viewport_size({"width": 1400, "height": 1000})
    shared_notebook.evaluate(after="controls.panel.run({'do': 'reset'})")
    assert not shared_notebook.errors


def becomes(notebook, expression, expected):
    wait_until(lambda: notebook.evaluate(expression) == expected)


def settle(notebook):
    """Let the page draw, and whatever it sends in reply reach the kernel."""
    pass_frames(notebook.page)
    notebook.evaluate()


def copied(page):
    button(page, "Copy as code").click()
    page.locator(".nbp-listing", has_text="Copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def test_an_effect_is_built_undone_redone_and_pasted_with_the_same_pixels(shared_lab):
    notebook = shared_lab.open(BLANK, permissions=CLIPBOARD)
    page = notebook.page
    notebook.run(0)
    blank = notebook.evaluate("effect.to_code()")

    pick(page, "Add a layer", "emitter")
    page.get_by_role("treeitem").dblclick()
    enter(page, "Name", "flames")
    pick(page, "Kind of position", "disc")
    turn_to(page, "Looks")
    enter(page, "size", "40")
    pick(page, "Kind of size", "over life")
    page.locator(".nbp-curve .nbp-plot").click(position={"x": 200, "y": 20})
    button(page, "size key 2").wait_for()
    drag(page, button(page, "size key 1"), -40, 10)
    pick(page, "Kind of color", "over life")
    button(page, "Add a key to color").click()
    button(page, "color key 2").wait_for()
    page.get_by_label("color 1", exact=True).fill("#ff4000")
    pick(page, "Add a layer", "emitter")
    expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_name("emitter")
    turn_to(page, "Children")
    pick(page, "Kind of trail", "emitter")
    page.get_by_role("treeitem", name="trail").click()
    slider(page, "inherit velocity").press("End")
    becomes(notebook, "effect['trail'].inherit_velocity", 1)

    assert notebook.evaluate("[layer.name for layer in effect.layers]") == ["flames", "emitter"]
    assert notebook.evaluate("len(effect['flames'].size.values)") == 3
    assert notebook.evaluate("repr(effect['flames'].color.values[1])") == "('#ff4000', 0.5)"
    built, pixels = notebook.evaluate("effect.to_code()"), notebook.evaluate(DIGEST)
    gestures = 13
    for key, code in (("Control+z", blank), ("Control+Shift+z", built)):
        for _ in range(gestures - 1):
            page.keyboard.press(key)
        settle(notebook)
        assert notebook.evaluate("effect.to_code()") != code
        page.keyboard.press(key)
        becomes(notebook, "effect.to_code()", code)

    code = copied(page)
    assert "flames = nbp.Emitter(" in code
    exec(code, names := {})
    wait_until(lambda: agree(picture(notebook.canvas()), names["effect"].render(1)))
    fresh = shared_lab.open(code)
    fresh.run(0)
    fresh.canvas().wait_for()
    assert fresh.evaluate(DIGEST) == pixels
    for each in (page, fresh.page):
        each.close()


def test_the_browser_writes_back_nothing_that_python_showed_it(notebook):
    page, revision = notebook.page, notebook.evaluate("effect.revision")
    for tab, name in (("Launch", "position x"), ("Time", "lifetime to"), ("Looks", "size")):
        turn_to(page, tab)
        field(page, name).click()
        settle(notebook)
    assert notebook.evaluate("effect.revision") == revision

    revision = notebook.evaluate("effect.revision", after="for i in range(1000): emitter.size = i / 7")
    expect(field(page, "size")).to_have_value("142.7")
    settle(notebook)
    assert notebook.evaluate("effect.revision") == revision


def test_dragging_typing_and_changing_kind_reach_python(notebook):
    page = notebook.page
    turn_to(page, "Time")
    drag(page, slider(page, "lifetime to"), 100, 0)
    wait_until(lambda: notebook.evaluate("emitter.lifetime.high") > 2)
    assert notebook.evaluate("emitter.lifetime.low") == 1 / 7

    for text in ("20 to 30", "-5 to 30"):
        enter(page, "lifetime from", text)
    expect(page.locator(".nbp-error")).to_contain_text("Emitter.lifetime must be at least 0")
    expect(field(page, "lifetime from")).to_have_value("20")

    pick(page, "Kind of lifetime", "constant")
    expect(field(page, "lifetime")).to_have_value("25")
    turn_to(page, "Launch")
    enter(page, "count", "5,000")
    enter(page, "position z", "0,5")
    becomes(notebook, "emitter.count, emitter.position", (5000, (1 / 3, 1e-7, 0.5)))
    slider(page, "count").press("Home")
    page.locator(".nbp-track").first.click()
    becomes(notebook, "emitter.count", 1000)  # Halfway from 1 to a million.


def test_a_sliders_span_holds_still_under_the_hand(notebook):
    page = notebook.page
    turn_to(page, "Looks")
    enter(page, "size", "300")
    expect(slider(page, "size")).to_have_attribute("aria-valuemax", "500")
    slider(page, "size").press("Home")
    slider(page, "size").press("ArrowRight")
    becomes(notebook, "emitter.size", 5)
    pass_frames(page)
    expect(slider(page, "size")).to_have_attribute("aria-valuemax", "500")


def test_a_refused_formula_keeps_its_text(notebook):
    page = notebook.page
    turn_to(page, "Motion")
    pick(page, "Add force", "formula")
    enter(page, "force 0 source", "-k * oops")
    expect(page.locator(".nbp-error")).to_contain_text("oops")
    for tab in ("Time", "Motion"):
        turn_to(page, tab)
    expect(field(page, "force 0 source")).to_have_value("-k * oops")
    enter(page, "force 0 source", "-k * v")
    becomes(notebook, "emitter.force[0].source", "-k * v")
    expect(page.locator(".nbp-error")).to_have_count(0)


def test_handles_move_the_position_the_launch_and_a_forces_centre(notebook):
    page = notebook.page
    notebook.evaluate(
        after="emitter.update(position=(0, 0, 0), velocity=nbp.Cone(1), force=nbp.Ball((-1, 0, 0), 0.2))"
    )
    # The picture is 240 pixels and 2.4 units high.
    drag(page, page.locator("[data-handle='force 0 center']"), 0, -50)
    becomes(notebook, "emitter.force[0].center", (-1, 0.5, 0))
    drag(page, page.locator("[data-handle=position]"), 30, 20)
    becomes(notebook, "emitter.position", (0.3, -0.2, 0))
    start, tip = (page.locator(f"[data-handle={name}]") for name in ("position", "velocity"))
    length = start.bounding_box()["y"] - tip.bounding_box()["y"]
    drag(page, tip, 2 * length, length)
    becomes(notebook, "round(emitter.velocity.speed, 1), round(emitter.velocity.direction[0], 2)", (2, 1))
    page.keyboard.press("Control+z")
    becomes(notebook, "emitter.velocity == nbp.Cone(1), emitter.position", (True, (0.3, -0.2, 0)))

    exec(notebook.evaluate("effect.to_code()"), names := {})
    wait_until(lambda: agree(picture(notebook.canvas()), names["effect"].render(0)))


def test_with_a_busy_kernel_a_slider_moves_the_picture_and_the_code_has_its_last_value(notebook, shared_lab):
    page = notebook.page
    turn_to(page, "Looks")
    exec(notebook.evaluate("effect.to_code()"), names := {})
    # JupyterLab may give widgets a thread of their own. Holding the scene's lock stops that one too.
    page.evaluate(
        "s => jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel.setSource(s)",
        "from notebook_particles.model.properties.node import SCENE_LOCK\nwith SCENE_LOCK:\n    "
        + SLEEP.replace("\n", "\n    "),
    )
    notebook.run(1, wait=False)
    wait_until(lambda: notebook.outputs(1))
    try:
        drag(page, slider(page, "size"), 60, 0)
        names["emitter"].size = size = float(slider(page, "size").get_attribute("aria-valuenow"))
        assert size > 40
        wait_until(lambda: agree(picture(notebook.canvas()), names["effect"].render(0)))
        button(page, "Copy as code").click()
        expect(page.locator(".nbp-footer")).to_contain_text("Waiting for the kernel")
    finally:
        (shared_lab.root / "woken").touch()
    listing = page.locator(".nbp-listing pre")
    expect(listing).to_contain_text(f"size={size:g},")
    assert page.evaluate("navigator.clipboard.readText()") == listing.text_content()
    notebook.evaluate(after="emitter.size = 5")
    expect(listing).to_be_hidden()


def test_layers_are_duplicated_dragged_hidden_and_deleted(notebook):
    page = notebook.page
    first = page.get_by_role("treeitem").first
    for key in ("Control+d", "F2"):
        first.press(key)
        expect(page.get_by_role("treeitem")).to_have_count(2)
    enter(page, "Name", "<b>one")
    expect(first).to_have_text("<b>one")
    drag(page, first, 0, 25)
    becomes(notebook, "[layer.name for layer in effect.layers]", [None, "<b>one"])
    button(page, "Hide <b>one").click()
    becomes(notebook, "emitter.visible", False)
    first.click()
    pick(page, "More for Emitter 0", "Delete")
    becomes(notebook, "effect.layers == (emitter,)", True)


def test_a_file_is_saved_and_opened(notebook, tmp_path):
    page = notebook.page
    with page.expect_download() as download:
        pick(page, "File", "Effect file (.json)")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert nbp.load(path).to_code() == notebook.evaluate("effect.to_code()")
    nbp.presets.snow().save(path)
    page.get_by_label("Effect to open").set_input_files(path)
    becomes(notebook, "effect.to_code()", nbp.presets.snow().to_code())


def test_an_image_over_the_message_limit_arrives_whole(notebook, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (2000, 2000, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path := tmp_path / "noise.bmp")
    assert path.stat().st_size > 10 * 2**20
    turn_to(notebook.page, "Looks")
    notebook.page.get_by_label("Image for texture").set_input_files(path)
    expect(button(notebook.page, "noise.bmp")).to_have_attribute("aria-pressed", "true")
    assert notebook.evaluate("emitter.texture.pixels[::97, ::89, :3].tolist()") == pixels[::97, ::89].tolist()


def test_a_dropped_file_that_is_no_image_is_named(notebook):
    turn_to(notebook.page, "Looks")
    dropped = notebook.page.evaluate_handle(
        "() => { const data = new DataTransfer(); data.items.add(new File(['hi'], '<b>.txt')); return data }"
    )
    notebook.page.locator(".nbp-textures").dispatch_event("drop", {"dataTransfer": dropped})
    expect(notebook.page.locator(".nbp-error")).to_contain_text("<b>.txt: cannot read the image")


@pytest.mark.parametrize(("width", "beside"), [(400, False), (1400, True)])
def test_the_panel_is_beside_or_below_the_picture_with_nothing_cut_off(notebook, width, beside):
    page = notebook.page
    page.set_viewport_size({"width": width, "height": 1000})
    for tab in ("Launch", "Motion", "Looks"):
        turn_to(page, tab)
        pass_frames(page)
        too_wide = page.locator(
            ".nbp-controls, .nbp-toolbar, .nbp-tabs, .nbp-page, .nbp-entry, .nbp-label > span"
        ).evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.value || e.textContent)"
        )
        assert too_wide == []
    canvas, panel = notebook.canvas().bounding_box(), page.locator(".nbp-panel").bounding_box()
    assert (
        panel["x"] >= canvas["x"] + canvas["width"]
        if beside
        else panel["y"] >= canvas["y"] + canvas["height"]
    )


def test_a_notice_covers_no_button(notebook):
    notebook.evaluate(after="emitter.update(force='1e3 * p * dot(p, p)', position=(9, 0, 0))")
    notice = notebook.page.locator(".nbp-notice", has_text="hidden before death").bounding_box()
    rows = notebook.page.locator(".nbp-page").bounding_box()
    assert notice["y"] >= rows["y"] + rows["height"]


def test_on_a_phone_held_sideways_the_picture_fits_and_a_finger_moves_a_slider(shared_lab):
    phone = {"viewport": {"width": 800, "height": 360}, "has_touch": True, "is_mobile": True}
    notebook = shared_lab.open(CELL.replace("width=320, height=240", "width=640, height=480"), **phone)
    notebook.run(0)
    page = notebook.page
    page.get_by_role("tab", name="Looks").tap()
    assert page.locator(".nbp-viewer").bounding_box()["height"] < 360
    page.locator(".nbp-track").first.tap(position={"x": 1, "y": 2})
    wait_until(lambda: notebook.evaluate("emitter.size") != 30.123)
    assert notebook.evaluate("emitter.size") < 2
    page.close()
