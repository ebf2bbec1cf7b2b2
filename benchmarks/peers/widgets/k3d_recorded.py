"""K3D's time series, as `ours_recorded` is called."""

import functools

import k3d
import numpy as np

from ...recorded import FPS, SIZE
from .k3d_points import build

load = functools.cache(np.load)


def show(path):
    plot, fountain, _ = build(1)
    plot -= fountain
    plot.camera = [0, 0, 1 / np.tan(np.radians(plot.camera_fov / 2)), 0, 0, 0, 0, 1, 0]
    series = {str(i / FPS): frame for i, frame in enumerate(load(path))}
    plot += k3d.points(series, color=0x00BFFF, point_size=SIZE / 2, shader="dot")
    return plot
