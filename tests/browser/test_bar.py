"""The player bar and the clock."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import notebook_particles as nbp

from .effects import centre, fountain, square
from .pictures import agree


def press(stage, view, label):
    stage.find(view, f"[aria-label='{label}']").click()
    stage.sync()


def shown_time(stage, view):
    return float(stage.find(view, ".nbp-time").inner_text().removesuffix(" s"))


def test_playing_moves_the_picture_and_sends_nothing(stage):
    view = stage.show(fountain())
    first = stage.picture(view)
    stage.wait(lambda: not agree(stage.picture(view), first))
    assert stage.page.evaluate("host.exchange('[]')") == "[]"
    assert view.time == 0


def test_pausing_writes_back_the_time_of_the_picture(stage):
    effect = fountain()
    view = stage.show(effect)
    stage.wait(lambda: shown_time(stage, view) > 0.1)
    press(stage, view, "Pause")
    assert not view.playing
    assert agree(stage.picture(view), effect.render(view.time))
    press(stage, view, "Play")
    assert view.playing


def test_pausing_from_python_writes_back_the_time_too(stage):
    effect = square(velocity=(0.01, 0), lifetime=100)
    view = stage.show(effect)
    stage.wait(lambda: shown_time(stage, view) > 0.1)
    view.playing = False
    assert stage.wait(lambda: view.time) == pytest.approx(shown_time(stage, view), abs=0.006)


def test_a_seek_that_follows_a_pause_from_python_wins(stage):
    view = stage.show(square(velocity=(1, 0)))
    view.playing = False
    view.time = 1.5
    stage.sync()
    assert centre(stage.picture(view)) == pytest.approx((350, 100), abs=0.5)
    assert view.time == 1.5


def test_assigning_the_same_time_again_still_seeks(stage):
    view = stage.show(square(lifetime=1000), speed=4)
    stage.wait(lambda: shown_time(stage, view) > 0.3)
    view.speed = 0
    view.time = 0
    stage.sync()
    expect(stage.find(view, ".nbp-time")).to_have_text("0.00 s")


def test_scrubbing_pauses_and_writes_back(stage):
    view = stage.show(square(velocity=(0.5, 0)))
    stage.find(view, "input").fill("3")
    stage.sync()
    assert (view.time, view.playing) == (3, False)
    assert centre(stage.picture(view)) == pytest.approx((350, 100), abs=0.5)


def test_a_step_is_a_sixtieth_of_a_second_and_wraps(stage):
    view = stage.show(square(), playing=False)
    press(stage, view, "Step forward")
    assert view.time == pytest.approx(1 / 60)
    press(stage, view, "Step back")
    press(stage, view, "Step back")
    assert view.time == pytest.approx(4 - 1 / 60)


def test_speed_goes_both_ways(stage):
    view = stage.show(square(), speed=0.3)
    menu = stage.find(view, "select")
    expect(menu).to_have_value("0.3")
    menu.select_option("2")
    stage.sync()
    assert view.speed == 2


def test_a_negative_speed_plays_backwards(stage):
    view = stage.show(square(lifetime=1000), time=500, speed=-1)
    stage.wait(lambda: shown_time(stage, view) < 499.9)


def test_an_edit_keeps_a_playing_loops_phase(stage):
    effect = square(lifetime=4)
    view = stage.show(effect, time=1, speed=0)
    effect.layers[0].lifetime = 8
    stage.sync()
    expect(stage.find(view, ".nbp-time")).to_have_text("2.00 s")


def test_a_one_shot_rests_at_its_end_then_replays(stage):
    view = stage.show(square(lifetime=100, loop=False), time=99.9)
    stage.page.wait_for_function("document.querySelector('.nbp-time').textContent === '100.00 s'")
    stage.wait(lambda: shown_time(stage, view) < 50)


@pytest.mark.parametrize("count", [100, 200_000])
def test_the_count_is_of_the_particles_alive(count, stage):
    # Launched over ten seconds and alive for four, two fifths exist at once.
    effect = square(count=count, launch_time=None, period=10, size=1)
    view = stage.show(effect, time=0.25 + 2.5 / count, playing=False)
    alive = int(effect.state(view.time).alive.sum())
    assert alive == pytest.approx(0.4 * count, abs=2)
    expect(stage.find(view, ".nbp-count")).to_have_text(f"{alive:,} alive")


def test_the_count_follows_a_playing_effect_and_includes_every_generation(stage):
    effect = square(count=10, launch_time=None, period=1, lifetime=3, size=100)
    view = stage.show(effect)
    expect(stage.find(view, ".nbp-count")).to_have_text("30 alive")
    view.speed = 0
    effect.layers[0].count = 0
    stage.sync()
    expect(stage.find(view, ".nbp-count")).to_have_text("0 alive")


def test_there_is_no_count_once_only_solids_are_left(stage):
    effect = square()
    view = stage.show(effect, playing=False)
    expect(stage.find(view, ".nbp-count")).to_have_text("1 alive")
    effect.layers = [nbp.Cube()]
    stage.sync()
    expect(stage.find(view, ".nbp-count")).to_be_empty()


def test_the_download_button_saves_the_frame(stage):
    effect = fountain()
    view = stage.show(effect, time=0.5, playing=False)
    with stage.page.expect_download() as saving:
        press(stage, view, "Download this frame")
    assert saving.value.suggested_filename == "frame-0.500s.png"
    assert agree(np.asarray(Image.open(saving.value.path()).convert("RGBA")), effect.render(0.5))


def test_fullscreen_fills_the_screen_and_keeps_the_shape(new_stage):
    stage = new_stage(viewport={"width": 900, "height": 700})
    view = stage.show(square(), playing=False)
    press(stage, view, "Fullscreen")
    stage.wait(lambda: stage.picture(view).shape[:2] == (450, 900))
    press(stage, view, "Fullscreen")
    stage.wait(lambda: stage.picture(view).shape[:2] == (200, 400))


def test_the_keyboard_plays_and_steps(stage):
    view = stage.show(square(), time=1, playing=False)
    canvas = stage.find(view)
    for key in "..,":
        canvas.press(key)
    stage.sync()
    assert view.time == pytest.approx(1 + 1 / 60)
    canvas.press("Space")
    stage.sync()
    assert view.playing
    stage.page.keyboard.press("Tab")
    stage.page.keyboard.press("Enter")
    stage.sync()
    assert not view.playing


def test_a_click_on_the_paused_picture_is_reported_in_effect_pixels(new_stage):
    stage = new_stage(viewport={"width": 216, "height": 400})
    view = stage.show(square(), time=1.5, speed=0)
    stage.find(view).click(position={"x": 50, "y": 10})
    stage.sync()
    assert view.clicked is None
    view.playing = False
    stage.sync()
    stage.find(view).click(position={"x": 50, "y": 10})
    stage.sync()
    assert view.clicked == pytest.approx({"x": 100, "y": 20, "time": 1.5})


def test_a_clicked_particle_is_ringed_and_described_under_the_picture(stage):
    view = stage.show(square(position=(-1, 0.5)), playing=False)
    stage.find(view).click(position={"x": 100, "y": 50})
    stage.wait(stage.find(view, ".nbp-ring").is_visible)
    picture, ring, facts = (stage.find(view, s).bounding_box() for s in ("canvas", ".nbp-ring", ".nbp-facts"))
    centre = [ring[axis] + ring["width"] / 2 - picture[axis] for axis in "xy"]
    assert (*centre, ring["width"]) == pytest.approx((100, 50, 20 + 10), abs=1)
    assert facts["y"] > picture["y"] + picture["height"]


def test_a_note_is_plain_text(stage):
    view = stage.show(square(), playing=False)
    note = stage.find(view, ".nbp-note")
    expect(note).to_be_hidden()
    view.note = "<b>age</b> 2"
    stage.sync()
    assert note.inner_text() == "<b>age</b> 2"
