"""Drivers that lack something, or differ from Mesa where GL lets them."""

import ctypes
import os
import subprocess
import sys

import moderngl
import pytest

import notebook_particles as nbp
from notebook_particles import cli
from notebook_particles.capture.still import notebook_still
from notebook_particles.headless import renderer
from notebook_particles.headless.context import run
from tests.canvas import box, on_paper, one, red
from tests.headless.test_renderer import python

NO_ES = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_ES2_compatibility"}


def set_constant_attributes(_, value):
    gl = ctypes.CDLL("libGL.so.1")
    for location in range(16):
        gl.glVertexAttrib4f(location, *[ctypes.c_float(value)] * 4)


def test_a_point_does_not_read_what_the_driver_has_left_in_an_attribute():
    run(set_constant_attributes, 1)
    try:
        assert box(red(on_paper(one(size=10))) > 0) == (45, 45, 55, 55)
    finally:
        run(set_constant_attributes, 0)


def test_transform_feedback_links_a_fragment_shader_as_es_requires(monkeypatch):
    fragments, link = [], moderngl.Context.program

    def program(context, **shaders):
        fragments.append(shaders["fragment_shader"])
        return link(context, **shaders)

    monkeypatch.setattr(moderngl.Context, "program", program)
    pushed = nbp.Effect(one(velocity=(0, 0, 0), force="vec3(1.75, 0.0, 0.0)"))
    assert pushed.state(0.5).velocity[0] == pytest.approx([0.875, 0, 0], abs=1e-4)
    assert fragments
    assert all("void main" in (fragment or "") for fragment in fragments)


def test_a_driver_without_es_shaders_is_refused_once_and_every_view_still_opens():
    code = """
import moderngl, notebook_particles as nbp
from notebook_particles.capture.still import notebook_still
made, create = [], moderngl.create_context
moderngl.create_context = lambda **settings: made.append(create(**settings)) or made[-1]
for name in nbp.presets.__all__:
    effect = getattr(nbp.presets, name)()
    effect._repr_mimebundle_()
    assert notebook_still(effect) is None
effect.controls(), effect.shader_editor()
try:
    effect.render()
except nbp.NoGLError as error:
    print(len(made), error)
"""
    said = python(code, **NO_ES, GLCONTEXT_DEVICE_INDEX="0")
    assert said.startswith("1 ")
    assert "OpenGL 3.3" in said
    assert "GL_ARB_ES2_compatibility" in said


def test_opengl_3_3_with_es_shaders_is_enough():
    code = "from tests.canvas import *; print(red(on_paper(one(size=10))).sum() // 255)"
    assert python(code, MESA_GL_VERSION_OVERRIDE="3.3") == "100"


def test_devices_that_do_not_open_or_draw_wrongly_are_passed_over():
    # The machine's one device stands in for three.
    code = """
import moderngl
from tests.canvas import on_paper, one, red
tried, create = [], moderngl.create_context
def create_context(device_index, **settings):
    tried.append(device_index)
    if device_index == 0:
        raise Exception("eglInitialize failed (0x3001)")
    context = create(**settings)
    if device_index == 1:
        context.enable_only = lambda flags: None
    return context
moderngl.create_context = create_context
print(red(on_paper(one(size=10))).sum() // 255, tried)
"""
    assert python(code) == "100 [0, 1, 2]"


def test_doctor_reports_a_driver_without_es_shaders():
    command = [sys.executable, "-m", "notebook_particles", "doctor"]
    done = subprocess.run(command, env=os.environ | NO_ES, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert all(word in done.stdout for word in ("Python:", "OpenGL 3.3", "GL_ARB_ES2_compatibility"))


def test_a_driver_that_fails_later_spoils_neither_the_view_nor_the_report(monkeypatch, capsys):
    def render(*_):
        raise moderngl.Error("out of memory")

    monkeypatch.setattr(renderer.Renderer, "render", render)
    assert notebook_still(nbp.Effect(one())) is None
    assert cli.main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert "Renderer:" in report
    assert "out of memory" in report


@pytest.mark.parametrize(
    "ending",
    [
        "c = effect.controls(); time.sleep(0.5)",
        "c = effect.controls(); effect.render(); [effect.update(seed=n) for n in range(300)]",
        "c = effect.shader_editor(), effect.view(), effect.controls(); effect.lost()",
    ],
)
def test_a_script_that_leaves_widgets_open_exits_silently(ending):
    code = f"import time, notebook_particles as nbp; effect = nbp.presets.fire(); {ending}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
