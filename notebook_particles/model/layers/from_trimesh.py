"""A trimesh mesh or scene as the arguments of `Mesh`. Only its attributes are read, so trimesh is never imported."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from .. import limits
from ..properties.arrays import Array
from .geometry import Geometry, creased

_NO_COLOR = (102, 102, 102)  # What trimesh reports, and writes into files, where none was chosen.
_GUTTER = 4  # Texels around each image of several.


class _Part(NamedTuple):
    vertices: Array
    uv: Array | None
    triangles: Array
    colors: Array
    image: Image.Image | None


def is_trimesh(value: Any) -> bool:
    return hasattr(value, "vertices") or (hasattr(value, "geometry") and hasattr(value, "dump"))


def _part(mesh: Any) -> _Part:
    vertices, triangles = np.asarray(mesh.vertices, float), np.asarray(mesh.faces)
    visual = getattr(mesh, "visual", None)
    kind, material, uv = (getattr(visual, name, None) for name in ("kind", "material", "uv"))
    image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
    colors = np.ones_like(vertices)
    if visual and kind == "vertex":
        colors *= np.asarray(visual.vertex_colors)[:, :3] / 255
    elif visual and kind == "face":
        vertices, triangles = vertices[triangles.ravel()], np.arange(triangles.size).reshape(-1, 3)
        colors = np.repeat(np.asarray(visual.face_colors)[:, :3] / 255, 3, axis=0)
    elif (painted := getattr(visual, "vertex_attributes", {}).get("color")) is not None:
        colors *= painted[:, :3] / (np.iinfo(painted.dtype).max if painted.dtype.kind == "u" else 1)
    tint = getattr(material, "baseColorFactor", getattr(material, "diffuse", None))
    if tint is not None and tuple(tint[:3]) != _NO_COLOR:
        colors *= np.asarray(tint[:3]) / 255
    if uv is None or len(uv) != len(vertices):
        return _Part(vertices, None, triangles, colors, None)
    return _Part(vertices, np.asarray(uv, float)[:, :2], triangles, colors, image)


def _packed(parts: list[_Part]) -> tuple[Array, Array]:
    """One image that holds each part's, repeated as often as its uv asks, and every vertex's place in that."""
    images = {id(part.image): part.image for part in parts}
    across = math.ceil(math.sqrt(len(images)))
    largest = max(
        max(part.image.size) * max(np.ptp(part.uv, axis=0).max(), 1)
        for part in parts
        if part.image and part.uv is not None
    )
    side = int(max(min(max(largest, 64), limits.TEXTURE_SIDE // across - 2 * _GUTTER), 1))
    pitch = side + 2 * _GUTTER
    sheet = np.full(
        (across * pitch, across * pitch, 4), 255, np.uint8
    )  # Its first row is the bottom, as v's is.
    places = {}
    for number, (key, image) in enumerate(images.items()):
        corner = pitch * np.array(divmod(number, across)[::-1])
        if image is None:
            places[key] = corner + pitch / 2, np.zeros(2)
            continue
        uv = np.concatenate([part.uv for part in parts if part.image is image and part.uv is not None])
        low = np.floor(uv.min(axis=0) + 1e-3)
        repeats = np.maximum(np.ceil(uv.max(axis=0) - 1e-3) - low, 1)
        width, height = np.maximum(side // repeats, 1).astype(int)
        enlarged = width >= image.width and height >= image.height
        resample = Image.Resampling.NEAREST if enlarged else Image.Resampling.HAMMING
        tile = np.asarray(image.convert("RGBA").resize((width, height), resample))[::-1]
        used = np.minimum(repeats * (width, height), side).astype(int)
        tiled = tile[np.arange(used[1]) % height][:, np.arange(used[0]) % width]
        (x, y), room = corner, [(_GUTTER, pitch - _GUTTER - length) for length in used[::-1]]
        sheet[y : y + pitch, x : x + pitch] = np.pad(tiled, [*room, (0, 0)], mode="edge")
        places[key] = corner + _GUTTER - low * used / repeats, used / repeats
    texels = [
        places[id(part.image)][0]
        + places[id(part.image)][1] * (part.vertices[:, :2] if part.uv is None else part.uv)
        for part in parts
    ]
    return sheet[::-1], np.concatenate(texels) / len(sheet)


def mesh_arguments(model: Any) -> dict[str, Any]:
    """A scene's meshes are joined, each where the scene places it. Its lines and points are left out."""
    meshes = [model] if hasattr(model, "vertices") else model.dump()
    parts = [_part(mesh) for mesh in meshes if len(getattr(mesh, "faces", ()))]
    if not parts:
        raise ValueError(f"Mesh.vertices: this {type(model).__name__} has no triangles.")
    image: Any = parts[0].image
    uv: Array | None
    if any(part.image is not image for part in parts):
        image, uv = _packed(parts)
    else:
        mapped = [part.uv for part in parts if part.uv is not None]
        uv = np.concatenate(mapped) if len(mapped) == len(parts) else None
    firsts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    triangles = np.concatenate([part.triangles + first for part, first in zip(parts, firsts, strict=False)])
    vertices, colors = np.concatenate([p.vertices for p in parts]), np.concatenate([p.colors for p in parts])
    # One colour needs no array.
    base, plain = tuple(colors[0]), (colors == colors[0]).all() and (image is None or colors[0].min() == 1)
    geometry = creased(Geometry(vertices, uv, triangles, None if plain else colors))
    return {
        **dict(zip(("vertices", "uv", "indices", "colors"), geometry, strict=True)),
        "texture": image,
        "texture_mix": 1.0,
        "base_color": base if plain else "white",
        "shading": 0.7,
    }
