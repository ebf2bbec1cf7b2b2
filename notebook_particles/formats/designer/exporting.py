"""A scene as a file's settings, where the format can hold it."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...model.layers.emitter import Emitter
from ...model.properties.arrays import Array
from ...model.properties.numeric import NumericProperty
from ...model.scene import Scene
from ...model.values.bounds import bounds
from ...model.values.keyframes import key_times
from .engines import Engine
from .export_looks import write_looks
from .export_motion import source_box, write_motion
from .export_state import ExportState, UnsupportedValue
from .export_timing import write_timing
from .keys import FRAMING
from .settings import LARGEST
from .spread import single

PIXEL_VIEW = (
    20  # World units. An orthographic view of at least this height, with sizes in them, is in pixels.
)

_LEFT_TO_THE_GAME = {
    "layers",
    "width",
    "height",
    "background",
    "camera",
    "seed",
    "precision",
    "streams",
    "order",
    "duration",
}


def to_settings(
    scene: Scene, engine: Engine, render_sprite: Callable[[str], Array]
) -> tuple[dict[str, Any], bytes]:
    """Every key but the texture's, and the texture as a PNG file."""
    draft, image = ExportState(engine), b""
    emitters = [layer for layer in scene.layers if isinstance(layer, Emitter)]
    if len(emitters) != 1 or len(scene.layers) != 1:
        kinds = ", ".join(type(layer).__name__ for layer in scene.layers) or "nothing"
        draft.refused["layers"] = (
            f"it holds one emitter, and this effect has {kinds}; save Effect(emitter) for each"
        )
    foreign = [name for name in scene.arguments() if name not in _LEFT_TO_THE_GAME]
    keyed = [name for emitter in emitters for name in emitter.properties if key_times(emitter, name)]
    if keyed or scene.camera.moves:
        moving = [*keyed, *["camera"] * scene.camera.moves]
        draft.refused |= dict.fromkeys(moving, "nothing in it can change with the effect's clock")
        draft.check()
    for emitter in emitters:
        scale = 1.0
        with draft.holding("camera"):
            scale = _pixels_in_a_unit(scene, emitter)
        _write_framing(draft, scene, emitter, scale)
        write_timing(draft, emitter)
        write_motion(draft, emitter, scale)
        image = write_looks(draft, emitter, scale, render_sprite)
        # Any other property is refused, so that one added to the model is never dropped in silence.
        unhandled = emitter.arguments().keys() - draft.handled - draft.refused.keys()
        foreign += [name for name in emitter.properties if name in unhandled and not _is_off(emitter, name)]
    draft.refused |= dict.fromkeys(foreign, "it has no such feature")
    draft.check()
    return draft.values, image


def _is_off(emitter: Emitter, name: str) -> bool:
    """Whether it is an optional feature, such as drag, that is set to zero."""
    declared = emitter.properties[name]
    is_amount = declared.is_feature and isinstance(declared, NumericProperty)
    return is_amount and not np.any(bounds(getattr(emitter, name)))


def _write_framing(draft: ExportState, scene: Scene, emitter: Emitter, scale: float) -> None:
    x, y, _ = scene.camera.target
    height = scene.camera.height if _is_in_pixels(scene, emitter) else scene.height
    view = (x * scale, y * scale * draft.engine.up, height)
    if max(map(abs, view)) <= LARGEST:  # Or the file would not load.
        draft.values |= zip(FRAMING, (*map(single, view), scene.width, scene.height), strict=True)


def _is_in_pixels(scene: Scene, emitter: Emitter) -> bool:
    return bool((scene.camera.height or 0) >= PIXEL_VIEW and emitter.size_unit == "world")


def _pixels_in_a_unit(scene: Scene, emitter: Emitter) -> float:
    camera = scene.camera
    if _is_in_pixels(scene, emitter):
        return 1.0  # As in an imported effect, which must not grow because its view was zoomed or turned.
    depth = camera.eye[2]
    with contextlib.suppress(UnsupportedValue):  # That is the position's fault, and is listed under it.
        depth -= source_box(emitter.position)[2].base
    if not np.allclose(camera.axes, np.eye(3), atol=1e-6) or (camera.height is None and depth <= 0):
        raise UnsupportedValue("it is flat, and seen straight on; look along -z with +y up")
    return float(scene.height / (camera.height or 2 * depth * math.tan(math.radians(camera.fov / 2))))
