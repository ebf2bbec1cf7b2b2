import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.compile.bindings import bindings
from notebook_particles.formats.code import to_code
from notebook_particles.glsl import lint
from notebook_particles.headless.shader_log import diagnose, read_log
from notebook_particles.model.shader_edit import ShaderError
from tests.canvas import box, on_paper, one, pixels, red
from tests.edited_shaders import FRAGMENT, REFUSED_BY_WEBGL, VERTEX, edited, hand_written

MAIN = "particle = particle_at(u_time);"


def test_an_edited_fragment_shader_draws_and_none_restores():
    effect = on_paper(emitter := one(size=20))
    emitter.shader = edited(effect, "fragment", "= v_color *", "= vec4(0.0, 0.2, 0.0, 1.0) *")
    assert pixels(effect)[50, 50].tolist() == [0, 51, 0, 255]
    assert "0.2, 0.0" in effect.shaders[0].fragment
    emitter.shader = None
    assert pixels(effect)[50, 50].tolist() == [255] * 4


def test_state_the_camera_and_overlays_follow_an_edited_vertex_shader():
    effect = on_paper(emitter := one(velocity=(10, 0), size=2, overlays=nbp.Paths(color="red", width=2)))
    emitter.shader = edited(effect, "vertex", MAIN, MAIN + "particle.position.y += 30.0;")
    assert effect.state(1).position[0] == pytest.approx([10, 30, 0])
    assert box(red(effect, 1) > 127) == (50, 19, 61, 21)
    effect.fit_camera()
    assert effect.camera.target[:2] == pytest.approx((10, 30), abs=0.1)


def test_an_edit_may_make_sprites_larger_and_earlier_than_the_properties_say():
    effect = on_paper(emitter := nbp.Emitter(count=100, texture="square", size=1, loop=False), side=400)
    emitter.shader = edited(
        effect, "vertex", MAIN, "particle = particle_at(birth_time()); particle.size = 300.0;"
    )
    assert box(red(effect, 0) > 127) == (50, 50, 350, 350)
    assert effect.stats(0).vertices == 6 * 100


def test_a_hand_written_shader_reads_its_own_attributes_and_uniforms():
    effect = nbp.Effect(emitter := hand_written(), width=100, height=100)
    assert box(red(effect, 1) > 0) == (45, 35, 55, 45)
    emitter.uniforms = {**emitter.uniforms, "u_speed": 0.9}
    assert box(red(effect, 1) > 0) == (65, 35, 75, 45)
    assert [(b.name, str(b.dtype)) for b in effect.buffers()] == [("a_x", "float32"), ("a_y", "float32")]
    assert [b["uniforms"] for b in bindings(effect)] == [["u_speed"]]


def test_a_hand_written_loop_is_drawn_once_where_it_wraps():
    assert {red(nbp.Effect(hand_written()), t).max() for t in (0, 2, 4)} == {102}


def test_state_refuses_a_shader_that_does_not_say_where_its_particles_are():
    effect = nbp.Effect(one(position=(1, 2)), emitter := hand_written())
    with pytest.raises(ValueError, match="layer 1 no longer says where"):
        effect.state(1)
    with pytest.raises(ValueError, match=r"Emitter\.overlays cannot follow"):
        emitter.overlays = nbp.Paths()
    assert effect.trajectory(0, [1]).position.tolist() == [[1, 2, 0]]
    effect.fit_camera()
    assert effect.camera.target[:2] == pytest.approx((1, 2))


def test_an_edit_that_would_break_an_overlay_is_refused():
    effect = nbp.Effect(emitter := one(overlays=nbp.Strobe()))
    with pytest.raises(ValueError, match=r"Emitter\.overlays cannot be drawn"):
        emitter.shader = edited(effect, "fragment", "gl_FragColor", "gl_FragData[0]")


def test_attributes_may_be_ranges_and_vectors():
    rows = np.arange(2000.0).reshape(1000, 2)
    effect = nbp.Effect(emitter := one(count=1000, attributes={"a_z": (3, 5), "a_xy": rows}))
    moved = "attribute float a_z; attribute vec2 a_xy;\nvoid main() {"
    text = effect.shaders[0].vertex.replace("void main() {", moved)
    emitter.shader = nbp.ShaderEdit(text.replace(MAIN, MAIN + "particle.position = vec3(a_xy, a_z);"))
    position = effect.state(1).position
    assert np.array_equal(position[:, :2], rows)
    assert np.quantile(position[:, 2], [0, 0.5, 1]) == pytest.approx([3, 4, 5], abs=0.1)


def test_a_solid_takes_an_edit_too():
    effect = on_paper(cube := nbp.Cube(size=40))
    cube.update(shader=nbp.ShaderEdit(fragment=FRAGMENT), uniforms={"u_ink": (0, 0, 1)})
    assert box(pixels(effect)[..., 2] > red(effect)) == (30, 30, 70, 70)


@pytest.mark.parametrize(
    "change", [{"drag": 2}, {"size": (1, 9)}, {"force": nbp.Wind()}, {"size_unit": "world"}], ids=str
)
def test_a_change_that_the_edit_cannot_follow_is_refused_and_the_edit_kept(change):
    effect = on_paper(emitter := one())
    emitter.shader = edit = edited(effect, "vertex", MAIN, MAIN + "// mine")
    before = emitter.arguments()
    with pytest.raises(ValueError, match=rf"Emitter\.{next(iter(change))}: .* `emitter\.shader = None`"):
        emitter.update(**change)
    assert emitter.arguments() == before and emitter.shader is edit
    emitter.update(size=30, count=3)
    assert box(red(effect) > 127) == (35, 35, 65, 65)
    emitter.update(shader=None, **change)


def test_a_fragment_edit_follows_changes_of_motion_but_not_of_texture():
    effect = on_paper(emitter := one(velocity=(10, 0)))
    emitter.shader = edited(effect, "fragment", "= v_color *", "= 0.5 * v_color *")
    emitter.drag = 1
    assert effect.state(1).position[0, 0] == pytest.approx(10 * (1 - np.exp(-1)))
    with pytest.raises(ValueError, match=r"Emitter\.texture: the edited fragment shader"):
        emitter.texture = "star"


def test_a_value_that_a_hand_written_shader_never_reads_is_refused():
    effect = nbp.Effect(emitter := hand_written())
    with pytest.raises(ValueError, match=r"Emitter\.color: the edited"):
        emitter.color = "blue"
    emitter.lifetime = 3
    assert effect.duration == 3


def test_a_parent_cannot_change_under_its_childs_edit():
    effect = nbp.Effect(parent := one(on_death=nbp.Emitter(count=1)))
    parent.on_death.shader = nbp.ShaderEdit(effect.shaders[1].vertex + "// mine")
    with pytest.raises(ValueError, match="cannot follow"):
        parent.drag = 1


@pytest.mark.parametrize(
    ("stage", "old", "new", "line", "words"),
    [
        ("vertex", "a_y, 0.0", "a_why, 0.0", 4, "a_why"),
        ("vertex", "10.0 *", "10 *", 5, "operands"),
        ("fragment", "1.0) * 0.4;", "1.0) * 0.4", 5, "syntax"),
        ("fragment", "vec3 u_ink", "vec3 u_inc", 2, "Did you mean 'u_ink'"),
        ("fragment", "vec3 u_ink", "float u_ink", 2, "4 numbers"),
        ("vertex", "float a_x", "vec2 a_x", 1, "fed as a float"),
        ("vertex", "a_x, a_y", "a_x, a_y, a_z", 1, "attributes={'a_z'"),
        ("vertex", "void main", "void mane", 0, "void main"),
        ("fragment", "void main() {", "void main() {\nwhile (true) {}", 4, "no while"),
    ],
)
def test_a_broken_edit_names_its_line_and_changes_nothing(stage, old, new, line, words):
    effect = nbp.Effect(emitter := hand_written())
    good, texts = emitter.shader, {"vertex": VERTEX, "fragment": FRAGMENT}
    with pytest.raises(ShaderError, match=words.replace("{", r"\{")) as caught:
        emitter.shader = nbp.ShaderEdit(**{**texts, stage: texts[stage].replace(old, new)})
    assert caught.value.problems[0][:2] == (stage, line)
    assert emitter.shader is good and red(effect).max() == 102


@pytest.mark.parametrize("name", REFUSED_BY_WEBGL)
def test_glsl_that_only_mesa_takes_is_refused_without_a_browser(name):
    assert diagnose(**REFUSED_BY_WEBGL[name]) == ()
    with pytest.raises(ShaderError):
        nbp.ShaderEdit(**REFUSED_BY_WEBGL[name])


def test_a_force_in_glsl_is_held_to_the_same_rules():
    with pytest.raises(ValueError, match=r"Emitter\.force.*count a loop"):
        nbp.Emitter(force="for (float i = 0.0; i < t; i++) p *= 0.5; return p;")


def test_every_generated_shader_would_pass_as_an_edit():
    for name in nbp.presets.__all__:
        for program in getattr(nbp.presets, name)().shaders:
            assert lint.problems(program.vertex, "vertex") + lint.problems(program.fragment, "fragment") == ()
            assert "nothing" not in {feed.value for feed in (program.attributes | program.uniforms).values()}


@pytest.mark.parametrize(
    "log", ["ERROR: 0:12: bad\nERROR: 0:12: worse", "0:12(5): error: bad", "0(12) : error C1008: bad"]
)
def test_each_drivers_log_gives_the_line(log):
    assert read_log(log, "vertex") == (("vertex", 12, "bad"),)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"shader": "void main() {}"}, "Emitter.shader takes a ShaderEdit"),
        ({"uniforms": {"u_time": 1}}, "supplied by the player"),
        ({"uniforms": {"x; y": 1}}, "cannot be a name"),
        ({"uniforms": {"u_a": np.nan}}, r"uniforms\['u_a'\] must be finite"),
        ({"uniforms": [1]}, "takes a dict"),
        ({"count": 3, "attributes": {"a_a": [1, 2]}}, r"attributes.a_a needs one value per particle \(3\)"),
        ({"attributes": {"a_a": np.zeros((3, 5))}}, r"attributes\['a_a'\]"),
    ],
)
def test_bad_inputs_fail_where_they_are_typed(given, words):
    with pytest.raises((TypeError, ValueError), match=words):
        nbp.Emitter(**given)


def through_json(effect, folder):
    effect.save(folder / "effect.json")
    return nbp.load(folder / "effect.json")


def through_code(effect, _):
    exec(to_code(effect), names := {})
    return names["effect"]


@pytest.mark.parametrize(
    "copy", [through_json, through_code, lambda effect, _: pickle.loads(pickle.dumps(effect))]
)
def test_edits_and_overlays_are_saved_with_the_effect(copy, tmp_path):
    mine = hand_written(x=(-0.5, 0, 0.1), y=(0.2, 0.4, -0.3))
    mine.attributes = {**mine.attributes, "a_y": (-0.5, 0.5), "a_spare": np.ones((3, 2))}
    mine.uniforms = {**mine.uniforms, "u_matrix": np.eye(3), "u_pair": (1, 2)}
    overlays = [nbp.Paths([0, 2], "red"), nbp.Arrows("acceleration", 1), nbp.Strobe(0.1)]
    ball = one(count=3, velocity=nbp.Cone(), acceleration=(0, -1), overlays=overlays)
    effect = nbp.Effect(nbp.Grid(), nbp.Axes(low=(0, 0), step=0.25), mine, ball, width=200, height=150)
    assert np.array_equal(pixels(copy(effect, tmp_path), 1), pixels(effect, 1))


def test_the_listing_gives_the_source_as_text_and_what_feeds_it():
    emitter = hand_written()
    emitter.shader = emitter.shader.replace(fragment=FRAGMENT + "// </pre><script>")
    shaders = nbp.Effect(emitter).shaders
    assert shaders[0].vertex == "#version 100\n" + VERTEX.replace("main ()", "main()")
    assert shaders[0].uniforms["u_speed"] == ("float", "0.5")
    assert shaders[0].attributes["a_x"] == ("float", "1 of float32; as stored")
    page = shaders._repr_html_()
    assert "<script" not in page and "&lt;script&gt;" in page and ">uniform</span>" in page
