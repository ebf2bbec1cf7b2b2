"""A sheet beside a still texture, and a mesh of 100,000 triangles beside a bare moderngl loop."""

import math

import moderngl
import numpy as np

import notebook_particles as nbp
from notebook_particles.presets.solids import numbered_sheet

from . import bare
from .scenes import fountain
from .timing import race, table

MESH = """#version 330
uniform mat4 camera;
in vec3 position;
in vec2 uv;
out vec2 place;
void main() { gl_Position = camera * vec4(position, 1.0); place = uv; }"""
TEXTURED = """#version 330
uniform sampler2D image;
in vec2 place;
out vec4 result;
void main() { result = vec4(mix(vec3(1.0), texture(image, place).rgb, 0.9), 1.0); }"""


def globe(around=250, up=200, radius=0.6):
    """The vertices, uv and indices of a sphere of 2 * around * up triangles."""
    v, u = np.mgrid[0 : 1 : (up + 1) * 1j, 0 : 1 : (around + 1) * 1j].reshape(2, -1)
    ring = np.sin(np.pi * v)
    vertices = np.column_stack(
        [ring * np.sin(2 * np.pi * u), -np.cos(np.pi * v), ring * np.cos(2 * np.pi * u)]
    )
    corners = (np.arange(up)[:, None] * (around + 1) + np.arange(around)).reshape(-1, 1)
    indices = corners + np.array([0, 1, around + 1, around + 1, 1, around + 2])
    return radius * vertices, np.column_stack([u, v]), indices.reshape(-1, 3)


def bare_mesh(context, vertices, uv, indices, image):
    """Draws the mesh, already in place, with the driver's mipmaps, into a float target, and resolves it."""
    program = context.program(vertex_shader=MESH, fragment_shader=TEXTURED)
    zoom, depth = 1 / math.tan(math.radians(42.5)), -20.1 / 19.9  # The default camera, at z = 1.
    program["camera"] = (0.75 * zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, depth, -1, 0, 0, -4 / 19.9 - depth, 1)
    rows = context.buffer(np.column_stack([vertices, uv]).astype("f4"))
    mesh = context.vertex_array(
        program, [(rows, "3f 2f", "position", "uv")], context.buffer(indices.astype("u4"))
    )
    resolve = context.vertex_array(
        context.program(vertex_shader=bare.SCREEN, fragment_shader=bare.RESOLVE), []
    )
    texture = context.texture(image.shape[1::-1], 4, image[::-1].tobytes())
    texture.build_mipmaps()
    scene = context.texture(bare.SIZE, 4, dtype="f4")
    scene.filter = (moderngl.NEAREST,) * 2
    target = context.framebuffer(scene, context.depth_renderbuffer(bare.SIZE))
    output = context.framebuffer(context.texture(bare.SIZE, 4))

    def frame():
        target.use()
        target.clear(0, 0, 0, 1)
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        texture.use()
        mesh.render()
        output.use()
        context.enable_only(moderngl.NOTHING)
        scene.use()
        resolve.render(moderngl.TRIANGLES, vertices=3)
        pixels = np.empty((bare.SIZE[1], bare.SIZE[0], 4), np.uint8)
        output.read_into(pixels, components=4)
        return pixels

    return frame


def sheets():
    sheet = numbered_sheet()
    scenes = {
        "100,000 particles of 4 px": lambda texture: fountain(100_000, texture=texture),
        "2,000 particles of 40 px": lambda texture: fountain(2_000, size=40, texture=texture),
        "A cube": lambda texture: nbp.Effect(nbp.Cube(texture, size=0.7, spin=(20, 30, 0))),
    }
    for name, scene in scenes.items():
        effects = map(scene, [sheet.image.pixels[:192, :192], sheet, sheet.replace(blend=True)])
        still, played, blended = race(
            *(lambda effect=effect: effect.render(1.1) for effect in effects), seconds=4
        )
        yield name, still, played, played / still, blended, blended / still


def meshes():
    geometry, image = globe(), numbered_sheet().image.pixels
    effect = nbp.Effect(nbp.Mesh(*geometry, image))
    loop = bare_mesh(moderngl.create_context(standalone=True, backend="egl"), *geometry, image)
    if np.abs(loop().astype(int) - np.asarray(effect.render(0))).mean() > 3:
        raise RuntimeError("The bare loop draws another picture, so the two cannot be compared.")
    ours, theirs = race(lambda: effect.render(0), loop, seconds=4)
    yield len(geometry[2]), ours, theirs, ours / theirs


def main():
    table("A sprite sheet", ["Scene", "Still, ms", "Sheet, ms", "Ratio", "Blended, ms", "Ratio"], sheets())
    table("A textured mesh", ["Triangles", "`render`, ms", "Bare loop, ms", "Ratio"], meshes())


if __name__ == "__main__":
    main()
