"""Vector fields, and an orbit in SI units, in the browser."""

import numpy as np
import pytest

import notebook_particles as nbp
from tests.canvas import one
from tests.compile.test_fields import FLAT, SOLID, carried, interpolated
from tests.model.test_ranges import AU, YEAR, newton, planet

from .chromium import new_page, picture, wait_until
from .pictures import agree
from .test_parity import scene


@pytest.mark.parametrize("field", [FLAT, SOLID], ids=["2-D", "3-D"])
def test_the_browser_agrees_with_scipy_on_a_grid(field, stage):
    start = np.array([0.1, 0.2, 0.0])
    end = carried(lambda p: interpolated(field, p), start, 1.5)
    # A window of 100 pixels on the true end of the path, where each pixel is 1e-4 of the way there.
    camera = nbp.Camera.orthographic(0.01 * np.linalg.norm(end - start), target=end)
    effect = scene(one(position=start, flow=field, lifetime=2, size=2), width=100, height=100, camera=camera)
    rows, columns = np.nonzero(stage.render(effect, 1.5)[..., 0])
    assert len(rows) and np.hypot(rows.mean() - 49.5, columns.mean() - 49.5) < 10


def test_an_exported_page_holds_its_field(browser, tmp_path):
    effect = scene(nbp.Emitter(count=30, position=nbp.Disc(0.5), flow=lambda p, t: FLAT(p), size=20))
    effect.save(path := tmp_path / "field.html")
    page = new_page(browser, offline=True)
    try:
        page.goto(path.as_uri())
        page.get_by_label("Time", exact=True).fill("1")
        expected = effect.render(1)
        wait_until(lambda: agree(picture(page.locator("canvas")), expected))
    finally:
        page.context.close()


def test_the_earth_is_a_quarter_round_after_three_months(stage):
    camera = nbp.Camera(eye=(0, 0, 2 * AU), fov=90, near=AU, far=3 * AU)
    effect = scene(planet(newton), width=100, height=100, camera=camera, background="black")
    rows, columns = np.nonzero(stage.render(effect, YEAR / 4)[..., 0])
    assert (rows.mean(), columns.mean()) == pytest.approx((24.5, 49.5), abs=0.5)
