"""Recordings, read back from their shader and drawn without a browser."""

import pickle

import h5py
import numpy as np
import pytest
import zarr
from hypothesis import given, settings
from hypothesis import strategies as st

import notebook_particles as nbp
from notebook_particles.model.values import frames

TIMES = np.array([0.0, 0.1, 0.45, 0.5, 1.3, 2.0])
WALK = np.random.default_rng(0).uniform(-1, 1, (len(TIMES), 7, 3))


def flat(*layers, **options):
    """100 x 100 pixels, with (0, 0) in the middle and 50 pixels to a unit."""
    return nbp.Effect(*layers, width=100, height=100, camera=nbp.Camera.orthographic(2), **options)


def swirl(length=40, count=300):
    t, k = np.arange(length)[:, None] / 30, np.arange(count)
    angle, radius = t * (1 + k / count) + k, 0.2 + 0.7 * k / count
    return np.stack([radius * np.cos(angle), radius * np.sin(angle), 0.3 * np.sin(3 * angle)], axis=-1)


class Source:
    """Gives frames one at a time, notes which, and fails at those that are `broken`."""

    def __init__(self, array, broken=()):
        self.array, self.shape, self.broken, self.read = array, array.shape, set(broken), []

    def __getitem__(self, number):
        self.read.append(number)
        if number in self.broken:
            raise OSError("the disk is gone")
        return self.array[number]


@pytest.fixture
def lazy(monkeypatch):
    """Small sources are treated as large ones are."""
    monkeypatch.setattr(frames, "COPIED", 0)


def interpolated(t, times=TIMES, positions=WALK):
    return np.apply_along_axis(lambda path: np.interp(t, times, path), 0, positions)


@pytest.mark.parametrize("ease", ["linear", "smooth", "step"])
@pytest.mark.parametrize("trail", [None, nbp.Ribbon(0.5)])
def test_the_state_at_a_stored_time_is_the_input(ease, trail):
    effect = flat(nbp.Recording(WALK, times=TIMES, ease=ease, trail=trail))
    for t, frame in zip(TIMES, WALK, strict=True):
        assert np.array_equal(effect.state(t).position, frame.astype(np.float32))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(-1, 3))
def test_between_frames_it_is_np_interp(t):
    assert flat(nbp.Recording(WALK, times=TIMES)).state(t).position == pytest.approx(
        interpolated(t), abs=1e-5
    )


def test_the_eases_and_their_velocities():
    morph = [[(0, 0)], [(4, 0)]]
    for ease, x, speed in [("linear", 1, 2), ("smooth", 4 * 0.15625, 2 * 1.125), ("step", 0, 2)]:
        state = flat(nbp.Recording(morph, times=[0, 2], ease=ease)).state(0.5)
        assert (state.position[0, 0], state.velocity[0, 0]) == pytest.approx((x, speed))


def test_it_lasts_frames_over_fps_and_then_holds_or_loops():
    once, looped = (flat(nbp.Recording(WALK, fps=4, loop=loop)) for loop in (False, True))
    assert (once.duration, once.playback, looped.duration, looped.playback) == (1.5, "once", 1.5, "loop")
    assert once.state(1000).position == pytest.approx(WALK[-1])
    assert looped.state(1500.25).position == pytest.approx(WALK[1])
    assert np.array_equal(looped.render(1.5), once.render(0))
    assert flat(nbp.Recording(WALK[:1])).state(0.01).position == pytest.approx(WALK[0])


def test_nan_hides_a_particle_and_is_no_fault():
    positions = WALK.copy()
    positions[2, 3, 1] = np.nan
    effect = flat(nbp.Recording(positions, times=TIMES))
    for t in (0, 0.1, 0.2, 0.45, 0.47, 0.5, 1):
        state = effect.state(t)
        assert np.array_equal(state.alive, ~np.isnan(interpolated(t, positions=positions)).any(axis=1))
        assert not state.fault.any()


def test_a_trajectory_follows_one_particle():
    times = np.linspace(0, 2, 9)
    path = flat(nbp.Recording(WALK, times=TIMES)).trajectory(5, times).position
    assert path == pytest.approx(np.array([interpolated(t)[5] for t in times]), abs=1e-5)


@pytest.mark.parametrize("looks", [{}, {"size": (4, 20), "color": ("red", "blue"), "texture": "disc"}])
def test_a_recording_of_an_emitters_state_draws_its_picture(looks):
    emitter = nbp.Emitter(
        count=200, velocity=nbp.Sphere(1), launch_time=(0, 1), lifetime=1, loop=False, **looks
    )
    original = nbp.Effect(emitter, width=120, height=90)
    times = np.arange(6) / 4
    recording = nbp.Recording([original.state(t).position for t in times], fps=4, **looks)
    copy = nbp.Effect(recording, width=120, height=90, camera=nbp.Camera())
    for t in times[1:]:
        assert np.asarray(original.render(t))[..., :3].any()
        assert np.array_equal(copy.render(t), original.render(t))


def test_colour_and_size_vary_by_frame():
    colors = np.array([[(255, 0, 0)], [(0, 0, 255)]], np.uint8)
    effect = flat(
        nbp.Recording(np.zeros((2, 1, 2)), fps=1, color=colors, size=[[10], [50]], texture="square")
    )
    picture = np.asarray(effect.render(0.25))
    assert picture[50, 50, :3] == pytest.approx([191, 0, 64], abs=1)
    assert np.count_nonzero(picture[..., 0]) == 20 * 20


def test_by_value_takes_a_number_for_each_frame_or_the_speed():
    def colors(of, t):
        by = nbp.ByValue(of, ["red", "blue"])
        positions = [[(-0.5, 0), (0.5, 0)], [(-0.5, 0.02), (0.5, 0.06)], [(-0.5, 0.06), (0.5, 0.08)]]
        picture = np.asarray(
            flat(nbp.Recording(positions, fps=1, color=by, size=20, texture="square")).render(t)
        )
        return picture[50, [25, 75], :3]

    heat = [[10, 20], [30, 50], [np.nan, 10]]
    assert colors(heat, 0.5) == pytest.approx(np.array([(191, 0, 64), (96, 0, 159)]), abs=1)
    assert colors(heat, 2).tolist() == [[0, 0, 0], [255, 0, 0]]
    assert colors("speed", 1.5) == pytest.approx(np.array([(128, 0, 128), (255, 0, 0)]), abs=1)


@pytest.mark.parametrize("blue_is_nearer", [False, True])
def test_particles_are_drawn_in_depth_order_as_they_pass(blue_is_nearer):
    positions = [[(0, 0, 0.5), (0, 0, -0.5)], [(0, 0, -0.5), (0, 0, 0.5)]]
    effect = flat(nbp.Recording(positions, fps=1, color=["red", "blue"], texture="square"))
    assert np.asarray(effect.render(int(blue_is_nearer)))[50, 50, 2] == 255 * blue_is_nearer


CORNER = [[(9, 9), (-0.8, -0.5)], [(9, 9), (0, -0.5)], [(9, 9), (0, 0.5)], [(9, 9), (0.8, 0.5)]]


def lit_at(effect, t, *points):
    picture = np.asarray(effect.render(t))
    return [bool(picture[round(50 - 50 * y), round(50 + 50 * x), :3].any()) for x, y in points]


def test_overlays_and_ribbons_follow_earlier_frames():
    points = [(-0.4, -0.5), (0, 0), (0.2, 0.5), (0.6, 0.5), (-0.4, 0)]
    for extra, expected in [
        ({"overlays": nbp.Paths(particles=[1], width=3)}, [1, 1, 1, 0, 0]),
        ({"overlays": nbp.Strobe(interval=1.5, particles=[1])}, [0, 1, 0, 0, 0]),
        ({"overlays": nbp.Arrows(scale=0.5, width=3)}, [0, 0, 0, 1, 0]),
        ({"trail": nbp.Ribbon(1.3, width=4, color="red")}, [0, 1, 1, 0, 0]),
    ]:
        assert lit_at(flat(nbp.Recording(CORNER, fps=1, size=4, **extra)), 2.5, *points) == expected, extra


def test_depth_order_holds_in_a_frame_that_was_not_sampled(lazy):
    positions = np.zeros((20, 2, 3))
    positions[1, 0, 2] = 0.5
    effect = flat(nbp.Recording(positions, fps=1, color=["red", "blue"], texture="square"))
    assert np.asarray(effect.render(1))[50, 50, :3].tolist() == [255, 0, 0]


def test_fit_camera_frames_every_frame():
    effect = flat(nbp.Recording([[(100, 0), (np.nan, 0)], [(140, 5), (120, -5)]], fps=1, size=2))
    effect.fit_camera()
    assert effect.camera.target[:2] == pytest.approx((120, 0))
    assert 40 < effect.camera.height < 45


@pytest.mark.parametrize("unit", [1e-9, 1.5e11])
def test_with_no_camera_it_is_framed_at_any_scale(unit):
    ours, plain = (nbp.Effect(nbp.Recording(swirl() * each), width=100, height=100) for each in (unit, 1))
    assert ours.camera.target == pytest.approx(np.multiply(plain.camera.target, unit), abs=1e-5 * unit)
    assert np.abs(np.asarray(ours.render(1), int) - plain.render(1)).max() <= 1


def test_map_coordinates_keep_float32_precision_about_their_origin():
    place = np.array([512_000, 5_400_000, 0])
    far, near = (
        nbp.Effect(
            nbp.Recording(WALK + each, times=TIMES, color=nbp.ByValue("y", "viridis")), width=100, height=100
        )
        for each in (place, 0)
    )
    assert far.state(0.3).position - place == pytest.approx(interpolated(0.3), abs=1e-6)
    assert np.abs(np.asarray(far.render(0.3), int) - near.render(0.3)).max() <= 1


def test_a_hidden_recording_is_not_drawn_but_can_be_read():
    effect = flat(nbp.Recording(WALK, times=TIMES, visible=False))
    assert not np.asarray(effect.render(1))[..., :3].any()
    assert effect.state(2).position == pytest.approx(WALK[-1])
    assert "Recording" in repr(effect.stats(1))


def test_every_kind_of_source_gives_the_same_state(tmp_path, lazy):
    whole = (100 * WALK).astype(np.int16)
    np.save(tmp_path / "a.npy", whole)
    with h5py.File(tmp_path / "a.h5", "w") as file:
        sources = [
            *(whole.astype(dtype) for dtype in ("i1", ">i4", "f2", ">f8", np.longdouble)),
            whole.tolist(),
            list(whole),
            np.asfortranarray(whole),
            np.load(tmp_path / "a.npy", mmap_mode="r"),
            file.create_dataset("a", data=whole),
            zarr.array(whole, chunks=(1, 7, 3)),
        ]
        for source in sources:
            assert np.array_equal(flat(nbp.Recording(source, fps=1)).state(4).position, whole[4])


def test_rendering_reads_only_the_frames_in_use(lazy):
    source = Source(swirl(400, 10))
    effect = flat(nbp.Recording(source))
    assert len(source.read) <= 5
    source.read.clear()
    list(effect.frames([10, 10.01, 10.04]))
    assert source.read == [300, 301, 302]


def test_a_failing_source_names_the_frame_and_spoils_no_other(lazy):
    positions = swirl()
    positions[14, 2, 0] = np.inf
    effect = flat(nbp.Recording(Source(positions, broken=[3])))
    with pytest.raises(ValueError, match=r"frame 3 could not be read \(OSError: the disk is gone"):
        effect.render(0.1)
    with pytest.raises(ValueError, match="got inf for particle 2 in frame 14"):
        effect.render(14 / 30)
    assert np.array_equal(effect.render(1), flat(nbp.Recording(swirl())).render(1))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"positions": WALK[0]}, r"\(frames, particles, 2 or 3\), got shape \(7, 3\). For one frame"),
        ({"positions": WALK.transpose(0, 2, 1)}, r"got shape \(6, 3, 7\)"),
        ({"positions": []}, r"got shape \(0,\)"),
        ({"positions": [WALK[0], WALK[1, :4]]}, r"frame 1 has shape \(4, 3\).*NaN"),
        ({"positions": WALK.astype(complex)}, "not real numbers"),
        ({"positions": np.where(WALK[4, 2, 1] == WALK, -np.inf, WALK)}, "-inf for particle 2 in frame 4"),
        ({"times": TIMES[[0, 2, 1, 3, 4, 5]]}, "must rise, but frame 2 is at 0.1 s"),
        ({"times": TIMES[:3]}, r"one time for each frame \(6\), got 3"),
        ({"times": TIMES + 1.7e9}, "Subtract the first"),
        ({"times": TIMES, "fps": 10}, "Give one of them"),
        ({"size": np.ones((5, 7))}, r"size needs a value for each frame and particle, \(6, 7\)"),
        ({"size": np.ones(5)}, r"^Recording.size needs one value per particle \(7\)"),
        ({"color": np.full((6, 7, 3), 2.0)}, "from 0 to 1"),
        ({"overlays": nbp.Arrows("acceleration")}, "only their velocity"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        nbp.Recording(**{"positions": WALK, **arguments})


def test_an_emitter_points_to_recording():
    with pytest.raises(ValueError, match=r"write Recording\(positions"):
        nbp.Emitter(position=WALK)


def test_files_code_and_pickles_draw_the_same(tmp_path):
    positions = swirl()
    positions[5:30, ::3] = np.nan
    looks = {"size": 3 + np.abs(10 * positions[..., 2]), "trail": nbp.Ribbon(0.2)}
    effect = flat(nbp.Recording(positions, times=np.arange(40) ** 1.1 / 30, **looks))
    effect.save(tmp_path / "a.json")
    exec(effect.to_code(), script := {})
    for other in (
        nbp.load(tmp_path / "a.json"),
        script["effect"],
        pickle.loads(pickle.dumps(effect)),
        effect.copy(),
    ):
        assert np.array_equal(other.render(0.7), effect.render(0.7))


@pytest.mark.parametrize(
    "of", ["speed", "x", np.arange(400 * 300).reshape(400, 300)], ids=["speed", "x", "array"]
)
def test_a_frame_keeps_the_limits_of_the_whole_recording(of, tmp_path):
    positions = swirl(400) * np.linspace(0.5, 1, 400)[:, None, None]
    effect = flat(nbp.Recording(positions, color=nbp.ByValue(of, "viridis")))
    effect.save(tmp_path / "a.png", t=5.01)
    loaded = nbp.load(tmp_path / "a.png")
    assert loaded.layers[0].positions.shape == (2, 300, 3)
    assert np.array_equal(loaded.render(5.01), effect.render(5.01))


def test_a_memory_map_is_pickled_by_name(tmp_path, lazy):
    np.save(tmp_path / "a.npy", swirl())
    effect = flat(nbp.Recording(np.load(tmp_path / "a.npy", mmap_mode="r")))
    assert len(data := pickle.dumps(effect)) < 2000
    assert np.array_equal(pickle.loads(data).render(0.5), effect.render(0.5))


def test_a_long_recording_is_refused_by_files_but_its_frame_can_be_drawn_again(tmp_path):
    class Endless:
        shape = (100_000, 300, 3)

        def __getitem__(self, number):
            return cycle[number % 40]

    cycle = swirl()
    effect = flat(nbp.Recording(Endless(), trail=nbp.Ribbon(0.2), color=nbp.OverLife(["red", "blue"])))
    for name in ("a.json", "a.html"):
        with pytest.raises(ValueError, match="embeds at most 100 MB"):
            effect.save(tmp_path / name)
    assert not list(tmp_path.iterdir())
    effect.save(tmp_path / "a.png", t=1000.01)
    assert (tmp_path / "a.png").stat().st_size < 300_000
    assert np.array_equal(nbp.load(tmp_path / "a.png").render(1000.01), effect.render(1000.01))
