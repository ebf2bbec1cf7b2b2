"""The browser carries a particle through a grid as SciPy does."""

import numpy as np
import pytest

import notebook_particles as nbp
from tests.canvas import one
from tests.compile.test_fields import FLAT, SOLID, carried, interpolated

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
