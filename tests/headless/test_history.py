"""A picture depends on the effect and the time, and never on what was drawn before."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from notebook_particles.headless.caches import Caches
from notebook_particles.headless.context import run
from tests.histories import KINDS, approaches, pull, resumed


def drop_caches(renderer):
    """Returns whether there were any."""
    pool, renderer.caches = renderer.caches.pool, Caches(renderer)
    had = bool(pool._ticks)
    for target in [*pool._free, *(tick.target for tick in pool._ticks)]:
        target.release()
    return had


def after(effect, times, t):
    run(drop_caches)
    for time in times:
        effect.render(time)
    return effect.render(t).pixels


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_playing_jumping_and_coming_back_give_the_same_pixels_also_after_edits(kind, seed):
    effect, emitter, t = resumed(kind, seed)
    jumped = after(effect, [], t)
    assert run(drop_caches) and (jumped[..., :3] > 0).any(axis=-1).sum() > 100
    for times in [np.arange(0, t, 1 / 15), *approaches(t, seed)]:
        assert np.array_equal(after(effect, times, t), jumped)

    strength = emitter.force[0].strength
    pull(emitter, 2 * strength)
    edited = effect.render(t).pixels
    pull(emitter, strength)
    assert np.array_equal(effect.render(t).pixels, jumped)
    pull(emitter, 2 * strength)
    assert np.array_equal(after(effect, [], t), edited) and not np.array_equal(edited, jumped)


def test_an_executor_draws_the_same_frames():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        for kind in ("burst", "on_hit"):
            effect, _, _ = resumed(kind)
            alone, shared = (effect.frames(np.arange(0, 5, 0.25), executor=each) for each in (None, executor))
            assert np.array_equal([f.pixels for f in alone], [f.pixels for f in shared])
