"""PNG files with metadata: the time, scale, renderer and effect that made them."""

from __future__ import annotations

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, PngImagePlugin

from ..formats.document.registry import FORMAT
from ..model.properties.arrays import Array
from ..version import __version__

if TYPE_CHECKING:
    from .frame import Frame

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Readers skip a private chunk, whereas they inflate text chunks and refuse large ones.
CHUNK = b"npFx"
CHUNK_BYTES = 1_000_000  # libpng warns about any chunk past 8 MB.
COMPRESSION = 3  # Higher levels take several times as long, for a few percent.


@dataclass(frozen=True)
class PngMetadata:
    """What a PNG records. Each is None in a picture from elsewhere."""

    time: str | None
    scale: str | None
    renderer: str | None
    precision: str | None  # Also None in a frame of format version 1.
    document: bytes | None


def notes(frame: Frame) -> dict[str, object]:
    """The text chunks that `metadata` reads."""
    return {
        "Time": frame.time,
        "Scale": frame.scale,
        "Renderer": frame.renderer,
        "Precision": frame.precision,
    }


def encode(pixels: Array, notes: Mapping[str, object] = {}, document: bytes = b"") -> bytes:
    info, file = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("Software", f"{FORMAT} {__version__}")
    for key, value in notes.items():
        info.add_text(key, str(value))
    for start in range(0, len(document), CHUNK_BYTES):
        info.add(CHUNK, document[start : start + CHUNK_BYTES])
    # Not Image.save, which first imports the readers of four other formats.
    file.write(SIGNATURE)
    for kind, data, _ in PngImagePlugin.getchunks(
        Image.fromarray(pixels), pnginfo=info, compress_level=COMPRESSION
    ):
        PngImagePlugin.putchunk(file, kind, data)
    return file.getvalue()


def metadata(image: Image.Image) -> PngMetadata:
    """The metadata of an open image. Its pixels are not decoded."""
    pieces = [chunk[1] for chunk in getattr(image, "private_chunks", ()) if chunk[0] == CHUNK]
    notes = image.info if str(image.info.get("Software")).startswith(FORMAT) else {}
    time, scale, renderer, precision = map(notes.get, ("Time", "Scale", "Renderer", "Precision"))
    return PngMetadata(time, scale, renderer, precision, b"".join(pieces) or None)


def read_label(path: Path) -> PngMetadata:
    with path.open("rb") as file:
        try:
            return metadata(PngImagePlugin.PngImageFile(file))
        except (OSError, SyntaxError) as error:
            raise ValueError(f"This is not a PNG, or it is damaged ({error}).") from None
