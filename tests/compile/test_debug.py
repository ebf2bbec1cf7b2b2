import numpy as np
import pytest

from notebook_particles import Cube, Effect, Emitter, ShaderEdit
from tests.canvas import box, on_paper, one, pixels

VIEWS = ["wireframe", "uv", "overdraw", "bounds"]


def drawn(effect):
    shown = pixels(effect)
    return np.abs(shown - shown[0, 0]).max(axis=-1) > 40


def test_the_wireframe_of_a_face_is_its_edges_and_one_diagonal():
    lines = drawn(on_paper(Cube(size=61), debug="wireframe"))
    assert lines[19, 22:78].all() and lines[22:78, 80].all()
    assert np.diagonal(lines)[25:75].all() and not lines[45:55, 25:40].any()


@pytest.mark.parametrize(("size", "diagonal"), [(40, False), (80, True)])
def test_the_wireframe_tells_a_point_from_a_quad(size, diagonal):
    lines = drawn(on_paper(one(size=size), debug="wireframe"))
    assert box(lines) == pytest.approx((50 - size / 2,) * 2 + (50 + size / 2,) * 2, abs=1)
    assert lines[40, 40] == diagonal and not lines[60, 40]


@pytest.mark.parametrize("layer", [lambda: Cube(size=80), lambda: one(size=80)])
def test_the_uv_view_has_u_in_red_and_v_in_green(layer):
    shown = pixels(on_paper(layer(), debug="uv"))
    assert shown[29, 30, :2] == pytest.approx([255 * 20.5 / 80, 255 * 60.5 / 80], abs=1)


def test_the_heat_map_brightens_with_each_doubling_of_fragments():
    places = np.repeat([(x, 0) for x in range(-40, 50, 10)], 2 ** np.arange(9), axis=0)
    effect = on_paper(
        one(count=511, position=places, size=6, color=(0, 0, 0, 0)), background="white", debug="overdraw"
    )
    lightness = pixels(effect)[50, 0:100:10, :3] @ [0.3, 0.59, 0.11]
    assert lightness[0] == 0 and (np.diff(lightness) > 15).all() and lightness[-1] == pytest.approx(255)


def test_the_heat_maps_key_has_the_colours_of_its_counts():
    shown = pixels(Effect(one(count=4, size=40), width=320, height=240, debug="overdraw"))
    third_swatch = shown[-10, 8 + 2 * 26 + 3]
    assert third_swatch.tolist() == shown[120, 160].tolist() != shown[0, 0].tolist()


def test_bounds_outline_each_sprite_over_the_picture():
    effect = on_paper(one(size=60, aspect=2, rotation=90, texture="disc", color="red"), debug="bounds")
    shown = pixels(effect)
    assert box(shown[..., 1] > 100) == (35, 20, 65, 80) and shown[50, 50].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_changes_neither_the_state_nor_the_picture_after_it(view):
    effect = Effect(
        Emitter(count=20, velocity=(1, 0), texture=["star", "smoke"]), Cube(), width=64, height=48, bloom=True
    )
    picture, position = pixels(effect), effect.state(0.5).position
    effect.debug = view
    assert (pixels(effect) != picture).any()
    np.testing.assert_array_equal(effect.state(0.5).position, position)
    effect.debug = None
    assert (pixels(effect) == picture).all()


def test_a_misspelt_view_is_refused():
    with pytest.raises(ValueError, match=r"Effect\.debug.*Did you mean 'wireframe'"):
        Effect(debug="wirefame")


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_works_beside_a_users_own_shaders(view):
    own = ShaderEdit(
        vertex="attribute vec3 a_position;\nvoid main() { gl_Position = vec4(a_position, 1.0); gl_PointSize = 9.0; }",
        fragment="precision highp float;\nvoid main() { gl_FragColor = vec4(1.0); }",
    )
    for layer in Cube(shader=own, cull=False), one(position=[(0, 0, 0)], shader=own):
        assert drawn(on_paper(layer, debug=view)).any()
