"""An effect as images for a game."""

from __future__ import annotations

from concurrent.futures import Executor

import numpy as np

from ..headless.render import scaled_size
from ..model import limits
from ..model.appearance.sheets import SpriteSheet, check_frames
from ..model.layers.emitter import Emitter
from ..model.properties.arrays import Array
from ..model.properties.numeric import NumericProperty
from ..model.scene import TIME, Scene
from . import animation
from .frames import SCALE, render_frames

CELLS = NumericProperty(1, "integer", "Along one side of a sheet.", min=1, max=limits.TEXTURE_SIDE)
SPRITE_SIDE = 64


def sprite_sheet(
    scene: Scene,
    rows: int,
    cols: int,
    *,
    t: float = 0,
    duration: float | None = None,
    scale: float | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> SpriteSheet:
    """`duration` seconds from `t`, row by row. Without `scale`, the frames shrink as far as the sheet needs."""
    rows, cols = CELLS.convert(rows, "rows"), CELLS.convert(cols, "cols")
    check_frames(rows * cols, "sprite_sheet: rows x cols")
    fitting = min(limits.TEXTURE_SIDE // cols / scene.width, limits.TEXTURE_SIDE // rows / scene.height)
    scale = SCALE.convert(min(1, fitting) if scale is None else scale, "scale")
    width, height = scaled_size(scene.width, scene.height, scale)
    if max(cols * width, rows * height) > limits.TEXTURE_SIDE:
        raise ValueError(
            f"scale={scale:g} makes a sheet of {cols * width} x {rows * height}; the limit is "
            f"{limits.TEXTURE_SIDE} a side. Leave scale out to get the largest that fits."
        )
    start = TIME.convert(t, "t")
    seconds = animation.length(scene, start, duration)
    when = animation.Timing(start, seconds, rows * cols, rows * cols / seconds)
    sheet = np.empty((rows, height, cols, width, 4), np.uint8)
    with animation.recording(scene, when, scale, executor, progress, "Sprite sheet") as frames:
        for number, frame in enumerate(frames):
            sheet[number // cols, :, number % cols] = frame.pixels
    return SpriteSheet(sheet.reshape(rows * height, cols * width, 4), rows, cols, seconds)


def built_in_sprite(name: str) -> Array:
    """The pixels of a sprite that the shader computes."""
    particle = Emitter(count=1, launch_time=0, size=SPRITE_SIDE, texture=name)
    scene = Scene(particle, width=SPRITE_SIDE, height=SPRITE_SIDE, background=None)
    return next(render_frames(scene, [0])).pixels
