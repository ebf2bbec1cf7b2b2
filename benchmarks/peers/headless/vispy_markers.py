"""VisPy: its markers, moved in NumPy."""

from vispy.util.transforms import perspective, translate
from vispy.visuals import MarkersVisual
from vispy.visuals.transforms import MatrixTransform, STTransform

from ..particles import FAR, FOV, HEIGHT, NEAR, SIZE, WIDTH, Fountain, colors
from .vispy_canvas import offscreen, picture


def scene(count):
    fountain, rgba = Fountain(count), colors(count)
    canvas, renderer = offscreen()
    markers = MarkersVisual(antialias=0)
    markers.set_gl_state("additive")
    camera = MatrixTransform(translate((0, 0, -1)) @ perspective(FOV, WIDTH / HEIGHT, NEAR, FAR))
    markers.transform = STTransform((WIDTH / 2, -HEIGHT / 2), (WIDTH / 2, HEIGHT / 2)) * camera
    markers.transforms.configure(canvas=canvas, viewport=(0, 0, WIDTH, HEIGHT))

    def frame(t):
        position, rgba[:, 3] = fountain.at(t)
        markers.set_data(position, size=SIZE, face_color=rgba, edge_width=0)
        return picture(canvas, markers.draw)

    return frame, renderer
