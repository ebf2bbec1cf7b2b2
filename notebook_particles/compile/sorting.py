"""The order in which particles are drawn."""

from __future__ import annotations

from ..drawlist import DrawList, Pass
from ..model.scene import Scene
from .layers.base import CompiledLayer


def sort_pass(drawlist: DrawList, drawn: Pass, layers: list[CompiledLayer], scene: Scene) -> None:
    """Make `drawn`, the pass that draws `layers`, follow the scene's `order`."""
