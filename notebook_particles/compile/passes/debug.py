"""Debug views: the scene's own draws, with other fragment shaders."""

from __future__ import annotations

from typing import Any

from ...drawlist import DrawList, Pass
from ..layers.base import CompiledLayer
from ..layers.debug_views import debug_fragment
from ..particles.appearance import blend_factors
from .post import finish, heat_map

_BACKDROP = [0.05, 0.055, 0.075, 1.0]


def debug_passes(drawlist: DrawList, drawn: Pass, layers: list[CompiledLayer], view: str) -> list[Pass]:
    """Rewrite the draws of the pass `drawn` for a view, and return all the passes."""
    layer_of = {name: layer for layer in layers for name in layer.draws}
    parts, step = drawlist.parts, drawn.copy()
    for name in drawn["draws"]:
        draw = parts[f"draw:{name}"]
        changes: dict[str, Any] = (
            {"fragment": debug_fragment(drawlist, "count"), "blend": blend_factors("add")}
            if view == "overdraw"
            else layer_of[name].debug_changes(drawlist, draw, view)
        )
        if changes and view == "bounds":  # A second draw over the picture, left out of the live count.
            parts[f"draw:{name}.bounds"] = draw | changes | {"live_count": None, "depth_write": False}
            parts[f"schedule:{name}.bounds"] = parts[f"schedule:{name}"]
            step["draws"] = [*step["draws"], f"{name}.bounds"]
        elif changes:
            parts[f"draw:{name}"] = draw | changes
    if view == "overdraw":
        step["bits"], step["clear"] = 32, [0.0, 0.0, 0.0, 1.0]
        return [step, heat_map(drawlist)]
    if view != "bounds":
        step["clear"] = _BACKDROP
    return [step, *finish(drawlist, step, None)]
