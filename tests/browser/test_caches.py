"""The browser's caches, on the toy draw list of tests/counting.py."""

import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.drawlist import Blob
from notebook_particles.widget import throttle
from tests.counting import DATED_LOOP, counting, dated, expected, expected_when_dated

from .chromium import pass_frames, picture
from .test_context_loss import LOSE

NO_FLOAT_TARGETS = """
    const { getExtension } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getExtension = function (name) {
        return name.includes("color_buffer") ? null : getExtension.call(this, name);
    };"""
# Each reading of the clock takes 20 ms, so a few passes fill a time slice.
SLOW_CLOCK = "{ let now = 0; performance.now = () => (now += 20) }"


class Toy:
    """A paused view of a draw list."""

    def __init__(self, stage, monkeypatch, drawlist):
        self.stage, self.drawlist = stage, drawlist
        monkeypatch.setattr("notebook_particles.widget.view.compile_scene", lambda _: self.drawlist)
        self.view = stage.show(nbp.Effect(width=8, height=2), playing=False)

    def load(self, drawlist):
        self.drawlist = drawlist
        self.view.effect.background = f"#{id(drawlist) % 2**24:06x}"
        throttle.flush()

    def at(self, t):
        self.view.time = t
        self.stage.sync()
        return cells(self.stage.picture(self.view))

    def passes(self):
        """Each pass reads its progress once."""
        return self.stage.page.evaluate("spy.gauges")


def cells(pixels):
    return np.asarray(pixels)[0, ::2, :3].tolist()


@pytest.fixture
def toy(stage, monkeypatch):
    return Toy(stage, monkeypatch, counting())


def test_contents_are_those_of_the_tick_in_any_order(toy):
    for t in np.random.default_rng(0).uniform(-3, 40, 15):
        assert toy.at(t) == expected(t)
    assert cells(toy.stage.capture(toy.view, 50.3)) == expected(50.3)


def test_each_run_of_a_looping_draw_has_its_own_tick(toy):
    toy.load(counting(repeats={"period": 1, "begin": 0, "end": 2.99}))
    for t in np.arange(0.01, 2, 0.25):
        assert toy.at(t) == np.sum([expected(t % 1 + k) for k in range(3)], axis=0).clip(0, 255).tolist()


def test_each_run_hands_its_origin_to_the_caches_that_it_reads(toy):
    toy.load(dated(counting(repeats=DATED_LOOP)))
    for t in [3.3, 4.3, 3.4, 7.9]:
        assert [row[:2] for row in toy.at(t)] == expected_when_dated(t)


def test_contents_serve_new_lists_captures_and_seeks_back_until_an_input_changes(toy):
    toy.at(20)
    before = toy.passes()
    moved = counting(alpha=2)
    moved.parts["camera"]["eye"] = [1, 0, 1]
    toy.load(moved)
    assert toy.at(20.1) == cells(toy.stage.capture(toy.view, 20)) == expected(20)
    assert toy.passes() == before
    assert toy.at(12.25) == expected(12.25)
    assert toy.passes() == before + 1
    toy.load(counting(rate=8))
    assert toy.at(12.25) == expected(12.25, rate=8)


def test_playing_allocates_nothing_and_a_closed_view_leaves_nothing(toy):
    toy.load(counting(checkpoints=0))
    for t in np.arange(0, 4, 0.25):
        toy.at(t)
    before = toy.stage.page.evaluate("spy.uploads")
    for t in np.arange(4, 7, 0.25):
        assert toy.at(t) == expected(t)
    assert toy.stage.page.evaluate("spy.uploads") == before
    toy.view.close()
    toy.stage.sync()
    assert toy.stage.page.evaluate("[...spy.live].every(object => object instanceof WebGLProgram)")


def test_caches_are_rebuilt_after_a_context_loss(new_stage, monkeypatch):
    toy = Toy(new_stage(), monkeypatch, counting())
    toy.at(9)
    toy.stage.page.evaluate(LOSE)
    toy.stage.page.wait_for_function("spy.contexts.length === 2")
    assert toy.at(9.5) == expected(9.5)


def test_a_long_seek_keeps_the_picture_shows_progress_holds_the_clock_and_gives_way(new_stage, monkeypatch):
    toy = Toy(new_stage(SLOW_CLOCK), monkeypatch, counting())
    stage, view = toy.stage, toy.view
    toy.at(1)
    view.time, view.playing = 1000, True
    stage.sync()
    status = stage.find(view, ".nbp-status")
    expect(status).to_have_text("Simulating")
    first = stage.wait(lambda: status.locator("progress").evaluate("bar => bar.value"))
    stage.wait(lambda: status.locator("progress").evaluate("bar => bar.value") > first)
    assert cells(picture(stage.find(view))) == expected(1)
    assert float(stage.find(view, "input").input_value()) == 1000

    view.playing = False
    assert toy.at(2) == expected(2)
    expect(status).to_be_hidden()
    before = toy.passes()
    pass_frames(stage.page)
    assert toy.passes() == before


def test_without_float_targets_shaders_are_told_and_no_cache_is_made(new_stage, monkeypatch):
    drawlist = counting()
    draw = drawlist.parts["draw:show"]
    told = drawlist.blobs[draw["vertex"]].text[:-1] + "#ifdef NO_CACHES\nv_value.x = 0.2;\n#endif\n}"
    draw["vertex"] = drawlist.add_blob(Blob.of(told))
    toy = Toy(new_stage(NO_FLOAT_TARGETS), monkeypatch, drawlist)
    assert toy.at(5) == [[51, 0, (1000 + row) % 256] for row in range(4)]
    assert toy.passes() == 0
