import io
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from notebook_particles import Cube, Effect, Emitter, SpriteSheet
from tests.canvas import box, on_paper, one, pixels
from tests.sheets import QUARTERS, animation, color, frames, middle, on_cube, on_particle, painted

DATA = Path(__file__).parents[3] / "shared" / "data"
GRIDS = [(4, 4), (2, 3), (3, 2), (1, 11), (4, 1)]
both = pytest.mark.parametrize("wear", [on_cube, on_particle])


@both
@pytest.mark.parametrize(("rows", "cols"), GRIDS)
@pytest.mark.parametrize("start", [0, 1e6])
def test_each_frame_shows_from_its_boundary_until_the_next(wear, rows, cols, start):
    effect, count = wear(SpriteSheet(painted(rows, cols), rows, cols, 2.5)), rows * cols
    for frame in range(count + 1):
        begins = start + 2.5 * frame / count
        assert middle(effect, begins) == middle(effect, begins + 1e-4) == color(frame % count)
        assert middle(effect, begins + 2.5 / count - 1e-4) == color(frame % count)


@given(st.integers(1, 7), st.integers(1, 7), st.integers(1, 9000), st.integers(-(10**9), 10**9))
def test_a_solid_shows_the_cell_that_exact_arithmetic_gives(rows, cols, cycle_ms, ms):
    played = Fraction(ms, cycle_ms) * rows * cols
    effect = on_cube(SpriteSheet(painted(rows, cols), rows, cols, cycle_ms / 1000))
    assert middle(effect, ms / 1000) == color(math.floor(played) % (rows * cols))


@both
@pytest.mark.parametrize("zoom", [0.2, 3.3])
@pytest.mark.parametrize("shape", [(60, 90), (61, 95)])
def test_no_neighbour_bleeds_in(wear, zoom, shape):
    effect = wear(SpriteSheet(painted(2, 3, *shape), 2, 3, 6), size=30 * zoom, side=110)
    for frame in range(6):
        shown = pixels(effect, frame + 0.5)[..., :3].reshape(-1, 3)
        # An edge is a dimmer copy of the same colour.
        own = np.outer(shown @ color(frame) / np.dot(color(frame), color(frame)), color(frame))
        assert np.abs(shown - own).max() <= 1 and shown.max(axis=0).tolist() == color(frame)


@given(
    st.integers(1, 4),
    st.integers(1, 4),
    st.integers(8, 70),
    st.integers(8, 70),
    st.sampled_from([np.floor, np.round, np.ceil]),
    st.floats(2, 90),
    st.integers(0, 15),
)
def test_a_cell_is_one_colour_at_any_size_however_its_edges_were_rounded(
    rows, cols, height, width, rounding, size, frame
):
    sheet = SpriteSheet(painted(rows, cols, height, width, rounding), rows, cols, rows * cols)
    shown = pixels(on_cube(sheet, size, side=96), frame + 0.5)[..., :3]
    assert np.unique(shown[shown.any(axis=-1)], axis=0).tolist() == [color(frame % (rows * cols))]


def test_a_sheet_larger_than_a_texture_is_shrunk_cell_by_cell():
    sheet = SpriteSheet(painted(1, 3, 20, 5000), 1, 3, 3)
    assert sheet.image.pixels.shape[1] <= 2048
    assert np.unique(sheet.image.pixels[..., :3].reshape(-1, 3), axis=0).tolist() == [*map(color, range(3))]


@both
def test_blending_goes_from_a_rows_last_cell_to_the_next_rows_first(wear):
    effect = wear(SpriteSheet(painted(2, 3), 2, 3, 6, blend=True))
    for t, now, following in [(2.25, 2, 3), (5.25, 5, 0)]:
        assert middle(effect, t) == pytest.approx(
            np.average([color(now), color(following)], 0, [3, 1]), abs=1
        )


@both
def test_unused_cells_of_the_last_row_never_show(wear):
    effect = wear(SpriteSheet(painted(2, 3), 2, 3, 4, frames=4))
    assert [middle(effect, t + 0.5) for t in range(6)] == [color(i) for i in (0, 1, 2, 3, 0, 1)]


def test_a_particle_plays_by_its_age():
    effect = on_particle(SpriteSheet(painted(2, 2), 2, 2, 4), launch_time=1.5)
    assert [middle(effect, t) for t in (1.5, 2.4, 2.5)] == [color(0), color(0), color(1)]


def test_without_a_cycle_each_particle_plays_once_over_its_own_life():
    sheet = SpriteSheet(painted(2, 2), 2, 2)
    effect = on_paper(one(count=2, texture=sheet, position=[(-20, 0), (20, 0)], lifetime=[2, 8]))
    assert pixels(effect, 1.9999)[50, [30, 70], :3].tolist() == [color(3), color(0)]
    assert pixels(effect, 4)[50, 70, :3].tolist() == color(2)


def test_a_sheet_played_once_does_not_blend_back_to_its_start():
    assert middle(on_particle(SpriteSheet(painted(2, 2), 2, 2, blend=True), lifetime=4), 3.9) == color(3)


@pytest.mark.parametrize("durations", [None, [1, 1, 1, 1]])
def test_a_random_start_is_a_whole_frame_and_play_goes_on_from_it(durations):
    sheet = SpriteSheet(painted(2, 2), 2, 2, 4, random_start=True, durations=durations)
    grid = np.mgrid[-45:50:10, -45:50:10].reshape(2, -1).T
    effect = on_paper(one(count=100, position=grid, texture=sheet, lifetime=9))
    first, still_first, second = ((pixels(effect, t)[5::10, 5::10, 0] - 10) // 15 for t in (0, 0.99, 1))
    assert np.bincount(first.ravel(), minlength=4).min() > 12
    assert (first == still_first).all() and (second == (first + 1) % 4).all()


def test_solids_with_a_random_start_differ():
    sheet = SpriteSheet(painted(4, 4), 4, 4, 4, random_start=True)
    cubes = [Cube(sheet, size=8, position=(x, 0), texture_mix=1) for x in range(-45, 50, 10)]
    assert len(set(pixels(on_paper(*cubes), 0)[50, 5::10, 0])) > 4


def test_sheets_stills_and_built_ins_share_a_list():
    slow, fast = SpriteSheet(painted(2, 3), 2, 3, 6), SpriteSheet(painted(4, 4), 4, 4, 4)
    textures = ["square", slow, frames(8)[7], fast, SpriteSheet(frames(3)), frames(10)[9]]
    places = [(x, 0) for x in range(-40, 20, 10)]
    emitter = one(count=6, position=places, texture=textures, texture_index=range(6), lifetime=3)
    expected = [[255, 255, 255], color(2), color(7), color(10), color(2), color(9)]
    assert pixels(on_paper(emitter), 2.6)[50, 10:70:10, :3].tolist() == expected


def test_a_particle_shows_its_cell_upright_and_in_the_cells_shape():
    wide = QUARTERS.repeat(2, axis=1)
    shown = pixels(on_particle(SpriteSheet(np.vstack([wide] * 3), 3, 1), size=40, side=100))[..., :3]
    assert box(shown.any(axis=-1)) == (30, 40, 70, 60)
    assert (shown[45:56:10, 40:61:20] == QUARTERS[::16, ::16]).all()


@both
@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_uneven_timing(wear, kind):
    delays = [100, 700, 50, 250, 900]
    sheet = SpriteSheet.from_animation(animation(kind, delays))
    effect, ends = wear(sheet), np.cumsum(delays) / 1000
    assert sheet.cycle == 2
    for frame, end in enumerate(ends):
        assert middle(effect, 1e6 + end - 1e-4) == color(frame)
        assert middle(effect, 1e6 + end) == color((frame + 1) % 5)


@given(st.lists(st.integers(1, 50), min_size=2, max_size=40), st.integers(0, 4000))
def test_uneven_frames_last_their_share_of_the_cycle(durations, tick):
    sheet = SpriteSheet(frames(len(durations)), cycle=sum(durations) / 10, durations=durations)
    timeline = np.repeat(np.arange(len(durations)), durations)
    assert middle(on_cube(sheet), tick / 10) == color(timeline[tick % len(timeline)])


def test_uneven_frames_blend_over_their_own_duration():
    effect = on_cube(SpriteSheet(frames(2), cycle=5, durations=[1, 4], blend=True))
    assert middle(effect, 4) == pytest.approx(np.average([color(1), color(0)], 0, [1, 3]), abs=1)


def test_a_gif_with_no_delays_plays_as_in_a_browser():
    assert SpriteSheet.from_animation(animation("GIF", [0, 0, 0])).cycle == pytest.approx(0.3)


def test_an_apngs_fallback_still_is_not_a_frame():
    first, *rest = map(Image.fromarray, frames(3))
    first.save(
        file := io.BytesIO(), "PNG", save_all=True, append_images=rest, duration=500, default_image=True
    )
    effect = on_cube(SpriteSheet.from_animation(file.getvalue()))
    assert [middle(effect, t) for t in (0, 0.5, 1)] == [color(1), color(2), color(1)]


@pytest.mark.parametrize("images", [frames(7), np.array(frames(7)), [*map(Image.fromarray, frames(7))]])
def test_a_list_of_images_plays_in_order(images):
    for sheet in SpriteSheet(images, cycle=0.7), SpriteSheet.from_animation(images):
        assert [middle(on_cube(sheet), i / 10) for i in range(8)] == [color(i % 7) for i in range(8)]


def test_images_of_different_sizes_are_centred_and_keep_their_scale():
    effect = on_particle(SpriteSheet([*frames(1, 40, 40), *frames(1, 10, 20)], cycle=2), size=40, side=100)
    assert box(pixels(effect, 1.5)[..., :3].any(axis=-1)) == (40, 45, 60, 55)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"rows": 0}, ValueError, "SpriteSheet.rows"),
        ({"cols": 2.5}, ValueError, "SpriteSheet.cols"),
        ({"rows": 99}, ValueError, "99 rows.*24 pixels tall"),
        ({"cycle": 0}, ValueError, "SpriteSheet.cycle"),
        ({"cycle": math.nan}, ValueError, "SpriteSheet.cycle"),
        ({"frames": 7}, ValueError, "SpriteSheet.frames is 7"),
        ({"durations": [1, 2]}, ValueError, r"durations needs one number for each frame \(6\)"),
        ({"durations": [1, 1, 1, 0, 1, 1]}, ValueError, "SpriteSheet.durations"),
        ({"blend": "add"}, TypeError, "SpriteSheet.blend"),
        ({"colls": 2}, TypeError, "Did you mean 'cols'"),
        ({"image": "missing.png"}, ValueError, "SpriteSheet.image.*missing.png"),
        ({"image": []}, ValueError, "SpriteSheet.image"),
        ({"image": frames(7)}, ValueError, "7 images do not fit"),
        ({"image": [*frames(1), b"junk"]}, ValueError, r"SpriteSheet.image\[1\]"),
        ({"image": np.zeros((99, 99)), "rows": 99, "cols": 99}, ValueError, "1 to 4,096 frames"),
    ],
)
def test_a_bad_sheet_is_refused_by_name(options, error, words):
    with pytest.raises(error, match=words):
        SpriteSheet(**{"image": painted(2, 3), "rows": 2, "cols": 3, **options})


def test_a_damaged_animation_is_an_error_that_names_the_file(tmp_path):
    (path := tmp_path / "cut.png").write_bytes(animation("PNG", [100] * 5)[:-90])
    with pytest.raises(ValueError, match=r"from_animation.*cut\.png"):
        SpriteSheet.from_animation(path)


@pytest.mark.parametrize(("side", "copies"), [(1, 65), (50, 2)])
def test_too_many_sheets_or_frames_in_a_list_are_refused(side, copies):
    with pytest.raises(ValueError, match=r"Emitter\.texture takes 64 sheets"):
        Emitter(texture=[SpriteSheet(np.zeros((50, 50)), side, side)] * copies)


@pytest.mark.parametrize("grid", [(1, 1), (2, 2), (3, 3), (1, 5)])
def test_the_largest_sheet_keeps_every_texel(grid):
    stripes = np.tile(np.array([[0, 255]], np.uint8), (2040, 1020))
    size = 4 * 2040 // grid[1]
    cube = Cube(SpriteSheet(stripes, *grid, 1), size=size, position=(0, 0, -size / 2), texture_mix=1)
    shown = pixels(on_paper(cube))[50, :, 0]
    assert shown.max() - shown.min() > 180  # Sampled an eighth of a texel from each stripe's middle.


def test_only_a_sheet_brings_the_code_for_sheets():
    for layer in Emitter(texture=QUARTERS), Cube(QUARTERS):
        assert "frame_at" not in Effect(layer).shaders[0].vertex


def over_black(image):
    rgba = np.asarray(image.convert("RGBA")) / 255
    return 255 * rgba[..., :3] * rgba[..., 3:]


def assert_plays(sheet, expected, times):
    """Each picture is nearer to its own frame than to any other, and close to it."""
    expected = np.array([over_black(frame.resize((32, 32), Image.Resampling.BOX)) for frame in expected])
    effect = on_cube(sheet, size=128, side=128)
    for frame, t in enumerate(times):
        shown = pixels(effect, t)[..., :3].reshape(32, 4, 32, 4, 3).mean(axis=(1, 3))
        errors = np.abs(expected - shown).mean(axis=(1, 2, 3))
        assert errors[frame] < min(errors.min() + 0.1, 4), frame


@pytest.mark.outside_data
@pytest.mark.parametrize(
    ("name", "rows", "cols"),
    [("1x4.jpg", 4, 1), ("3x2.jpg", 2, 3), ("explosion2.png", 5, 5), ("flame2.jpg", 4, 8)],
)
def test_real_sheets_play_their_cells(name, rows, cols):
    path = DATA / "sheets" / f"sprite-{name}"
    with Image.open(path) as image:
        w, h = image.width / cols, image.height / rows
        cells = [image.crop((c * w, r * h, c * w + w, r * h + h)) for r in range(rows) for c in range(cols)]
    assert_plays(SpriteSheet(path, rows, cols, rows * cols), cells, range(rows * cols))


@pytest.mark.outside_data
@pytest.mark.parametrize("name", ["delay.png", "dispose_bgnd.gif", "dispose_prev.gif", "iss634.webp"])
def test_real_animations_play_their_frames_on_time(name):
    path, expected, times = DATA / "images" / name, [], [0]
    with Image.open(path) as image:
        for number in range(image.info.get("default_image", 0), image.n_frames):
            image.seek(number)
            expected.append(image.convert("RGBA"))
            times.append(times[-1] + (image.info["duration"] or 100) / 1000)
    assert_plays(SpriteSheet.from_animation(path), expected, times[:-1])
