"""Colour by value and its bar in Chromium, against moderngl."""

import numpy as np

from notebook_particles import ByValue, ColorBar, Effect, Emitter, Sphere

from .chromium import wait_until
from .panel import enter, turn_to
from .pictures import agree
from .test_page import export, shown  # noqa: F401


def cloud(color, **options):
    sizes = ByValue(np.arange(200.0), (4, 20))
    dots = Emitter(velocity=Sphere(0.5), drag=1, color=color, size=sizes, texture="disc")
    return Effect(dots, ColorBar("Δv² (°)"), width=320, height=240, **options)


def test_both_players_draw_the_same_colours_and_bar(assert_parity):
    assert_parity(cloud(ByValue("speed", "viridis"), bloom=True), 0.71)
    assert_parity(cloud(ByValue(np.arange(200) * 1e9, "tab10"), background=None), 0.71)


def test_with_no_kernel_the_limits_move_the_colours_and_the_bars_numbers(export):  # noqa: F811
    page = export(cloud(ByValue("speed", "viridis")))
    page.get_by_label("Time", exact=True).fill("1")
    turn_to(page, "Looks")
    enter(page, "color low", "0.1")
    enter(page, "color high", "0.24")
    tuned = cloud(ByValue("speed", "viridis", (0.1, 0.24))).render(1)
    wait_until(lambda: agree(shown(page), tuned))  # A draft may come first.
    assert not agree(shown(page), cloud(ByValue("speed", "viridis")).render(1))


def test_both_players_draw_map_coordinates(assert_parity):
    effect = cloud(ByValue("y", "viridis"))
    effect.layers[0].position = (512_345.678, 5_400_000.123)
    effect.fit_camera()
    assert_parity(effect, 0.71)
