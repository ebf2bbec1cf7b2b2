"""Moving the camera by pointer, touch and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp

from .chromium import drag, pass_frames
from .effects import centre, fountain, square
from .pictures import agree, lit


def settles(stage, read, expected):
    stage.wait(lambda: read() == pytest.approx(expected, abs=1e-5))


def test_dragging_half_the_height_orbits_a_quarter_turn_and_render_shows_it(stage):
    effect = fountain()
    view = stage.show(effect, time=1, playing=False)
    drag(stage.page, stage.find(view), 120, 0)
    settles(stage, lambda: effect.camera.eye, (-1, 0, 0))
    assert agree(stage.picture(view), effect.render(1))
    assert view.clicked is None


def test_orbiting_stops_short_of_the_pole(stage):
    effect = square(nbp.Camera())
    view = stage.show(effect, playing=False)
    drag(stage.page, stage.find(view), 0, 400)
    stage.wait(lambda: effect.camera.eye[1] > 0.999)
    assert effect.camera.eye[2] > 0


@pytest.mark.parametrize("camera", [nbp.Camera, lambda: nbp.Camera.orthographic(2)])
def test_shift_drag_carries_the_scene_with_the_pointer(camera, stage):
    view = stage.show(square(camera()), playing=False)
    stage.page.keyboard.down("Shift")
    drag(stage.page, stage.find(view), 60, -30)
    stage.page.keyboard.up("Shift")
    assert centre(stage.picture(view)) == pytest.approx((260, 70), abs=0.5)


def test_the_wheel_scrolls_the_page_until_the_picture_has_focus(new_stage):
    stage = new_stage(viewport={"width": 500, "height": 150})
    effect = square()
    view = stage.show(effect, playing=False)
    stage.page.mouse.move(100, 60)
    stage.page.mouse.wheel(0, 40)
    stage.page.wait_for_function("scrollY === 40")
    stage.page.mouse.click(100, 60)
    stage.page.mouse.wheel(0, 400)
    settles(stage, lambda: effect.camera.height, 4)
    assert stage.page.evaluate("scrollY") == 40
    assert lit(stage.picture(view)).any()


@pytest.mark.parametrize("key", ["+", "-"])
def test_zooming_far_loses_nothing_to_the_near_and_far_planes(key, stage):
    effect = square(nbp.Camera(near=0.9, far=1.1))
    view = stage.show(effect, playing=False)
    for _ in range(20):
        stage.find(view).press(key)
    settles(stage, lambda: effect.camera.eye[2], 1.25 ** (-20 if key == "+" else 20))
    assert lit(stage.picture(view)).sum() >= 400
    assert lit(effect.render(0)).sum() >= 400


def test_arrows_orbit_by_five_degrees(stage):
    effect = square(nbp.Camera())
    stage.find(stage.show(effect, playing=False)).press("ArrowLeft")
    settles(stage, lambda: effect.camera.eye, (np.sin(np.radians(5)), 0, np.cos(np.radians(5))))


def test_one_finger_orbits_and_two_pinch(new_stage):
    stage = new_stage(has_touch=True)
    effect = square(nbp.Camera())
    stage.show(effect, playing=False)
    devtools = stage.page.context.new_cdp_session(stage.page)

    def touch(*moments):
        for kind, xs in zip(["touchStart", "touchMove", "touchEnd"], [*moments, []], strict=True):
            points = [{"id": i, "x": x, "y": 100} for i, x in enumerate(xs)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            pass_frames(stage.page, 2)

    touch([100], [200])
    settles(stage, lambda: effect.camera.eye, (-1, 0, 0))
    touch([170, 230], [140, 260])
    settles(stage, lambda: np.linalg.norm(np.subtract(effect.camera.eye, effect.camera.target)), 0.5)


def test_a_late_answer_from_the_kernel_does_not_pull_the_camera_back(stage):
    effect = square()
    view = stage.show(effect, playing=False)
    stage.find(view).press("Shift+ArrowRight")
    effect.layers[0].color = "red"
    moved = centre(stage.picture(view))
    assert moved[0] > 204
    stage.page.evaluate("() => { const [model] = host.models.values(); model.save_changes = () => {} }")
    stage.find(view).press("Shift+ArrowRight")
    stage.wait(lambda: stage.picture(view)[100, 211, 1] == 0)
    assert centre(stage.picture(view))[0] > moved[0] + 4


def test_fit_frames_the_effect_and_reset_returns_to_pythons_camera(stage):
    effect = square(nbp.Camera(), velocity=(5, 20), acceleration=(0, -9.8))
    view = stage.show(effect, time=2, playing=False)
    effect.camera.eye = (0, 0, 3)
    stage.sync()
    assert not lit(stage.picture(view)).any()
    stage.find(view, "[aria-label='Fit camera']").click()
    stage.wait(lambda: lit(stage.picture(view)).any())
    drag(stage.page, stage.find(view), 30, 0)
    stage.find(view, "[aria-label='Reset camera']").click()
    stage.wait(lambda: effect.camera.eye == (0, 0, 3))
    assert (effect.camera.target, effect.camera.far) == ((0, 0, 0), 20)


def test_a_fit_that_fails_says_why(stage, monkeypatch):
    def refuse(scene):
        raise RuntimeError("No GL here.")

    monkeypatch.setattr("notebook_particles.widget.view.fit_camera", refuse)
    view = stage.show(square(), playing=False)
    stage.find(view).press("f")
    stage.sync()
    expect(stage.find(view, ".nbp-alert")).to_contain_text("No GL here.")


def test_dragging_a_moving_camera_looks_around_and_tells_python_nothing(stage):
    def seen_from(**camera):
        return fountain().replace(camera=nbp.Camera(**camera))

    eye = nbp.Keyframes({0: (0, 0, 1), 2: (0, 0, 2)})
    effect = seen_from(eye=eye, spin=90)
    view = stage.show(effect, time=1, playing=False)
    assert agree(stage.picture(view), seen_from(eye=(1.5, 0, 0)).render(1))
    drag(stage.page, stage.find(view), 120, 0)
    stage.find(view).press("+")
    assert agree(stage.picture(view), seen_from(eye=(0, 0, 1.2)).render(1))
    view.time = 2
    stage.sync()
    assert agree(stage.picture(view), seen_from(eye=(1.6, 0, 0)).render(2))
    stage.find(view, "[aria-label='Reset camera']").click()
    assert agree(stage.picture(view), seen_from(eye=(0, 0, -2)).render(2))
    stage.sync()
    assert view._steering is None
