"""The exported page, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.widget.page import inline_page, standalone_html

from .chromium import collect_errors, drag, new_page, pass_frames, picture, wait_until
from .effects import fountain, square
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
    for label, value in {
        "velocity speed to": "2",
        "velocity angle": "50",
        "acceleration x": "1",
        "size to": "64",
        "color": "#ff8000",
        "wind strength": "2",
    }.items():
        page.get_by_label(label).fill(value)
    tuned = fountain(
        velocity=nbp.Cone(speed=(1.2, 2), angle=50),
        acceleration=(1, -1.2, 0),
        size=(8, 64),
        color="#ff8000",
        force=nbp.Wind(strength=2),
    )
    assert agree(shown(page), tuned.render(1))
    page.get_by_role("button", name="Reset", exact=True).click()
    assert agree(shown(page), fountain(force=nbp.Wind(strength=1)).render(1))


def test_the_sliders_span_what_the_controls_do_for_an_effect_in_pixel_units(export):
    size = nbp.OverLife([1, 0.5], scale=30)
    effect = square(nbp.Camera.orthographic(480), position=(200, 0, 0), size=size, size_unit="world")
    page, controls = export(effect), effect.controls()
    for label, address in {
        "position x": ("position", 0),
        "acceleration y": ("acceleration", 1),
        "size scale": ("size", "scale"),
        "size key 1": ("size", "values", 1),
    }.items():
        scale = controls.find(effect.layers[0], address).editor.scale
        ends = page.get_by_label(label).evaluate("input => [+input.min, +input.max]")
        assert ends == [scale.low, scale.high]
    controls.close()
    assert float(page.get_by_label("acceleration y").get_attribute("max")) > 480


def test_a_picker_shows_the_nearest_colour_to_an_end_that_is_out_of_range(export):
    colors = nbp.Uniform(
        (1.5, 0.2, -0.1, 1.0), (1.5, 0.6, 0.1, 1.0), per_channel=True, clip=("black", "white")
    )
    expect(export(square(color=colors)).get_by_label("color from")).to_have_value("#ff3300")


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
    ("keys", "scale", "units"), [([16, 8], 1.5, ["16 px", "1.5"]), ([1, 0], 16, ["1", "16 px"])]
)
def test_the_unit_is_on_whichever_of_a_curve_and_its_scale_is_larger(export, keys, scale, units):
    page = export(square(size=nbp.OverLife(keys, scale=scale)))
    rows = (page.locator("label", has_text=label) for label in ("size key 0", "size scale"))
    assert [row.locator("output").inner_text().strip() for row in rows] == units
