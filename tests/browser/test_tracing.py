"""Traced functions agree with NumPy in Chromium too."""

import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from tests.canvas import on_paper, one
from tests.glsl import expressions

from .panel import field, turn_to

SIDE = 512


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_agree_with_numpy(seed, stage):
    # Each case has a row of pixels, and lands in its middle if it is right. A pixel is 0.001 of its value.
    wrong = []
    for cases in expressions.batches(expressions.sample(seed)[0]):
        expected, rows = np.array([case.expected for case in cases]), np.arange(len(cases))
        value = np.nan_to_num(expected)
        scale = 1000 / (1 + abs(value))
        start = np.stack([0.5 - value * scale, SIDE / 2 - 0.5 - rows], axis=1)
        dots = one(count=len(cases), position=start, path=expressions.path_for(cases, scale), size=1)
        lit = stage.render(on_paper(dots, side=SIDE), 0)[rows, :, 0] > 100
        right = np.where(np.isnan(expected), ~lit.any(axis=1), lit[:, SIDE // 2])
        wrong += [case for case, ok in zip(cases, right, strict=True) if not ok]
    assert not wrong, "\n".join(map(str, wrong[:10]))


def test_a_two_number_parameter_has_two_fields_on_a_page(new_stage, tmp_path):
    force = nbp.Force(lambda p, v, t, s=(1.0, 2.0): -p[:2] / s)
    nbp.Effect(one(position=(0.5, 0.5), force=force)).save(tmp_path / "page.html")
    page = new_stage().page.context.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    turn_to(page, "Motion")
    expect(field(page, "force 0 s x")).to_have_value("1")
    expect(field(page, "force 0 s y")).to_have_value("2")
    expect(field(page, "force 0 s z")).to_have_count(0)


def test_dividing_by_a_two_number_parameter_draws(stage):
    dot = one(position=(30, 30), size=4, force=lambda p, v, t, s=(1.0, 2.0): -p[:2] / s)
    rows, columns = np.nonzero(stage.render(on_paper(dot), 1)[..., 0])
    assert (columns.mean() - 49.5, 49.5 - rows.mean()) == pytest.approx(30 * np.cos([1, 0.5**0.5]), abs=0.6)
