"""What a draw list does with the effect's time: origins, phases and moving cameras."""

import numpy as np
import pytest

from notebook_particles.headless import schedule
from notebook_particles.headless.matrices import camera_at
from notebook_particles.headless.render import render
from tests.counting import DATED_LOOP, counting, dated, expected_when_dated

STILL = counting().parts["camera"]


def test_each_run_hands_its_origin_to_the_caches_that_it_reads():
    times = [3.3, 4.3, 3.4, 7.9]
    for t, pixels, _ in render(dated(counting(repeats=DATED_LOOP)), times, 1):
        assert pixels[0, ::2, :2].tolist() == expected_when_dated(t)


@pytest.mark.parametrize("period", [1e-15, 1e-7, 0.1, 3])
def test_a_loop_of_any_length_goes_round(period):
    assert schedule.phase(2.5 * period, period) / period == pytest.approx(0.5)
    assert schedule.phase(3 * period, period) / period == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("ease", "share"), [("linear", 0.25), ("smooth", 5 / 32), ("step", 0)])
def test_a_camera_follows_its_keys_and_holds_the_end_ones(ease, share):
    camera = STILL | {"keys": {"fov": {"times": [1, 5, 6], "values": [20, 52, 30], "ease": ease}}}
    assert [camera_at(camera, t)["fov"] for t in (0, 2, 5, 9)] == [20, 20 + 32 * share, 52, 30]


def test_a_camera_spins_anticlockwise_about_its_keyed_target():
    target = {"times": [0, 2], "values": [[0, 0, 0], [0, 0, -2]], "ease": "linear"}
    camera = STILL | {"eye": [0, 5, 1], "spin": 45, "keys": {"target": target}}
    assert np.array(camera_at(camera, 2)["eye"]) == pytest.approx([3, 5, -2])
