"""How many particles are alive, against a simulation of the engines' pool."""

from pathlib import Path

import numpy as np
import pytest

from .builders import reader, saved


def simulated(suffix, size, life, variance, duration, seconds, dt=1 / 240):
    """The live count after each step."""
    rng = np.random.default_rng(0)
    life = life if suffix == ".plist" else max(life, 0.01)
    rate = (size if suffix == ".plist" else size - 1) / life if life else 1e9
    left, owed, counts = np.empty(0), 0.0, []
    for step in range(round(seconds / dt)):
        if len(left) < size and (duration < 0 or step * dt <= duration):
            owed += rate * dt
            born = min(int(owed), size - len(left))
            owed = (owed - born) % 1
            left = np.append(left, life + variance * rng.uniform(-1, 1, born))
        counts.append(np.count_nonzero(left > 0))
        left = left[left > dt] - dt
    return np.array(counts)


def alive(effect, times):
    drawn = effect.attributes()
    ages = np.subtract.outer(times, drawn["launch_time"])
    ages = ages % effect.duration if effect.layers[0].loop else ages
    return ((ages >= 0) & (ages < drawn["lifetime"])).sum(axis=1)


@pytest.mark.parametrize(
    ("size", "life", "variance"),
    [(40, 3, 0), (120, 4, 1), (500, 2, 1.9), (120, 0.2, 2.2), (120, 0, 2), (20, 1, 10), (300, 0.25, 0)],
)
def test_the_steady_count_is_within_five_percent_of_the_engines(folder, suffix, size, life, variance):
    effect = folder.load(suffix, maxParticles=size, particleLifespan=life, particleLifespanVariance=variance)
    counts = simulated(suffix, size, life, variance, -1, 4 * (life + variance))
    expected = counts[len(counts) // 2 :].mean()
    for effect.seed in range(3):
        ours = alive(effect, np.linspace(0, effect.duration, 97))
        assert ours.mean() == pytest.approx(expected, rel=0.05)


def test_the_shader_shows_the_steady_count_at_any_moment(folder):
    effect = folder.load(".plist", maxParticles=500, particleLifespan=0.2, particleLifespanVariance=0.9)
    assert [effect.state(t).alive.sum() for t in (0, 0.7, 31.4)] == pytest.approx([500] * 3, rel=0.05)


@pytest.mark.parametrize(
    ("life", "variance", "duration"), [(2, 0.5, 1), (0.5, 0, 3), (0.1, 1, 2), (0, 1, 0.5)]
)
def test_a_finite_effect_fills_and_empties_as_in_the_engine(folder, suffix, life, variance, duration):
    keys = {"particleLifespan": life, "particleLifespanVariance": variance, "duration": duration}
    effect = folder.load(suffix, maxParticles=2000, **keys)
    expected = simulated(suffix, 2000, life, variance, duration, duration + life + variance)[24::12]
    assert effect.playback == "once"
    assert np.abs(alive(effect, 0.1 + np.arange(len(expected)) / 20) - expected).max() < 0.05 * 2000


def test_no_lifespan_and_a_short_duration_is_one_burst_of_which_half_survives(folder):
    effect = folder.load(
        ".plist", maxParticles=800, particleLifespan=0, particleLifespanVariance=1, duration=0.01
    )
    assert effect.state(0.011).alive.sum() == pytest.approx(400, rel=0.05)


@pytest.mark.parametrize(
    ("suffix", "duration", "playback"), [(".plist", -2, "once"), (".pex", -2, "loop"), (".pex", None, "loop")]
)
def test_only_starling_takes_any_negative_or_no_duration_as_endless(folder, suffix, duration, playback):
    assert folder.load(suffix, duration=duration).playback == playback


@pytest.mark.parametrize("rate", [10, 1000])
def test_an_emission_rate_is_ignored_as_in_cocos2d_x_with_a_warning(folder, rate):
    with pytest.warns(UserWarning, match=f"emissionRate of {rate} is ignored"):
        assert folder.load(".plist", emissionRate=rate).state(0.01).alive.sum() == 50


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rate", [0, 25, "rubbish"])
def test_an_emission_rate_that_asks_for_nothing_else_needs_no_warning(folder, rate):
    assert folder.load(".plist", emissionRate=rate).state(0.01).alive.sum() == 50


@pytest.mark.parametrize(("life", "variance"), [(0.2, 2.2), (0, 1), (1, 10)])
def test_a_stream_with_lives_below_zero_saves_as_a_one_shot(folder, suffix, life, variance):
    effect = folder.load(suffix, maxParticles=2000, particleLifespan=life, particleLifespanVariance=variance)
    effect.layers[0].loop = False
    value = reader(saved(folder, effect, suffix))
    keys = ("maxParticles", "particleLifespan", "particleLifespanVariance", "duration")
    size, *timing = (float(value(key)) for key in keys)
    engine = simulated(suffix, int(size), *timing, effect.duration)[24::48]
    assert np.abs(alive(effect, 0.1 + np.arange(len(engine)) / 5) - engine).max() < 0.05 * 2000


def test_lives_far_shorter_than_a_frame_still_make_a_burst(folder):
    keys = {"particleLifespan": 0, "particleLifespanVariance": 0.001, "duration": 0}
    assert folder.load(".plist", **keys).layers[0].count == 50


def test_starling_caps_its_pool(folder):
    assert folder.load(".pex", maxParticles=50_000).layers[0].count == 16_382


@pytest.mark.parametrize("keys", [{"maxParticles": 0}, {"particleLifespan": 0}])
def test_a_file_that_shows_nothing_loads_and_says_why(folder, keys):
    with pytest.warns(UserWarning, match=f"shows nothing.*{next(iter(keys))} is 0") as caught:
        assert not folder.load(".plist", **keys).state(1).alive.any()
    assert Path(caught[0].filename).parent == Path(__file__).parent
