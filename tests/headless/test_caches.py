import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

from notebook_particles.headless import cache_pool, context
from notebook_particles.headless.context import run
from notebook_particles.headless.render import render
from notebook_particles.headless.renderer import Renderer
from tests.canvas import on_paper, one
from tests.counting import counting, expected
from tests.headless.test_renderer import live_gl_names


def shown(drawlist, t):
    [(_, pixels, _)] = render(drawlist, [t], 1)
    return pixels[0, ::2, :3].tolist()


def forget():
    effect = on_paper(one())
    for _ in range(cache_pool.SPARE_JOBS + 2):
        effect.render(0)


@pytest.fixture
def passes(monkeypatch):
    """The cache and time of each pass, starting with no caches."""
    forget()
    made, draw_points = [], Renderer.draw_points

    def spy(self, drawlist, name, program, run, previous, target):
        if target.texture.dtype == "f4":
            made.append((name, run.time))
        return draw_points(self, drawlist, name, program, run, previous, target)

    monkeypatch.setattr(Renderer, "draw_points", spy)
    return made


@pytest.mark.parametrize("spare", [cache_pool.SPARE_BYTES, 1024, 0])
def test_contents_are_those_of_the_tick_in_any_order_and_any_memory(spare, monkeypatch):
    monkeypatch.setattr(cache_pool, "SPARE_BYTES", spare)
    drawlist = counting()
    for t in np.random.default_rng(spare).uniform(-3, 40, 40):
        assert shown(drawlist, t) == expected(t)


def test_each_run_of_a_looping_draw_has_its_own_tick():
    drawlist = counting(repeats={"period": 1, "begin": 0, "end": 2.99})
    for t in np.arange(0.01, 2, 0.125):
        runs = np.sum([expected(t % 1 + k) for k in range(3)], axis=0)
        assert shown(drawlist, t) == runs.clip(0, 255).tolist()


def test_feedback_and_measure_fill_caches_too(passes):
    probe = "varying vec4 o_value;\nvoid main() { draw_main(); o_value = v_value * 255.0; }"
    times = [9.3, 0.6, 30, 4]
    rows = run(Renderer.feedback, counting(), "show", times, probe, {"o_value": 4})
    assert rows[..., :3].round().tolist() == [expected(t) for t in times]
    faster = counting(rate=8)
    [(_, fragments, _)] = run(Renderer.measure, faster, faster.parts["passes"][0], [["show"]], 3, (8, 2))
    assert fragments == 16


def test_only_an_input_that_the_cache_uses_restarts_it(passes):
    shown(counting(), 5)
    passes.clear()
    moved = counting(alpha=0.5)
    moved.parts["camera"]["eye"] = [1, 0, 1]
    assert shown(moved, 5.1) == expected(5) and not passes
    assert shown(counting(rate=8), 5) == expected(5, rate=8) and passes


def test_seeking_back_resumes_from_a_checkpoint(passes):
    drawlist = counting()
    shown(drawlist, 20)
    passes.clear()
    assert shown(drawlist, 12.25) == expected(12.25)
    assert passes == [("count", 12.25)]


def test_playing_allocates_nothing_and_caches_go_when_unused(passes, monkeypatch):
    before, drawlist = run(live_gl_names), counting(checkpoints=0)
    for t in np.arange(0, 4, 0.1):
        shown(drawlist, t)
    monkeypatch.setattr(cache_pool, "Target", None)
    for t in np.arange(4, 12, 0.1):
        assert shown(drawlist, t) == expected(t)
    forget()
    assert run(live_gl_names) <= before + 12  # Spare vertex arrays, buffers and targets.


@pytest.mark.parametrize("calls", range(1, 9))
def test_an_interrupted_tick_is_finished_later(calls, passes, monkeypatch):
    drawlist, left, draw_points = counting(checkpoints=0), iter(range(calls)), Renderer.draw_points

    def interrupted(*args):
        yield from draw_points(*args)
        if next(left, None) is None:
            raise CancelledError

    with monkeypatch.context() as patch, pytest.raises(CancelledError):
        patch.setattr(Renderer, "draw_points", interrupted)
        shown(drawlist, 9)
    for t in (9.5, 9, 8):
        assert shown(drawlist, t) == expected(t)


def test_a_long_seek_shows_progress_unless_it_is_in_the_background(monkeypatch, capsys):
    monkeypatch.setattr(context, "PATIENCE", 0.001)
    monkeypatch.setattr(context, "GLANCE", 0.001)
    with context.background(threading.Event()):
        assert shown(counting(rate=12), 100) == expected(100, rate=12)
    assert not capsys.readouterr().err
    assert shown(counting(rate=16), 100) == expected(100, rate=16)
    assert "Simulating" in capsys.readouterr().err


def test_only_the_first_frames_of_an_animation_get_a_bar_of_their_own(monkeypatch):
    bars, drawlist = [], counting()
    monkeypatch.setattr(context, "_show_progress", bars.append)

    def times():
        yield from (0, 1)
        yield shown(drawlist, 2)[0][0]
        yield 3

    assert len(list(render(drawlist, times(), 1))) == 4 and len(bars) == 1
