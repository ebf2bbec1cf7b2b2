import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from notebook_particles import Camera, Cube, Effect, Mesh, SpriteSheet
from notebook_particles.presets.solids import sprite_cube
from tests.canvas import box, on_paper, one, pixels, red
from tests.sheets import BLUE, GREEN, QUARTERS, RED, WHITE, painted

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
UV = (SQUARE + 1) / 2
QUAD = [(0, 1, 2, 3)]
angles = st.tuples(*[st.integers(-180, 180)] * 3)


def quarters(effect, t=0):
    return [tuple(pixel) for pixel in pixels(effect, t)[40:61:20, 40:61:20, :3].reshape(4, 3)]


@pytest.mark.parametrize("primitive", ["triangles", "strip"])
@pytest.mark.parametrize(
    ("eye", "up"),
    [
        *((eye, (0, 1, 0)) for eye in [(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)]),
        ((0, 1, 0), (0, 0, -1)),
        ((0, -1, 0), (0, 0, 1)),
    ],
)
def test_every_face_is_upright_and_not_mirrored_from_outside(primitive, eye, up):
    effect = on_paper(Cube(QUARTERS, size=40, texture_mix=1, primitive=primitive))
    effect.camera.update(eye=eye, up=up)
    assert quarters(effect) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("hidden", [0, 255])
def test_a_transparent_texture_leaves_a_tenth_of_the_base_colour(hidden):
    clear = np.full((4, 4, 4), (hidden, hidden, hidden, 0), np.uint8)
    shown = pixels(Effect(Cube(clear), width=64, height=48))
    assert shown[24, 32] == pytest.approx([26, 26, 26, 255], abs=1) and shown[0, 0].tolist() == [0, 0, 0, 255]


def test_the_colour_is_a_mix_and_is_opaque():
    cube = Cube(QUARTERS, size=40, base_color=(0, 0, 1, 0.2), texture_mix=0.75)
    assert pixels(on_paper(cube, background=None))[40, 40] == pytest.approx([191, 0, 64, 255], abs=1)


def test_without_a_texture_it_is_all_base_colour():
    assert quarters(on_paper(Cube(size=40, base_color="red"))) == [RED] * 4


def test_a_built_in_sprite_can_be_a_texture():
    lit = red(on_paper(Cube("disc", size=80, texture_mix=1))).sum() / 255
    assert lit == pytest.approx(math.pi * 40**2, rel=0.01)


def test_shading_follows_the_cosine_of_a_faces_angle():
    shown = red(on_paper(Cube(size=40, rotation=60, shading=1)))
    assert shown[50, [40, 70]] == pytest.approx([255 * math.sin(math.pi / 3), 255 / 2], abs=1)


def test_size_is_the_edge_and_position_the_centre():
    assert box(red(on_paper(Cube(size=20, position=(10, 30)))) > 0) == (50, 10, 70, 30)


@given(angles, angles, st.sampled_from([0, 0.7, 1e6 + 0.7]))
def test_it_turns_about_x_then_y_then_z(rotation, spin, t):
    speck = (20, 10, 25) + 2 * np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
    faces = [(0, 1, 2), (0, 3, 1), (0, 2, 3), (1, 3, 2)]
    mesh = Mesh(speck, None, faces, rotation=rotation, spin=spin, position=(3, -4, 0))
    turn = Rotation.from_euler("xyz", np.add(rotation, np.multiply(spin, t)), degrees=True)
    x, y, _ = turn.apply((20, 10, 25))
    assert np.argwhere(red(on_paper(mesh), t)).mean(axis=0) + 0.5 == pytest.approx([54 - y, 53 + x], abs=1.2)


@given(angles, st.booleans())
def test_strips_draw_the_same_picture_as_triangles(rotation, cull):
    cube = Cube(QUARTERS, rotation=rotation, cull=cull)
    effect = Effect(cube, width=64, height=64)
    triangles = pixels(effect)
    cube.primitive = "strip"
    assert np.abs(pixels(effect) - triangles).max() <= 1


def test_back_faces_are_culled_unless_told_otherwise():
    mesh = Mesh(20 * SQUARE, UV, QUAD, QUARTERS, rotation=180, texture_mix=1)
    assert not red(on_paper(mesh)).any()
    mesh.cull = False
    assert quarters(on_paper(mesh)) == [GREEN, RED, WHITE, BLUE]


@pytest.mark.parametrize(
    "geometry",
    [
        (SQUARE, UV, QUAD),
        (SQUARE, None, [0, 1, 2, 0, 2, 3]),
        (SQUARE[[0, 1, 2, 0, 2, 3]], None, None),
        (SQUARE, UV, np.array([(0, 1, 2), (0, 2, 3), (0, 2, 1), (0, 3, 2), (1, 1, 1)], float)),
    ],
)
def test_a_mesh_has_v_upwards_however_it_is_given(geometry):
    assert quarters(on_paper(Mesh(*geometry, QUARTERS, size=20, texture_mix=1))) == [RED, GREEN, BLUE, WHITE]


def test_a_texture_repeats_beyond_one():
    shown = pixels(on_paper(Mesh(40 * SQUARE, 2 * UV - 1, QUAD, QUARTERS, texture_mix=1)))
    assert (shown[20:90:20, 20:90:20, :3] == np.tile(QUARTERS[::16, ::16], (2, 2, 1))).all()


def test_a_floor_is_sharp_nearby_and_does_not_shimmer_far_away():
    checks = (np.indices((64, 64)) // 32).sum(axis=0) % 2
    floor = Mesh(
        9 * SQUARE, 90 * UV, QUAD, checks, rotation=(-90, 0, 0), position=(0, -0.3, -8), texture_mix=1
    )
    shown = red(Effect(floor, width=160, height=120))
    assert shown[-1].min() < 5 and shown[-1].max() > 250
    assert np.abs(shown[62:64, 60:100] - 127.5).max() < 8


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("blend", ["alpha", "add"])
def test_solids_hide_what_is_behind_them_in_any_layer_order(order, blend):
    dots = one(count=3, position=[(-10, 0, -30), (10, 0, 30), (40, 0, -30)], color="red", blend=blend)
    layers = [dots, Cube(size=40, base_color="black"), Cube(size=60, position=(0, 0, -90), base_color="blue")]
    shown = pixels(on_paper(*layers[::order]))[50, [40, 60, 90, 25], :3]
    assert [*map(tuple, shown)] == [(0, 0, 0), RED, RED, BLUE]


def test_spin_and_sheet_count_towards_the_duration():
    cube = Cube(SpriteSheet(painted(2, 2), 2, 2, 3), spin=(90, -180, 0))
    assert (Effect(cube).duration, Effect(cube).playback) == (12, "loop")
    assert Effect(Cube()).duration == 0


def test_the_sprite_cube_loops_without_a_seam():
    effect = sprite_cube()
    start, end, far, later = (pixels(effect, t, scale=0.25) for t in (0, effect.duration, 1e6, 0.1))
    assert (start == end).all() and (start == far).all() and (start != later).any()
    sheet = effect.layers[0].texture
    cells = [cell for row in np.split(sheet.image.pixels, 4) for cell in np.split(row, 4, axis=1)]
    assert (sheet.rows, sheet.cols) == (4, 4) and len({cell.tobytes() for cell in cells}) == 16


@pytest.mark.parametrize("camera", [Camera(), Camera.orthographic(1)])
@pytest.mark.parametrize("spin", [(0, 0, 0), (90, 0, 0), (0, 90, 0), (0, 0, 90), (90, 180, 0)])
def test_fit_camera_frames_a_solid_all_the_way_round(camera, spin):
    mesh = Mesh(
        SQUARE * (3, 1) + 2,
        UV,
        QUAD,
        size=9,
        position=(90, 9, -50),
        rotation=(20, 30, 40),
        spin=spin,
        cull=False,
    )
    effect = Effect(mesh, width=80, height=60, camera=camera.copy())
    effect.fit_camera()
    left, top, right, bottom = box(sum(red(effect, t) for t in np.linspace(0, 4, 25)) > 0)
    assert left > 0 and top > 0 and right < 80 and bottom < 60
    assert max((right - left) / 80, (bottom - top) / 60) > 0.7


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"vertices": [(0, 0, 0)]}, ValueError, "Mesh.vertices"),
        ({"vertices": SQUARE * math.inf}, ValueError, "Mesh.vertices must be finite"),
        ({"vertices": SQUARE[:3], "uv": None}, ValueError, "Mesh.indices reaches 3"),
        ({"uv": UV[:3]}, ValueError, r"Mesh.uv needs one row per vertex \(4\), got 3"),
        ({"uv": np.zeros((4, 3))}, ValueError, "Mesh.uv"),
        ({"indices": [0, 1, -1]}, ValueError, "Mesh.indices.*-1"),
        ({"indices": [0, 1, 1.5]}, ValueError, "Mesh.indices.*1.5"),
        ({"indices": [0, 1, 2**32]}, ValueError, "Mesh.indices"),
        ({"indices": [0, 1]}, ValueError, "Mesh.indices"),
        ({"indices": []}, ValueError, "Mesh.indices"),
        ({"indices": None}, ValueError, "Mesh.indices is needed"),
        ({"size": -1}, ValueError, "Mesh.size"),
        ({"spin": 1e9}, ValueError, "Mesh.spin"),
        ({"texture_mix": 2}, ValueError, "Mesh.texture_mix"),
        ({"texture": [QUARTERS]}, TypeError, "Mesh.texture takes one"),
        ({"texture": SpriteSheet(QUARTERS, 2, 2)}, ValueError, "Mesh.texture.*cycle"),
        ({"spinn": 1}, TypeError, "Did you mean 'spin'"),
    ],
)
def test_a_bad_edit_is_refused_by_name_and_changes_nothing(change, error, words):
    mesh = Mesh(SQUARE, UV, QUAD, size=20)
    effect = on_paper(mesh)
    before = pixels(effect)
    with pytest.raises(error, match=words):
        mesh.update(position=(9, 9), **change)
    assert (pixels(effect) == before).all()
