"""The assembled shaders are fit to teach from, and edits of earlier ones still run."""

import re
from pathlib import Path

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.glsl.linker import HEADING, Source, link, preprocess
from notebook_particles.glsl.syntax import inputs, without_comments

EDITS = sorted((Path(__file__).parents[1] / "samples/version-2/edits").glob("*.png"))


def readme_fountain():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    return eval(re.search(r"fountain = (nbp\.Emitter\(.*?\n\))", readme, re.DOTALL)[1])


def test_the_readme_fountain_is_short_and_in_the_order_of_thought():
    vertex = nbp.Effect(readme_fountain()).shaders[0].vertex
    assert len(vertex.splitlines()) <= 130
    assert HEADING.findall(vertex) == ["Inputs", "Launch", "Motion", "Looks", "Projection", "Helpers"]
    assert re.search(r"uniform vec3 u_acceleration;  // .*gravity.*\(units/s\^2\)", vertex)
    assert not re.search(r"\{ return (0\.0|vec3\(0\.0\)); \}|aspect|stretch|path", without_comments(vertex))


@pytest.mark.parametrize("name", nbp.presets.__all__)
def test_a_preset_has_no_unreachable_function_no_long_line_and_no_bare_uniform(name):
    for program in getattr(nbp.presets, name)().shaders:
        for text in (program.vertex, program.fragment):
            assert max(map(len, text.splitlines())) <= 120
            code = without_comments(text)
            bodies = re.findall(r"^\w+ (\w+)\([^)]*\) (\{ return [^\n]*\}|\{\n.*?^\})", code, re.M | re.S)
            reached = ["main"]
            for caller in reached:
                called = re.findall(r"(\w+)\(", "".join(body for name, body in bodies if name == caller))
                reached += set(called) - set(reached)
            assert {name for name, _ in bodies} <= set(reached)
        lines = program.vertex.split("\n")
        for uniform in (each for each in inputs(program.vertex) if each.storage == "uniform"):
            assert "//" in lines[uniform.line - 1] or lines[uniform.line - 2].startswith("// "), uniform.name


def test_ancestors_have_headings_and_plain_names():
    vertex = nbp.presets.fireworks().shaders[2].vertex  # The crackle, a grandchild.
    assert HEADING.findall(vertex)[:4] == ["Inputs", "Grandparent", "Parent", "Launch"]
    assert "grandparent_state_at(" in vertex and "_parent(" not in vertex


@pytest.mark.parametrize("path", EDITS, ids=lambda path: path.stem)
def test_shader_edits_saved_in_version_2_draw_the_same(path):
    drawn = nbp.load(path).render(0.7)
    assert np.asarray(drawn)[..., :3].any(axis=2).sum() > 200
    assert nbp.compare(drawn, path)


def test_the_linker_keeps_the_overload_that_is_called_and_defines_it_first():
    main = Source("", "void main() {\n    vec2 x = vec2(1.0);\n    gl_Position = f(x).xyxy * gain();\n}")
    rest = "float f(float x) { return x; }\nvec2 f(vec2 x) { return -x; }\nfloat gain() { return u_gain; }"
    text = link((main, Source("", f"uniform float u_gain;\nuniform float u_spare;\n{rest}")))
    assert text.index("uniform float u_gain;") < text.index("vec2 f(") < text.index("f(x).xyxy * u_gain;")
    assert "float f(" not in text and "u_spare" not in text


def test_switches_nest_and_unknown_ones_are_left_to_the_driver():
    text = "#ifdef A\n#ifndef B\n1\n#else\n2\n#endif\n#ifdef C\n3\n#endif\n#else\n4\n#endif\n"
    assert preprocess(text, {"A": True, "B": True}) == "2\n#ifdef C\n3\n#endif\n"
    assert preprocess(text, {"A": False, "B": True}) == "4\n"
