"""A toy draw list for testing the players' caches, with no particles in it.

Row r of the cache `count` counts up to (r + 1) * u_rate * u_time, by at most 8 in a pass. The cache `echo` copies what
`count` held a second earlier. Column r of the picture shows them in red and green, and a float texture in blue.
"""

import numpy as np

from notebook_particles.drawlist import Blob, DrawList

ROWS = 4
HEAD = """#version 100
attribute float a_vertex_id;
uniform float u_time, u_rate, u_alpha;
uniform highp sampler2D u_previous, u_count, u_echo, u_table;
varying vec4 v_value;
vec4 cell(highp sampler2D cache) { return texture2D(cache, vec2((a_vertex_id + 0.25) / 4.0, 0.25)); }
void main() {
    gl_Position = vec4((a_vertex_id + 0.5) / 2.0 - 1.0, 0.0, 0.0, 1.0);
    gl_PointSize = 2.0;
"""
COUNT = """float goal = max(0.0, (a_vertex_id + 1.0) * u_rate * u_time), now = min(goal, cell(u_previous).x + 8.0);
    v_value = vec4(now, goal, 0.0, 0.0);"""
ECHO = "v_value = cell(u_count);"
PROGRESS = """vec4 c = cell(u_previous);
    gl_Position = vec4(c.x < c.y ? 1.99 * c.x / c.y - 0.995 : 9.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    v_value = vec4(1.0);"""
SHOW = (
    """v_value = vec4(mod(vec3(cell(u_count).x, cell(u_echo).x, cell(u_table).x), 256.0) / 255.0, u_alpha);"""
)
FRAGMENT = (
    "#version 100\nprecision highp float;\nvarying vec4 v_value;\nvoid main() { gl_FragColor = v_value; }"
)


def counting(rate=4, alpha=1, checkpoints=8, repeats=None):
    drawlist = DrawList()

    def program(body):
        shaders = {"vertex": HEAD + body + "\n}", "fragment": FRAGMENT}
        return {stage: drawlist.add_blob(Blob.of(text)) for stage, text in shaders.items()}

    table = drawlist.add_blob(Blob.of(np.repeat(np.float32([1000, 1001, 1002, 1003]), 4)))
    textures = {
        "u_count": {"cache": "count", "delay": 0, "filter": "nearest"},
        "u_echo": {"cache": "echo", "delay": 0, "filter": "nearest"},
        "u_table": {"blob": table, "width": ROWS, "height": 1, "type": "float32", "filter": "nearest"},
    }
    for name, body in {"count": COUNT, "echo": ECHO, "show": SHOW}.items():
        delayed = {"u_count": textures["u_count"] | {"delay": 1}} if name == "echo" else {}
        drawlist.parts[f"draw:{name}"] = program(body) | {
            "attributes": {},
            "indices": None,
            "textures": textures | delayed,
            "uniforms": {"default": "", "values": ""},
            "primitive": "sprites",
            "ranges": [[0, ROWS]],
            "blend": [1, 1, 1, 1] if name == "show" else None,
            "live_count": None,
            **dict.fromkeys(["depth_test", "depth_write", "cull"], False),
        }
        drawlist.parts[f"schedule:{name}"] = {
            "repeats": repeats if name == "show" else None,
            "clocks": {},
            "live_range": None,
            "size": {"pixels": 2, "world": 0},
        }
    cache = {"width": 2 * ROWS, "height": 2, "checkpoints": checkpoints, "progress": program(PROGRESS)}
    view = {
        "eye": [0, 0, 1],
        "target": [0, 0, 0],
        "up": [0, 1, 0],
        "fov": 45,
        "near": -1,
        "far": 9,
        "height": 2,
    }
    step = {"target": "output", "scale": 1, "bits": 8, "depth": False, "clear": [0] * 4, "draws": ["show"]}
    drawlist.parts |= {
        "cache:count": cache | {"interval": 0.25},
        "cache:echo": cache | {"interval": 0.5},
        "uniforms:default": {"u_rate": [99]},
        "uniforms:values": {"u_rate": [rate], "u_alpha": [alpha]},
        "canvas": {"width": 2 * ROWS, "height": 2, "duration": 1e6, "playback": "once", "poster": 0},
        "camera": view,
        "passes": [step],
    }
    return drawlist


def expected(t, rate=4):
    """The red, green and blue of each row."""
    times = np.array([np.floor(4 * t) / 4, np.floor(2 * t) / 2 - 1]).clip(0)
    counts = np.outer(np.arange(1, ROWS + 1), rate * times)
    return (np.column_stack([counts, 1000 + np.arange(ROWS)]) % 256).tolist()


DATED_LOOP = {"period": 1, "begin": 0, "end": 1.99}


def dated(drawlist):
    """Make `count` grow at the rate of ``u_time_origin``, which `echo` then depends on without naming it."""
    draw = drawlist.parts["draw:count"]
    text = drawlist.blobs[draw["vertex"]].text.replace("u_rate", "u_time_origin")
    draw["vertex"] = drawlist.add_blob(Blob.of(text.replace("* u_time)", "* 4.0 * u_time)")))
    return drawlist


def expected_when_dated(t):
    """The red and green of each row, in `DATED_LOOP`."""
    runs = [expected(t % 1 + k, rate=4 * (t // 1 - k)) for k in range(2)]
    return np.sum(runs, axis=0).clip(0, 255)[:, :2].tolist()
