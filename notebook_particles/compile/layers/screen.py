"""What layers that are fixed to the picture have in common: their colours, and quads with a halo."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...drawlist import Attribute, Blob, DrawList, Uniforms
from ...glsl.linker import Source, link
from ...shaders import source
from ..particles.appearance import blend_factors
from .base import add_draw

_CORNERS = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
_DARK, _LIGHT = (0.1, 0.1, 0.12), (0.92, 0.93, 0.95)


def inks(color: Sequence[float] | None, background: Sequence[float] | None) -> Uniforms:
    """``u_color``, which by default stands out from the background, and ``u_halo``, which keeps particles off it."""
    paper = background[:3] if background and background[3] > 0.5 else (1.0, 1.0, 1.0)
    is_light = np.dot(np.power(paper, 2.2), (0.2126, 0.7152, 0.0722)) > 0.19
    return {"u_color": list(color or (*(_DARK if is_light else _LIGHT), 1.0)), "u_halo": [*paper, 0.85]}


def screen_shader(glsl: str, *files: str) -> str:
    """A shader made of `glsl` and these files from ``shaders/screen``."""
    return link(
        tuple(Source("", text) for text in [glsl, *(source(f"screen/{f}") for f in ("screen.glsl", *files))])
    )


def add_quads(
    drawlist: DrawList,
    name: str,
    shaders: tuple[str, str],
    halos: Sequence[Sequence[float]],
    pieces: Sequence[Sequence[float]],
    **fields: Any,
) -> None:
    """Add a draw with a quad for each halo, and then for each piece.

    Its vertex shader gets the quad's numbers as ``a_piece``, and ``a_corner_halo``.
    """
    arrays = {
        "a_piece": np.repeat(np.array([*halos, *pieces], np.float32), len(_CORNERS), axis=0),
        "a_corner_halo": np.array(
            [(*corner, i < len(halos)) for i in range(len(halos) + len(pieces)) for corner in _CORNERS],
            np.float32,
        ),
    }
    vertex, fragment = (drawlist.add_blob(Blob.of(text)) for text in shaders)
    add_draw(
        drawlist,
        name,
        vertex=vertex,
        fragment=fragment,
        attributes={
            key: Attribute(blob=drawlist.add_blob(Blob.of(array)), type="float32", size=array.shape[1])
            for key, array in arrays.items()
        },
        ranges=[[0, len(arrays["a_piece"])]],
        blend=blend_factors("alpha"),
        **fields,
    )
