"""Long jobs stop soon after nobody wants them. Work is counted in primitives given to GL, not in seconds."""

import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import moderngl
import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.headless import batching, context, renderer
from notebook_particles.headless.render_subprocess import RenderSubprocess
from notebook_particles.widget.panel import losses
from tests.canvas import on_paper, one, red
from tests.headless.test_renderer import python

PATIENCE = 60  # Seconds after which a test gives up.
STORM = """nbp.Effect(nbp.Emitter(
    count=300_000, lifetime=30, velocity=nbp.Sphere(), force=nbp.Turbulence(20, scale=0.2)))"""


class Log(list):
    """The vertices of each call to GL, and 0 for each wait until GL has finished."""

    def __init__(self):
        self.called = threading.Condition()

    def add(self, vertices):
        with self.called:
            self.append(vertices)
            self.called.notify_all()

    def wait_for(self, calls):
        with self.called:
            assert self.called.wait_for(lambda: len(self) >= calls, PATIENCE)


@pytest.fixture
def gl(monkeypatch):
    log = Log()

    def spy(owner, name, size):
        real = getattr(owner, name)

        def call(*args, **options):
            log.add(size(*args, **options))
            return real(*args, **options)

        monkeypatch.setattr(owner, name, call)

    context.run(context.describe)
    spy(moderngl.VertexArray, "render", lambda *_, vertices, first: vertices)
    spy(moderngl.VertexArray, "transform", lambda *args, **_: args[3])
    spy(context.run(lambda renderer: renderer._batcher), "_finish", lambda: 0)
    return log


def tiny_picture_is_right():
    return red(on_paper(one(size=10))).sum() == 100 * 255


def test_little_is_left_for_gl_to_fill_when_huge_sprites_are_abandoned(gl):
    smoke = nbp.Effect(nbp.Emitter(count=20000, size=400, texture="smoke"), width=1920, height=1080)
    cancelled = threading.Event()

    def render():
        with context.background(cancelled):
            smoke.render(1)

    with ThreadPoolExecutor(1) as pool:
        rendering = pool.submit(render)
        gl.wait_for(8)
        cancelled.set()
        before = len(gl)
        assert isinstance(rendering.exception(PATIENCE), CancelledError)
    assert np.count_nonzero(gl[before:]) <= 1
    queues = np.split(np.array(gl), np.flatnonzero(np.array(gl) == 0))
    assert max(queue.sum() for queue in queues) / 6 * 400**2 < 1e8  # Under a second's pixels, in software.
    assert tiny_picture_is_right()


def test_an_ordinary_frame_never_waits_for_gl(gl):
    on_paper(one(count=50_000, size=4, position=nbp.Sphere(40))).render(0.5)
    assert 0 not in gl


def test_calls_grow_while_they_are_quick_and_shrink_when_they_are_slow(monkeypatch):
    now = 0.0
    monkeypatch.setattr(batching, "perf_counter", lambda: now)
    monkeypatch.setattr(batching, "stop_if_unwanted", lambda: None)
    pacing = batching.Batcher(lambda: None)
    pacing.begin_draw(1 << 14, 0)
    lengths = []
    for first, length in pacing.batches(7, 60_000):
        assert first == 7 + sum(lengths)
        lengths.append(length)
        now += length * (1e-7 if first < 30_000 else 1e-3)
    assert sum(lengths) == 60_000
    assert lengths[:5] == [256, 1024, 4096, 16384, 16384]
    assert max(lengths[6:]) == pytest.approx(100, abs=1)  # A tenth of a second, at a millisecond each.


@pytest.mark.parametrize("preset", nbp.presets.__all__)
def test_how_draws_are_cut_changes_no_picture(preset, monkeypatch):
    effect = getattr(nbp.presets, preset)()
    usual = np.asarray(effect.render(scale=0.25))
    monkeypatch.setattr(renderer, "BATCH", 41)
    assert np.array_equal(np.asarray(effect.render(scale=0.25)), usual)


@pytest.mark.parametrize("debug", [None, "wireframe"])
def test_strips_and_lines_have_no_gaps_however_small_the_calls(debug, monkeypatch):
    effect = on_paper(nbp.Cube(size=50, rotation=(30, 40, 0), primitive="strip"), debug=debug)
    usual = red(effect)
    monkeypatch.setattr(renderer, "BATCH", 1)
    assert usual.any()
    assert np.array_equal(red(effect), usual)


@pytest.mark.parametrize("ending", ["close", "edit"])
def test_closing_or_editing_stops_the_count_of_hidden_particles(gl, ending):
    storm = eval(STORM)
    controls = storm.controls()
    gl.wait_for(2)
    [counter] = [thread for thread in threading.enumerate() if thread.name.endswith("losses")]
    if ending == "close":
        controls.close()
    else:
        storm.layers[0].update(count=1)
    before = len(gl)
    counter.join(PATIENCE)
    controls.close()
    assert sum(gl[before:]) < 3000


def test_a_render_goes_ahead_of_the_count_which_then_finishes(gl, monkeypatch):
    monkeypatch.setattr(losses, "PAUSE", 0)
    monkeypatch.setattr(renderer, "BATCH", 8)
    effect = nbp.Effect(nbp.Emitter(count=3000, position=(1, 0, 0), force="1e3 * p * dot(p, p)"))
    told = Log()
    losses.Losses(effect.lost, told.add).recount()
    gl.wait_for(1)
    assert tiny_picture_is_right()
    assert sum(gl) < 1500
    told.wait_for(1)
    assert told[0].startswith("3,000 particles are hidden")


def execute(job, args):
    return job(*args)


def test_a_job_for_a_forked_process_stops_too():
    def check():
        if unwanted:
            raise CancelledError

    child, unwanted = RenderSubprocess(execute, check), True
    with pytest.raises(CancelledError):
        child.call(time.sleep, (10 * PATIENCE,))
    unwanted = False
    assert child.call(abs, (-3,)) == 3


def test_python_exits_without_finishing_the_count():
    code = f"""
import atexit, threading, moderngl
done, begun, real = [], threading.Event(), moderngl.VertexArray.render
atexit.register(lambda: print(sum(done)))
def render(*args, **options):  # The count begins by filling a cache.
    if "vertices" in options:
        done.append(options["vertices"]), begun.set()
    real(*args, **options)
moderngl.VertexArray.render = render
import notebook_particles as nbp
controls = {STORM}.controls()
begun.wait()
"""
    assert 0 < int(python(code)) < 30_000
