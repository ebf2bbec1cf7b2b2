"""Matplotlib's `FuncAnimation`. In a notebook it plays as `to_jshtml`, which first draws every frame."""

import imageio_ffmpeg
import matplotlib
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

from . import FPS, HEIGHT, SIZE, WIDTH

matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
matplotlib.rcParams["animation.embed_limit"] = 1000


def animation(positions):
    figure = Figure((WIDTH / 100, HEIGHT / 100), dpi=100, facecolor="black")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-4 / 3, 4 / 3), ylim=(-1, 1))
    axes.axis("off")
    # Markers of one size and colour draw faster than a scatter.
    [dots] = axes.plot([], [], "o", markersize=SIZE * 0.72, markeredgewidth=0, color="deepskyblue")
    return FuncAnimation(figure, lambda i: dots.set_data(*positions[i, :, :2].T), len(positions))


def first_picture(positions):
    return animation(positions).to_jshtml(FPS)


def save(positions, path):
    animation(positions).save(path, writer="ffmpeg", fps=FPS)
