"""pythreejs: points with a hand-written shader that moves them."""

import pythreejs as three

from ..particles import FRAGMENT, GRAVITY, HEIGHT, MOMENT, VERTEX, WIDTH, Fountain
from .sliders import beside


def uniforms(gravity):
    return {"time": {"value": MOMENT}, "gravity": {"value": gravity}}


def show(count):
    # three.js counts vertices by the attribute that it names position, and declares that as a vec3.
    fountain = Fountain(count)
    attributes = {"position": fountain.velocity, "launch_time": fountain.launch_time}
    vertex = VERTEX.replace(
        "attribute vec4 launch;", "attribute float launch_time;\n#define launch vec4(position, launch_time)"
    )
    geometry = three.BufferGeometry(
        attributes={
            name: three.BufferAttribute(values, normalized=False) for name, values in attributes.items()
        }
    )
    material = three.ShaderMaterial(
        vertexShader=vertex,
        fragmentShader=FRAGMENT,
        uniforms=uniforms(GRAVITY),
        blending="AdditiveBlending",
        transparent=True,
        depthTest=False,
    )
    scene = three.Scene(children=[three.Points(geometry, material, frustumCulled=False)], background="black")
    camera = three.PerspectiveCamera(position=(0, 0, 1))
    return three.Renderer(scene=scene, camera=camera, width=WIDTH, height=HEIGHT, antialias=False)


def tweak(count):
    renderer = show(count)
    material = renderer.scene.children[0].material

    def set_gravity(gravity):
        with material.hold_sync():
            material.uniforms = uniforms(gravity)
            material.needsUpdate = True

    return beside(renderer, set_gravity)
