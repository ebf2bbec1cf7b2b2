"""The scene's origin, which is subtracted in float64 from every place, so that map coordinates keep their detail."""

from __future__ import annotations

import functools
import itertools
import weakref
from collections.abc import Iterable

import numpy as np

from ..model.layers.axes import Ruler
from ..model.layers.base import Layer
from ..model.layers.color_bar import ColorBar
from ..model.layers.emitter import Emitter
from ..model.layers.mesh import MeshLayer
from ..model.properties.addresses import walk
from ..model.properties.arrays import Array
from ..model.values.bounds import bounds, scalar_bounds
from ..model.values.origins import origin_of_box
from .layers.mesh import mesh_reach
from .shader.places import Origin, place_axes

_known: weakref.WeakKeyDictionary[Layer, tuple[int, Array]] = weakref.WeakKeyDictionary()


@functools.singledispatch
def places(layer: Layer) -> Array:
    """Rows of (x, y, z) that span roughly where a layer is, with NaN where an axis does not matter.

    A kind of layer that registers here must subtract its `CompiledLayer.origin`. Any other keeps the origin at 0.
    """
    return np.array([[-1e30] * 3, [1e30] * 3])


places.register(ColorBar, lambda _: np.empty((0, 3)))
places.register(Ruler, lambda ruler: np.array(ruler.corners))


@places.register
def _mesh_places(mesh: MeshLayer) -> Array:
    corners = np.array(list(itertools.product(*np.transpose(bounds(mesh.geometry.vertices)))))
    return np.array([sign * mesh_reach(mesh, corners, sign * np.eye(3)) for sign in (-1, 1)])


@places.register
def _emitter_places(emitter: Emitter) -> Array:
    found = []
    for node in emitter.timeline.nodes:
        for given in walk(node.emitter):
            if given.value is not None and (axes := place_axes(node, given)) is not None:
                found.append(np.full((2, 3), np.nan))
                found[-1][:, axes] = bounds(given.value)
    speed, pull = (np.abs(bounds(value)).max() for value in (emitter.velocity, emitter.acceleration))
    life, rows = scalar_bounds(emitter.lifetime)[1], np.concatenate(found)
    travel = life * (speed + pull * life / 2)
    return np.concatenate([rows - travel, rows + travel])


def scene_origin(layers: Iterable[Layer]) -> Origin:
    """(0, 0, 0), unless all the layers lie far from there. It ignores the camera, which must move cheaply."""
    rows = [np.full((1, 3), np.nan)]
    for layer in layers:
        if layer not in _known or _known[layer][0] != layer.revision:
            _known[layer] = layer.revision, places(layer)
        rows.append(_known[layer][1])
    return origin_of_box(*(np.nan_to_num(end.reduce(np.concatenate(rows))) for end in (np.fmin, np.fmax)))
