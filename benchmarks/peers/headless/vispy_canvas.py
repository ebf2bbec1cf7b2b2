"""VisPy without a window."""

import os

from vispy import app, gloo

from ..particles import HEIGHT, WIDTH


def offscreen():
    """A canvas, and a function that names its renderer."""
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    canvas = app.Canvas(size=(WIDTH, HEIGHT), app="egl")
    canvas.set_current()
    renderer = gloo.gl.glGetParameter(gloo.gl.GL_RENDERER)
    return canvas, lambda: renderer


def picture(canvas, draw):
    canvas.set_current()
    gloo.set_viewport(0, 0, WIDTH, HEIGHT)
    gloo.clear("black")
    draw()
    return gloo.read_pixels()
