import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Axes, Camera, Cone, Cube, Effect, Emitter, Ribbon, Sphere
from tests.canvas import box, one, red

vectors = st.tuples(*[st.floats(-30, 30).map(lambda x: x if abs(x) >= 1e-37 else 0.0)] * 3)
cameras = st.sampled_from([Camera(), Camera(eye=(3, 2, -1), fov=30), Camera.orthographic(2)])


@given(vectors, vectors, cameras, st.sampled_from([None, 0.4]))
def test_a_thrown_ball_is_one_call_from_wholly_visible(position, velocity, camera, drag):
    ball = one(position=position, velocity=velocity, acceleration=(0, -9.8, 0), lifetime=4, drag=drag, size=6)
    effect = Effect(ball, width=120, height=90, camera=camera.copy())
    effect.fit_camera()
    for t in np.linspace(0, 3.99, 9):
        assert red(effect, t).sum() / 255 == pytest.approx(36, abs=0.1)


@pytest.mark.parametrize("camera", [Camera(), Camera.orthographic(2)])
def test_the_paths_fill_the_picture(camera):
    effect = Effect(Emitter(velocity=(10, 17.3), acceleration=(0, -9.8), lifetime=3.5), camera=camera)
    effect.fit_camera()
    left, top, right, bottom = box(red(effect))
    assert 0 < left < 40 and 600 < right < 640
    assert top == pytest.approx(480 - bottom, abs=3)


def test_children_are_framed_too():
    effect = Effect(one(velocity=(0, 50), on_death=Emitter(count=200, velocity=Cone(40, 180), drag=1)))
    effect.fit_camera()
    left, top, right, bottom = box(red(effect, 3.99))
    assert min(left, top) > 0 and right < 640 and bottom < 480


def test_a_single_point_is_centred_and_nothing_leaves_the_camera_alone():
    effect = Effect(one(position=(500, 3, 7), size=4))
    effect.fit_camera()
    assert box(red(effect) > 127) == (318, 238, 322, 242)
    empty = Effect()
    empty.fit_camera()
    assert empty.camera.eye == (0, 0, 1)


@pytest.mark.parametrize(
    "looks", [{"size": 1, "mesh": Cube(), "rotation": 45}, {"size": 0.01, "trail": Ribbon(1, 1, "white")}]
)
def test_meshes_and_ribbons_are_framed_whole(looks):
    emitter = Emitter(count=1, velocity=(0.1, 0), lifetime=2, size_unit="world", **looks)
    effect = Effect(emitter, camera=Camera.orthographic(2))
    effect.fit_camera()
    left, top, right, bottom = box(red(effect, 1))
    assert min(left, top) > 0 and right < 640 and bottom < 480


@pytest.mark.parametrize("camera", [Camera(), Camera.orthographic(2), Camera(spin=10)])
@pytest.mark.parametrize("unit", [1e-9, 1.5e11])
def test_nanometres_and_astronomical_units_are_framed_alike(unit, camera):
    def picture(unit):
        ball = Emitter(
            count=30, position=Sphere(unit), velocity=(unit, 0), drag=1, size=unit / 4, size_unit="world"
        )
        effect = Effect(
            ball, Axes(high=(unit, unit), step=unit, labels=False), width=120, height=90, camera=camera.copy()
        )
        effect.fit_camera()
        return red(effect)

    assert np.abs(picture(unit) - picture(1)).max() <= 2


def test_an_effect_with_no_camera_frames_a_layer_that_asks_for_it():
    class Framed(Emitter):
        frames_itself = True

    layer = Framed(position=[(90, 0), (110, 0)], launch_time=0)
    assert Effect(layer).camera.target == pytest.approx((100, 0, 0))
    assert Effect(layer, camera=Camera()).copy().camera.target == (0, 0, 0)
