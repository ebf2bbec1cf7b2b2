"""Sheets and solids in the parts of the package that know them only by their declarations."""

import copy
import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Cube, Effect, Emitter, Mesh, SpriteSheet
from notebook_particles.compile import compile_scene
from notebook_particles.compile.bindings import bindings
from notebook_particles.compile.shader import attributes
from notebook_particles.formats.code import to_code
from notebook_particles.formats.document.reader import loads
from notebook_particles.formats.document.writer import dumps
from notebook_particles.model.properties.addresses import assign, walk
from notebook_particles.widget import throttle
from tests.canvas import pixels
from tests.sheets import animation, painted


@pytest.fixture
def effect():
    sheet = SpriteSheet(painted(2, 3), 2, 3, 1.5, frames=5, random_start=True, blend=True)
    uneven = SpriteSheet.from_animation(animation("GIF", [100, 300]))
    return Effect(
        Cube(sheet, size=0.4, spin=(10, 45, 0), primitive="strip", shading=0.5),
        Mesh([(0, 0), (1, 0), (0, 1)], [(0, 0), (2, 0), (0, 2)], [0, 1, 2], uneven, cull=False),
        Emitter(count=20, position=nbp.Sphere(0.7), texture=["star", sheet, uneven.replace(cycle=None)]),
        width=64,
        height=48,
    )


def from_code(effect):
    exec(to_code(effect), names := {})
    return names["effect"]


def from_json(effect):
    return Effect.rebuild(loads(dumps(effect)).arguments())


@pytest.mark.parametrize(
    "copied", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e)), from_code, from_json]
)
@pytest.mark.parametrize("debug", [None, "uv"])
def test_a_copy_draws_the_same_pixels(effect, copied, debug):
    effect.debug = debug
    assert np.array_equal(pixels(copied(effect), 0.7), pixels(effect, 0.7))


@pytest.mark.parametrize("debug", [None, "wireframe"])
@pytest.mark.parametrize(
    ("layer", "address", "value"),
    [
        (0, ("size",), 0.3),
        (0, ("spin",), (0, 0, 20)),
        (0, ("shading",), 0),
        (0, ("texture", "cycle"), 3),
        (1, ("rotation",), (1, 2, 3)),
        (1, ("texture", "cycle"), 3),
        (2, ("texture", 1, "cycle"), 3),
    ],
)
def test_a_slider_changes_values_and_rebuilds_nothing(effect, debug, layer, address, value, monkeypatch):
    effect.debug = debug
    before = compile_scene(effect)
    monkeypatch.setattr(attributes.AttributeBuffer, "__init__", None)  # Making any column would now fail.
    assign(effect.layers[layer], address, value)
    after = compile_scene(effect)
    changed = {key.partition(":")[0] for key, part in after.parts.items() if part != before.parts[key]}
    assert "uniforms" in changed and changed <= {"uniforms", "schedule", "canvas"}
    assert after.blobs.keys() == before.blobs.keys()
    assert all(
        blob is before.blobs[key]
        for key, blob in after.blobs.items()
        if blob.data[:8] != b"#version" and blob.data[:3] != b"\n//"
    )


def test_an_exported_page_gets_the_sliders_that_need_no_python(effect):
    labels = {(binding["layer"], binding["label"]) for binding in bindings(effect)}
    assert {("Cube 0", "size"), ("Cube 0", "rotation"), ("Emitter 2", "texture 1 cycle")} <= labels
    assert not {("Cube 0", "spin"), ("Cube 0", "texture cycle")} & labels


def test_every_value_has_a_control_and_the_menu_switches_debug_views(effect):
    controls = effect.controls()
    for layer in effect.layers:
        for address, declared, _ in walk(layer):
            if declared.group in ("", "Looks", "Place"):
                assert controls.find(layer, address).row.ref.address == address
    controls.find(effect.layers[0], ("texture", "cycle")).set(4)
    menu = controls.find(effect, "debug")
    assert menu.kinds == ["off", "wireframe", "uv", "overdraw", "bounds"]
    menu.switch("overdraw")
    throttle.flush()
    assert (effect.debug, effect.layers[0].texture.cycle) == ("overdraw", 4)
    texture = controls.find(effect.layers[0], "texture")
    assert not texture.row.fields["growable"]
    texture.set("star")
    assert texture.kinds == ["off", "image"]
    texture.switch("off")
    throttle.flush()
    assert effect.layers[0].texture is None
    controls.close()


def test_a_solids_shader_can_be_edited(effect):
    program = effect.shaders[0]
    painted_red = program.fragment.replace("gl_FragColor = ", "gl_FragColor = u_tint + 0.0 * ")
    edit = nbp.ShaderEdit(
        vertex=program.vertex, fragment=painted_red.replace("void main", "uniform vec4 u_tint;\nvoid main")
    )
    cube = effect.layers[0].replace(shader=edit, uniforms={"u_tint": "red"})
    assert pixels(Effect(cube, width=8, height=8))[4, 4].tolist() == [255, 0, 0, 255]


def test_a_solid_makes_no_hole_in_an_opaque_background():
    green = "precision highp float; void main() { gl_FragColor = vec4(0.0, 0.4, 0.0, 0.5); }"
    effect = nbp.Effect(nbp.Cube(size=0.5, shader=nbp.ShaderEdit(fragment=green)), width=32, height=32)
    assert effect.render(0).pixels[16, 16].tolist() == [0, 102, 0, 255]
