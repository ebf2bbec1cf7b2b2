"""Small effects for the tests of frames and files."""

import numpy as np

import notebook_particles as nbp
from notebook_particles.model.appearance.colors import Color

SHOWN = """
import notebook_particles as nbp
nbp.Effect(nbp.Emitter(velocity=nbp.Sphere()), width=80, height=60)
"""


def slider(width=64, height=48, background="black", **changes):
    """An orange square of 8 px that starts at x = 8 px and moves right at 40 px a second, for one second."""
    square = {
        "count": 1,
        "launch_time": 0,
        "lifetime": 1,
        "position": (8 - width / 2, 0),
        "velocity": (40, 0),
        "size": 8,
        "texture": "square",
        "color": (255, 128, 0),
    }
    camera = nbp.Camera.orthographic(height)
    return nbp.Effect(
        nbp.Emitter(**square | changes), width=width, height=height, background=background, camera=camera
    )


def fountain(**options):
    """A plain fountain."""
    water = nbp.Emitter(
        count=5_000,
        position=(0, -0.6, 0),
        velocity=nbp.Cone(speed=(1.2, 1.6), angle=12),
        acceleration=(0, -1.2, 0),
        lifetime=(1.8, 2.4),
        fade_time=0.6,
        size=(4, 9),
        color="deepskyblue",
        blend="add",
    )
    return nbp.Effect(water, **options)


def assorted():
    """Most kinds of value at once."""
    image = np.arange(6 * 4 * 4, dtype=np.uint8).reshape(6, 4, 4) * 2 + 60
    removed = nbp.Emitter()
    rows = nbp.Emitter.from_function(
        lambda i, rng: {"position": rng.uniform(-0.8, 0.8, 3), "size": 3 + i % 5},
        400,
        texture=[image, "star"],
        force=[lambda p, v, t, k=1.5: -k * p, nbp.Floor(-0.9)],
        color=nbp.OverLife(["#ff000080", ("navy", "gold"), (0.1, 0.2, 0.3, 0.4)], at=[0, 0.3, 1]),
    )
    family = nbp.Emitter(
        count=3,
        velocity=nbp.Cone((0.5, 0.9), 40),
        lifetime=[0.4, 0.5, 0.6],
        path=[(-0.5, 0), (0, 0.2), (0.5, 0)],
        size=nbp.OverLife([1, 2]) * nbp.Normal(6, 1, clip=(1, None)),
        on_death=nbp.Emitter(
            count=20, velocity=nbp.Sphere(0.4), color=nbp.Choice(["red", "lime"], [2, 1]), texture=image
        ),
        blend=nbp.Blend("one", "one_minus_src_color"),
    )
    effect = nbp.Effect(removed, rows, family, width=96, height=72, background=None, seed=7, bloom=0.5)
    effect.remove(removed)
    return effect


VERTEX = """attribute vec2 a_place;
attribute vec2 a_corner;
uniform vec3 u_offset;
uniform vec2 u_viewport;
void main() {
    gl_Position = vec4(a_place + u_offset.xy + 8.0 * a_corner / u_viewport, 0.0, 1.0);
    gl_PointSize = 8.0;
}"""
FRAGMENT = """precision highp float;
uniform vec4 u_tint;  // "Quotes", a \\ and </script> are only text.
void main() { gl_FragColor = u_tint; }"""


def classroom():
    """Solids, sheets, overlays and an edited shader."""
    cells = np.random.default_rng(0).integers(0, 256, (4, 6, 4), np.uint8)
    sheet = nbp.SpriteSheet(cells, 2, 3, 1.5, frames=5, durations=[1, 2, 1, 1, 3])
    edited = nbp.Emitter(
        shader=nbp.ShaderEdit(VERTEX, FRAGMENT),
        attributes={"a_place": [(-0.5, 0.5), (0.5, 0.5), (0, -0.5)]},
        uniforms={"u_tint": Color((0.11, 0.52, 0.73, 1.0)), "u_offset": (0.1, 0.2, 0)},
    )
    thrown = nbp.Emitter(
        count=4, velocity=nbp.Cone(), texture=sheet, overlays=[nbp.Paths([0, 2]), nbp.Arrows(), nbp.Strobe()]
    )
    square = nbp.Mesh([(0, 0), (1, 0), (1, 1), (0, 1)], indices=[(0, 1, 2, 3)], texture=cells, size=0.6)
    return nbp.Effect(
        nbp.Grid(), nbp.Axes(), nbp.Cube(sheet, spin=60), square, thrown, edited, width=160, height=120
    )


def same_pixels(a, b, t=0.7):
    first, second = np.asarray(a.render(t)), np.asarray(b.render(t))
    assert len(np.unique(first.reshape(-1, 4), axis=0)) > 1, "A blank picture proves nothing."
    return np.array_equal(first, second)


def centre_x(pixels):
    """Of whatever is red in a picture, in pixels from the left."""
    pixels = np.asarray(pixels, float)
    weights = ((pixels[..., 0] > 128) * pixels[..., 3]).sum(axis=0)
    return np.average(np.arange(len(weights)) + 0.5, weights=weights)
