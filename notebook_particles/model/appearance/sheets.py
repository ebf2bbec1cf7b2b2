"""Textures that play."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from PIL import Image

from ...messages import short_repr
from .. import limits
from ..properties.arrays import Array, numbers
from ..properties.base import REQUIRED, Value
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag
from . import sheet_layout
from .images import ImageData, frame_pixels, open_image, path_of, read_image

_UNTIMED = 100  # Milliseconds that browsers give a frame with no delay.


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 4)


def check_frames(count: int, where: str) -> None:
    if not 1 <= count <= limits.TEXTURES:
        raise ValueError(f"{where} takes 1 to {limits.TEXTURES:,} frames, got {count:,}.")


def _image(value: Any, where: str) -> ImageData | tuple[ImageData, ...]:
    if _is_list(value):
        check_frames(len(value), where)
        return tuple(read_image(frame, f"{where}[{i}]") for i, frame in enumerate(value))
    if isinstance(value, ImageData):
        return value
    with open_image(value, where) as image:
        # Shrinking it whole would mix neighbouring cells, so that waits until the grid is known.
        return ImageData(frame_pixels(image, shrink=False), path_of(value))


def _durations(value: Any, where: str) -> tuple[float, ...]:
    array = numbers(value, where, "a list of numbers")
    if array.ndim != 1 or not array.size or array.min() <= 0:
        raise ValueError(f"{where} needs a number above 0 for each frame, got {short_repr(value)}.")
    return tuple(map(float, array))


def _side(help: str) -> NumericProperty:
    return NumericProperty(1, "integer", help, soft_range=(1, 16), min=1, max=limits.TEXTURE_SIDE)


def _gap(help: str) -> NumericProperty:
    return NumericProperty(0, "integer", help, unit="px", soft_range=(0, 16), min=0, max=limits.SIDE)


def _run(cells: Any, where: str) -> dict[str, int]:
    """The `start` and `frames` of a range, a list of cells in a row, or a tuple of the first and the last."""
    if isinstance(cells, range):
        check_frames(len(cells), where)
    listed = numbers(list(cells), where, "whole numbers")
    if listed.ndim == 1 and listed.size and listed[0] >= 0 and not (listed % 1).any():
        first, last = int(listed[0]), int(listed[-1])
        is_ends = isinstance(cells, tuple) and len(cells) == 2 and first <= last
        if is_ends or (np.diff(listed) == 1).all():
            return {"start": first, "frames": last - first + 1}
    raise ValueError(
        f"{where} takes a count, or a run of neighbouring cells numbered from 0, such as range(8, 16); "
        f"got {short_repr(cells)}."
    )


class SpriteSheet(Value):
    """A texture that plays its cells, row by row from the top left, once every `cycle` seconds.

    On a particle it plays by the particle's age, and on a mesh by the effect's time.

    Parameters
    ----------
    image
        The sheet: a path, bytes, Pillow image or array. A list of images is laid out as a sheet.
    rows, cols
        Its grid. The image need not be a whole multiple of it.
    cycle
        Seconds to play every frame. None plays them once over a particle's life.
    frames
        How many cells are played, if not all. Or a run of cells, such as ``range(8, 16)``, which also sets `start`.
    random_start
        Start each particle or mesh on a random frame.
    blend
        Fade from each frame into the next.
    durations
        Each frame's share of the cycle, in any unit, if they differ.
    margin, spacing
        The pixels around the whole grid, and between one cell and the next.
    start
        The first cell that is played, counting from 0.
    """

    # fmt: off
    image = CustomProperty(REQUIRED, _image, "The sheet, or a list of frames.", group=None, holds=(ImageData,))
    rows = _side("The number of rows in the sheet.")
    cols = _side("The number of columns in the sheet.")
    cycle = NumericProperty(
        None, "scalar", "How long it takes to play every frame. Without it, they last a particle's life.",
        unit="s", soft_range=(0.1, 8), min=0.001)
    frames = NumericProperty(
        None, "integer", "How many cells are used, if not all.",
        soft_range=(1, 64), min=1, max=limits.TEXTURES, unset="all")
    random_start = Flag(False, "Start each particle or mesh on a random frame.")
    blend = Flag(False, "Fade from each frame into the next.")
    durations = CustomProperty(None, _durations, "Each frame's share of the cycle, if they differ.", group=None)
    margin = _gap("The border around the whole grid.")
    spacing = _gap("The gap between one cell and the next.")
    start = NumericProperty(
        0, "integer", "The first cell that is played, counting from 0.",
        soft_range=(0, 63), min=0, max=limits.TEXTURES - 1)
    # fmt: on

    @classmethod
    def from_animation(cls, source: Any, **options: Any) -> SpriteSheet:
        """The frames of an animated GIF, APNG or WebP, with its timing.

        Parameters
        ----------
        source
            A path, bytes, open file or Pillow image. A list of images plays at ten frames a second.
        **options
            `random_start`, `blend`, or a `cycle` that stretches the timing.
        """
        if _is_list(source):
            return cls(source, **{"cycle": len(source) * _UNTIMED / 1000, **options})
        layout, delays = _read_animation(source, "SpriteSheet.from_animation")
        durations = [delay / 1000 for delay in delays] if len(set(delays)) > 1 else None
        return cls(**layout, **{"cycle": sum(delays) / 1000, "durations": durations, **options})

    @property
    def frame_count(self) -> int:
        """How many frames it plays."""
        return int(self.frames or self.rows * self.cols - self.start)

    @property
    def grid(self) -> sheet_layout.Grid:
        """Its rows, columns, margin and spacing."""
        return sheet_layout.Grid(self.rows, self.cols, self.margin, self.spacing)

    def to_pillow(self) -> Image.Image:
        """The whole sheet, to look at or to save for a game."""
        return Image.fromarray(self.image.pixels)

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        cells = given.get("frames")
        if isinstance(cells, range | list | tuple) or np.ndim(cells):  # type: ignore[arg-type]
            given = {**given, **_run(cells, "SpriteSheet.frames")}
        return super()._convert(given)

    def _complete(self, changes: dict[str, Any]) -> dict[str, Any]:
        image = changes["image"]
        if isinstance(image, tuple):
            return changes | _from_list(image, changes)
        rows, cols = changes.get("rows", 1), changes.get("cols", 1)
        height, width = image.pixels.shape[:2]
        if rows > height or cols > width:
            raise ValueError(
                f"SpriteSheet.rows and cols: {rows} rows and {cols} columns do not fit an image "
                f"{height} pixels tall and {width} wide."
            )
        check_frames(rows * cols, "SpriteSheet.rows x cols")
        grid = sheet_layout.Grid(rows, cols, changes.get("margin", 0), changes.get("spacing", 0))
        size = sheet_layout.cell_size(image.pixels, grid)
        if min(size) < 1:
            raise ValueError(
                f"SpriteSheet.margin and spacing: {grid.margin} and {grid.spacing} pixels leave no room for "
                f"{rows} rows and {cols} columns in an image {height} pixels tall and {width} wide."
            )
        if max(width, height) <= limits.TEXTURE_SIDE:
            return changes
        shrunk = sheet_layout.join(sheet_layout.cut(image.pixels, grid), size, rows, cols)
        # The gaps are gone from this image, so copied code must not pair it with the file, which has them.
        path = None if grid.margin or grid.spacing else image.path
        return changes | {"image": ImageData(shrunk, path), "margin": 0, "spacing": 0}

    def _check(self) -> None:
        if self.start and self.start + (self.frames or 1) > self.rows * self.cols:
            raise ValueError(
                f"SpriteSheet.start and frames reach cell {self.start + (self.frames or 1) - 1}, but the last of "
                f"{self.rows} rows of {self.cols} is cell {self.rows * self.cols - 1}."
            )
        if self.frame_count > self.rows * self.cols:
            raise ValueError(
                f"SpriteSheet.frames is {self.frames}, but {self.rows} rows of {self.cols} hold only "
                f"{self.rows * self.cols}."
            )
        if self.durations and len(self.durations) != self.frame_count:
            raise ValueError(
                f"SpriteSheet.durations needs one number for each frame ({self.frame_count}), "
                f"got {len(self.durations)}."
            )


def _layout(pixels: Array, rows: int, cols: int, count: int) -> dict[str, Any]:
    return {
        "image": ImageData(pixels),
        "rows": rows,
        "cols": cols,
        "frames": count if count < rows * cols else None,
    }


def _from_list(pictures: tuple[ImageData, ...], given: dict[str, Any]) -> dict[str, Any]:
    count, start = len(pictures), given.get("start", 0)
    if given.get("margin") or given.get("spacing"):
        raise ValueError("SpriteSheet.margin and spacing describe one image. A list of frames has no gaps.")
    size = max(p.pixels.shape[1] for p in pictures), max(p.pixels.shape[0] for p in pictures)
    rows, cols = given.get("rows"), given.get("cols")
    if rows is None and cols is None:
        rows, cols = sheet_layout.squarest_grid(count, size)
    rows = rows or -(-count // (cols or 1))
    cols = cols or -(-count // rows)
    if rows * cols < count or max(rows, cols) > limits.TEXTURE_SIDE:
        raise ValueError(
            f"SpriteSheet.image: {count} images do not fit {rows} rows of {cols}. Leave those out."
        )
    frames = given.get("frames") or max(count - start, 1)
    if start + frames > count:
        offset = f" from image {start}" if start else ""
        raise ValueError(f"SpriteSheet.frames is {frames}{offset}, but there are {count} images.")
    pixels = sheet_layout.join((picture.pixels for picture in pictures), size, rows, cols)
    return _layout(pixels, rows, cols, frames)


def _read_animation(source: Any, where: str) -> tuple[dict[str, Any], list[float]]:
    """The sheet's layout, and each frame's delay in milliseconds. One frame at a time is held at full size."""
    delays: list[float] = []
    with open_image(source, where) as image:
        # An APNG may start with a still, for viewers that cannot animate.
        shown = range(int(bool(image.info.get("default_image"))), getattr(image, "n_frames", 1))
        check_frames(len(shown), "a sheet")

        def decoded() -> Iterator[Array]:
            before = image.tell()
            for number in shown:
                image.seek(number)
                image.load()  # WebP tells a frame's delay only once it is decoded.
                delays.append(image.info.get("duration") or _UNTIMED)
                yield frame_pixels(image, shrink=False)
            image.seek(before)

        frames = decoded()
        first = next(frames)
        size = first.shape[1], first.shape[0]
        rows, cols = sheet_layout.squarest_grid(len(shown), size)
        pixels = sheet_layout.join(itertools.chain([first], frames), size, rows, cols)
    return _layout(pixels, rows, cols, len(shown)), delays
