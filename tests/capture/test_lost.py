"""Pictures say so when particles are hidden because their paths blow up."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import notebook_particles as nbp
from notebook_particles.capture.still import notebook_still


def runaway():
    """dv/dt = v² from v = 1 reaches infinity at t = 1. The third particle stays at rest."""
    three = nbp.Emitter(velocity=[(1, 0), (1, 0), (0, 0)], launch_time=0, lifetime=5, force="v * v")
    return nbp.Effect(three, width=16, height=16)


def messages(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        action()
    return [str(each.message) for each in caught]


def test_render_names_the_count_and_the_reason():
    assert messages(lambda: runaway().render(0.5)) == []
    with pytest.warns(UserWarning, match="hidden at t = 2 s.*2 blew up") as caught:
        runaway().render(2)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("shared", [False, True])
def test_many_frames_warn_once(shared):
    with ThreadPoolExecutor(1) as pool:
        times = [i / 8 + 1 / 16 for i in range(24)]
        (message,) = messages(lambda: list(runaway().frames(times, executor=pool if shared else None)))
    assert "t = 1.0625 s" in message


def test_a_save_looks_at_its_last_frame(tmp_path):
    (message,) = messages(lambda: runaway().save(tmp_path / "a.gif", t=0.85, duration=0.3, fps=10))
    assert "t = 1.05 s" in message


def test_the_notebooks_still_says_nothing():
    effect = nbp.Effect(nbp.Emitter(count=2, position=(1, 0), force="sqrt(-p)"), width=16, height=16)
    assert len(messages(effect.render)) == 1
    assert messages(lambda: notebook_still(effect)) == []
