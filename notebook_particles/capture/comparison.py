"""How two pictures differ."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..model.appearance.images import frame_pixels, open_image
from ..model.properties.arrays import Array
from ..model.properties.numeric import NumericProperty
from . import comparison_html, png
from .frame import Frame
from .pixels import packed, premultiplied

TOLERANCE = 10  # Two correct renderers differ by this much in rounding and texture filtering.
SAME_RENDERER_TOLERANCE = 1
_ANIMATIONS = ("GIF", "PNG", "WEBP")  # A further frame in a JPEG is only a preview.
_AMOUNT = NumericProperty(0, "integer", "A number of levels or pixels.", min=0)
_MAY_BE_EQUAL = ({None, "16"}, {None, "8"})
_STRIP = 1 << 16  # Pixels measured at a time, which stay in the processor's cache.


class Attributed(NamedTuple):
    """Pixels, and what drew them if that is known."""

    pixels: Array
    renderer: str | None = None
    precision: str | None = None

    def rounds_like(self, other: Attributed) -> bool:
        return bool(self.renderer) and self.renderer == other.renderer and not self.blends_unlike(other)

    def blends_unlike(self, other: Attributed) -> bool:
        # A frame that does not state its precision is of format version 1, which had only 16 bits and 8.
        return self.precision != other.precision and {self.precision, other.precision} not in _MAY_BE_EQUAL


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` found. It is true if `ok`, and displays as a wipe between the pictures and a heat map.

    Attributes
    ----------
    psnr : float
        In decibels, over the four premultiplied channels; infinite for equal pictures.
    max_difference : int
        The largest difference in any channel, from 0 to 255.
    differing_pixels : int
        How many pixels differ by more than `tolerance`.
    tolerance, allow_pixels : int
        Those that were applied.
    differences : ndarray
        Each pixel's largest difference: (height, width) uint8.
    a, b : ndarray
        The pictures: (height, width, 4) uint8.
    renderers : tuple
        What drew each, or None if it does not say.
    """

    psnr: float
    max_difference: int
    differing_pixels: int
    tolerance: int
    allow_pixels: int
    differences: Array
    a: Array
    b: Array
    renderers: tuple[str | None, str | None]

    @property
    def ok(self) -> bool:
        """Whether no more than `allow_pixels` pixels differ."""
        return self.differing_pixels <= self.allow_pixels

    @property
    def diff(self) -> Image.Image:
        """A heat map: black where equal, blue within the tolerance, and from red to yellow beyond it."""
        return Image.fromarray(comparison_html.heat(self.tolerance)[self.differences])

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if not self.max_difference:
            return "Identical."
        count = self.differing_pixels
        allowed = f" ({self.allow_pixels:,} allowed)" if self.allow_pixels else ""
        return (
            f"{'Same' if self.ok else 'Different'}: {count:,} of {self.differences.size:,} pixels "
            f"differ{'s' * (count == 1)} by more than {self.tolerance}{allowed}. "
            f"Largest difference {self.max_difference}, PSNR {self.psnr:.1f} dB."
        )

    def __repr__(self) -> str:
        return f"<Comparison. {self}>"

    def _repr_html_(self) -> str:
        return comparison_html.html(self)


def compare(a: Any, b: Any, *, tolerance: int | None = None, allow_pixels: int = 0) -> Comparison:
    """Compare two pictures of one size, with colour premultiplied by alpha.

    Parameters
    ----------
    a, b
        Frames, arrays, Pillow images or paths.
    tolerance
        How far any channel may differ, of 255. By default 10, or 1 for the same renderer and precision.
    allow_pixels
        How many pixels may differ by more, as those on a mesh's silhouette do between renderers.
    """
    a, b = read_picture(a, "compare: a"), read_picture(b, "compare: b")
    first, second = a.pixels, b.pixels
    if first.shape != second.shape:
        sizes = (f"{pixels.shape[1]} x {pixels.shape[0]}" for pixels in (first, second))
        raise ValueError(f"The pictures differ in size: {' and '.join(sizes)}.")
    if tolerance is None:
        tolerance = SAME_RENDERER_TOLERANCE if a.rounds_like(b) else TOLERANCE
    limit, allowed = _AMOUNT.convert(tolerance, "tolerance"), _AMOUNT.convert(allow_pixels, "allow_pixels")
    differences, squares = _measure(first, second)
    return Comparison(
        psnr=10 * math.log10(255**2 * first.size / squares) if squares else math.inf,
        max_difference=int(differences.max()),
        differing_pixels=int(np.count_nonzero(differences > min(limit, 255))),
        tolerance=limit,
        allow_pixels=allowed,
        differences=differences,
        a=first,
        b=second,
        renderers=(a.renderer, b.renderer),
    )


def read_picture(source: Any, where: str) -> Attributed:
    if isinstance(source, Attributed):
        return source
    if isinstance(source, Frame):
        return Attributed(source.pixels, source.renderer, str(source.precision))
    if (
        isinstance(source, np.ndarray)
        and source.dtype == np.uint8
        and source.shape[2:] == (4,)
        and source.size
    ):
        return Attributed(source)
    with open_image(source, where) as image:
        if image is not source and image.format in _ANIMATIONS and getattr(image, "is_animated", False):
            raise ValueError("it is an animation. Compare one frame at a time, as from a %04d.png sequence")
        pixels, metadata = frame_pixels(image, shrink=False), png.metadata(image)
        return Attributed(pixels, metadata.renderer, metadata.precision)


def _measure(a: Array, b: Array) -> tuple[Array, int]:
    """Each pixel's largest difference, and the sum of the squares of all differences."""
    differences, squares = np.zeros(a.shape[:2], np.uint8), 0
    rows = max(1, _STRIP // a.shape[1])
    for strip in (slice(top, top + rows) for top in range(0, len(a), rows)):
        if np.array_equal(packed(a[strip]), packed(b[strip])):
            continue
        first, second = premultiplied(a[strip]), premultiplied(b[strip])
        gaps = np.maximum(first, second, order="C") - np.minimum(first, second, order="C")
        squares += int(np.square(gaps, dtype=np.uint16).sum(dtype=np.uint64))
        # Shifts bring each channel to the low byte, which is much quicker than a maximum along the last axis.
        for shift in (16, 8):
            gaps = np.maximum(
                gaps, (packed(gaps) >> shift).astype("<u4", copy=False)[..., None].view(np.uint8)
            )
        differences[strip] = packed(gaps)
    return differences, squares
