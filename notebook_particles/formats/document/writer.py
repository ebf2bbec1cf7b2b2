"""A scene as JSON."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...messages import short_repr
from ...model.appearance.colors import Color, rgba
from ...model.appearance.images import ImageData, png_bytes
from ...model.properties.arrays import Array
from ...model.properties.base import HasProperties
from ...model.properties.node import SCENE_LOCK
from ...model.scene import Scene
from ...model.values.frames import FrameArray
from .layout import laid_out
from .registry import FORMAT, IMAGE_BYTES, QUOTED, TAG, VERSION, kind_of

LISTED = 1024  # An array of more numbers than this is packed.


def dumps(scene: Scene) -> bytes:
    """The document for `scene`. It spells out defaults too, so that it does not depend on them."""
    pictures: dict[str, ImageData] = {}
    with SCENE_LOCK:
        effect = _properties(scene, pictures)
    if (size := sum(picture.pixels.nbytes for picture in pictures.values())) > IMAGE_BYTES:
        raise ValueError(
            f"This effect's images take {size >> 20:,} MiB, and a file holds {IMAGE_BYTES >> 20:,}. Shrink them."
        )
    effect["layers"] = effect.pop("layers")  # The long part goes last.
    images = {
        name: base64.b64encode(png_bytes(picture.pixels)).decode() for name, picture in pictures.items()
    }
    document = {"format": FORMAT, "version": VERSION, "effect": effect, "images": images}
    return (laid_out(document) + "\n").encode()


def _properties(owner: HasProperties, pictures: dict[str, ImageData]) -> dict[str, Any]:
    values = {name: owner._trait_values[name] for name in owner.properties} | owner.arguments()
    return {name: _plain(value, pictures) for name, value in values.items()}


def _plain(value: Any, pictures: dict[str, ImageData]) -> Any:
    if isinstance(value, str):
        return (
            {TAG: "text", "lines": value.split("\n")} if "\n" in value or QUOTED.fullmatch(value) else value
        )
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, FrameArray):
        return _array(value.whole())
    if isinstance(value, HasProperties):
        return {TAG: kind_of(value).__name__, **_properties(value, pictures)}
    if isinstance(value, Color):
        return _color(value)
    if isinstance(value, tuple | list):
        return [_plain(item, pictures) for item in value]
    if isinstance(value, Mapping):
        return {name: _named(item, pictures) for name, item in value.items()}
    if isinstance(value, ImageData):
        pictures[name := value.key[:16]] = value
        return {TAG: "image", "name": name}
    if isinstance(value, np.ndarray):
        return _array(value)
    raise TypeError(f"A file cannot hold {short_repr(value)}.")


def _named(value: Any, pictures: dict[str, ImageData]) -> Any:
    """Under a user's own name, no declaration tells a colour from a vector."""
    plain = _plain(value, pictures)
    return {TAG: "color", "rgba": plain} if isinstance(value, Color) and isinstance(plain, list) else plain


def _color(color: Color) -> str | list[float]:
    text = color.hex + ("" if color[3] == 1 else Color((color[3],) * 3).hex[-2:])
    return text if tuple(rgba(text, "")) == color else list(color)


def _array(array: Array) -> dict[str, Any]:
    head = {TAG: "array", "dtype": array.dtype.name}
    if 0 < array.size <= LISTED and np.isfinite(array).all():
        # By way of text, a float32 is 0.1 and not 0.10000000149011612.
        short = array.astype(str).astype(float) if array.dtype.kind == "f" else array
        if np.array_equal(short.astype(array.dtype), array):
            return {**head, "values": short.tolist()}
    data = np.ascontiguousarray(array, array.dtype.newbyteorder("<")).tobytes()
    return {**head, "shape": list(array.shape), "base64": base64.b64encode(data).decode()}
