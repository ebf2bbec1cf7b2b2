"""Debug views: the scene's own draws, with other fragment shaders."""

from __future__ import annotations

from typing import Any

from ...drawlist import Blob, Draw, DrawList, Pass
from ...glsl.syntax import without_comments
from ...shaders import source
from ..layers.base import CompiledLayer
from ..layers.mesh import CompiledMesh
from ..particles.appearance import blend_factors
from ..shader.instrument import as_function
from .post import finish, heat_map

_BACKDROP = [0.05, 0.055, 0.075, 1.0]
# What a view reads from the vertex shader. A user's own may lack it, and is then drawn as it is.
_SPRITE_NEEDS = ("varying vec4 v_sprite", "varying vec2 v_axis", "attribute vec2 a_corner")


def _declares(glsl: str, *declarations: str) -> bool:
    code = " ".join(without_comments(glsl).split())
    return all(f"{declaration};" in code for declaration in declarations)


def _fragment(drawlist: DrawList, *names: str) -> str:
    return drawlist.add_blob(
        Blob.of("\n".join(map(source, ["header.glsl", *(f"debug/{n}.frag" for n in names)])))
    )


def _sprite_changes(drawlist: DrawList, vertex: str, view: str) -> dict[str, Any]:
    changes = {"fragment": _fragment(drawlist, "sprite", f"sprite_{view}"), "blend": blend_factors("alpha")}
    if view == "wireframe":
        wrapped = as_function(vertex, "sprite_main") + source("debug/sprite_wireframe.vert")
        changes["vertex"] = drawlist.add_blob(Blob.of(wrapped))
    return changes


def _solid_changes(drawlist: DrawList, body: CompiledMesh, vertex: str, view: str) -> dict[str, Any]:
    if view == "bounds" or (view == "uv" and not _declares(vertex, "varying vec2 v_uv")):
        return {}
    changes: dict[str, Any] = {"fragment": _fragment(drawlist, f"solid_{view}")}
    if view == "wireframe":
        edges = body.surface.edges
        changes |= {"primitive": "lines", "indices": drawlist.add_blob(edges.blob), "depth_write": False}
        changes["ranges"] = [[0, len(edges.array)]]
    return changes


def _changes(drawlist: DrawList, draw: Draw, body: CompiledMesh | None, view: str) -> dict[str, Any]:
    """What a view replaces in a draw."""
    if view == "overdraw":
        return {"fragment": _fragment(drawlist, "count"), "blend": blend_factors("add")}
    vertex = drawlist.blobs[draw["vertex"]].text
    if body:
        return _solid_changes(drawlist, body, vertex, view)
    if draw["primitive"] == "sprites" and _declares(vertex, *_SPRITE_NEEDS):
        return _sprite_changes(drawlist, vertex, view)
    return {}


def debug_passes(drawlist: DrawList, drawn: Pass, layers: list[CompiledLayer], view: str) -> list[Pass]:
    """Rewrite the draws of the pass `drawn` for a view, and return all the passes."""
    bodies = {layer.name: layer for layer in layers if isinstance(layer, CompiledMesh)}
    parts, step = drawlist.parts, drawn.copy()
    for name in drawn["draws"]:
        draw = parts[f"draw:{name}"]
        changes = _changes(drawlist, draw, bodies.get(name), view)
        if changes and view == "bounds":  # Over the picture, as a second draw that the live count skips.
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
