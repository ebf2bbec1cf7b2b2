"""What the presets share."""

from itertools import combinations

import numpy as np
from PIL.ImageColor import getrgb

from ..model.camera import Camera
from ..model.layers.mesh import Mesh
from ..model.values.curves import OverLife

UP = (0, 1, 0)
COOLING = OverLife(["#fff4d6", "#ffb347", "#ff5a1f", ("#a01808", 0)], at=[0, 0.25, 0.7, 1])


def camera(rise: float = 0.0) -> Camera:
    """A gentle lens that shows y from about -1.1 to 1.1, looking down from `rise`."""
    return Camera(eye=(0, rise, 3), fov=40)


def breath(color: str, alpha: float = 1.0, peak: float = 0.2) -> OverLife:
    """A colour that fades in until the fraction `peak` of its life, and out from there."""
    return OverLife([(color, 0), (color, alpha), (color, 0)], at=[0, peak, 1])


def ground(color: str, background: str, radius: float) -> Mesh:
    """A round floor at y = 0 that fades from `color` at its centre into the background."""
    out, around = (each.ravel() for each in np.mgrid[0:1:9j, 0 : 2 * np.pi : 25j])
    vertices = np.stack([out * np.sin(around), 0 * out, out * np.cos(around)], axis=1)
    quads = [(i, i + 25, i + 26, i + 1) for i in range(8 * 25) if i % 25 < 24]
    share = (1 - out[:, None] ** 2) ** 3
    colors = (share * getrgb(color) + (1 - share) * getrgb(background)) / 255
    return Mesh(vertices, indices=quads, colors=colors, size=radius, name="ground")


def rock() -> Mesh:
    """A lumpy icosahedron, for mesh particles."""
    corners = np.array([np.roll((0, a, b), i) for a in (-1, 1) for b in (-1.6, 1.6) for i in range(3)])
    near = corners @ corners.T > 0
    faces = [
        (a, b, c) if np.linalg.det(corners[[a, b, c]]) > 0 else (a, c, b)
        for a, b, c in combinations(range(12), 3)
        if near[a, b] and near[b, c] and near[c, a]
    ]
    lumps = 1 + 0.16 * np.sin(5 * np.arange(12))[:, None]
    return Mesh(corners * lumps * (1, 0.75, 0.9), indices=faces)
