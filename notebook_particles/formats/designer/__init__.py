"""Particle Designer files: ``.plist`` as cocos2d-x plays it, and ``.pex`` as Starling does."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...model.layers.emitter import Emitter
from ...model.properties.arrays import Array
from ...model.properties.node import SCENE_LOCK
from ...model.scene import Scene
from . import pex, plist, textures
from .default_camera import saved_framing, stage
from .engines import COCOS, STARLING
from .exporting import to_settings
from .importing import to_emitter

MOST_BYTES = 16 * 2**20
_CONTAINERS = {COCOS: plist, STARLING: pex}
_ENGINES = {engine.suffix: engine for engine in _CONTAINERS}


def read(path: Path, texture: Any = None) -> Scene:
    """The effect in a file: one emitter, in pixels, framed by an orthographic camera.

    `texture` replaces the file's own, which is then not looked for.
    """
    engine = _ENGINES[path.suffix.lower()]
    if texture is not None:
        texture = Emitter.properties["texture"].convert(texture, "texture")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        if not data or len(data) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES >> 20} MiB." if data else "it is empty.")
        settings = _CONTAINERS[engine].parse(data)
        found = textures.find(settings, engine, path) if texture is None else (texture, False)
        return stage(to_emitter(settings, engine, *found), saved_framing(settings, engine))
    except ValueError as error:
        raise ValueError(f"Cannot load {path}: {error}") from error


def write(scene: Scene, path: Path, render_sprite: Callable[[str], Array]) -> dict[Path, bytes]:
    """The files that hold `scene`, or a ValueError that lists every property that the format cannot hold.

    `render_sprite` gives a built-in sprite's pixels by its name.
    """
    engine = _ENGINES[path.suffix.lower()]
    with SCENE_LOCK:
        values, image = to_settings(scene, engine, render_sprite)
    # cocos2d takes any file or cached texture of this name before the embedded one, so name it by its content.
    name = f"{path.stem}_{hashlib.sha256(image).hexdigest()[:8]}.png"
    values |= {"textureFileName": name, "textureImageData": textures.packed(image)}
    beside = {path.with_name(name): image} if engine is STARLING else {}  # Starling reads no embedded image.
    return {**beside, path: _CONTAINERS[engine].serialize(values)}
