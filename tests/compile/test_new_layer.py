"""A new kind of layer takes one model file and one compile file."""

import json

import pytest

from tests.extension import run_extended

MODEL = '''
from ..properties.numeric import NumericProperty
from .base import Layer


class Diamond(Layer):
    """A flat diamond in the xy plane."""

    center = NumericProperty((0, 0, 0), "vector", "Its middle.", unit="units", soft_range=(-2, 2))
    radius = NumericProperty(0.5, "scalar", "From its middle to a corner.", soft_range=(0, 4), min=0)
'''

COMPILE = '''
import numpy as np

from ...drawlist import Blob
from ...model.layers.diamond import Diamond
from ...shaders import source
from ..shader.attributes import literal
from .base import CompiledLayer, add_draw, attributes_of, compile_layer

CORNERS = np.array([[-1, 0, 0], [0, -1, 0], [0, 1, 0], [1, 0, 0]], np.float32)
VERTEX = """
uniform mat4 u_projection;
uniform mat4 u_view;
uniform vec3 u_center;
uniform float u_radius;
attribute vec3 a_position;
void main() { gl_Position = u_projection * u_view * vec4(u_center + u_radius * a_position, 1.0); }
"""
FRAGMENT = "void main() { gl_FragColor = vec4(1.0); }"


class CompiledDiamond(CompiledLayer):
    @property
    def programs(self):
        return {self.name: (source("header.glsl") + VERTEX, source("header.glsl") + FRAGMENT)}

    @property
    def buffers(self):
        return {self.name: {"a_position": literal(CORNERS, 1)}}

    def reach(self, directions):
        return (directions @ (self.layer.center + self.layer.radius * CORNERS).T).max(axis=1)

    def write(self, drawlist):
        vertex, fragment = (drawlist.add_blob(Blob.of(text)) for text in self.programs[self.name])
        uniforms = {"u_center": list(self.layer.center), "u_radius": [self.layer.radius]}
        drawlist.parts[f"uniforms:{self.name}"] = uniforms
        add_draw(
            drawlist,
            self.name,
            vertex=vertex,
            fragment=fragment,
            attributes=attributes_of(drawlist, self.buffers[self.name]),
            uniforms={self.name: ""},
            primitive="triangle_strip",
            ranges=[[0, 4]],
        )


compile_layer.register(Diamond, CompiledDiamond)
'''

SCRIPT = """
import json

import numpy as np

import notebook_particles as nbp
from notebook_particles.compile.bindings import bindings

diamond = nbp.Diamond(center=(30, -7, 0), radius=2)
effect = nbp.Effect(diamond, width=106, height=106)
found = {}

effect.save("diamond.json")
found["loaded"] = repr(nbp.load("diamond.json").layers[0])
scope = {}
exec(effect.to_code(), scope)
found["rebuilt"] = repr(scope["effect"].layers[0])

found["lit_before"] = int(np.count_nonzero(np.asarray(effect.render(0))[..., 0]))
effect.fit_camera()
found["target"] = effect.camera.target
found["lit_after"] = int(np.count_nonzero(np.asarray(effect.render(0))[..., 0]))

found["uniforms"] = [binding["uniforms"] for binding in bindings(effect)]
controls = effect.controls()
radius = controls.find(diamond, "radius")
radius.set(radius.row.fields["scale"]["low"])
found["radius"] = diamond.radius
controls.close()
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    files = {"model/layers/diamond.py": MODEL, "compile/layers/diamond.py": COMPILE}
    return json.loads(run_extended(tmp_path_factory.mktemp("extended"), files, SCRIPT))


def test_a_new_layer_survives_json_and_to_code(found):
    assert found["loaded"] == found["rebuilt"] == "Diamond(center=(30.0, -7.0, 0.0), radius=2.0)"


def test_fit_camera_frames_a_new_layer(found):
    assert found["target"] == pytest.approx([30, -7, 0])
    assert found["lit_before"] == 0
    # The border is 6%, so each diagonal is 100 of the 106 pixels.
    assert found["lit_after"] == pytest.approx(100 * 100 / 2, rel=0.03)


def test_a_new_layer_has_sliders_that_are_bound_to_its_uniforms(found):
    assert found["uniforms"] == [["u_center"], ["u_radius"]]
    assert found["radius"] == 0
