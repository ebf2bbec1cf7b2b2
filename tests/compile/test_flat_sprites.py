"""Sprites that lie in a plane, against the pinhole camera's formula."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from notebook_particles import Camera, Effect, Mesh, SpriteSheet
from tests.canvas import on_paper, one, pixels, red

SIDE = 200
QUARTERS = np.kron([[[1, 0, 0], [0, 1, 0]], [[0, 0, 1], [1, 1, 0]]], np.ones((20, 20, 1)))
X, Y, Z = np.eye(3)
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def seen_from(eye, *layers, target=(0, 0, 0), **options):
    return Effect(*layers, width=SIDE, height=SIDE, camera=Camera(eye, target, fov=60), **options)


def projected(points, eye, target=(0, 0, 0)):
    """Pixels from the top left."""
    back = np.subtract(eye, target) / np.linalg.norm(np.subtract(eye, target))
    right = np.cross(Y, back) / np.linalg.norm(np.cross(Y, back))
    x, y, z = np.array([right, np.cross(back, right), back]) @ (np.asarray(points) - eye).T
    return SIDE / 2 * (1 + np.stack([x, -y], axis=-1) / (-z[..., None] * np.tan(np.radians(30))))


def coverage(polygon):
    fine = Image.new("L", (16 * SIDE,) * 2)
    ImageDraw.Draw(fine).polygon([tuple(16 * corner - 0.5) for corner in polygon], 255)
    return np.asarray(fine.reduce(16)) / 255


def on_the_ground(**changes):
    return one(**{"facing": Y, "size": 1, "size_unit": "world", **changes})


TURNED = (X - Z) / 2**0.5, (-X - Z) / 2**0.5
CASES = {
    "on the ground": ({}, X / 2, -Z / 2),
    "on a wall": ({"facing": 3 * X}, -Z / 2, Y / 2),
    "from behind": ({"facing": -Z}, -X / 2, Y / 2),
    "on a slope": ({"facing": (0, 3, 4)}, X / 2, (0.8 * Y - 0.6 * Z) / 2),
    "spun, with an aspect": ({"spin": 90, "aspect": 2}, TURNED[0] / 2, TURNED[1] / 4),
    "aimed": (
        {"aim": True, "velocity": X - Z, "position": (Z - X) / 2, "aspect": 2},
        TURNED[0] / 2,
        TURNED[1] / 4,
    ),
    "stretched": ({"stretch": 0.25, "velocity": 2 * Z + Y, "position": -Z - Y / 2}, 0.75 * Z, X / 2),
}


@pytest.mark.parametrize("eye", [(1.2, 0.9, 1.5), (-0.7, -1.1, 1.3)])
@pytest.mark.parametrize("name", CASES)
def test_a_flat_square_covers_its_projected_corners_to_a_third_of_a_pixel(name, eye):
    changes, right, up = CASES[name]
    expected = coverage(projected(CORNERS @ [right, up], eye))
    assert expected.sum() > 500
    assert np.abs(red(seen_from(eye, on_the_ground(**changes))) / 255 - expected).max() < 1 / 3


def test_a_size_in_pixels_is_that_of_the_sprite_seen_face_on():
    eye, half = (0, 1.2, 1.6), 40 / (SIDE / 2) * np.tan(np.radians(30)) * 2
    expected = coverage(projected(CORNERS @ [half * X, half * Z], eye))
    assert np.abs(red(seen_from(eye, one(facing=Y, size=80))) / 255 - expected).max() < 1 / 3


@pytest.mark.parametrize("texture", ["disc", "glow", "star", "shockwave", "smoke", "flame", QUARTERS])
def test_face_on_it_is_the_ordinary_sprite(texture):
    sprite = one(texture=texture, size=60, rotation=25, position=(3.3, 7.1))
    ordinary = pixels(on_paper(sprite.copy()))
    assert ordinary[..., :3].max() > 150
    assert np.abs(pixels(on_paper(sprite.replace(facing=Z))) - ordinary).max() <= 2


def test_a_sheet_is_drawn_in_true_perspective():
    eye, sheet = (0, 0.5, 1), SpriteSheet([0 * QUARTERS, QUARTERS], cycle=0.8)
    picture = pixels(seen_from(eye, on_the_ground(texture=sheet)))
    # Just beside the middle, where an affine mapping would be furthest out. The texture's top is at -z.
    beside = projected(0.05 * np.array([-X - Z, X - Z, Z - X, Z + X]), eye).astype(int)
    assert np.array_equal(picture[beside[:, 1], beside[:, 0], :3], 255 * QUARTERS[::20, ::20].reshape(4, 3))


def test_it_shows_when_its_centre_is_behind_the_camera():
    eye, target = (0, 0.3, -1), (0, 0, -2)
    picture = red(seen_from(eye, on_the_ground(size=6), target=target))
    far_edge = projected(-3 * Z, eye, target)[1]
    assert picture[:, 100].sum() / 255 == pytest.approx(SIDE - far_edge, abs=0.2)


def test_a_solid_hides_just_the_part_that_is_behind_it():
    wall = Mesh(2 * CORNERS, indices=[(0, 1, 2, 3)], base_color="black")
    eye = (0.4, 1, 1.5)
    expected = coverage(projected(CORNERS @ [X / 2, Z / 4] + Z / 4, eye))
    difference = np.abs(red(seen_from(eye, wall, on_the_ground())) / 255 - expected)
    assert difference.max() < 0.9 and difference.sum() < 0.02 * expected.sum()


@pytest.mark.parametrize("eye", [(1.3, 0.2, 1), (0.3, 2, 0.4), (-6, 2, 5)])
def test_it_does_not_fight_with_a_floor_that_it_lies_on(eye):
    floor = Mesh(3 * CORNERS, indices=[(0, 1, 2, 3)], base_color="black", rotation=(-90, 0, 0))
    assert np.array_equal(red(seen_from(eye, floor, on_the_ground())), red(seen_from(eye, on_the_ground())))


@pytest.mark.parametrize("tilt", [0, 0.1, 0.3, 1])
def test_its_light_follows_its_area_even_when_thinner_than_a_pixel(tilt):
    sliver = one(facing=(0, (1 - tilt**2) ** 0.5, tilt), size=4, position=(0.3, 0.3))
    assert red(on_paper(sliver)).sum() / 255 == pytest.approx(16 * tilt, rel=0.03)


def test_the_uv_view_follows_the_plane():
    eye = (0.5, 0.8, 1)
    x, y = projected(0.25 * (X + Z), eye).astype(int)
    assert pixels(seen_from(eye, on_the_ground(), debug="uv"))[y, x, :2] == pytest.approx([191, 64], abs=3)


def test_a_normal_of_zero_is_refused():
    with pytest.raises(ValueError, match=r"Emitter\.facing"):
        one(facing=(0, 0, 0))
