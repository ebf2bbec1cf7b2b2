"""`state` and `trajectory` where a loop's generations overlap."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Effect, Emitter


def test_state_holds_every_generation_with_the_newest_first():
    state = Effect(Emitter(count=500, period=1, lifetime=4)).state(2.001)
    assert state.alive.sum() == 2000
    assert state.generation.tolist() == np.repeat(range(4), 500).tolist()
    assert state.particle.tolist() == list(range(500)) * 4
    assert state.age == pytest.approx((2.001 - state.particle / 500) % 1 + state.generation, abs=1e-5)
    assert state.to_pandas()["generation"].max() == 3


def test_children_that_outlive_the_period_are_all_there():
    state = Effect(Emitter(count=10, lifetime=1, on_death=Emitter(count=10, lifetime=3))).state(0.5)
    assert state.alive.sum() == 310
    assert state.parent[110:].tolist() == np.repeat(range(10), 10).tolist() * 2


@given(st.integers(1, 9), st.floats(0.3, 2), st.floats(0.1, 5), st.floats(-20, 20))
def test_the_ages_are_those_of_a_launch_every_period_over_count(count, period, lifetime, t):
    state = Effect(Emitter(count=count, period=period, lifetime=lifetime)).state(t)
    gap = period / count
    ages, expected = np.sort(state.age[state.alive]), np.arange(t % gap, lifetime, gap)
    inner = [a[(a > 1e-3) & (a < lifetime - 1e-3)] for a in (ages, expected)]
    assert inner[0] == pytest.approx(inner[1], abs=1e-4)


@pytest.mark.parametrize(("row", "age"), [(0, 0.25), (1, 0.75), (2, 1.25), (7, 3.75)])
def test_a_trajectory_follows_one_life_to_its_end_and_then_starts_another(row, age):
    effect = Effect(Emitter(count=2, period=1, lifetime=4, velocity=(1, 0)))
    elapsed = np.arange(0, 9, 0.2)
    assert effect.trajectory(row, 0.25 + elapsed).position[:, 0] == pytest.approx(
        (age + elapsed) % 4, abs=1e-5
    )
