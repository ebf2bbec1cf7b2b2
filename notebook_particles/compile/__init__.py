"""Compiles a scene to a draw list: shaders, attribute buffers, textures and passes."""

import importlib
import pkgutil

from .scene import compile_scene

__all__ = ["compile_scene"]

# Modules register with `compile_layer` and `to_glsl` when imported, so a new file needs no other edit.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
