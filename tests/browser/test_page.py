"""The exported page, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.widget.page import inline_page, standalone_html

from .chromium import collect_errors, drag, new_page, pass_frames, picture, wait_until
from .effects import fountain, square
from .panel import enter, field, slider, turn_to
from .pictures import agree, lit


@pytest.fixture
def export(browser, tmp_path):
    page = new_page(browser, offline=True)
    errors, requests = collect_errors(page), []
    page.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "effect.html"

    def open_page(effect, **options):
        path.write_text(standalone_html(effect, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_page
    page.context.close()
    assert not errors
    assert requests == [path.as_uri()]


def shown(page):
    pass_frames(page, 2)
    return picture(page.locator("canvas"))


def test_the_page_plays_and_scrubs(export):
    page = export(fountain())
    first = shown(page)
    wait_until(lambda: not agree(shown(page), first))
    page.get_by_label("Time", exact=True).fill("1")
    assert agree(shown(page), fountain().render(1))


def test_the_sliders_make_the_same_picture_as_python_would(export):
    page = export(fountain(force=nbp.Wind(strength=1)))
    page.get_by_label("Time", exact=True).fill("1")
    for tab, label, value in [
        ("Launch", "velocity speed to", "2"),
        ("Launch", "velocity angle", "50"),
        ("Motion", "acceleration x", "1"),
        ("Motion", "force 0 strength", "2"),
        ("Looks", "size to", "64"),
    ]:
        turn_to(page, tab)
        enter(page, label, value)
    page.get_by_label("color", exact=True).fill("#ff8000")
    tuned = fountain(
        velocity=nbp.Cone(speed=(1.2, 2), angle=50),
        acceleration=(1, -1.2, 0),
        size=(8, 64),
        color="#ff8000",
        force=nbp.Wind(strength=2),
    )
    wait_until(lambda: agree(shown(page), tuned.render(1)))  # A draft may come first.
    page.get_by_role("button", name="Reset", exact=True).click()
    wait_until(lambda: agree(shown(page), fountain(force=nbp.Wind(strength=1)).render(1)))


def test_the_sliders_span_what_the_controls_do_for_an_effect_in_pixel_units(export):
    size = nbp.OverLife([1, 0.5], scale=30)
    effect = square(nbp.Camera.orthographic(480), position=(200, 0, 0), size=size, size_unit="world")
    page, controls = export(effect), effect.controls()
    turn_to(page, "Looks")
    for label, address in {"size scale": ("size", "scale"), "size 0": ("size", "values", 0)}.items():
        scale = controls.find(effect.layers[0], address).row.fields["scale"]
        ends = slider(page, label).evaluate("thumb => [+thumb.ariaValueMin, +thumb.ariaValueMax]")
        assert ends == [scale["low"], scale["high"]]
    controls.close()
    turn_to(page, "Motion")
    drag(page, page.locator(".nbp-axis > span", has_text="y").first, 150, 0)
    assert float(field(page, "acceleration y").input_value()) > 480


def test_only_rows_that_need_no_kernel_show_and_each_layer_has_its_own(export):
    effect = nbp.presets.fire()
    page = export(effect)
    expect(page.locator(".nbp-label", has_text="count")).to_have_count(0)
    expect(page.get_by_label("Kind of")).to_have_count(0)
    page.get_by_label("Time", exact=True).fill("1")
    page.get_by_role("treeitem", name="embers").click()
    enter(page, "velocity angle", "80")
    effect["embers"].velocity = effect["embers"].velocity.replace(angle=80)
    expected = effect.render(1)
    wait_until(lambda: agree(shown(page), expected))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("0,5", ["0.5", "9"]),
        ("4-7", ["4", "7"]),
        ("-2 \u2013 -1e-3", ["-2", "-0.001"]),
        ("-2 -1", ["-2", "-1"]),
        ("-2, -1", ["-2", "-1"]),
        ("0,5 to 1,25", ["0.5", "1.25"]),
        (" .5 ", ["0.5", "9"]),
        ("1e-2", ["0.01", "9"]),
        ("1_000", ["1000", "1000"]),
        ("1 000", ["1000", "1000"]),
        ("1,234.5", ["1235", "1235"]),
        ("1.234,5", ["1235", "1235"]),
        ("1,500", "could be 1500 or 1.5"),
        ("nan", "Type a number"),
        ("1 2 3", "Type a number"),
    ],
)
def test_fields_take_numbers_as_people_type_them(typed, read, spinning):
    enter(spinning, "spin from", "1 to 9")
    enter(spinning, "spin from", typed)
    if isinstance(read, str):
        expect(spinning.locator(".nbp-error")).to_contain_text(read)
        read = [typed, "9"]
    assert [field(spinning, f"spin {end}").input_value() for end in ("from", "to")] == read


@pytest.fixture(scope="module")
def spinning(browser):
    with (page := new_page(browser)).context:
        page.set_content(standalone_html(square(spin=(1, 9)), playback={"playing": False}))
        turn_to(page, "Looks")
        yield page


def test_a_picker_shows_the_nearest_colour_to_an_end_that_is_out_of_range(export):
    colors = nbp.Uniform(
        (1.5, 0.2, -0.1, 1.0), (1.5, 0.6, 0.1, 1.0), per_channel=True, clip=("black", "white")
    )
    turn_to(page := export(square(color=colors)), "Looks")
    expect(page.get_by_label("color from", exact=True)).to_have_value("#ff3300")


def test_the_camera_orbits_fits_and_resets_without_changing_the_effect(export):
    effect = square(nbp.Camera(), position=(30, 0, 0))
    page = export(effect)
    assert effect.camera.eye == (0, 0, 1)
    page.get_by_label("Time", exact=True).fill("1")
    assert not lit(shown(page)).any()
    page.get_by_label("Fit camera").click()
    drag(page, page.locator("canvas"), 20, 10)
    assert lit(shown(page)).any()
    page.get_by_label("Reset camera").click()
    assert not lit(shown(page)).any()


def test_a_page_in_an_iframe_that_is_out_of_sight_opens_no_context(browser):
    with (page := new_page(browser)).context:
        page.goto("about:blank")
        page.set_content('<div style="height:3000px"></div>' + inline_page(square(), "")[0]["text/html"])
        page.frame_locator("iframe").locator("canvas").wait_for(state="attached")
        pass_frames(page, 10)
        assert page.frames[1].evaluate("spy.contexts.length") == 0


def test_a_title_stays_text(export):
    title = "</title></script><b>Fire & ice</b> {style} é"
    page = export(square(), title=title)
    expect(page).to_have_title(title)
    expect(page.locator("h1")).to_have_text(title)
    assert lit(shown(page)).any()


@pytest.mark.parametrize("width", [1024, 700, 380])
def test_the_picture_stays_in_sight_beside_the_last_slider(export, width):
    page = export(nbp.presets.smoke())
    page.set_viewport_size({"width": width, "height": 800})
    last = page.get_by_role("slider").last
    last.hover()  # It fails if something covers it.
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("keys", "scale", "units"), [([16, 8], 1.5, ["Key 0 px", "Scale"]), ([1, 0], 16, ["Key 0", "Scale px"])]
)
def test_the_unit_is_on_whichever_of_a_curve_and_its_scale_is_larger(export, keys, scale, units):
    page = export(square(size=nbp.OverLife(keys, scale=scale)))
    turn_to(page, "Looks")
    labels = (page.locator(".nbp-label", has_text=label).first for label in ("key 0", "scale"))
    assert [label.text_content().strip().capitalize() for label in labels] == units


def test_handles_follow_a_moving_camera_and_a_look_around(export):
    page = export(square(nbp.Camera.orthographic(2, spin=90), position=(0.5, 0, 0)))
    page.get_by_role("button", name="Handles").click()
    canvas, handle = page.locator("canvas"), page.locator("[data-handle=position]")

    def offset():
        pass_frames(page, 2)
        dot, box = handle.bounding_box(), canvas.bounding_box()
        return (dot["x"] + dot["width"] / 2 - box["x"] - box["width"] / 2) / box["height"]

    for t, expected in ("0", 0.25), ("2", -0.25):
        page.get_by_label("Time", exact=True).fill(t)
        assert offset() == pytest.approx(expected, abs=0.01)
    canvas.press("+")
    assert offset() == pytest.approx(-0.25 * 1.25, abs=0.01)
