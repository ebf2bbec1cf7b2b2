"""Pictures from a draw list."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..compile.drawlist import DrawList
from ..model import limits
from ..model.numeric import Array
from .context import run

if TYPE_CHECKING:
    from .player import Player


def scaled_size(width: int, height: int, scale: float) -> tuple[int, int]:
    size = max(1, math.floor(width * scale + 0.5)), max(1, math.floor(height * scale + 0.5))
    if max(size) > limits.SIDE:
        raise ValueError(
            f"scale={scale:g} makes a picture of {size[0]} x {size[1]}; the limit is {limits.SIDE} a side."
        )
    return size


def _render(player: Player, drawlist: DrawList, t: float, size: tuple[int, int]) -> tuple[Array, str]:
    return player.render(drawlist, t, size)


def render(drawlist: DrawList, t: float, scale: float) -> tuple[Array, str]:
    """The pixels at time `t`, and the name of the renderer."""
    canvas = drawlist.parts["canvas"]
    return run(_render, drawlist, t, scaled_size(canvas["width"], canvas["height"], scale))
