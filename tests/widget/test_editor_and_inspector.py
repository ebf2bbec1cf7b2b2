"""The kernel's half of the editor and of click-to-inspect."""

import gc
import weakref

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets

import notebook_particles as nbp
from notebook_particles.widget import throttle
from tests.canvas import on_paper, one, red

COLOR = "gl_FragColor = "


@pytest.fixture
def opened():
    widgets = []

    def keep(widget):
        widgets.append(widget)
        return widget

    yield keep
    for widget in widgets:
        widget.close()


def retype(code, old, new, stage="fragment"):
    assert old in getattr(code, stage)
    setattr(code, stage, getattr(code, stage).replace(old, new))
    throttle.flush()


def test_a_typed_uniform_gets_a_value_that_it_keeps_until_it_is_deleted(opened):
    effect = on_paper(emitter := one(uniforms={"u_mine": 3}))
    code = opened(effect.shader_editor()).code
    retype(code, "void main() {", "uniform float u_gain;\nvoid main() {")
    assert emitter.uniforms == {"u_mine": 3, "u_gain": 1}
    emitter.uniforms = {**emitter.uniforms, "u_gain": 0.2}
    retype(code, COLOR, COLOR + "u_gain * ")
    assert red(effect).max() == 51
    code.restore()
    assert (emitter.shader, emitter.uniforms) == (None, {"u_mine": 3})


def test_the_text_follows_the_effect_but_a_broken_draft_is_kept(opened):
    effect = on_paper(first := one(), second := one())
    code = opened(effect.shader_editor(1)).code
    second.drag = 1
    throttle.flush()
    assert "u_drag" in code.vertex and code.edited == []
    retype(code, COLOR, COLOR + "oops * ")
    second.size = 3
    code.chosen = 0
    retype(code, COLOR, COLOR + "0.5 * ")
    assert code.problems == [] and "0.5 * " in first.shader.fragment and first.shader.vertex is None
    code.chosen = 1
    throttle.flush()
    assert "oops" in code.fragment and "oops" in code.problems[0]["message"] and second.shader is None


def test_an_edit_that_only_the_browser_refuses_is_taken_back(opened):
    editor = opened(on_paper(emitter := one()).shader_editor())
    retype(editor.code, COLOR, COLOR + "0.5 * ")
    good = emitter.shader
    retype(editor.code, "0.5 * ", "0.25 * ")
    editor.view.shader_error = {"draw": "0", "stage": "fragment", "log": "ERROR: 0:7: no"}
    editor.view.shader_error = None
    throttle.flush()
    assert emitter.shader is good and "0.25 * " in editor.code.fragment
    assert editor.code.problems == [{"stage": "fragment", "line": 7, "message": "no"}]


def test_the_controls_have_sliders_for_uniforms_and_reset_spares_an_edit(opened):
    effect = on_paper(emitter := one())
    controls, code = opened(effect.controls()), opened(effect.shader_editor()).code
    assert "Shader" not in {row.fields["group"] for row in controls.panel.rows(emitter)}
    retype(code, "void main() {", "uniform float u_gain;\nvoid main() {")
    controls.find(emitter, ("uniforms", "u_gain")).set(0.3)
    emitter.size = 20
    controls.panel.run({"do": "reset"})
    assert (emitter.size, emitter.uniforms) == (8, {"u_gain": 0.3}) and emitter.shader
    controls.find(emitter, "shader").switch("restore original")
    assert emitter.shader is None


def test_a_closed_editor_leaves_no_widgets_and_frees_the_effect():
    before = set(open_widgets)
    editor = on_paper(one(uniforms={"u_a": 1})).shader_editor()
    editor.view.clicked = {"x": 50, "y": 50, "time": 1}
    effect = weakref.ref(editor.view.effect)
    editor.close()
    del editor
    throttle.flush()
    gc.collect()
    assert set(open_widgets) <= before and effect() is None


def test_an_effect_with_nothing_to_edit_says_so():
    with pytest.raises(ValueError, match="Only emitters and meshes"):
        nbp.Effect(nbp.Axes()).shader_editor()


def test_a_click_describes_the_nearest_particle_until_the_view_plays(opened):
    pair = one(count=2, velocity=[(-20, 0), (20, 40)], acceleration=(0, -20))
    view = opened(on_paper(one(), pair).view(playing=False, time=1, note="mine"))
    view.clicked = {"x": 72, "y": 21, "time": 1}
    launch, _, now = " ".join(view.note.split()).partition("At t = 1 s")
    assert launch.startswith("Particle 2, layer 1") and "velocity (20, 40, 0)" in launch
    assert "position (20, 30, 0) velocity (20, 20, 0)" in now
    view.time = 1.5
    assert "(30, 37.5, 0)" in view.note
    assert (view._ring["x"], view._ring["y"]) == pytest.approx((50 + 30, 50 - 37.5), abs=0.01)
    pair.acceleration = (0, 0)
    assert "(30, 60, 0)" in view.note
    view.playing = True
    assert (view.note, view._ring) == ("mine", None)
    view.clicked = {"x": 5, "y": 5, "time": 1}
    assert view.note == "mine"


def test_a_click_finds_an_older_generation_under_perspective(opened):
    stream = one(position=(0, 0, -1), velocity=(0.5, 0, 0), lifetime=3, loop=True, period=1)
    view = opened(nbp.Effect(stream, camera=nbp.Camera(fov=90)).view(playing=False))
    view.clicked = {"x": 320 + 240 * 1.25 / 2, "y": 240, "time": 0.5}
    assert "age 2.5 position (1.25, 0, -1)" in " ".join(view.note.split())
