"""Keyframes and rates in Chromium: against moderngl and SciPy, and in a page with no kernel."""

import numpy as np
import pytest
from scipy.integrate import quad

import notebook_particles as nbp
from notebook_particles import Emitter, Keyframes
from tests.compile.test_keyframes import GUST, along_x, eased, solved

from .chromium import drag, wait_until
from .panel import button, enter, turn_to
from .pictures import agree, lit
from .test_page import export, shown  # noqa: F401
from .test_parity import scene


def gusty(**changes):
    return Emitter(
        count=150,
        lifetime=3,
        period=1,
        position=nbp.Ring(Keyframes({0: 0.1, 4: 0.4})),
        velocity=nbp.Outward(0.3),
        size=Keyframes({0: (4, 8), 4: (10, 24)}, "smooth"),
        color=Keyframes({0: "cyan", 2: "gold", 3: "red"}),
        force=nbp.Wind(along_x("step"), strength=0.1),
    ).replace(**changes)


def test_keys_look_the_same_under_a_moving_camera(assert_parity):
    eye = Keyframes({0: (0, 0, 1), 4: (0, 1, 2)}, "smooth")
    assert_parity(scene(gusty(), camera=nbp.Camera(eye=eye, spin=10)), 3.3)


def test_a_keyframed_force_agrees_with_scipy(stage):
    # The generation that launches at 2 s, in a window of 100 pixels that are each 1e-4 long.
    x = solved(lambda s, x, v: 2 * (eased(GUST, "step", s) - v), 2, 3.5, [0, 1])[0]
    wind = nbp.Wind(along_x("step"), strength=2)
    ball = Emitter(count=1, velocity=(1, 0), lifetime=2, force=wind, size=2, texture="square")
    camera = nbp.Camera.orthographic(0.01, target=(x, 0))
    rows, columns = np.nonzero(stage.render(scene(ball, width=100, height=100, camera=camera), 3.5)[..., 0])
    assert len(rows) and np.hypot(rows.mean() - 49.5, columns.mean() - 49.5) < 10


def test_the_number_drawn_is_the_integral_of_the_rate(stage):
    rows, columns = np.divmod(np.arange(12_000), 120)
    grid = np.c_[columns - 59.5, rows - 49.5] * 4  # A square of 2 x 2 pixels for each particle.
    swell = Emitter(rate=Keyframes({0: 0, 6: 4000}), position=grid, lifetime=10, size=2, texture="square")
    effect = scene(swell, width=480, height=400, camera=nbp.Camera.orthographic(400))
    for t in (0.7, 4.1):
        due = quad(lambda s: 4000 * s / 6, 0, t)[0]
        assert (stage.render(effect, t)[..., 0] > 127).sum() / 4 == pytest.approx(due, abs=1)


def test_a_page_scrubs_and_edits_keys_with_no_kernel(export):  # noqa: F811
    effect = scene(gusty(size=Keyframes({0: 4, 4: 20})), camera=nbp.Camera(spin=20), duration=5)
    page = export(effect)
    for t in (4.5, 1.5):
        page.get_by_label("Time", exact=True).fill(str(t))
        expected = effect.render(t)
        assert lit(expected).any()
        wait_until(lambda: agree(shown(page), expected))  # noqa: B023
    turn_to(page, "Looks")
    enter(page, "size 0", "30")
    effect.layers[0].size = Keyframes({0: 30, 4: 20})
    wait_until(lambda: agree(shown(page), effect.render(1.5)))  # A draft may come first.


def test_keys_are_dragged_and_added_on_the_timeline_in_jupyterlab(shared_lab):
    notebook = shared_lab.open(
        "import notebook_particles as nbp\n"
        "emitter = nbp.Emitter(count=300, velocity=nbp.Cone(0.5), size=nbp.Keyframes({0: 4, 2: 20, 6: 8}, 'smooth'),\n"
        "    color=nbp.Keyframes({0: 'cyan', 3: 'gold', 6: 'red'}),\n"
        "    force=nbp.Wind(nbp.Keyframes({2: (0, 0), 3: (2, -1), 5: (0, 0)})))\n"
        "controls = nbp.Effect(emitter, width=320, height=240).controls()\n"
        "controls.view.playing, controls.view.time = False, 3.5\n"
        "controls"
    )
    notebook.run(0)
    page = notebook.page
    turn_to(page, "Looks")
    plot = page.locator(".nbp-curve .nbp-area").bounding_box()
    drag(page, button(page, "size key 1"), plot["width"] / 3, 0)
    wait_until(lambda: notebook.evaluate("emitter.size.times[1]") == pytest.approx(4, abs=0.1))
    turn_to(page, "Motion")
    button(page, "Add a key to force 0 velocity").click()
    wait_until(lambda: notebook.evaluate("len(emitter.force[0].velocity.times)") == 4)
    shared_lab.clear()
