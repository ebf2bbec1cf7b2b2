import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Choice, Effect, Emitter, Normal, presets
from tests.canvas import on_paper, one, pixels, red

vectors = st.tuples(*[st.floats(-10, 10, width=32).map(lambda x: x if abs(x) >= 1e-37 else 0.0)] * 3)


def test_a_dropped_particle_falls_half_g_t_squared():
    ball = Emitter(count=1, velocity=(0, 0, 0), acceleration=(0, -10, 0), launch_time=0, lifetime=3)
    assert Effect(ball).state(t=2).position[0] == pytest.approx([0, -20, 0])


@given(vectors, vectors, vectors, st.floats(-2, 2), st.floats(0.01, 2.9))
def test_any_particle_follows_its_parabola(p, v, a, launch, age):
    state = Effect(one(position=p, velocity=v, acceleration=a, launch_time=launch, lifetime=3)).state(
        launch + age
    )
    p, v, a = map(np.array, (p, v, a))
    assert state.position[0] == pytest.approx(p + v * age + a * age**2 / 2, abs=1e-4)
    assert state.velocity[0] == pytest.approx(v + a * age, abs=1e-4)


@pytest.mark.parametrize(
    ("t", "shown"), [(0.0999, False), (0.1, True), (0.2999, True), (0.3, False), (9, False)]
)
def test_a_particle_shows_from_its_launch_until_just_before_its_death(t, shown):
    effect = on_paper(one(launch_time=0.1, lifetime=0.2))
    assert red(effect, t).max() == (255 if shown else 0)
    state = effect.state(t)
    assert (state.alive[0], state.alpha[0], np.isnan(state.position).all()) == (shown, shown, not shown)


@pytest.mark.parametrize(
    ("fade_time", "t", "alpha"), [(0, 1.999, 1), (0.5, 1.5, 1), (0.5, 1.75, 0.5), (8, 0, 1), (8, 1.5, 0.25)]
)
def test_alpha_falls_linearly_over_the_last_fade_time(fade_time, t, alpha):
    effect = on_paper(one(lifetime=2, fade_time=fade_time))
    assert effect.state(t).alpha[0] == pytest.approx(alpha)
    assert red(effect, t).max() == pytest.approx(255 * alpha, abs=0.6)


def test_particles_launch_evenly_over_the_longest_lifetime():
    launches = Effect(Emitter(count=4, lifetime=(1, 2))).attributes()["launch_time"]
    assert launches.tolist() == [0, 0.5, 1, 1.5]


@pytest.mark.parametrize("t", [0, 0.3, 1.2, 2.4, -7.2, 1e6])
def test_a_stream_is_always_full(t):
    assert Effect(Emitter(count=1000, lifetime=2.4)).state(t).alive.all()


@pytest.mark.parametrize("phase", [0, 0.37, 1.6])
def test_a_loop_a_million_seconds_on_equals_the_same_phase_near_zero(phase):
    effect = presets.fountain()
    later = phase + effect.duration * round(1e6 / effect.duration)
    assert np.abs(pixels(effect, later) - pixels(effect, phase)).max() <= 1


def test_a_loop_has_no_seam():
    effect = on_paper(
        Emitter(count=10, position=(-40, 0), velocity=(30, 0), lifetime=2.5, period=2, fade_time=1)
    )
    before, after = red(effect, 2 - 1e-4), red(effect, 2 + 1e-4)
    assert before[:, 20:].any()
    assert np.abs(before - after)[:, 16:].max() <= 1  # To the left, the next particle is being born.


@pytest.mark.parametrize("launch_time", [None, [0, 0.5, 1, 1.5], [1, 0, 1.5, 0.5]])
@pytest.mark.parametrize("t", [0.2, 0.7, 1.2, 1.7, 1e6 + 0.2])
def test_the_newest_particle_is_on_top(launch_time, t):
    reds = [10, 20, 30, 40]
    colors = np.array([(r, 0, 0) for r in reds], np.uint8)
    effect = on_paper(Emitter(launch_time=launch_time, period=2, lifetime=2, color=colors, texture="square"))
    newest = (launch_time or [0, 0.5, 1, 1.5]).index(t % 2 // 0.5 * 0.5)
    assert red(effect, t)[50, 50] == reds[newest]


def test_a_short_period_overlaps_generations_and_cuts_no_life():
    effect = on_paper(
        Emitter(count=1, lifetime=3, period=1, texture="square", blend="add", color=(0.2, 0, 0))
    )
    assert red(effect, 0.5)[50, 50] == 3 * 51
    assert effect.state(7.5).age[0] == pytest.approx(0.5)


launch_times = st.sampled_from(
    [
        None,
        (-1, 2),
        Normal(1, 0.3),
        Normal(1, 1, clip=(0, 2)),
        Choice([2, 0, 0.5]),
        0.5,
        np.arange(60) ** 2 % 17 / 7,
    ]
)


@given(launch_times, st.booleans(), st.floats(-2, 6), st.sampled_from([0.7, 3.0]), st.booleans())
def test_exactly_the_living_are_drawn(launch_time, loop, t, period, with_children):
    looks = {"texture": "square", "size": 1, "blend": "add"}
    child = Emitter(count=2, lifetime=(0.2, 0.6), launch_time=(0, 0.3), color=(0, 4, 0), **looks)
    places = [(x - 30.5, 0.5) for x in range(60)]
    root = Emitter(
        position=places, launch_time=launch_time, lifetime=(0.1, 1), loop=loop, period=period, **looks
    )
    root.update(color=(4, 0, 0), on_death=child if with_children else None)
    effect = on_paper(root)
    values = effect.attributes()
    births = values["launch_time"] + np.where(
        values["parent"] >= 0, (values["launch_time"] + values["lifetime"])[values["parent"]], 0
    )
    ages = t + 1.23e-3 - births + period * (np.arange(-20, 20)[:, None] if loop else np.zeros((1, 1)))
    living = ((ages >= 0) & (ages < values["lifetime"])).sum(axis=0)
    row = pixels(effect, t + 1.23e-3)[49, 19:79]
    assert (row[:, 0] // 4).tolist() == living[:60].tolist()
    assert row[:, 1].sum() // 4 == living[60:].sum()


@pytest.mark.parametrize(
    ("layers", "duration", "playback"),
    [
        ([{"launch_time": (0, 1), "lifetime": (1, 2), "loop": False}], 3, "once"),
        ([{"launch_time": [0, 1], "lifetime": [3, 1], "loop": False}], 3, "once"),
        ([{"launch_time": 0.5, "lifetime": 1}], 1.5, "loop"),
        ([{"period": 2.4}, {"period": 2}], 12, "loop"),
        ([{"period": 7}, {"period": 5.1}], 7, "endless"),
        ([{"period": 50}], 50, "loop"),
        ([{"period": 2}, {"launch_time": 0, "lifetime": 3, "loop": False}], 4, "loop"),
        ([], 0, "once"),
    ],
)
def test_duration_is_the_last_death_or_the_common_period(layers, duration, playback):
    effect = Effect(*(Emitter(**properties) for properties in layers))
    assert (effect.duration, effect.playback) == (pytest.approx(duration), playback)


def test_count_zero_is_an_empty_picture():
    effect = on_paper(Emitter(count=0, size=(1, 2), trail=Emitter()), background="red")
    assert (pixels(effect) == [255, 0, 0, 255]).all()
    assert effect.state(1).position.shape == effect.attributes()["position"].shape == (0, 3)


def test_without_a_time_a_burst_is_shown_in_flight():
    assert Effect(Emitter(launch_time=5, lifetime=1, loop=False)).state().alive.all()


def test_times_in_any_order_give_the_same_frames():
    effect = presets.fireworks()
    times = [3.0, 0.2, 1000.0, 1.7]
    forwards, backwards = list(effect.frames(times)), list(effect.frames(times[::-1]))[::-1]
    assert all(np.array_equal(a, b) for a, b in zip(forwards, backwards, strict=True))
    assert not np.array_equal(forwards[0], forwards[1])


def test_a_tiny_lifetime_sets_a_tiny_period_and_still_renders():
    effect = Effect(Emitter(lifetime=1e-9), width=8, height=8)
    assert effect.duration == 1e-9
    assert np.asarray(effect.render(1)).shape == (8, 8, 4)


@pytest.mark.parametrize(
    "sparse",
    [
        {"count": 2, "launch_time": [0, 10], "lifetime": 1},
        {"count": 100, "launch_time": Choice([0, 2, 5], weights=[1, 0, 1]), "lifetime": 1},
        {"count": 2, "lifetime": 0.2, "period": 10},
        {"count": 4, "period": 20, "on_death": Emitter(count=50, lifetime=0.5)},
    ],
)
def test_the_representative_moment_is_not_a_lull(sparse):
    assert red(on_paper(Emitter(texture="square", **sparse)), t=None).max() == 255


def test_timestamps_are_refused_as_launch_times():
    with pytest.raises(ValueError, match=r"Emitter\.launch_time.*subtract the first"):
        Emitter(launch_time=[1.7e9, 1.7e9 + 1])
    late = one(launch_time=20_000, velocity=(1, 0))
    assert Effect(late).state(20_001.5).position[0, 0] == 1.5
