"""Shaders as users write them."""

import numpy as np

import notebook_particles as nbp

VERTEX = """\
attribute float a_x, a_y;
uniform float u_time, u_speed, u_pixel_ratio;
void main () {
    gl_Position = vec4(a_x + u_speed * u_time, a_y, 0.0, 1.0);
    gl_PointSize = 10.0 * u_pixel_ratio;
}"""
FRAGMENT = """\
precision highp float;
uniform vec3 u_ink;
void main() {
    gl_FragColor = vec4(u_ink, 1.0) * 0.4;
}"""


def hand_written(x=(-0.5,), y=(0.2,), **properties):
    """Squares of 10 px that slide to the right at 0.5 clip units a second, for 2 s."""
    return nbp.Emitter(
        attributes={"a_x": np.array(x), "a_y": np.array(y)},
        uniforms={"u_speed": 0.5, "u_ink": "red"},
        shader=nbp.ShaderEdit(VERTEX, FRAGMENT),
        launch_time=0,
        **properties,
    )


def edited(effect, stage, old, new):
    """The first program of the effect, with one replacement."""
    text = getattr(effect.shaders[0], stage)
    assert old in text
    return nbp.ShaderEdit(**{stage: text.replace(old, new)})


def program(stage, body, before=""):
    """Both stages, one of which runs `body`, with the floats `u_x` and `x` at hand."""
    heads = {"vertex": "attribute float a_x;", "fragment": "precision highp float;"}
    ends = {"vertex": "gl_Position = vec4(x, a_x, 0.0, 1.0);", "fragment": "gl_FragColor = vec4(x);"}
    return {
        name: f"#version 100\n{before * (name == stage)}\n{heads[name]} uniform float u_x;\n"
        f"void main() {{ float x = u_x;\n{body * (name == stage)}\n{ends[name]} }}"
        for name in heads
    }


STRUCT = "struct S { highp float v; }; S make(highp float v) { return S(v); }"
# Mesa takes every one of these.
REFUSED_BY_WEBGL = {
    "while": program("vertex", "while (x < 4.0) x += 1.0;"),
    "do": program("fragment", "do { x += 1.0; } while (x < 4.0);"),
    "variable limit": program("vertex", "for (int i = 0; i < int(u_x); i++) x += 1.0;"),
    "variable start": program("vertex", "for (float i = u_x; i < 4.0; i++) x += 1.0;"),
    "variable step": program("vertex", "for (float i = 0.0; i < 4.0; i += u_x) x += 1.0;"),
    "doubling": program("vertex", "for (int i = 1; i < 9; i *= 2) x += 1.0;"),
    "outer counter": program("vertex", "int i; for (i = 0; i < 4; i++) x += 1.0;"),
    "two conditions": program("vertex", "for (int i = 0; i < 4 && x < 2.0; i++) x += 1.0;"),
    "endless": program("vertex", "for (;;) { break; }"),
    "counter changed": program("vertex", "for (int i = 0; i < 4; i++) { x += 1.0; i += 1; }"),
    "triangle": program("vertex", "for (int i = 0; i < 4; i++) for (int j = 0; j < i; j++) x += 1.0;"),
    "const parameter": program(
        "vertex", "x = f(3);", "float f(const int n) { for (int i = 0; i < n; i++) {} return 1.0; }"
    ),
    "local array": program("vertex", "float a[2]; a[0] = 1.0; a[1] = 2.0; x = a[int(x)];"),
    "vector": program("fragment", "vec3 v = vec3(x); x = v[int(x)];"),
    "fragment uniform": program("fragment", "x = u_a[int(x)];", "uniform highp float u_a[4];"),
    "struct choice": program("vertex", "S a = S(x); S b = x > 0.0 ? a : S(2.0); x = b.v;", STRUCT),
    "struct call": program("vertex", "S b = x > 0.0 ? make(x) : S(2.0); x = b.v;", STRUCT),
    "webgl name": program("vertex", "float webgl_y = x; x = webgl_y;"),
    "underscores": program("vertex", "float a__b = x; x = a__b;"),
    "derivatives": program("fragment", "x = dFdx(x);", "#extension GL_OES_standard_derivatives : enable"),
}
TAKEN_BY_WEBGL = {
    "constant limit": program("vertex", "const int N = 4, M = N * 2; for (int i = M; i >= N; --i) x += 1.0;"),
    "macro": program(
        "fragment", "for (int i = 0; i < N; i += 2) { if (x > 3.0) break; x++; }", "#define N (2 * 4)"
    ),
    "float counter": program("fragment", "for (float s = -1.0; s <= sqrt(4.0); s += 0.25) x += s;"),
    "counter index": program(
        "fragment", "float a[4]; for (int i = 0; i < 2; i++) a[2 * i + 1] = x; x = a[1];"
    ),
    "nested index": program(
        "vertex", "mat2 m; for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) m[i][j] = x; x = m[0][1];"
    ),
    "else": program(
        "fragment", "vec2 v; for (int i = 0; i < 2; i++) if (x > 0.0) x--; else v[i] = x; x = v.x;"
    ),
    "vertex uniform": program("vertex", "x = u_a[int(x)];", "uniform float u_a[4];"),
    "member choice": program("vertex", "S a = S(x); x = x > 0.0 ? a.v : make(x).v;", STRUCT),
    "comments": program("vertex", "// while (½ 'a__b' $)\n/* do\n[x] */ float undo = x; x = undo;"),
    "comparing": program("vertex", "for (int i = 0; i < 4; i++) if (i == 2 || i <= 1) x += 1.0;"),
}
