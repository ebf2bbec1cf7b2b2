"""pygfx: points moved in NumPy, with its supersampling and antialiasing off."""

import os
import tempfile

import numpy as np
import pygfx as gfx
from rendercanvas.offscreen import RenderCanvas

from ..particles import FAR, FOV, HEIGHT, NEAR, SIZE, WIDTH, Fountain, colors


def scene(count):
    # Without it, Mesa's Vulkan prints errors into the table.
    os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
    fountain = Fountain(count)
    canvas = RenderCanvas(size=(WIDTH, HEIGHT), pixel_ratio=1)
    renderer = gfx.WgpuRenderer(canvas, pixel_ratio=1, ppaa="none")
    geometry = gfx.Geometry(positions=np.zeros((count, 3), np.float32), colors=colors(count))
    material = gfx.PointsGaussianBlobMaterial(
        size=SIZE, color_mode="vertex", alpha_mode="add", depth_test=False
    )
    world = gfx.Scene().add(gfx.Points(geometry, material))
    # pygfx's field of view spans the mean of the width and the height.
    fov = 2 * np.degrees(np.arctan(np.tan(np.radians(FOV / 2)) * (1 + WIDTH / HEIGHT) / 2))
    camera = gfx.PerspectiveCamera(fov, WIDTH / HEIGHT, depth_range=(NEAR, FAR))
    camera.local.z = 1
    canvas.request_draw(lambda: renderer.render(world, camera))

    def frame(t):
        geometry.positions.data[:], geometry.colors.data[:, 3] = fountain.at(t)
        geometry.positions.update_full()
        geometry.colors.update_full()
        return np.asarray(canvas.draw())

    return frame, lambda: renderer.device.adapter.summary
