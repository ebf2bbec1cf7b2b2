"""A file's texture: embedded in it, or beside it."""

from __future__ import annotations

import base64
import contextlib
import gzip
import os
import unicodedata
import zlib
from pathlib import Path
from typing import NamedTuple

from ...messages import short_repr
from ...model.appearance.images import MOST_PIXELS, ImageData, frame_pixels, open_image, path_of
from .engines import COCOS, Engine
from .settings import Settings

MOST_INFLATED = 32 * 2**20  # Bytes: twice an uncompressed image of the largest size that is drawn.
MOST_EMBEDDED_PIXELS = 4096 * 4096
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Texture(NamedTuple):
    picture: ImageData
    straight: bool  # Whether the engine leaves its colour unmultiplied by its alpha.


def find(settings: Settings, engine: Engine, path: Path) -> Texture:
    """The texture of the file at `path`. cocos2d prefers the named image, and Sparrow the embedded one."""
    name, data = settings.text("textureFileName"), settings.data("textureImageData")
    file = None
    try:
        file = _beside(path.parent, name, engine) if engine is COCOS or not data else None
        if file:
            return _decoded(file, f"its texture {short_repr(name)} is damaged", engine, MOST_PIXELS)
        if data:
            where = f"its embedded texture {short_repr(name)}" if name else "its embedded texture"
            return _decoded(_unpacked(data, where), f"{where} is damaged", engine, MOST_EMBEDDED_PIXELS)
        if name:
            raise ValueError(
                f"its texture {short_repr(name)} is missing: not embedded, and not in the file's folder."
            )
        raise ValueError("it names no texture and embeds none.")
    except ValueError as error:
        advice = "Give an image or a built-in sprite with texture=."
        with contextlib.suppress(ValueError):  # Several that differ only in case: suggest none.
            if (namesake := _beside(path.parent, f"{path.stem}.png", engine)) not in (None, file):
                advice = f"To use the image beside it, load it with texture={str(namesake)!r}."
        raise ValueError(f"{error} {advice}") from error


def packed(image: bytes) -> str:
    """An image file as the formats embed it."""
    return base64.b64encode(gzip.compress(image, mtime=0)).decode()


def _decoded(source: Path | bytes, where: str, engine: Engine, most_pixels: int) -> Texture:
    with open_image(source, where, most_pixels) as image:
        image.info.pop("icc_profile", None)  # The engines show the stored colours.
        straight = engine is COCOS and (image.format, image.mode) == ("PNG", "LA")
        return Texture(ImageData(frame_pixels(image), path_of(source)), straight)


def _unpacked(data: str | bytes, where: str) -> bytes:
    try:
        if isinstance(data, str):
            data = base64.b64decode(data + "==")  # Skips white space; some exporters leave the padding off.
        if not data.startswith((b"\x1f\x8b", b"\x78")):
            return data
        inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
        image = inflater.decompress(data, MOST_INFLATED + 1)
    except (ValueError, zlib.error) as error:
        raise ValueError(f"{where} is damaged: {error}.") from error
    if len(image) > MOST_INFLATED:
        raise ValueError(f"{where} inflates past the limit of {MOST_INFLATED >> 20} MiB.")
    if not inflater.eof:
        raise ValueError(f"{where} is damaged: its data ends early.")
    return image


def _beside(folder: Path, name: str, engine: Engine) -> Path | None:
    """The named file, within `folder`. Names often hold a path from the author's own machine."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
    routes = [parts[-1:], parts] if engine is COCOS else [parts, parts[-1:]]
    for trigger_path in routes:
        file = _follow(folder, trigger_path)
        if file and file.is_file():
            return file
    return None


def _follow(folder: Path, trigger_path: list[str]) -> Path | None:
    """Each step is picked from a listing, so no name can lead up or away; links are checked as they are met."""
    place, root = folder, folder.resolve()
    for step in trigger_path:
        found = [entry.name for entry in place.iterdir()] if place.is_dir() else []
        matches = [step] if step in found else sorted(n for n in found if _folded(n) == _folded(step))
        if len(matches) > 1:
            raise ValueError(f"its texture {short_repr(step)} could be any of {', '.join(matches)}.")
        if not matches:
            return None
        place = place / matches[0]
        if not Path(os.path.realpath(place)).is_relative_to(root):
            return None
    return place


def _folded(name: str) -> str:
    """As Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()
