"""A whole scene as a draw list. Only what changed since the last time is compiled again."""

from __future__ import annotations

import weakref
from dataclasses import dataclass, field

from ..drawlist import DrawList, Pass
from ..model.properties.node import SCENE_LOCK
from ..model.scene import Scene
from .layers.base import CompiledLayer, compile_layer
from .passes.debug import debug_passes
from .passes.post import finish


@dataclass
class _Memory:
    # By revision, seed and stream.
    layers: dict[tuple[int, int, int], CompiledLayer] = field(default_factory=dict)
    # The layers behind the last list. They keep its columns and atlases alive for the next to find.
    drawn: list[CompiledLayer] = field(default_factory=list)
    drawlist: DrawList = field(default_factory=DrawList)
    revision: int = -1


_memories: weakref.WeakKeyDictionary[Scene, _Memory] = weakref.WeakKeyDictionary()


def compiled_layers(scene: Scene) -> list[CompiledLayer]:
    """Each layer's shaders and recipes. This does no work for each particle, and raises if one cannot be drawn."""
    with SCENE_LOCK:
        memory = _memories.setdefault(scene, _Memory())
        keys = [
            (layer.revision, scene.seed, stream)
            for layer, stream in zip(scene.layers, scene.streams, strict=True)
        ]
        memory.layers = {
            key: memory.layers.get(key) or compile_layer(layer, *key[1:])
            for key, layer in zip(keys, scene.layers, strict=True)
        }
        return list(memory.layers.values())


def _assemble(scene: Scene, layers: list[CompiledLayer], debug: str | None) -> DrawList:
    drawlist = DrawList()
    for layer in layers:
        drawlist.include(layer.drawlist)
    *colour, alpha = scene.background or (0.0, 0.0, 0.0, 0.0)
    drawn = Pass(
        target="scene",
        scale=1,
        bits=scene.precision,
        depth=any(layer.solid for layer in layers),
        clear=[*(channel * alpha for channel in colour), alpha],
        draws=[draw for layer in sorted(layers, key=lambda layer: not layer.solid) for draw in layer.draws],
    )
    camera = {name: getattr(scene.camera, name) for name in scene.camera.properties}
    drawlist.parts["passes"] = (
        debug_passes(drawlist, drawn, layers, debug)
        if debug
        else [drawn, *finish(drawlist, drawn, scene.bloom)]
    )
    drawlist.parts["camera"] = {name: list(v) if isinstance(v, tuple) else v for name, v in camera.items()}
    drawlist.parts["canvas"] = {
        "width": scene.width,
        "height": scene.height,
        "duration": scene.duration,
        "playback": scene.playback,
        "poster": scene.poster_time,
    }
    return drawlist


def compile_scene(scene: Scene) -> DrawList:
    with SCENE_LOCK:
        memory = _memories.setdefault(scene, _Memory())
        if memory.revision != scene.revision:
            layers = compiled_layers(scene)
            memory.drawlist = _assemble(scene, layers, scene.debug)
            memory.drawn, memory.revision = layers, scene.revision
        return memory.drawlist


def compile_without_debug(scene: Scene) -> DrawList:
    """The list that draws the real picture, whichever view is on."""
    with SCENE_LOCK:
        return _assemble(scene, compiled_layers(scene), None) if scene.debug else compile_scene(scene)
