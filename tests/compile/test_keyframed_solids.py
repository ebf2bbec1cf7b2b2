import numpy as np
import pytest
from scipy.integrate import quad

import notebook_particles as nbp
from notebook_particles import Cube, Keyframes
from tests.canvas import box, on_paper, pixels, red


def keyed():
    return Cube(
        position=Keyframes({1: (-30, 0), 3: (30, 20)}),
        size=Keyframes({1: 10, 3: 30}),
        base_color=Keyframes({1: "red", 3: "white"}),
    )


@pytest.mark.parametrize(
    ("t", "edges", "green"),
    [(0, (15, 45, 25, 55), 0), (2, (40, 30, 60, 50), 127.5), (9, (65, 15, 95, 45), 255)],
)
def test_a_solid_takes_its_keys_now(t, edges, green):
    picture = pixels(on_paper(keyed()), t)
    assert box(picture[..., 0] > 0) == edges and picture[..., 1].max() == pytest.approx(green, abs=0.5)


@pytest.mark.parametrize(
    ("ease", "share"),
    [("linear", lambda x: x), ("smooth", lambda x: x * x * (3 - 2 * x)), ("step", np.floor)],
)
@pytest.mark.parametrize("t", [0.3, 1.2, 4.1])
def test_the_angle_is_the_integral_of_a_keyed_spin(ease, share, t):
    angle = quad(lambda s: 10 + 70 * share(np.clip((s - 0.5) / 2, 0, 1)), 0, t, points=[0.5, 2.5])[0]
    spun = Cube(size=60, spin=Keyframes({0.5: (0, 0, 10), 2.5: (0, 0, 80)}, ease))
    assert (red(on_paper(spun), t) != red(on_paper(Cube(size=60, rotation=(0, 0, angle))), t)).sum() <= 4


def test_fit_camera_frames_every_key():
    effect = nbp.Effect(keyed().replace(rotation=Keyframes({0: 0, 3: 45})), width=100, height=100)
    effect.fit_camera()
    left, top, right, bottom = box(sum(red(effect, t) for t in (0, 2, 3)) > 0)
    assert min(left, top) > 0 and max(right, bottom) < 100 and right - left > 70
