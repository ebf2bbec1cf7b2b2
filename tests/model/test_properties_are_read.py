"""Changing any property of any kind changes the draw list, so none is declared and then ignored."""

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.compile import compile_scene
from notebook_particles.formats.document.registry import kinds
from notebook_particles.model.layers.base import Layer
from notebook_particles.model.properties.numeric import NumericProperty
from notebook_particles.model.properties.simple import Flag, Option

VERTEX = "void main() { gl_Position = vec4(0.0); }"
FRAGMENT = "precision highp float; void main() { gl_FragColor = vec4(1.0); }"
INPUTS = nbp.ShaderEdit(
    "attribute float a; uniform float u; void main() { gl_Position = vec4(a + u); }", FRAGMENT
)
UNIFORM = "precision highp float; uniform float u; void main() { gl_FragColor = vec4(u); }"
RAMP = np.linspace(0, 1, 64).reshape(8, 8)

# Arguments for the kinds whose defaults are missing, or would hide a property.
START = {
    "Blend": {"source": "one", "destination": "one"},
    "ByValue": {"of": "age", "to": "viridis"},
    "Choice": {"values": [0.2, 0.4]},
    "Emitter": {
        "count": 4,
        "velocity": (1, 1, 0),
        "force": [nbp.Vortex(), nbp.Floor()],
        "texture": ["star", "disc"],
    },
    "Flow": {"source": "-k * p", "parameters": {"k": 1}},
    "Force": {"source": "-k * p", "parameters": {"k": 1}},
    "Keyframes": {"values": [20, 40], "times": [0, 1]},
    "Line": {"start": (0, 0, 0), "end": (1, 0, 0)},
    "Mesh": {"vertices": np.eye(3), "texture": RAMP},
    "Cube": {"texture": RAMP},
    "Normal": {"mean": 0.5, "std": 0.01},
    "OverLife": {"values": [0.2, 0.4]},
    "Path": {"points": [(0, 0), (1, 1)]},
    "PathFormula": {"source": "vec3(k * t)", "parameters": {"k": 1}},
    "Ribbon": {"segments": 8},
    "Recording": {"positions": np.ones((2, 4, 3)), "texture": ["star", "disc"]},
    "ShaderEdit": {"vertex": VERTEX, "fragment": FRAGMENT},
    "SpriteSheet": {"image": RAMP, "rows": 2, "cols": 2},
    "Uniform": {"low": 0.2, "high": 0.4},
    "VectorField": {"values": np.ones((2, 2, 2))},
}
# Another value, for the properties whose declarations do not suggest one.
OTHER = {
    "at": [0.1, 0.9],
    "attributes": {"a": 2},
    "bloom": True,
    "camera": nbp.Camera(fov=30),
    "clip": (0.3, 0.35),
    "colors": np.eye(3),
    "durations": [1, 2, 3, 4],
    "flow": "-p",
    "force": nbp.Wind(),
    "fragment": FRAGMENT.replace("1.0", "0.5"),
    "high": 0.9,
    "image": RAMP.T,
    "indices": [0, 2, 1],
    "layers": [],
    "label": "Speed",
    "limits": (1, 5),
    "low": 0.1,
    "mean": 0.6,
    "mesh": nbp.Cube(),
    "on_death": nbp.Emitter(count=2),
    "on_hit": nbp.Emitter(count=2),
    "of": "x",
    "orbit": nbp.Orbit(),
    "overlays": nbp.Paths(),
    "parameters": {"k": 2},
    "particles": [1],
    "path": [(0, 0), (1, 1)],
    "points": [(0, 0), (2, 1)],
    "positions": np.zeros((2, 4, 3)),
    "scale": 0.5,
    "shader": nbp.ShaderEdit(fragment=FRAGMENT),
    "source": "vec3(k)",
    "std": 0.02,
    "streams": [5],
    "table": ["red", "blue"],
    "texture": "star",
    "to": "magma",
    "times": [0, 2],
    "trail": nbp.Emitter(count=2),
    "uniforms": {"u": 2},
    "uv": np.eye(3)[:, 1:],
    "values": [0.1, 0.3],
    "vertex": VERTEX.replace("0.0", "1.0"),
    "vertices": 2 * np.eye(3),
    "weights": [1, 9],
}

OTHER_IN = {("Recording", "trail"): nbp.Ribbon(), ("Recording", "times"): [0, 1]}


def other(name, declared, value):
    if isinstance(declared, Flag):
        return not value
    if isinstance(declared, Option):
        return next(choice for choice in declared.choices if choice != value)
    if not isinstance(declared, NumericProperty):
        return OTHER[name]
    if declared.kind == "integer":
        return (value or 0) + 1
    if declared.kind == "scalar":
        return 0.9 * value if isinstance(value, float) and value else 0.3
    return (-0.3, -0.2, -0.1) if value is None and declared.kind == "vector" else (0.3, 0.2, 0.1)


def holding(value, name):
    """An effect in which the property `name` of `value` matters."""
    if isinstance(value, nbp.Effect):
        return value
    if isinstance(value, Layer):
        return nbp.Effect(nbp.Emitter(count=2, on_death=value) if name.startswith("inherit") else value)
    for host in (nbp.Emitter(count=4), nbp.Effect(nbp.Emitter(count=4))):
        for place, declared in sorted(host.properties.items(), key=lambda item: item[0] != "color"):
            try:
                declared.convert(value, place)
            except (TypeError, ValueError):
                continue
            return holding(host.replace(**{place: value}), "")
    raise AssertionError(f"No property takes {value}.")


def is_read(kind, name):
    start = (
        {"layers": [nbp.Emitter(count=4, size=(1, 2))]}
        if kind is nbp.Effect
        else START.get(kind.__name__, {})
    )
    if name in ("uniforms", "attributes"):
        inputs = {"uniforms": {"u": 1}, "attributes": {"a": 1}}
        shader = INPUTS if "attributes" in kind.properties else nbp.ShaderEdit(fragment=UNIFORM)
        start = {**start, "shader": shader, **{n: v for n, v in inputs.items() if n in kind.properties}}
    before = kind(**{**start, "force": None} if name == "flow" else start)  # A flow takes no collider.
    before = before.replace(texture=kind.defaults["texture"]) if name == "mesh" else before
    changed = OTHER_IN.get((kind.__name__, name)) or other(name, kind.properties[name], getattr(before, name))
    after = before.replace(
        **{name: np.zeros((2, 2, 2)) if (kind, name) == (nbp.VectorField, "values") else changed}
    )
    return repr(compile_scene(holding(before, name)).parts) != repr(compile_scene(holding(after, name)).parts)


@pytest.mark.parametrize("kind", [nbp.Effect, *kinds().values()], ids=lambda kind: kind.__name__)
def test_every_property_reaches_the_draw_list(kind):
    drawn = [name for name in kind.properties if name != "name"]  # A name is for people, and draws nothing.
    assert [name for name in drawn if not is_read(kind, name)] == []


def test_a_property_that_nothing_reads_is_caught():
    class Heavy(nbp.Emitter):
        mass = NumericProperty(1.0, "scalar", "Read by nothing.")

    assert not is_read(Heavy, "mass")
    assert is_read(Heavy, "drag")
