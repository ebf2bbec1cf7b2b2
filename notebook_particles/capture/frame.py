"""One rendered picture."""

from __future__ import annotations

from typing import Any

import numpy as np
from PIL import Image

from ..formats.document.writer import dumps
from ..model.properties.arrays import Array
from ..model.scene import Scene
from . import png
from .atomic_write import PathLike, as_path, write_files
from .embedding import cut_to_moment
from .snapshot import Snapshot, snapshot


class Frame:
    """A picture of an effect: ``np.asarray(frame)`` is (height, width, 4) uint8, top row first, straight alpha.

    That array is read-only; ``np.array(frame)`` is a copy to draw on.

    Attributes
    ----------
    time : float
        The moment that it shows, in seconds.
    scale : float
        Its size over the effect's.
    renderer : str
        The GL driver or browser that drew it.
    """

    def __init__(
        self, pixels: Array, *, time: float, scale: float, renderer: str, scene: Scene | Snapshot
    ) -> None:
        self.pixels = pixels.view()
        self.pixels.flags.writeable = False
        self.time, self.scale, self.renderer = time, scale, renderer
        self._snapshot = scene if isinstance(scene, Snapshot) else snapshot(scene)

    @property
    def width(self) -> int:
        """In pixels."""
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        """In pixels."""
        return int(self.pixels.shape[0])

    @property
    def precision(self) -> int:
        """The `Effect.precision` that it was blended with."""
        return int(self._snapshot.arguments.get("precision", Scene.defaults["precision"]))

    @property
    def effect(self) -> Any:
        """A new copy of the effect as it was when this was rendered."""
        return self._snapshot.thaw()

    def to_pillow(self) -> Image.Image:
        """As an RGBA image."""
        return Image.fromarray(self.pixels)

    def save(self, path: PathLike) -> None:
        """Write a PNG that also holds the time, scale, renderer, package version and, for `load`, the effect."""
        path = as_path(path)
        if path.suffix.lower() != ".png":
            raise ValueError(
                f"A frame is saved as .png, got {path.name!r}. For other formats, use frame.to_pillow().save(...)."
            )
        write_files({path: self.to_png()})

    def to_png(self, *, effect: bool = True) -> bytes:
        """What `save` writes or, with ``effect=False``, the same without the effect."""
        document = dumps(cut_to_moment(self._snapshot.as_scene().thaw(), self.time)) if effect else b""
        return png.encode(self.pixels, png.notes(self), document)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def __repr__(self) -> str:
        return f"<Frame of {self.width} x {self.height} at t={self.time:g}, by {self.renderer}>"

    def _repr_png_(self) -> bytes:
        return self.to_png(effect=False)
