"""Mesh particles, ribbons and keyframed solids in Chromium, against moderngl."""

import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles import Cube, Emitter, Keyframes, OverLife, Ribbon

from .chromium import new_page, pass_frames, picture
from .pictures import agree, lit
from .test_solids import SHEET, beyond_silhouettes, cube, scene


def burst(**changes):
    thrown = {"velocity": nbp.Cone((0.8, 1.6), 50), "acceleration": (0, -2, 0), "launch_time": 0}
    return Emitter(
        **{"count": 30, "size": (10, 24), "color": nbp.Uniform("orange", "cyan"), **thrown, **changes}
    )


FLOOR = nbp.Floor(-0.3, bounce=0.7)
SHAPES = {
    "ribbons": (agree, lambda: burst(trail=Ribbon(1))),
    "textured ribbons": (agree, lambda: burst(trail=Ribbon(0.6, OverLife([14, 4]), "white", SHEET))),
    "ribbons that bounce": (agree, lambda: burst(force=FLOOR, blend="add", trail=Ribbon(1, texture="glow"))),
    "meshes that bounce": (
        beyond_silhouettes,
        lambda: burst(mesh=Cube(), spin=200, force=FLOOR, fade_time=1),
    ),
    "textured meshes": (beyond_silhouettes, lambda: burst(mesh=Cube(SHEET), spin=200)),
    "a keyed solid": (
        beyond_silhouettes,
        lambda: cube(spin=Keyframes({0: 0, 2: 200}), texture_mix=Keyframes({0: 0, 2: 1}), filter="nearest"),
    ),
}


@pytest.mark.parametrize("name", SHAPES)
def test_both_players_draw_the_same(name, stage):
    same, layer = SHAPES[name]
    effect = scene(layer())
    browser = stage.render(effect, 1.4)
    assert lit(browser).mean() >= 0.03
    assert same(browser, effect.render(1.4))
    assert not same(browser, effect.render(1.4 + 1 / 60))


def test_an_exported_page_draws_them_and_counts_each_particle_once(browser, tmp_path):
    effect = scene(burst(mesh=Cube(), spin=200, trail=Ribbon(1)))
    effect.save(tmp_path / "effect.html")
    page = new_page(browser, offline=True)
    page.goto((tmp_path / "effect.html").as_uri())
    page.get_by_label("Time", exact=True).fill("1")
    expect(page.locator(".nbp-count")).to_have_text("30 alive")
    pass_frames(page, 2)
    assert beyond_silhouettes(picture(page.locator("canvas")), effect.render(1))
    page.context.close()
