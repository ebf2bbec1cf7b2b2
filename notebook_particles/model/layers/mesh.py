"""Opaque, textured solids."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from ...messages import short_repr
from ..appearance.sheets import SpriteSheet
from ..appearance.textures import Textures
from ..properties.arrays import Array, frozen, numbers
from ..properties.base import REQUIRED, Property
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag, Option
from ..shader_edit import shader_property
from ..shader_inputs import uniforms_property
from ..values.bounds import bounds
from ..values.keyframes import Keyframes
from ..values.origins import frozen_points
from .base import Layer
from .from_trimesh import is_trimesh, mesh_arguments
from .geometry import Geometry

_FASTEST = 360_000  # Degrees a second: a turn as short as the shortest period.
_SLOWEST = 1e-9
FILTER_HELP = 'How an image is sampled between its pixels. "nearest" keeps pixel art crisp.'


class Angles(NumericProperty):
    """Degrees about x, y and z. One number is about y, as on a turntable."""

    def convert(self, value: Any, where: str) -> Any:
        return super().convert((0, value, 0) if isinstance(value, int | float | np.number) else value, where)


class MeshLayer(Layer):
    """What `Cube` and `Mesh` share. Solids are drawn first, and hide the particles behind them."""

    abstract = True
    positional = True
    # fmt: off
    texture = Textures(
        None, "An image, a SpriteSheet or a built-in sprite's name. Without one, it is all base colour.",
        lists=False, group="Looks", affects={"timing"})
    position = NumericProperty(
        (0, 0, 0), "vector", "The position of the mesh's origin.",
        unit="units", soft_range=(-2, 2), keyed=True, group="Place")
    size = NumericProperty(
        1.0, "scalar", "The scale factor of the vertices.",
        soft_range=(0, 2), min=0, keyed=True, group="Place", affects={"extent"})
    rotation = Angles(
        (0, 0, 0), "vector", "The rotation, anticlockwise about x, then y, then z.",
        unit="°", soft_range=(-180, 180), keyed=True, group="Place")
    spin = Angles(
        (0, 0, 0), "vector", "The angular speed about each axis.",
        unit="°/s", soft_range=(-180, 180), min=-_FASTEST, max=_FASTEST, keyed=True, group="Place",
        affects={"timing"})
    base_color = NumericProperty(
        "white", "color", "The colour under the texture. Solids are opaque, so its alpha is not used.",
        keyed=True, group="Looks")
    texture_mix = NumericProperty(
        0.9, "scalar", "The texture's share of the colour; the rest is the base colour.",
        min=0, max=1, keyed=True, group="Looks")
    shading = NumericProperty(
        None, "scalar", "How much a face darkens as it turns away from the camera.",
        min=0, max=1, keyed=True, group="Looks")
    cull = Flag(
        True, "Skip triangles that face away. Their corners run clockwise in the picture.",
        group="Looks")
    filter = Option("linear", ("linear", "nearest"), FILTER_HELP, group="Looks", keyword_only=True)
    shader = shader_property()
    uniforms = uniforms_property()
    # fmt: on

    @property
    def geometry(self) -> Geometry:
        """Its shape, before `size`, `rotation` and `position`."""
        raise NotImplementedError

    @property
    def turn_times(self) -> tuple[float | None, ...]:
        """Seconds for one turn about each axis, or None where it does not spin. With keys, after the last."""
        spin = self.spin.values[-1] if isinstance(self.spin, Keyframes) else self.spin
        return tuple(360 / abs(rate) if abs(rate) > _SLOWEST else None for rate in spin)

    @property
    def repeats(self) -> tuple[float, ...]:
        plays = isinstance(self.texture, SpriteSheet) and self.texture.frame_count > 1
        return tuple(filter(None, [*self.turn_times, self.texture.cycle if plays else None]))

    def _check(self) -> None:
        if isinstance(self.texture, SpriteSheet) and self.texture.cycle is None:
            raise ValueError(
                f"{type(self).__name__}.texture: a sheet with no cycle plays over a life, and only particles "
                "have one. Give it seconds, such as SpriteSheet(image, rows, cols, cycle=1)."
            )


def _unit_cube() -> Geometry:
    x, y, z = np.eye(3)
    # Each face's right and up, seen from outside. Their cross product points out.
    faces = [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)]
    corners = [(0, 0), (1, 0), (0, 1), (1, 1)]  # In the order of a strip.
    vertices = [
        np.cross(right, up) / 2 + (u - 0.5) * right + (v - 0.5) * up
        for right, up in faces
        for u, v in corners
    ]
    triangles = 4 * np.arange(6)[:, None, None] + [(0, 1, 2), (2, 1, 3)]
    return Geometry(
        frozen(np.array(vertices)), frozen(np.array(corners * 6)), frozen(triangles.reshape(-1, 3), np.uint32)
    )


_UNIT_CUBE = _unit_cube()


class Cube(MeshLayer):
    """A cube with the whole texture on every face, upright and not mirrored when seen from outside.

    ``Cube(texture, size=0.5, spin=(0, 45, 0))``. Its colour is ``mix(base_color, texel, texture_mix)``.
    """

    size = NumericProperty(
        0.5,
        "scalar",
        "The length of an edge.",
        unit="units",
        soft_range=(0, 2),
        min=0,
        keyed=True,
        group="Place",
        affects={"extent"},
    )
    primitive = Option(
        "triangles",
        ("triangles", "strip"),
        "One list of 36 indices, or six strips of four. The picture is the same.",
        group="Looks",
    )

    @property
    def geometry(self) -> Geometry:
        return _UNIT_CUBE


def _vertices(value: Any, where: str) -> Array:
    array = numbers(value, where, "an (n, 3) array")
    if array.ndim != 2 or array.shape[1] not in (2, 3) or len(array) < 3:
        raise ValueError(f"{where} needs three or more rows of (x, y, z) or (x, y), got shape {array.shape}.")
    return frozen_points(np.pad(array, [(0, 0), (0, 3 - array.shape[1])]))


def _uv(value: Any, where: str) -> Array:
    array = numbers(value, where, "an (n, 2) array")
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"{where} needs a row of (u, v) for each vertex, got shape {array.shape}.")
    return frozen(array)


def _colors(value: Any, where: str) -> Array:
    array = numbers(value, where, "an (n, 3) array")
    if array.ndim != 2 or array.shape[1] != 3:
        raise ValueError(f"{where} needs a row of (r, g, b) for each vertex, got shape {array.shape}.")
    if array.dtype == np.uint8:
        return frozen(array / 255)
    if array.size and not 0 <= array.min() <= array.max() <= 1:
        raise ValueError(f"{where} run from 0 to 1, got {array.min():g} to {array.max():g}.")
    return frozen(array)


def _indices(value: Any, where: str) -> Array:
    array = numbers(value, where, "an (n, 3) array of whole numbers")
    if array.ndim == 2 and array.shape[1] == 4:
        array = array[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    if not array.size or array.size % 3 or array.shape[1:] not in ((), (3,)) or not array.ndim:
        raise ValueError(
            f"{where} needs three numbers for each triangle, or rows of four for quads; got shape {array.shape}."
        )
    wrong = (array < 0) | (array >= 2**32) | (array != np.floor(array))
    if wrong.any():
        raise ValueError(
            f"{where} are rows of vertices, counted from 0; got {short_repr(array[wrong][0].item())}."
        )
    return frozen(array.reshape(-1, 3), np.uint32)


class Mesh(MeshLayer):
    """Textured triangles. It takes the keywords of `Cube`, except `primitive`.

    Parameters
    ----------
    vertices
        (n, 3) or (n, 2) positions. Or a trimesh mesh or scene, which brings its triangles, texture and
        colours with it: ``Mesh(trimesh.load("ship.glb"))``.
    uv
        (n, 2) places in the texture, from (0, 0) at its bottom left to (1, 1) at its top right; beyond that
        it repeats. By default the texture is stretched over the mesh as seen along z.
    indices
        Three rows of `vertices` for each triangle, or four for each quad, anticlockwise from outside. By
        default each three vertices in turn are a triangle.
    colors
        (n, 3) colours from 0 to 1, which multiply the surface's.
    """

    vertices = CustomProperty(REQUIRED, _vertices, "A row of (x, y, z) for each vertex.", group=None)
    uv = CustomProperty(
        None, _uv, "Each vertex's place in the texture; (0, 0) is the bottom left.", group=None
    )
    indices = CustomProperty(
        None, _indices, "Three vertex numbers for each triangle, anticlockwise.", group=None
    )
    colors = CustomProperty(
        None, _colors, "Each vertex's colour, which multiplies the surface's.", group=None, keyword_only=True
    )
    # These come first in a call.
    properties: ClassVar[dict[str, Property]] = {
        "vertices": vertices,
        "uv": uv,
        "indices": indices,
        **MeshLayer.properties,
    }

    @property
    def geometry(self) -> Geometry:
        return Geometry(self.vertices, self.uv, self.indices, self.colors)

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if is_trimesh(model := given.get("vertices")):
            for name in {"uv", "indices", "colors"} & given.keys():
                raise TypeError(
                    f"Mesh.{name} comes from the trimesh object. Leave it out, or change it there."
                )
            given = mesh_arguments(model) | {name: v for name, v in given.items() if name != "vertices"}
        return super()._convert(given)

    def _check(self) -> None:
        super()._check()
        count = len(self.vertices)
        for name in ("uv", "colors"):
            if (rows := getattr(self, name)) is not None and len(rows) != count:
                raise ValueError(f"Mesh.{name} needs one row per vertex ({count}), got {len(rows)}.")
        if self.indices is None and count % 3:
            raise ValueError(f"Mesh.indices is needed, since {count} vertices do not divide into threes.")
        if self.indices is not None and (last := int(bounds(self.indices)[1].max())) >= count:
            raise ValueError(f"Mesh.indices reaches {last}, but the vertices are 0 to {count - 1}.")
