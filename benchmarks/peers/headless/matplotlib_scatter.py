"""Matplotlib: a blitted scatter plot, projected in NumPy. It cannot add light, so it blends by alpha."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ..particles import HEIGHT, SIZE, WIDTH, ZOOM, Fountain, colors

POINTS_PER_INCH = 72


def scene(count):
    fountain, rgba = Fountain(count), colors(count)
    figure = Figure(np.divide((WIDTH, HEIGHT), POINTS_PER_INCH), dpi=POINTS_PER_INCH, facecolor="black")
    canvas = FigureCanvasAgg(figure)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-WIDTH / HEIGHT, WIDTH / HEIGHT), ylim=(-1, 1))
    axes.set_axis_off()
    dots = axes.scatter([], [], s=SIZE**2, linewidths=0, animated=True)
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)

    def frame(t):
        position, rgba[:, 3] = fountain.at(t)
        dots.set_offsets(position[:, :2] * (ZOOM / (1 - position[:, 2:])))
        dots.set_facecolor(rgba)
        canvas.restore_region(background)
        axes.draw_artist(dots)
        return np.asarray(canvas.buffer_rgba())

    return frame, lambda: "Agg"
