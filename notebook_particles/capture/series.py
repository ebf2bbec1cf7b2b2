"""Frames of a scene."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor

from ..compile import compile_scene
from ..headless import pictures
from ..model.quantity import Quantity
from ..model.scene import Scene
from .frame import Frame

SCALE = Quantity(1.0, "scalar", "Multiplies the width and height.", least=1e-3)


def frames(
    scene: Scene, times: Iterable[float | None], scale: float, executor: Executor | None
) -> Iterator[Frame]:
    scale = SCALE.convert(scale, "scale")
    pictures.scaled_size(scene.width, scene.height, scale)
    drawlist = compile_scene(scene)

    def frame(t: float | None) -> Frame:
        time = scene.moment(t)
        pixels, renderer = pictures.render(drawlist, time, scale)
        return Frame(pixels, time=time, scale=scale, renderer=renderer, scene=scene)

    return map(frame, times)
