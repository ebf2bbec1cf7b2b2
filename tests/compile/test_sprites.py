import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Blend, Camera, Effect, Emitter, OverLife
from tests.canvas import box, on_paper, one, pixels, red

QUARTERS = (
    np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]], np.uint8).repeat(20, 0).repeat(20, 1)
)


@pytest.mark.parametrize("precision", [32, 16, 8])
@pytest.mark.parametrize("blend", ["alpha", "add"])
def test_white_at_half_alpha_over_black_is_128(blend, precision):
    middle = pixels(on_paper(one(color=(1, 1, 1, 0.5), blend=blend), precision=precision))[50, 50]
    assert middle.tolist() == [128, 128, 128, 255]


@pytest.mark.parametrize(("blend", "share"), [("add", 0.8), ("alpha", 1 - (1 - 4e-5) ** 20_000)])
def test_twenty_thousand_very_faint_sprites_add_up(blend, share):
    pile = one(count=20_000, size=4, color=(1, 1, 1, 4e-5), blend=blend)
    assert red(on_paper(pile))[50, 50] == pytest.approx(255 * share, abs=1)


def test_a_transparent_background_gives_straight_alpha():
    picture = pixels(on_paper(one(color=(1, 0.5, 0, 0.5)), background=None))
    assert picture[50, 50] == pytest.approx([255, 128, 0, 128], abs=1)
    assert not picture[0, 0].any()


def test_added_light_on_a_transparent_background_gets_an_alpha():
    assert pixels(on_paper(one(color=(0.4, 0, 0), blend="add"), background=None))[50, 50].tolist() == [
        255,
        0,
        0,
        102,
    ]


@pytest.mark.parametrize(("precision", "expected"), [(32, 255), (16, 255), (8, 127)])
def test_light_is_clamped_only_at_the_end_unless_precision_is_8(precision, expected):
    lamps, shade = one(count=2, blend="add"), one(color=(0, 0, 0, 0.5))
    assert red(on_paper(lamps, shade, precision=precision))[50, 50] == pytest.approx(expected, abs=1)


def test_any_blend_factors_apply_inside_the_sprite_only():
    multiply = one(color=(0.5, 1, 1), size=20, rotation=45, blend=Blend("dst_color", "zero"))
    picture = red(on_paper(multiply, background=(0.8, 0.8, 0.8)))
    assert (picture[50, 50], picture[40, 40]) == (102, 204)


@pytest.mark.parametrize("size", [3.3, 17, 90])
def test_transparent_texels_leave_no_dark_fringe_and_no_square(size):
    dot = np.zeros((16, 16, 4), np.uint8)  # Transparent black around opaque white.
    dot[5:11, 5:11] = 255
    overlapping = Emitter(count=50, position=((-9, -9), (9, 9)), rotation=(0, 90), size=size, texture=dot)
    assert pixels(on_paper(overlapping, background="white")).min() >= 254


def test_a_texture_is_upright_and_at_its_own_size_exact():
    assert np.array_equal(pixels(on_paper(one(texture=QUARTERS, size=40)))[30:70, 30:70, :3], QUARTERS)


@pytest.mark.parametrize("turn", [{"rotation": 90}, {"spin": 180}, {"rotation": OverLife([0, 360])}])
def test_rotation_is_anticlockwise(turn):
    turned = pixels(on_paper(one(texture=QUARTERS, size=40, **turn)), t=0.5)[30:70, 30:70, :3]
    assert np.abs(turned - np.rot90(QUARTERS)).max() <= 1


def test_aim_turns_a_sprite_to_face_its_launch():
    turned = pixels(on_paper(one(texture=QUARTERS, size=40, velocity=(0, 1), aim=True)), t=0)[
        30:70, 30:70, :3
    ]
    assert np.abs(turned - np.rot90(QUARTERS)).max() <= 2


@pytest.mark.parametrize("size", [2, 40, 62, 64, 300])
def test_a_sprite_is_as_many_pixels_as_its_size(size):
    picture = red(on_paper(one(size=size), side=400))
    assert box(picture) == (200 - size // 2,) * 2 + (200 + size // 2,) * 2
    assert picture.sum() == 255 * size * size


def test_size_is_the_longer_side():
    assert box(red(on_paper(one(texture=np.ones((10, 40)), size=80)))) == (10, 40, 90, 60)


@pytest.mark.parametrize(("size", "shown"), [(100, 40), (40, 10)])
def test_a_sprite_centred_outside_the_canvas_shows_its_part(size, shown):
    assert box(red(on_paper(one(position=(-110, 0), size=size), side=200)))[::2] == (0, shown)


PLACES = st.floats(-5, 5).map(lambda x: round(x, 9))  # A length that float32 would turn into 0 is refused.


@given(st.floats(0.3, 70), PLACES, PLACES)
def test_a_square_lights_its_area_wherever_it_falls(size, x, y):
    assert red(on_paper(one(size=size, position=(x, y)))).sum() / 255 == pytest.approx(
        size**2, rel=0.002, abs=0.02
    )


@pytest.mark.parametrize("texture", ["glow", "disc", "square", "spark", "star", "ring", "smoke"])
@pytest.mark.parametrize("x", [0, 0.25, 0.5])
def test_half_a_pixel_is_dim_rather_than_absent(texture, x):
    assert 0 < red(on_paper(one(size=0.5, position=(x, x), texture=texture))).max() <= 64


@pytest.mark.parametrize(
    ("texture", "area"),
    [("disc", math.pi), ("ring", math.pi * (1 - 0.75**2)), ("star", 5 * math.sin(math.pi / 5) * 0.381966)],
)
def test_built_in_sprites_have_their_areas(texture, area):
    assert red(on_paper(one(size=80, texture=texture))).sum() / 255 == pytest.approx(area * 40**2, rel=0.01)


@pytest.mark.parametrize("z", [3, 1, 0.95, -19.5])
def test_nothing_shows_behind_the_camera_or_outside_near_and_far(z):
    assert not red(Effect(one(position=(0, 0, z), size=50))).any()


def test_perspective_puts_a_point_where_the_field_of_view_says():
    y = math.tan(math.radians(85 / 2)) * 2 / 2  # Half way up the view, 2 from the eye.
    assert box(red(Effect(one(position=(y, y, -1), size=4))) > 127) == (438, 118, 442, 122)


@pytest.mark.parametrize(("z", "side"), [(0, 40), (-1, 20)])
def test_world_sizes_shrink_with_distance(z, side):
    effect = Effect(
        one(position=(0, 0, z), size=0.8, size_unit="world"), width=100, height=100, camera=Camera(fov=90)
    )
    assert red(effect).sum() / 255 == pytest.approx(side**2, abs=1)


def test_scale_shows_the_same_picture_larger():
    assert box(red(on_paper(one(position=(10, 20), size=10)), scale=4)) == (220, 100, 260, 140)


def test_stretch_lengthens_a_sprite_by_the_way_it_covers():
    assert box(red(on_paper(one(velocity=(0, 100), size=4, stretch=0.2)), t=0) > 127) == (48, 38, 52, 62)


def test_each_of_many_textures_of_any_shape_is_picked_by_its_index():
    rng = np.random.default_rng(0)
    textures = [
        np.full((*rng.integers(60, 120, 2) * (1 + i % 3), 3), 2 * i + 9, np.uint8) for i in range(100)
    ]
    places = [(x * 10 - 45, 45 - y * 10) for y in range(10) for x in range(10)]
    index = rng.permutation(100)
    picture = red(on_paper(one(count=100, position=places, texture=textures, texture_index=index, size=9)))
    assert picture[5::10, 5::10].ravel().tolist() == (2 * index + 9).tolist()


def test_built_ins_and_images_share_a_list():
    mixed = on_paper(one(texture=[QUARTERS, "ring", "disc"], texture_index=1, size=40))
    assert np.abs(pixels(mixed) - pixels(on_paper(one(texture="ring", size=40)))).max() <= 1


def test_textures_too_large_to_share_an_atlas_are_shrunk():
    textures = [np.full((2000, 2000), 50 * i, np.uint8) for i in range(5)]
    assert red(on_paper(one(texture=textures, texture_index=4, size=50)))[50, 50] == 200


def test_a_shrunken_texture_is_averaged_not_aliased():
    checks = np.indices((256, 256)).sum(axis=0) % 2 * 1.0
    assert np.abs(red(on_paper(one(texture=checks, size=22)))[42:58, 42:58] - 127.5).max() < 4


def test_bloom_spreads_light_evenly_and_the_same_at_any_scale():
    effect = on_paper(one(size=16), side=200, bloom=1)
    halo = red(effect)
    assert halo[100, 112] > halo[100, 125] > halo[100, 190] == 0
    assert np.abs(halo - halo.T).max() <= 2 and np.abs(halo - halo[::-1]).max() <= 2
    assert np.abs(red(effect, scale=2)[::2, ::2] - halo)[100, 115:].max() <= 4


def test_bloom_leaves_the_background_alone():
    assert (red(on_paper(background=(0.6, 0.6, 0.6), bloom=2)) == 153).all()


@pytest.mark.parametrize("keys", [["red", "transparent"], ["transparent", "red"]])
def test_a_fade_to_transparent_does_not_darken(keys):
    effect = on_paper(one(color=OverLife(keys), lifetime=1), background="white")
    assert pixels(effect, 0.5)[50, 50, :3] == pytest.approx([255, 128, 128], abs=1)
