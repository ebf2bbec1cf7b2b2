"""What pages and reference frames keep of a recording."""

from __future__ import annotations

from ..compile import compile_scene
from ..drawlist import Blob, DrawList
from ..headless import streams
from ..model.layers.overlays import Arrows
from ..model.layers.recording import Recording
from ..model.scene import Scene
from ..model.values.frames import check_embedded

WHOLE_IN_A_FRAME = 100_000  # Positions. A longer recording is cut down to the moment that the frame shows.


def streamed_bytes(drawlist: DrawList) -> int:
    """The size of all the images of its streams."""
    parts = {part["feed"]: part for name, part in drawlist.parts.items() if name.startswith("stream:")}
    return sum(16 * part["width"] * part["height"] * len(part["track"]["times"]) for part in parts.values())


def with_all_images(drawlist: DrawList) -> DrawList:
    """The list with every image of its streams, for a player that has nobody to ask."""
    check_embedded(streamed_bytes(drawlist), "This effect's Recording")
    lengths = {
        p["feed"]: len(p["track"]["times"])
        for name, p in drawlist.parts.items()
        if name.startswith("stream:")
    }
    images = [feed.image(n) for key, feed in streams.feeds(drawlist).items() for n in range(lengths[key])]
    blobs: dict[str, Blob] = {blob.key: blob for blob in images}
    return DrawList(drawlist.parts, drawlist.blobs | blobs)


def cut_to_moment(scene: Scene, t: float) -> Scene:
    """Cut the scene's long recordings down to the frames that its picture at `t` reads."""
    for layer, stream in zip(scene.layers, scene.streams, strict=True):
        if not isinstance(layer, Recording) or layer.positions.shape[0] * layer.count <= WHOLE_IN_A_FRAME:
            continue
        if all(isinstance(overlay, Arrows) for overlay in layer.overlays):  # The others read every frame.
            past = max((ribbon.seconds for ribbon in layer.emitter.ribbons), default=0.0)
            keys = streams.window(compile_scene(scene).parts[f"stream:{stream}.positions"], t, past)
            layer.keep_frames(keys)
    return scene
