"""Images as people have them, read into the 8-bit sRGB and alpha that an image viewer shows."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, UnidentifiedImageError

from ...messages import short_repr
from .. import limits
from ..properties.arrays import Array, frozen

MOST_PIXELS = 80_000_000  # In one frame. A small file can claim a size that would fill the memory.
_ROUNDING = 1e-4  # How far arithmetic may leave float pixels outside their range.
_STRIP = 1 << 20  # Values converted at a time, so that a large image needs no copies in floats.
_BITS_PER_SAMPLE = 258  # A TIFF tag.
_NARROW_GREYS = {"L;2": 3, "L;4": 15}  # Pillow's names for them, and their white.


@dataclass(frozen=True, eq=False)
class ImageData:
    """A decoded image: (height, width, 4) uint8, top row first, straight alpha."""

    pixels: Array
    path: str | None = None  # As the user typed it, for copied code. It never goes into a saved file.

    @functools.cached_property
    def key(self) -> str:
        return hashlib.sha256(repr(self.pixels.shape).encode() + self.pixels.tobytes()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ImageData) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return repr(self.path) if self.path else f"<{self.pixels.shape[1]} x {self.pixels.shape[0]} image>"


def read_image(source: Any, where: str) -> ImageData:
    """A path, bytes, open file, Pillow image or array, shrunk to fit a texture. An error names the file."""
    if isinstance(source, ImageData):
        return source
    with open_image(source, where) as image:
        if image is not source:
            image.draft(None, (limits.TEXTURE_SIDE,) * 2)  # A JPEG can skip the detail that shrinking drops.
        return ImageData(frame_pixels(image), path_of(source))


def path_of(source: Any) -> str | None:
    """The path as it was typed, if `source` is one."""
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


@contextlib.contextmanager
def open_image(source: Any, where: str, most_pixels: int = MOST_PIXELS) -> Iterator[Image.Image]:
    """Any source as a Pillow image, with its size checked and nothing decoded yet.

    Pillow decodes lazily, so any failure inside the block becomes a ValueError that names the file.
    """
    if isinstance(source, ImageData):
        source = source.pixels
    path = path_of(source)
    is_data = isinstance(source, bytes | bytearray | memoryview)
    if not (path is not None or is_data or isinstance(source, Image.Image) or hasattr(source, "read")):
        source = _from_array(source, where, most_pixels)
    if isinstance(source, io.TextIOBase):
        raise TypeError(f"{where}: the image file is open as text. Open it with mode 'rb'.")
    try:
        with contextlib.ExitStack() as opened:
            if isinstance(source, Image.Image):
                image = source
            else:
                file = io.BytesIO(source) if is_data else source if path is None else _local(path)
                image = opened.enter_context(Image.open(file))
            if image.format == "EPS":  # Pillow would hand it to Ghostscript to run.
                raise ValueError("PostScript is a program, not pixels. Save it as PNG")
            _check_size(image.width, image.height, most_pixels, "it")
            yield image
    except Exception as error:  # Pillow's decoders answer a damaged file with a dozen kinds.
        name = path or getattr(source, "name", None) or getattr(source, "filename", None)
        named = f" {name!r}" if name else ""
        raise ValueError(f"{where}: cannot read the image{named}: {_reason(error).rstrip('.')}.") from error


def frame_pixels(image: Image.Image, shrink: bool = True) -> Array:
    """The current frame, upright, as read-only (height, width, 4) uint8. Call it inside `open_image`."""
    from PIL import ImageOps

    key, whites = _color_key(image), _whites(image)
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image)
    if key is not None:
        image.info["transparency"] = key
    if whites:
        image = _from_deep_grey(image, whites)
    grey = Image.getmodebase(image.mode) == "L"
    if image.mode != "CMYK":
        mode = ("L" if grey else "RGB") + "A" * image.has_transparency_data
        image = image if image.mode == mode else image.convert(mode)
    if shrink:
        image.thumbnail((limits.TEXTURE_SIDE,) * 2)
    return frozen(np.asarray(_in_srgb(image, profile) if profile else image.convert("RGBA")), np.uint8)


def _check_size(width: int, height: int, most_pixels: int, what: str) -> None:
    if not 0 < width * height <= most_pixels:
        raise ValueError(
            f"{what} is {width:,} x {height:,} pixels, and the limit is 1 to {most_pixels:,} in all."
        )


def _local(path: str) -> Path:
    if "://" in path:
        raise ValueError("addresses are not fetched. Download it, and give the file or its bytes")
    return Path(path).expanduser()


def _reason(error: Exception) -> str:
    if isinstance(error, UnidentifiedImageError):
        return "it is damaged, or not in a format that Pillow reads, such as PNG, JPEG, GIF, WebP or TIFF"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def _from_array(source: Any, where: str, most_pixels: int) -> Image.Image:
    if not hasattr(source, "__array__"):
        raise TypeError(
            f"{where} takes a path, bytes, an open file, a Pillow image or an array, got {short_repr(source)}."
        )
    shape = tuple(np.shape(source))  # An array on disk, such as h5py's, tells this without being read.
    channels = shape[2] if len(shape) == 3 else 1
    if len(shape) not in (2, 3) or channels > 4 or 0 in shape:
        hint = " Put the channels last: np.moveaxis(image, 0, -1)." if channels > 4 >= shape[0] else ""
        raise ValueError(
            f"{where}: an image array is (height, width) with up to 4 channels, got {shape}.{hint}"
        )
    _check_size(shape[1], shape[0], most_pixels, f"{where}: the image array")
    array = np.asarray(source)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{where}: an image array holds numbers, got {array.dtype}.")
    if array.dtype != np.uint8:
        is_uint16 = array.dtype.kind == "u" and array.dtype.itemsize == 2
        # As with colours, whole numbers run to 255 only if one is above 1: the rest are masks.
        white = 65535 if is_uint16 else 255 if array.dtype.kind in "iu" and array.max() > 1 else 1
        array = _eight_bits(array, white, f"{where}: {array.dtype} pixels")
    return Image.fromarray(array.reshape(array.shape[:2]) if channels == 1 else array)


def _eight_bits(values: Array, white: int, what: str) -> Array:
    least, most = float(values.min()), float(values.max())
    if not (least >= -_ROUNDING and most <= white + _ROUNDING):
        raise ValueError(f"{what} run from 0 to {white}, got {least:g} to {most:g}. Scale or clip them.")
    result, rows = np.empty(values.shape, np.uint8), max(1, _STRIP // values[0].size)
    for top in range(0, len(values), rows):
        result[top : top + rows] = np.rint(values[top : top + rows].astype(np.float32) * (255 / white))
    return result


def _color_key(image: Image.Image) -> Any:
    """A PNG's transparent colour, where Pillow brings the pixels to 8 bits but not that."""
    key, tiles = image.info.get("transparency"), getattr(image, "tile", None)
    if key is None or image.format != "PNG" or not tiles:
        return None
    stored = tiles[0][3]
    if stored == "RGB;16B":
        return tuple(channel >> 8 for channel in key)
    white = _NARROW_GREYS.get(stored)
    return key * 255 // white if white and key <= white else None


def _whites(image: Image.Image) -> tuple[int, ...]:
    """What white may be in grey of more than 8 bits. Only where the file does not say are there two."""
    if not image.mode.startswith(("I", "F")):
        return ()
    if image.mode == "F":
        return (1,) if image.format == "PPM" else (1, 255)
    bits = getattr(image, "tag_v2", {}).get(_BITS_PER_SAMPLE, (32,))[0]
    if bits <= 16:  # Pillow widens a TIFF's samples without scaling them, and gives signed ones the mode "I".
        return (2 ** (bits - (image.mode == "I")) - 1,)
    return (65535,) if image.mode.startswith("I;16") or image.format in ("PPM", "PNG") else (255, 65535)


def _from_deep_grey(image: Image.Image, whites: tuple[int, ...]) -> Image.Image:
    """Pillow's own conversion clips these modes at 255, so that most of a 16-bit image is white."""
    values = np.asarray(image)
    white = whites[0] if values.max() <= whites[0] + _ROUNDING else whites[-1]
    grey = Image.fromarray(_eight_bits(values, white, f"pixels of mode {image.mode}"))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(values != image.info["transparency"]))
    return grey


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """As RGBA, through the image's colour profile."""
    from PIL import ImageCms

    colors = image.convert(image.mode.removesuffix("A"))
    # Viewers ignore a profile that is damaged, or was left over from another mode.
    with contextlib.suppress(ImageCms.PyCMSError):
        srgb = ImageCms.createProfile("sRGB")
        colors = ImageCms.profileToProfile(colors, io.BytesIO(profile), srgb, outputMode="RGB") or colors
    colors = colors.convert("RGBA")
    if image.mode.endswith("A"):
        colors.putalpha(image.getchannel("A"))
    return colors


def png_bytes(pixels: Array) -> bytes:
    """An image as a plain PNG, to embed in another file."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()
