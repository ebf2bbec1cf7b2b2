"""fastplotlib on an offscreen canvas. Its first picture is timed in Python, so it pays nothing for a browser."""

import os
import tempfile

import imageio_ffmpeg
import numpy as np

from . import FPS, HEIGHT, SIZE, WIDTH

os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
os.environ["RENDERCANVAS_FORCE_OFFSCREEN"] = "1"

import fastplotlib as fpl


def pictures(positions):
    figure = fpl.Figure(size=(WIDTH, HEIGHT), canvas="offscreen")
    plot = figure[0, 0]
    dots = plot.add_scatter(positions[0].copy(), colors="#00bfff", sizes=SIZE, mode="simple")
    figure.show(axes_visible=False)
    for frame in positions:
        dots.data[:] = frame
        yield np.asarray(figure.canvas.draw())


def first_picture(positions):
    picture = next(pictures(positions))
    assert (picture[..., 2] > 128).sum() > 2000
    return picture


def save(positions, path):
    writer = imageio_ffmpeg.write_frames(str(path), (WIDTH, HEIGHT), pix_fmt_in="rgba", fps=FPS)
    writer.send(None)
    for picture in pictures(positions):
        writer.send(np.ascontiguousarray(picture))
    writer.close()
