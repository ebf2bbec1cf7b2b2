"""Pictures from a draw list."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from ..drawlist import MAX_SIDE, DrawList
from . import streams
from .context import run_each

if TYPE_CHECKING:
    from .renderer import Renderer

Rendered = tuple[float, NDArray[Any], str]  # Time, pixels and the name of the renderer.


def scaled_size(width: int, height: int, scale: float) -> tuple[int, int]:
    size = max(1, math.floor(width * scale + 0.5)), max(1, math.floor(height * scale + 0.5))
    if max(size) > MAX_SIDE:
        raise ValueError(
            f"scale={scale:g} makes a picture of {size[0]} x {size[1]}; the limit is {MAX_SIDE} a side."
        )
    return size


def _render(renderer: Renderer, drawlist: DrawList, t: float, size: tuple[int, int]) -> Rendered:
    return t, *renderer.render(drawlist, t, size)


def render(drawlist: DrawList, times: Iterable[float], scale: float) -> Iterator[Rendered]:
    """A picture for each time. The next is drawn while the caller uses this one."""
    canvas = drawlist.parts["canvas"]
    size = scaled_size(canvas["width"], canvas["height"], scale)
    return run_each(_render, ((streams.at(drawlist, t), t, size) for t in times))
