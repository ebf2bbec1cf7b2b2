"""The shape of a solid, as arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..properties.arrays import Array

_CREASE = np.cos(np.radians(30))


class Geometry(NamedTuple):
    vertices: Array  # (n, 3)
    uv: Array | None  # (n, 2)
    triangles: Array | None  # (m, 3) rows of `vertices`.
    colors: Array | None = None  # (n, 3)

    @property
    def corners(self) -> Array:
        """The row of `vertices` at each corner of each triangle, as a flat array."""
        return np.arange(len(self.vertices)) if self.triangles is None else self.triangles.ravel()


def rotation_matrix(degrees: Array) -> Array:
    """The matrix of a mesh's rotation: about x, then y, then z."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(about_z @ about_y @ about_x)


def creased(geometry: Geometry) -> Geometry:
    """The same triangles, which share no vertex across an edge sharper than 30°, so that it is shaded as an edge."""
    rows = geometry.corners.astype(np.int64)
    a, b, c = geometry.vertices[rows].astype(float).reshape(-1, 3, 3).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    # An edge runs from each corner to the following one. Its twin runs the other way, in the next triangle.
    corners = np.arange(len(rows))
    following = np.roll(corners.reshape(-1, 3), -1, axis=1).ravel()
    edges, reverses = rows << 32 | rows[following], rows[following] << 32 | rows
    order = np.argsort(edges)
    twins = order[np.minimum(np.searchsorted(edges[order], reverses), len(rows) - 1)]
    smooth = (edges[twins] == reverses) & (
        (normals[corners // 3] * normals[twins // 3]).sum(axis=1) > _CREASE
    )
    here, there = corners[smooth], following[twins[smooth]]
    # Corners that meet across smooth edges take the least number among them.
    labels = corners.copy()
    while (labels[here] != labels[there]).any():
        np.minimum.at(labels, labels[here], labels[there])
        np.minimum.at(labels, labels[there], labels[here])
        labels = labels[labels]
    kept, triangles = np.unique(labels, return_inverse=True)
    uv, colors = (None if each is None else each[rows[kept]] for each in (geometry.uv, geometry.colors))
    return Geometry(geometry.vertices[rows[kept]], uv, triangles.reshape(-1, 3), colors)
