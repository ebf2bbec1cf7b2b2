"""Keyframes, rates and the duration in the panel's kernel half."""

import notebook_particles as nbp
from notebook_particles import Emitter, Keyframes
from notebook_particles.widget.camera_sync import by_user

from .test_controls import opened, run, shown  # noqa: F401


def test_a_value_becomes_keys_on_the_effects_timeline(opened):  # noqa: F811
    controls = opened(emitter := Emitter(size=(4, 9)), duration=8)
    run(controls, "switch", emitter, "size", "keyframes")
    assert emitter.size == Emitter(size=Keyframes({0: (4, 9), 8: (4, 9)})).size
    assert shown(controls, "row:layer.size")["axis"]["end"] == "8 s"
    run(controls, "add_key", emitter, "size", {"at": 2, "value": 30})
    run(controls, "set", emitter, ("size", "times", 1), 3)
    run(controls, "remove", emitter, ("size", "values", 0))
    run(controls, "switch", emitter, ("size", "ease"), "step")
    assert emitter.size == Emitter(size=Keyframes({3: 30, 8: (4, 9)}, "step")).size


def test_a_new_key_of_a_vector_lies_on_its_way(opened):  # noqa: F811
    controls = opened(emitter := Emitter(position=Keyframes({0: (0, 0), 4: (2, 4)})))
    run(controls, "add_key", emitter, "position", {"at": 1, "value": None})
    assert emitter.position.values[1] == (0.5, 1, 0)


def test_a_rate_locks_the_count_and_is_undone_whole(opened):  # noqa: F811
    controls = opened(emitter := Emitter(count=7))
    run(controls, "switch", emitter, "rate", "keyframes")
    assert "rate" in shown(controls, "row:layer.count")["locked"]
    run(controls, "undo")
    assert (emitter.count, emitter.rate, emitter.loop) == (7, None, True)


def test_a_derived_duration_shows_as_auto_and_stays_derived(opened):  # noqa: F811
    controls = opened()
    run(controls, "add_preset", value="fire")
    assert shown(controls, "row:effect.duration")["kind"] == "auto"
    controls.effect.duration = 3
    run(controls, "reset")
    assert shown(controls, "row:effect.duration")["kind"] == "auto"


def test_a_keyframed_camera_suits_the_sliders(opened):  # noqa: F811
    near, far = (
        opened(Emitter(), camera=nbp.Camera(eye=Keyframes({0: (0, 0, z), 1: (0, 1, z)}))) for z in (1, 500)
    )
    assert (
        shown(far, "row:layer.position")["scale"]["high"]
        > 100 * shown(near, "row:layer.position")["scale"]["high"]
    )


def test_reset_after_fit_brings_back_a_cameras_keys():
    camera = nbp.Camera(eye=Keyframes({0: (0, 0, 9), 2: (3, 0, 4)}, "smooth"), spin=10)
    view, before = nbp.Effect(Emitter(count=5, velocity=nbp.Cone()), camera=camera).view(), repr(camera)
    home = view.get_state()["_home"]
    with by_user():
        view.effect.fit_camera()
    assert repr(camera) != before
    view._steering = {"id": "a", "camera": home}
    view.close()
    assert repr(camera) == before


def test_a_click_finds_a_keyed_particle_under_a_spinning_camera():
    place = Keyframes({0: (0, 0, 0), 2: (0, 0, 0.5)})
    emitter = Emitter(count=1, lifetime=1, position=place)
    view = nbp.Effect(emitter, width=100, height=100, camera=nbp.Camera.orthographic(2, spin=36)).view()
    view.clicked = {"x": 25, "y": 50, "time": 2.5}  # A quarter turn puts +z on the left.
    ring = view._ring
    view.close()
    assert (round(ring["x"]), round(ring["y"])) == (25, 50)
