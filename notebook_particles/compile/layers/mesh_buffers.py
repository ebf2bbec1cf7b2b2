"""A mesh's buffers. Each is made when first needed, and kept while its geometry stays."""

from __future__ import annotations

import numpy as np

from ...model.layers.geometry import Geometry
from ...model.properties.arrays import Array
from ...model.values.bounds import bounds
from ..shader.attributes import AttributeBuffer, column, literal

_LARGEST_AREA = 1e12  # Where the texture does not change along the surface, one copy has no bound.


def default_uv(vertices: Array) -> Array:
    """The texture stretched over the vertices, as seen along z."""
    low, high = (end[:2] for end in bounds(vertices))
    return np.asarray((vertices[:, :2] - low) / np.where(high > low, high - low, 1))


def _normals(vertices: Array, uv: Array, triangles: Array) -> Array:
    """Vertex normals, each scaled by its triangles' ratio of world area to texture area."""

    def around_each_vertex(values: Array) -> Array:
        return np.bincount(triangles.ravel(), np.repeat(values, 3), len(vertices))

    a, b, c = (vertices[corner].astype(float) for corner in triangles.T)
    faces = np.cross(b - a, c - a)
    p, q, r = (uv[corner].astype(float).T for corner in triangles.T)
    in_texture = np.abs((q - p)[0] * (r - p)[1] - (q - p)[1] * (r - p)[0])
    area = around_each_vertex(np.linalg.norm(faces, axis=1))
    copy = area / np.maximum(around_each_vertex(in_texture), area / _LARGEST_AREA + 1e-300)
    facing = np.stack([around_each_vertex(axis) for axis in faces.T], axis=1)
    # Triangles laid back to back cancel out; either's side will do.
    cancelled = np.linalg.norm(facing, axis=1) <= 1e-6 * area
    for corner in triangles.T:
        facing[corner[cancelled[corner]]] = faces[cancelled[corner]]
    return np.asarray(facing * (copy / np.maximum(np.linalg.norm(facing, axis=1), 1e-150))[:, None])


def _edges(triangles: Array) -> Array:
    ends = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    return np.asarray(np.unique(np.ascontiguousarray(ends).view(np.uint64)).view(np.uint32))


def _in_order(count: int) -> AttributeBuffer:
    return column(("in order", count), np.uint32, 1, "index", lambda: np.arange(count))


class MeshBuffers:
    """The attributes, the indices of triangles or of strips, and those of the edges, each once."""

    def __init__(self, geometry: Geometry, strips: bool) -> None:
        vertices, given_uv, given, colors = geometry
        # Each buffer's closure keeps the arrays alive, so no other can take their ids while it exists.
        position = literal(vertices, 1)
        if given_uv is None:
            uv = column(("uv", position.key), np.float32, 2, "as stored", lambda: default_uv(vertices))
        else:
            uv = literal(given_uv, 1)
        if given is None:
            triangles = _in_order(len(vertices))
        else:
            triangles = column(("triangles", id(given)), np.uint32, 1, "index", lambda: given)
        normal = column(
            ("normal", position.key, uv.key, triangles.key),
            np.float32,
            3,
            "as stored",
            lambda: _normals(vertices, uv.array, triangles.array.reshape(-1, 3)),
        )
        self.attributes = {"a_position": position, "a_uv": uv, "a_normal": normal}
        if colors is not None:
            self.attributes["a_color"] = literal(colors, 1)
        self.edges = column(
            ("edges", triangles.key), np.uint32, 1, "index", lambda: _edges(triangles.array.reshape(-1, 3))
        )
        self.indices = _in_order(len(vertices)) if strips else triangles
        # One long strip would join each face to the next with stray triangles.
        self.ranges = (
            [[first, 4] for first in range(0, len(vertices), 4)]
            if strips
            else [[0, len(vertices) if given is None else given.size]]
        )
        low, high = (0, 1) if given_uv is None else bounds(given_uv)
        self.tiles = bool(np.min(low) < -1e-3 or np.max(high) > 1 + 1e-3)
