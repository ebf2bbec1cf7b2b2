"""Recordings in the browser: the same picture as headless, and frames that come from the kernel as they are needed."""

import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from tests.compile.test_recordings import Source, flat, lazy, swirl  # noqa: F401

from .chromium import new_page, picture, wait_until
from .pictures import agree

WAITING = "Waiting for frames from the kernel"


def shows(stage, view, t):
    expected = view.effect.render(t)
    stage.wait(lambda: agree(picture(stage.find(view)), expected))


@pytest.mark.parametrize(
    "looks",
    [
        {"color": np.random.default_rng(0).random((40, 300, 3)), "ease": "smooth", "loop": True},
        {"trail": nbp.Ribbon(0.2), "overlays": [nbp.Paths(), nbp.Arrows(), nbp.Strobe()]},
    ],
    ids=["colours", "history"],
)
def test_both_players_draw_the_same(looks, assert_parity):
    positions = swirl()
    positions[15:19, ::2] = np.nan
    assert_parity(flat(nbp.Recording(positions, **looks)), 0.71)


def test_the_first_picture_takes_two_frames_and_the_rest_follow(stage):
    view = flat(nbp.Recording(swirl())).view(time=0.5, playing=False)
    blobs = [value["key"] for name, value in view.get_state().items() if name.startswith("blob:")]
    assert [key.partition("/")[2] for key in blobs if "/" in key] == ["15", "16"]
    shows(stage, stage.display(view), 0.5)
    stage.sync()
    stage.find(view, "[aria-label=Time]").fill("1.2")  # The kernel hears nothing more.
    assert agree(stage.picture(view), view.effect.render(1.2))


def test_with_a_busy_kernel_it_waits_and_says_so_and_its_cache_is_bounded(stage, lazy):  # noqa: F811
    source = Source(swirl(3000, 4))
    view = stage.show(flat(nbp.Recording(source)), playing=False)
    stage.wait(lambda: 500 in source.read)
    stage.sync()
    assert len(set(source.read)) < 1100
    stage.find(view, "[aria-label=Time]").fill("50")
    expect(stage.find(view, ".nbp-status")).to_have_text(WAITING)
    shows(stage, view, 50)
    expect(stage.find(view, ".nbp-status")).to_be_hidden()


def test_a_source_that_fails_in_play_gives_a_message_and_the_view_lives(stage, lazy):  # noqa: F811
    view = stage.show(flat(nbp.Recording(Source(swirl(), broken=[5]))))
    alert = stage.find(view, ".nbp-alert")
    stage.wait(lambda: "frame 5 could not be read (OSError: the disk is gone)" in alert.text_content())
    view.playing, view.time = False, 1
    shows(stage, view, 1)
    expect(alert).to_have_text("")


def test_a_click_names_the_particle(stage):
    view = stage.show(
        flat(nbp.Recording([[(0, 0), (0.5, 0)], [(0, 0), (0.5, 1)]], fps=1)), time=0.5, playing=False
    )
    stage.find(view).click(position={"x": 75, "y": 25})
    stage.wait(lambda: view.note)
    assert view.note.startswith("Particle 1,") and "(0.5, 0.5, 0)" in view.note


def test_an_exported_page_holds_every_frame(browser, tmp_path):
    effect = flat(nbp.Recording(swirl()))
    effect.save(path := tmp_path / "recording.html")
    page = new_page(browser, offline=True)
    try:
        page.goto(path.as_uri())
        page.get_by_label("Time", exact=True).fill("1")
        expected = effect.render(1)
        wait_until(lambda: agree(picture(page.locator("canvas")), expected))
    finally:
        page.context.close()


def test_it_streams_in_jupyterlab(lab):
    notebook = lab.open(
        "import numpy as np, notebook_particles as nbp\n"
        "positions = np.random.default_rng(0).uniform(-1, 1, (90, 50, 2))\n"
        "effect = nbp.Effect(nbp.Recording(positions), width=320, height=200, camera=nbp.Camera.orthographic(2))\n"
        "effect.controls()"
    )
    notebook.run(0)
    notebook.page.locator(".nbp-viewer").get_by_label("Time", exact=True).fill("2")
    recording = nbp.Recording(np.random.default_rng(0).uniform(-1, 1, (90, 50, 2)))
    expected = flat(recording).replace(width=320, height=200).render(2)
    wait_until(lambda: agree(picture(notebook.canvas()), expected))
