import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

import notebook_particles as nbp
from tests.canvas import one


def throws(**properties):
    return nbp.Effect(one(count=2, velocity=[(1, 5), (3, 0)], acceleration=(0, -10), **properties))


def test_a_trajectory_is_the_parabola():
    t = np.array([0, 1.5, 0.5, 2.5])
    path = throws().trajectory([1, 0], t)
    expected = np.array([[3 * t, -5 * t**2, 0 * t], [t, 5 * t - 5 * t**2, 0 * t]]).swapaxes(1, 2)
    expected[:, 3] = np.nan
    assert path.position == pytest.approx(expected, nan_ok=True)
    assert path.alive.tolist() == [[True, True, True, False]] * 2
    assert throws().trajectory(0, t).velocity[:3, 1] == pytest.approx(5 - 10 * t[:3])


def test_it_agrees_with_state_across_layers_children_and_generations():
    sparks = nbp.Emitter(count=3, velocity=nbp.Sphere(), lifetime=(0.5, 1))
    effect = nbp.Effect(
        nbp.Emitter(count=5, velocity=nbp.Cone(), period=0.7, on_death=sparks),
        nbp.Axes(),
        nbp.Emitter(launch_time=[0.9, 0.1, 0.5], velocity=nbp.Cone(), drag=1),
    )
    # Every 4.2 s, a whole number of lives of each has passed, so each row holds the same generation again.
    rows, times = [22, 0, 7, 7, 19, -2, 24], [0.33, 0.33 + 4.2, 0.33 + 4.2e5, 0.33 - 4.2]
    expected = np.stack([effect.state(t).position[rows] for t in times], axis=1)
    assert np.isfinite(expected).mean() > 0.5
    assert effect.trajectory(rows, times).position == pytest.approx(expected, abs=1e-6, nan_ok=True)
    assert effect.trajectory(effect.state(0).layer == 2, times).particles.tolist() == [20, 21, 22]
    assert effect.trajectory([], times).position.shape == (0, 4, 3)


@pytest.mark.parametrize(
    ("particles", "times", "words"),
    [
        (2, [0], "has 2"),
        (0.5, [0], "whole numbers"),
        (0, [np.nan], "times must be finite"),
        (0, [[1]], "flat"),
    ],
)
def test_bad_arguments_are_named(particles, times, words):
    with pytest.raises(ValueError, match=words):
        throws().trajectory(particles, times)


def test_both_become_data_frames():
    assert throws().state(1).to_pandas().loc[1, ["x", "y", "vx", "vy"]].tolist() == [3, -5, 3, -10]
    table = throws().trajectory([0, 1], [0, 1]).to_pandas()
    assert table[["particle", "t", "x", "speed"]].to_numpy() == pytest.approx(
        np.array([[0, 0, 0, 26**0.5], [0, 1, 1, 26**0.5], [1, 0, 0, 3], [1, 1, 3, 109**0.5]])
    )


def test_both_plot_in_one_line():
    ax = throws(lifetime=[2, 0.5]).state(1).plot(ax=Figure().subplots(), c="speed")
    assert ax.collections[0].get_offsets().tolist() == [[1, 0]]
    ax = throws(loop=True).trajectory([0, 1], [0, 1, 2.5]).plot("t", "vy", ax=Figure().subplots())
    assert ax.lines[1].get_ydata() == pytest.approx([0, -10, np.nan, -5], nan_ok=True)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("t (s)", "vy")
    with pytest.raises(ValueError, match="Did you mean 'speed'"):
        throws().state(1).plot("sped")


def test_neither_library_is_needed_until_then(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    path = throws().trajectory(0, [1])
    with pytest.raises(ImportError, match="pip install pandas"):
        path.to_pandas()
    with pytest.raises(ImportError, match="pip install matplotlib"):
        path.plot()
