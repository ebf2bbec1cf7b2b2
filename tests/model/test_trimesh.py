"""`Mesh` against real trimesh, with files that are written here."""

import numpy as np
import pytest
import trimesh
from PIL import Image

import notebook_particles as nbp
from tests.canvas import box, on_paper, pixels, red

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def square(x=0, image=None, repeats=1, **visual):
    mesh = trimesh.Trimesh(np.c_[20 * SQUARE - (10 - x, 10), [0] * 4], [(0, 1, 2), (0, 2, 3)], **visual)
    if image is not None:
        mesh.visual = trimesh.visual.TextureVisuals(repeats * SQUARE, image=Image.fromarray(image))
    return mesh


def drawn(model, **options):
    return pixels(on_paper(nbp.Mesh(model, filter="nearest", **options)))[..., :3]


def test_an_obj_file_with_its_material(tmp_path):
    Image.fromarray(QUARTERS).save(tmp_path / "skin.png")
    (tmp_path / "quad.mtl").write_text("newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n")
    lines = ["mtllib quad.mtl", *(f"v {40 * u - 20} {40 * v - 20} 0\nvt {u} {v}" for u, v in SQUARE)]
    (tmp_path / "quad.obj").write_text("\n".join([*lines, "usemtl skin", "f 1/1 2/2 3/3 4/4\n"]))
    picture = drawn(trimesh.load(tmp_path / "quad.obj"))
    assert (picture[30:70, 30:70] == QUARTERS.repeat(20, 0).repeat(20, 1)).all()


def test_a_gltf_scene_keeps_each_parts_place_texture_and_colour(tmp_path):
    scene = trimesh.Scene([square(-30, QUARTERS), square(0, QUARTERS[::-1], repeats=2)])
    up = trimesh.transformations.translation_matrix((0, 30, 0))
    scene.add_geometry(square(30, vertex_colors=(10, 200, 90)), transform=up)
    scene.export(tmp_path / "scene.glb")
    picture = drawn(trimesh.load(tmp_path / "scene.glb"))
    assert (picture[45:60:10, 15:30:10] == QUARTERS).all()
    assert (picture[42:60:5, 42:60:5] == np.tile(QUARTERS[::-1], (2, 2, 1))).all()
    assert (picture[10:30, 70:90] == (10, 200, 90)).all()


def test_colours_of_faces_and_of_vertices():
    faces = drawn(square(face_colors=[(255, 0, 0), (0, 0, 255)]))
    assert faces[[55, 45], [55, 45]].tolist() == [[255, 0, 0], [0, 0, 255]]
    ramp = drawn(square(vertex_colors=[(255 * u, 0, 0) for u, _ in SQUARE]))
    assert ramp[50, 40:60, 0] == pytest.approx(255 * (np.arange(20) + 0.5) / 20, abs=1)
    assert drawn(square(), base_color="lime")[50, 50].tolist() == [0, 255, 0]


def test_edges_stay_sharp_and_curves_smooth():
    block = red(on_paper(nbp.Mesh(trimesh.creation.box((40, 40, 40)), rotation=30, shading=1)))
    assert np.unique(block) == pytest.approx([0, 127.5, 255 * np.cos(np.radians(30))], abs=1)
    assert box(block > 0) == (23, 30, 77, 70)
    can = trimesh.creation.cylinder(1, 1, sections=32)
    mesh = nbp.Mesh(can)
    assert len(mesh.vertices) == 2 * 32 + 2 * 33
    assert mesh.vertices[mesh.indices] == pytest.approx(np.asarray(can.triangles), abs=1e-6)


def test_what_has_no_triangles_or_two_sets_is_refused():
    for empty in (trimesh.PointCloud(np.eye(3)), trimesh.Scene()):
        with pytest.raises(ValueError, match="has no triangles"):
            nbp.Mesh(empty)
    with pytest.raises(TypeError, match="uv comes from the trimesh object"):
        nbp.Mesh(square(), SQUARE)
