"""VisPy's thin wrapper of OpenGL, with a hand-written shader that moves the particles."""

from vispy import gloo

from ..particles import FRAGMENT, GRAVITY, VERTEX, Fountain
from .vispy_canvas import offscreen, picture


def scene(count):
    canvas, renderer = offscreen()
    program = gloo.Program(VERTEX, FRAGMENT)
    program["launch"], program["gravity"] = Fountain(count).launch(), GRAVITY
    gloo.set_state("additive")

    def frame(t):
        program["time"] = t
        return picture(canvas, lambda: program.draw("points"))

    return frame, renderer
