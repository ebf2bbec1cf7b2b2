"""The fields of a draw that the "wireframe", "uv" and "bounds" debug views replace."""

from __future__ import annotations

from typing import Any

from ...drawlist import Blob, Draw, DrawList
from ...glsl.linker import preprocess
from ...glsl.syntax import as_function, without_comments
from ...shaders import source
from ..particles.appearance import blend_factors
from ..shader.attributes import AttributeBuffer

# What a view reads from the vertex shader. An edited shader may lack these, and is then drawn unchanged.
_SPRITE_NEEDS = ("varying vec4 v_sprite", "varying vec2 v_axis", "attribute vec2 a_corner")


def _declares(drawlist: DrawList, draw: Draw, *declarations: str) -> bool:
    code = " ".join(without_comments(drawlist.blobs[draw["vertex"]].text).split())
    return all(f"{declaration};" in code for declaration in declarations)


def debug_fragment(drawlist: DrawList, *names: str, flat: bool = False) -> str:
    """Add a fragment shader made of these files from ``shaders/debug``, and return its key."""
    files = ["header.glsl", *["looks/flat.glsl"] * flat, *(f"debug/{name}.frag" for name in names)]
    return drawlist.add_blob(Blob.of(preprocess("\n".join(map(source, files)), {"USE_FACING": flat})))


def sprite_changes(drawlist: DrawList, draw: Draw, view: str) -> dict[str, Any]:
    """The changes for a draw of sprites. Any other draw gets none."""
    if draw["primitive"] != "sprites" or not _declares(drawlist, draw, *_SPRITE_NEEDS):
        return {}
    flat = _declares(drawlist, draw, "varying vec3 v_to_u, v_to_v, v_to_w")
    changes = {
        "fragment": debug_fragment(drawlist, "sprite", f"sprite_{view}", flat=flat),
        "blend": blend_factors("alpha"),
    }
    if view == "wireframe":
        wrapped = as_function(drawlist.blobs[draw["vertex"]].text, "sprite_main")
        changes["vertex"] = drawlist.add_blob(Blob.of(wrapped + source("debug/sprite_wireframe.vert")))
    return changes


def mesh_changes(drawlist: DrawList, draw: Draw, view: str, edges: AttributeBuffer) -> dict[str, Any]:
    """The changes for a draw of triangles. `edges` holds the indices of its wireframe."""
    if view == "bounds" or (view == "uv" and not _declares(drawlist, draw, "varying vec2 v_uv")):
        return {}
    changes: dict[str, Any] = {"fragment": debug_fragment(drawlist, f"solid_{view}")}
    if view == "wireframe":
        changes |= {"primitive": "lines", "indices": drawlist.add_blob(edges.blob), "depth_write": False}
        changes["ranges"] = [[0, len(edges.array)]]
    return changes
