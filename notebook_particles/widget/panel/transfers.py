"""Files on their way to and from the browser."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from ...model.scene import Scene
from .editing import library

LARGEST = 256 * 2**20
SAVES = ("json", "html", "gif", "mp4")


class Upload:
    """Joins a file's pieces: Jupyter closes the socket on a message over 10 MiB."""

    def __init__(self) -> None:
        self._data = bytearray()

    def take(self, piece: Mapping[str, Any], data: bytes) -> bytes | None:
        """The whole file, once this is its last piece."""
        name, size = piece["name"], piece["size"]
        if size > LARGEST:
            raise ValueError(f"{name} is {size / 2**20:,.0f} MiB; the limit is {LARGEST // 2**20} MiB.")
        if piece["offset"] == 0:
            self._data.clear()
        # A gap means that another tab has begun an upload since this one did.
        if piece["offset"] != len(self._data):
            raise ValueError(f"{name} did not arrive whole. Try again.")
        self._data += data
        if len(self._data) < size:
            return None
        whole, self._data = bytes(self._data), bytearray()
        return whole


def saved(scene: Scene, suffix: str) -> bytes:
    """What `Effect.save` writes."""
    if suffix not in SAVES:
        raise ValueError(f"The panel saves {', '.join(SAVES)}; got {suffix!r}.")
    with tempfile.TemporaryDirectory() as folder:
        library().Effect.save(scene, path := Path(folder, f"effect.{suffix}"))
        return path.read_bytes()


def opened(name: str, data: bytes) -> Scene:
    """What `load` reads from a file of this name."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, PureWindowsPath(name).name)).write_bytes(data)
        try:
            scene: Scene = library().load(path)
        except (ValueError, OSError) as error:
            raise ValueError(str(error).replace(str(path), path.name)) from None
        return scene
