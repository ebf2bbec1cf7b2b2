"""Saved files as Chromium plays them, with the network off."""

import base64

import nbformat
import numpy as np
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import sync_playwright

import notebook_particles as nbp
from tests.browser.chromium import drag, launch, new_page, picture, wait_until
from tests.browser.jupyterlab import Lab

from .effects import SHOWN, centre_x, slider

DECODE = """async ([type, text]) => {
    const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) });
    await decoder.tracks.ready;
    await decoder.completed;
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    let seconds = 0;
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        seconds += image.duration / 1e6;
        if (frameIndex === 15) document.querySelector("canvas").getContext("2d").drawImage(image, 0, 0);
    }
    return [frameCount, seconds, repetitionCount === Infinity];
}"""

PLAY = """async (source) => {
    const video = Object.assign(document.createElement("video"), { src: source, muted: true });
    await new Promise((resolve, reject) => Object.assign(video, { onloadeddata: resolve, onerror: reject }));
    const shown = new Promise((resolve) => {
        const check = (_, frame) => (frame?.mediaTime > 0.4 ? resolve() : video.requestVideoFrameCallback(check));
        check();
    });
    video.currentTime = 0.51;
    await shown;
    document.querySelector("canvas").getContext("2d").drawImage(video, 0, 0);
    return video.duration;
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as launched:
        yield launched


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "blank.html").write_text('<canvas width="64" height="48"></canvas>')
    opened = new_page(browser, offline=True)
    with opened.context:
        opened.goto((tmp_path / "blank.html").as_uri())
        yield opened


def encoded(path):
    return base64.b64encode(path.read_bytes()).decode()


@pytest.mark.parametrize("kind", ["gif", "apng", "webp"])
def test_an_animated_image_loops_for_the_right_time(kind, page, tmp_path):
    slider(background=None).save(path := tmp_path / f"a.{kind}")
    assert page.evaluate(DECODE, [f"image/{kind}", encoded(path)]) == [30, pytest.approx(1), True]
    assert nbp.compare(picture(page.locator("canvas")), slider(background=None).render(0.5), tolerance=0)


@pytest.mark.parametrize(("kind", "corner"), [("mp4", 255), ("webm", 0)])
def test_a_video_plays_in_its_own_colours(kind, corner, page, tmp_path):
    slider(background=None).save(path := tmp_path / f"a.{kind}")
    assert page.evaluate(PLAY, f"data:video/{kind};base64,{encoded(path)}") == pytest.approx(1, abs=0.002)
    pixels = picture(page.locator("canvas")).astype(int)
    assert centre_x(pixels) == pytest.approx(28, abs=0.5)
    assert pixels[24, 28] == pytest.approx([255, 128, 0, 255], abs=6)
    assert pixels[2, 2, 3] == corner


def test_a_saved_page_plays_under_its_title(page, tmp_path):
    slider().save(path := tmp_path / "a.HTML", title="<b>Ünder & över</b>")
    page.goto(path.as_uri())
    assert page.locator("h1").inner_text() == "<b>Ünder & över</b>"
    seen = set()
    wait_until(lambda: seen.add(picture(page.locator("canvas").first).tobytes()) or len(seen) > 2)


def test_dragging_the_wipe_uncovers_the_first_picture(page):
    white, black = np.ones((200, 400, 3)), np.zeros((200, 400, 3))
    page.set_content(nbp.compare(white, black)._repr_html_())
    wipe = page.get_by_label("Wipe")

    def share_of_white():
        return nbp.compare(wipe.screenshot(), black).differing_pixels / (200 * 400)

    assert share_of_white() == pytest.approx(0.5, abs=0.03)
    drag(page, wipe, 100, 0)
    assert share_of_white() == pytest.approx(0.75, abs=0.03)


def test_a_notebook_saved_by_jupyterlab_keeps_a_still_that_nbconvert_shows(browser, tmp_path):
    lab = Lab(browser, tmp_path)
    try:
        notebook = lab.open(SHOWN)
        notebook.run(0)
        wait_until(lambda: picture(notebook.canvas())[..., :3].any())
        assert notebook.page.locator(".nbp-viewer").count() == 1
        notebook.command("docmanager:save")
    finally:
        lab.clear()
        lab.stop()
    saved = nbformat.read(lab.root / notebook.name, 4)
    output, _ = saved.cells[0].outputs
    assert "application/vnd.jupyter.widget-view+json" in output.data
    assert output.data["image/png"][:60] in HTMLExporter().from_notebook_node(saved)[0]
