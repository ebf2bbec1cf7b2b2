"""The least that moderngl must do for a frame: draw textured points that are already in place, and read back."""

import math

import moderngl
import numpy as np

SIZE = (640, 480)
BATCH = 1 << 14  # As in our player, a clear elsewhere between batches keeps llvmpipe's threads busy.
POINTS = """#version 330
in vec3 position;
in float alpha;
out vec4 color;
void main() {
    gl_Position = vec4(position.xy * vec2(ZOOM * 0.75, ZOOM), 0.0, 1.0 - position.z);
    gl_PointSize = 4.0;
    color = vec4(0.0, 0.75, 1.0, 1.0) * alpha;
}""".replace("ZOOM", str(1 / math.tan(math.radians(42.5))))
TEXTURED = """#version 330
uniform sampler2D sprite;
in vec4 color;
out vec4 result;
void main() { result = color * texture(sprite, gl_PointCoord); }"""
SCREEN = """#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }"""
RESOLVE = """#version 330
uniform sampler2D scene;
out vec4 result;
void main() { result = texelFetch(scene, ivec2(gl_FragCoord.x, 480.0 - gl_FragCoord.y), 0); }"""


def sprite(side=16):
    y, x = (np.mgrid[:side, :side] + 0.5) * 2 / side - 1
    squared = x * x + y * y
    glow = np.clip(1 - squared, 0, 1) ** 2 / (1 + 4 * squared)
    return np.repeat(np.rint(255 * glow).astype(np.uint8)[..., None], 4, axis=2)


def loop(context, positions, alphas, floats):
    """A function that draws one frame: through a float target and a resolve, or straight into 8 bits."""
    program = context.program(vertex_shader=POINTS, fragment_shader=TEXTURED)
    rows = context.buffer(np.column_stack([positions, alphas]).astype("f4"))
    points = context.vertex_array(program, [(rows, "3f 1f", "position", "alpha")])
    resolve = context.vertex_array(context.program(vertex_shader=SCREEN, fragment_shader=RESOLVE), [])
    texture, scene = context.texture((16, 16), 4, sprite()), context.texture(SIZE, 4, dtype="f4")
    scene.filter = (moderngl.NEAREST,) * 2
    output = context.framebuffer(context.texture(SIZE, 4))
    target = context.framebuffer(scene) if floats else output
    aside = context.simple_framebuffer((1, 1))

    def frame():
        target.use()
        target.clear(0, 0, 0, 1)
        context.enable_only(moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
        context.blend_func = moderngl.ONE, moderngl.ONE
        texture.use()
        for first in range(0, points.vertices, BATCH):
            if first:
                aside.clear()
            points.render(moderngl.POINTS, min(BATCH, points.vertices - first), first=first)
        if floats:
            output.use()
            context.disable(moderngl.BLEND)
            scene.use()
            resolve.render(moderngl.TRIANGLES, vertices=3)
        pixels = np.empty((SIZE[1], SIZE[0], 4), np.uint8)
        output.read_into(pixels, components=4)
        return pixels

    return frame
