"""Scene -> DrawList: columns, atlas and shader assembly."""

from .scene import compile_scene

__all__ = ["compile_scene"]
