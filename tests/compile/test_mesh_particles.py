import itertools

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

import notebook_particles as nbp
from notebook_particles import Cube, Emitter, Keyframes
from notebook_particles.compile.scene import compiled_layers
from tests.canvas import box, on_paper, pixels, red

CORNERS = np.array(list(itertools.product([-0.5, 0.5], repeat=3)))


def block(**properties):
    once = {"count": 1, "launch_time": 0, "loop": False}
    return Emitter(**{**once, "mesh": Cube(shading=0), "size": 40, **properties})


@pytest.mark.parametrize(("unit", "size"), [("world", 0.8), ("pixels", 70)])
@pytest.mark.parametrize("seed", range(3))
def test_the_outline_is_that_of_the_projected_vertices(unit, size, seed):
    motion = {"velocity": (0.5, 1, -1), "acceleration": (0, -1, 0), "rotation": 10, "spin": 50}
    camera = nbp.Camera(eye=(0, 0, 2), fov=60)
    effect = nbp.Effect(
        block(size=size, size_unit=unit, **motion), width=300, height=300, camera=camera, seed=seed
    )
    height, turn = compiled_layers(effect)[0].systems[0].buffers["a_tumble"].values[0] * (2, 2 * np.pi) - (
        1,
        0,
    )
    axis = np.append(np.sqrt(1 - height**2) * np.array([np.cos(turn), np.sin(turn)]), height)
    focal = 150 / np.tan(np.radians(30))
    side = size if unit == "world" else size * 3 / focal
    vertices = Rotation.from_rotvec(np.radians(60) * axis).apply(side * CORNERS) + np.array([0.5, 0.5, -1])
    edges = ConvexHull(focal * vertices[:, :2] / (2 - vertices[:, 2:])).equations
    row, column = np.mgrid[:300, :300]
    outside = (np.dstack([column - 149.5, 149.5 - row, np.ones_like(row)]) @ edges.T).max(axis=2)
    picture = red(effect, 1)
    assert (picture[outside < -0.1] == 255).all() and not picture[outside > 0.1].any()


def test_each_has_its_own_axis_and_its_faces_are_shaded():
    pair = block(count=2, position=[(-25, 0), (25, 0)], size=25, rotation=50, mesh=Cube())
    left, right = np.hsplit(red(on_paper(pair)), 2)
    assert len(np.unique(left)) >= 3 and (left != right).any()


def test_the_nearer_hides_the_farther_in_any_order():
    solids = block(
        count=2, position=[(0, 0, 0.3), (0.1, 0, -0.3)], color=["red", "blue"], size=0.3, size_unit="world"
    )
    behind = Emitter(count=1, position=(0, 0, -0.1), texture="disc", color="lime")
    assert pixels(nbp.Effect(behind, solids, width=100, height=100))[50, 50, :3].tolist() == [255, 0, 0]


def test_it_fades_into_what_is_behind_it():
    effect = on_paper(block(fade_time=2, color="red"), background="blue")
    assert pixels(effect, 1.5)[34:66, 34:66, :3].mean(axis=(0, 1)) == pytest.approx([63.75, 0, 191.25])


def test_the_meshs_texture_is_multiplied_by_the_colour_and_follows_edits():
    quarters = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]], np.uint8)
    cube = Cube(quarters, texture_mix=1, shading=0, filter="nearest")
    effect = on_paper(block(mesh=cube, color="yellow"))
    assert (pixels(effect)[49:51, 49:51, :3] == quarters * (1, 1, 0)).all()
    cube.rotation = (0, 0, 90)
    assert (pixels(effect)[49:51, 49:51, :3] == np.rot90(quarters) * (1, 1, 0)).all()


def test_a_sheet_plays_by_each_particles_age():
    sheet = nbp.SpriteSheet(np.array([[0.2, 1.0]]), 1, 2, cycle=2)
    pair = block(
        count=2, position=[(-25, 0), (25, 0)], launch_time=[0, 1], mesh=Cube(sheet, texture_mix=1, shading=0)
    )
    assert red(on_paper(pair), 1.5)[50, [25, 75]].tolist() == [255, 51]


def test_children_bounce_each_on_its_own_path_and_stop_turning_at_rest():
    fall = {"acceleration": (0, -100), "force": nbp.Floor(-30, bounce=0.3), "lifetime": 20, "spin": 200}
    debris = block(count=2, position=[(-25, 0), (25, 20)], size=6, **fall)
    effect = on_paper(Emitter(count=1, launch_time=0, loop=False, size=0, lifetime=1, on_death=debris))
    assert effect.state(10).position[1:] == pytest.approx(np.array([(-25, -30, 0), (25, -30, 0)]), abs=0.01)
    assert red(effect, 10)[80, [25, 50, 75]].tolist() == [255, 0, 255]
    assert (red(effect, 10) == red(effect, 10.3)).all()
    debris.visible = False
    assert not red(effect, 10).any()


def test_stats_and_debug_views():
    effect = on_paper(block())
    assert (effect.stats(0.5).pixels, effect.stats(0.5).overdraw) == (1600, 1)
    effect.debug = "uv"
    assert pixels(effect)[60, 60, :2] == pytest.approx([255 * 30.5 / 40, 255 * 9.5 / 40], abs=1)
    effect.debug = "wireframe"
    assert box(red(effect) > 127) == pytest.approx((30, 30, 70, 70), abs=1) and red(effect)[50, 40] < 127


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"texture": "star"}, r"Give it to the mesh: Cube\(texture="),
        ({"stretch": 0.1}, "stretch is for sprites"),
        ({"mesh": Cube(spin=3)}, "take `spin` from the Emitter"),
        ({"mesh": Cube(shading=Keyframes({0: 0, 1: 1}))}, "takes no Keyframes"),
        ({"overlays": nbp.Strobe()}, "Strobe shows sprites"),
        ({"count": 100_000}, "make 3,600,000, and the limit is 3,000,000"),
    ],
)
def test_what_a_mesh_cannot_do_is_refused(properties, message):
    with pytest.raises(ValueError, match=message):
        block(**properties)
