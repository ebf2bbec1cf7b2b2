"""A whole scene as a draw list. Only what changed since the last time is compiled again."""

from __future__ import annotations

import weakref
from dataclasses import dataclass, field

from ..drawlist import DrawList, Pass
from ..model.properties.node import SCENE_LOCK
from ..model.scene import Scene
from .layers.base import CompiledLayer, Screen, compile_layer
from .origin import scene_origin
from .passes.debug import debug_passes
from .passes.depth import depth_passes
from .passes.post import finish
from .shader.by_value import settle_limits
from .shader.places import Origin, measured_from
from .sorting import sort_pass


@dataclass
class _Cache:
    # By revision, seed, stream and origin.
    layers: dict[tuple[int, int, int, Origin], CompiledLayer] = field(default_factory=dict)
    # The layers behind the last list. They keep its buffers and atlases alive, so that the next list can reuse them.
    drawn: list[CompiledLayer] = field(default_factory=list)
    drawlist: DrawList = field(default_factory=DrawList)
    revision: int = -1


_caches: weakref.WeakKeyDictionary[Scene, _Cache] = weakref.WeakKeyDictionary()


def compiled_layers(scene: Scene) -> list[CompiledLayer]:
    """Each layer, compiled. It makes no per-particle buffers, and raises if a layer cannot be drawn."""
    with SCENE_LOCK:
        cache = _caches.setdefault(scene, _Cache())
        origin = scene_origin(scene.layers)
        keys = [
            (layer.revision, scene.seed, stream, origin)
            for layer, stream in zip(scene.layers, scene.streams, strict=True)
        ]
        with measured_from(origin):
            cache.layers = {
                key: cache.layers.get(key) or compile_layer(layer, *key[1:3])
                for key, layer in zip(keys, scene.layers, strict=True)
            }
        return list(cache.layers.values())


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
        draws=[
            draw
            for layer in sorted(layers, key=lambda layer: not layer.solid)
            for draw in layer.visible_draws
        ],
    )
    drawlist.parts["camera"] = scene.camera.part
    drawlist.parts["canvas"] = {
        "width": scene.width,
        "height": scene.height,
        "duration": scene.duration,
        "playback": scene.playback,
        "poster": scene.poster_time,
    }
    if layers and any(layers[0].origin):
        drawlist.parts["canvas"]["origin"] = list(layers[0].origin)
    screen = Screen(scene, settle_limits(drawlist, [system for layer in layers for system in layer.systems]))
    on_screen = [
        name for each in layers if each.layer.visible for name in each.write_screen(drawlist, screen)
    ]
    sort_pass(drawlist, drawn, layers, scene)
    drawlist.parts["passes"] = depth_passes(drawlist, drawn) + (
        debug_passes(drawlist, drawn, layers, debug)
        if debug
        else [drawn, *finish(drawlist, drawn, scene, on_screen)]
    )
    return drawlist


def compile_scene(scene: Scene) -> DrawList:
    with SCENE_LOCK:
        cache = _caches.setdefault(scene, _Cache())
        if cache.revision != scene.revision:
            layers = compiled_layers(scene)
            cache.drawlist = _assemble(scene, layers, scene.debug)
            cache.drawn, cache.revision = layers, scene.revision
        return cache.drawlist


def compile_without_debug(scene: Scene) -> DrawList:
    """The list that draws the real picture, whichever view is on."""
    with SCENE_LOCK:
        return _assemble(scene, compiled_layers(scene), None) if scene.debug else compile_scene(scene)
