"""Images as people have them, read into 8-bit RGBA."""

from __future__ import annotations

import functools
import hashlib
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from . import limits
from .declared import brief
from .numeric import Array, frozen


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded image: (height, width, 4) uint8, top row first, straight alpha."""

    pixels: Array
    path: str | None = None  # As the user typed it, for copied code. It never goes into a saved file.

    @functools.cached_property
    def key(self) -> str:
        return hashlib.sha256(repr(self.pixels.shape).encode() + self.pixels.tobytes()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return repr(self.path) if self.path else f"<{self.pixels.shape[1]} x {self.pixels.shape[0]} image>"


def _from_array(array: Array, where: str) -> Image.Image:
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels > 4 or not array.size or array.dtype.kind not in "biuf":
        raise ValueError(
            f"{where}: an image array is (height, width) with up to 4 channels, got {array.shape}."
        )
    top = 1 if array.dtype.kind in "bf" else 65535 if array.dtype == np.uint16 else 255
    if not (array.min() >= 0 and array.max() <= top):
        raise ValueError(
            f"{where}: {array.dtype} pixels run from 0 to {top}, got {array.min()} to {array.max()}."
        )
    pixels = (
        array if array.dtype == np.uint8 else np.rint(array.astype(np.float32) * (255 / top)).astype(np.uint8)
    )
    return Image.fromarray(pixels.reshape(array.shape[:2]) if channels == 1 else pixels)


def _rgba(image: Image.Image) -> Array:
    image = ImageOps.exif_transpose(image).convert("RGBA")
    image.thumbnail((limits.TEXTURE_SIDE, limits.TEXTURE_SIDE))
    return frozen(np.asarray(image), np.uint8)


def read_image(source: Any, where: str) -> Picture:
    """A path, bytes, open file, Pillow image or array. An error names the file."""
    if isinstance(source, Picture):
        return source
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    if not (path is not None or isinstance(source, bytes | Image.Image) or hasattr(source, "read")):
        if not hasattr(source, "__array__"):
            raise TypeError(f"{where} takes a path, a Pillow image or an array, got {brief(source)}.")
        source = _from_array(np.asarray(source), where)
    try:
        if isinstance(source, Image.Image):
            return Picture(_rgba(source))
        file = (
            Path(path).expanduser()
            if path is not None
            else io.BytesIO(source)
            if isinstance(source, bytes)
            else source
        )
        with Image.open(file) as image:
            return Picture(_rgba(image), path)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        name = path or getattr(source, "name", None) or getattr(source, "filename", None)
        raise ValueError(f"{where}: cannot read the image{f' {name!r}' if name else ''}: {error}") from error
