"""Takes a dropped or chosen image, in pieces: Jupyter closes the socket on a message over 10 MiB."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget

from ...model.appearance.images import ImageData, read_image

LARGEST = 256 * 2**20


class Upload(anywidget.AnyWidget):
    """Calls `on_image` with a function that returns the picture, or raises why there is none."""

    _esm = Path(__file__).with_name("upload.js").read_text("utf-8")

    def __init__(self, on_image: Callable[[Callable[[], ImageData]], None], **traits: Any) -> None:
        super().__init__(**traits)
        self._on_image = on_image
        self._data = bytearray()
        self.on_msg(Upload._receive)

    def _receive(self, piece: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        if piece["offset"] == 0:
            self._data.clear()
        # A gap means that another tab has begun an upload since this one did.
        whole = piece["offset"] == len(self._data) and piece["size"] <= LARGEST
        self._data += b"".join(buffers) if whole else b""
        more = whole and len(self._data) < piece["size"]
        try:
            if not more:
                self._on_image(lambda: self._read(piece["name"], piece["size"]))
                self._data.clear()
        finally:
            self.send({"id": piece["id"], "more": more})

    def _read(self, name: str, size: int) -> ImageData:
        if size > LARGEST:
            raise ValueError(f"{name} is {size / 2**20:,.0f} MiB; the limit is {LARGEST // 2**20} MiB.")
        if len(self._data) != size:
            raise ValueError(f"{name} did not arrive whole. Try again.")
        return read_image(bytes(self._data), name)
