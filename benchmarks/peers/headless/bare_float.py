"""The bare loop, through our target format and a resolve. Its particles are already in place and never move."""

import moderngl

from ... import bare
from ..particles import MOMENT, Fountain


def scene(count, floats=True):
    context = moderngl.create_context(standalone=True, backend="egl")
    draw, renderer = bare.loop(context, *Fountain(count).at(MOMENT), floats), context.info["GL_RENDERER"]

    def frame(t):
        with context:
            # Only the resolve turns the picture the right way up.
            return draw() if floats else draw()[::-1]

    return frame, lambda: renderer
