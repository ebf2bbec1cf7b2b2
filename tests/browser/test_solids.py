"""Sheets, solids and debug views in Chromium, against moderngl."""

import numpy as np
import pytest

from notebook_particles import Camera, Cube, Effect, Emitter, Mesh, SpriteSheet, Uniform
from notebook_particles.presets.solids import numbered_sheet, sprite_cube
from tests.sheets import color, on_cube, painted

from .pictures import agree, lit, premultiplied

SHEET = numbered_sheet(1.0)
UNEVEN = SHEET.replace(durations=range(1, 17), blend=True)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def scene(*layers, **options):
    return Effect(*layers, **{"width": 320, "height": 240, **options})


def cloud(**changes):
    spread = Uniform((-1, -0.8, -0.6), (1, 0.8, 0.3))
    return Emitter(**{"count": 60, "position": spread, "velocity": (0.4, 0.1), "size": (20, 40), **changes})


def cube(texture=SHEET, **changes):
    return Cube(texture, **{"size": 0.6, "rotation": (20, 30, 10), "spin": (30, 45, 0), **changes})


def floor():
    return Mesh(
        2 * SQUARE, 2 * SQUARE, [(0, 1, 2, 3)], SHEET, position=(0, -0.5, -1), rotation=(-80, 0, 0), spin=20
    )


def beyond_silhouettes(browser, headless):
    """Whether two pictures agree, but for at most 0.5% of their pixels."""
    browser, headless = np.asarray(browser), np.asarray(headless)
    apart = np.abs(premultiplied(browser) - premultiplied(headless)).max(axis=-1) > 10
    return apart.mean() <= 0.005 and agree(np.where(apart[..., None], headless, browser), headless)


SOLIDS = {
    "the preset": lambda: (sprite_cube(), 2.8),
    "strips, a million seconds in": lambda: (scene(cube(primitive="strip")), 1e6 + 0.3),
    "uneven and blended": lambda: (scene(cube(UNEVEN.replace(random_start=True), shading=0.6)), 0.4),
    "a still, on nothing": lambda: (scene(cube(SHEET.image, base_color="gold"), background=None), 0.4),
    "plain and built in": lambda: (scene(cube(None, shading=1), cube("star", position=(0.6, 0))), 0.4),
    "a tiled floor": lambda: (scene(floor()), 0.4),
    "from inside": lambda: (scene(cube(size=5, cull=False)), 0.4),
    "among particles": lambda: (scene(cloud(color="orange"), cube(), camera=Camera.orthographic(1.6)), 0.4),
    **{
        f"{view} view": lambda view=view: (scene(cloud(texture="star"), cube(), debug=view), 0.4)
        for view in ("uv", "bounds")
    },
}


@pytest.mark.parametrize("name", SOLIDS)
def test_both_players_draw_the_same_solids(name, stage):
    effect, t = SOLIDS[name]()
    browser = stage.render(effect, t)
    assert lit(browser).mean() >= 0.05
    assert beyond_silhouettes(browser, effect.render(t))
    assert not beyond_silhouettes(browser, effect.render(t + 1 / 60))


@pytest.mark.parametrize(
    "texture",
    [
        SHEET,
        SHEET.replace(cycle=None, blend=True),
        ["star", UNEVEN, SHEET.replace(random_start=True), "smoke"],
    ],
    ids=["plain", "over life", "in a list"],
)
def test_both_players_play_the_same_sheet_on_particles(texture, assert_parity):
    assert_parity(scene(cloud(texture=texture)), 0.71)


@pytest.mark.parametrize("view", ["wireframe", "overdraw"])
def test_the_other_debug_views_match_but_for_where_gl_puts_an_edge(view, stage):
    effect = scene(cloud(), cloud(count=4, size=80, texture="star", spin=30), cube(), debug=view)
    browser, headless = stage.render(effect, 0.4), np.asarray(effect.render(0.4))
    assert (np.abs(browser.astype(int) - headless).max(axis=-1) > 10).mean() < 0.01
    assert (browser != browser[0, 0]).any(axis=-1).mean() > 0.05


def test_the_browser_changes_cell_exactly_on_each_boundary(stage):
    view = stage.connect(on_cube(SpriteSheet(painted(2, 3), 2, 3, 0.8)).view())
    for frame in range(1, 7):
        for early in (0, 1):
            shown = np.asarray(stage.capture(view, 1e6 + 0.8 * frame / 6 - 1e-4 * early, timeout=60))
            assert shown[16, 16, :3].tolist() == color((frame - early) % 6)


def test_a_still_cube_shows_on_the_page_and_follows_edits(stage):
    still = cube(SHEET.image, spin=0)
    effect = scene(still)
    view = stage.show(effect)
    assert beyond_silhouettes(stage.picture(view), effect.render(0))
    still.update(size=0.4, primitive="strip")
    effect.debug = "uv"
    stage.wait(lambda: beyond_silhouettes(stage.picture(view), effect.render(0)))
