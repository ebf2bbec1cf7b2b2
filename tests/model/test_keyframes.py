"""Keyframes, rates and durations as users type, save and mistype them."""

import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Camera, Effect, Emitter, Keyframes

RISE = Keyframes({0: 1, 6: 2})
MOVE = Keyframes({0: (0, 0, 1), 6: (1, 0, 1)})


def keyed():
    emitter = Emitter(
        rate=Keyframes({0: 0, 2: 50}),
        loop=True,
        position=Keyframes({0: nbp.Sphere(0.2), 1.5: nbp.Ring(0.5)}),
        size=Keyframes({2: (4, 9), 0: 20}, "smooth"),
        color=nbp.OverLife(["white", "transparent"]) * Keyframes({0: (1.0, 0.0, 0.0), 2: "gold"}, "step"),
        force=[nbp.Wind(MOVE), nbp.Force("k * to", k=RISE, to=Keyframes({0: (1, 0), 1: (0, 1)}))],
    )
    return Effect(
        emitter, Emitter(rate=10), camera=Camera(eye=MOVE, spin=10), duration=5, width=64, height=48
    )


def from_code(effect):
    exec(effect.to_code(), names := {})
    return names["effect"]


@pytest.mark.parametrize("way", ["json", "png", "code", "pickle"])
def test_keys_survive(way, tmp_path):
    effect = keyed()
    if way in ("json", "png"):
        effect.save(path := tmp_path / f"keyed.{way}")
        again = nbp.load(path)
    else:
        again = from_code(effect) if way == "code" else pickle.loads(pickle.dumps(effect))
    assert repr(again) == repr(effect)
    assert (again.duration, again.layers[0].loop, again.layers[0].count) == (5, True, 50)
    assert np.array_equal(effect.render(1.7), again.render(1.7))


def test_code_writes_keys_as_a_dict():
    assert 'size=nbp.Keyframes({0: 20, 2: (4, 9)}, ease="smooth")' in keyed().to_code()


def test_designer_files_refuse_keys_and_take_a_steady_rate(tmp_path):
    with pytest.raises(ValueError, match=r"size.*effect's clock"):
        Effect(Emitter(size=RISE)).save(tmp_path / "a.plist")
    with pytest.raises(ValueError, match=r"camera.*effect's clock"):
        Effect(Emitter(), camera=Camera(spin=5)).save(tmp_path / "a.plist")
    Effect(Emitter(rate=50)).save(tmp_path / "a.plist")
    [back] = nbp.load(tmp_path / "a.plist").layers
    assert back.count / back.timeline.period == pytest.approx(50, rel=0.05)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Emitter(count=RISE), "Emitter.count does not take Keyframes.*effect's clock"),
        (lambda: Emitter(launch_time=RISE), "launch_time does not take Keyframes"),
        (lambda: nbp.Floor(y=RISE), "Floor.y does not take Keyframes"),
        (lambda: nbp.Floor(bounce=RISE), "Floor.bounce does not take Keyframes"),
        (lambda: Camera(spin=RISE), "Camera.spin does not take Keyframes"),
        (lambda: Emitter(size=Keyframes({0: 1, 2: -1})), "size at 2 s must be at least 0"),
        (lambda: Emitter(size=Keyframes({0: 1, 2: RISE})), "size at 2 s does not take Keyframes"),
        (lambda: Emitter(velocity=Keyframes({0: nbp.Outward(), 1: (0, 0)})), "does not take Outward"),
        (lambda: Keyframes([1, 2]), "one dict from seconds to values"),
        (lambda: Keyframes({0: 1}), "2 to 16 keys"),
        (lambda: Keyframes({"a": 1, "b": 2}), "number of seconds"),
        (lambda: Keyframes({0: 1, 1: 2}, ease="smoth"), "Did you mean 'smooth'"),
        (lambda: nbp.Cone(direction=Keyframes({0: (1, 0), 1: (-2, 0)})), "opposite keys"),
        (lambda: Camera(eye=Keyframes({0: (0, 0, 2), 1: (0, 0, -3)})), "passes through its target"),
        (lambda: Camera(near=Keyframes({0: 1, 3: 30})), "At 3 s: Camera.far"),
        (lambda: Emitter(rate=5, count=3), "rate sets the count, to 10"),
        (lambda: Emitter(rate=5, launch_time=1), "both say when"),
        (lambda: Emitter(rate=1e9), "Emitter.rate: that makes"),
        (lambda: Emitter(trail=Emitter(rate=5)), "a child takes no rate"),
        (lambda: Effect(duration=0), "duration must be at least"),
    ],
)
def test_what_has_no_meaning_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_the_count_follows_the_rate():
    emitter = Emitter(rate=100, lifetime=2)
    emitter.lifetime = 3
    assert (emitter.count, emitter.replace(rate=10).count, emitter.replace(period=1).count) == (300, 30, 100)
    emitter.update(rate=Keyframes({0: 0, 2: 100}), period=5)  # It holds the last key until the period ends.
    assert (emitter.count, emitter.loop) == (400, False)


def test_keys_and_spin_extend_the_duration():
    once = Emitter(launch_time=0, lifetime=1, loop=False)
    assert Effect(once.replace(on_death=Emitter(count=1, size=RISE))).duration == 6
    assert Effect(once, camera=Camera(eye=MOVE)).duration == Effect(once, bloom=RISE).duration == 6
    assert Effect(Emitter(lifetime=4, size=RISE)).duration == 8  # A loop finishes its turn.
    assert Effect(Emitter(lifetime=4), camera=Camera(spin=-30)).duration == 12


def test_a_duration_that_was_never_set_stays_derived(tmp_path):
    effect = Effect(Emitter(lifetime=2))
    effect.save(tmp_path / "a.json")
    for each in (effect.copy(), effect.replace(seed=1), from_code(effect), nbp.load(tmp_path / "a.json")):
        each.layers[0].lifetime = 3
        assert each.duration == 3
    effect.duration = 7
    assert effect.duration == 7
    effect.duration = None
    assert effect.duration == effect.layers[0].lifetime


def test_a_spinning_camera_circles_anticlockwise_about_up():
    camera = Camera(eye=(1, 1, 2), target=(1, 0, 0), spin=30)
    assert camera.at(3).eye == pytest.approx((3, 1, 0))
