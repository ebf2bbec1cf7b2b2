"""The colours of the overdraw view, and its key."""

from __future__ import annotations

import functools

import numpy as np
from PIL import Image, ImageColor

from ...drawlist import Blob, DrawList, Sampler

# For 1, 2, 4 ... 256 fragments. Each is lighter than the last, so the order survives colour blindness.
_COLORS = ("#2a1a78", "#5a1e9e", "#9124a0", "#c4378a", "#e85a62", "#fb8b3c", "#fdbe35", "#f8ec6a", "#ffffff")
_SWATCH = 26, 16  # Pixels of the effect.
_SHARPNESS = 2


@functools.cache
def _images() -> dict[str, tuple[Blob, int, int]]:
    from PIL import ImageDraw, ImageFont  # They load FreeType, which nothing else needs.

    width, height = (side * _SHARPNESS for side in _SWATCH)
    key = Image.new("RGBA", (width * len(_COLORS), height))
    pen, font = ImageDraw.Draw(key), ImageFont.load_default(11 * _SHARPNESS)
    for i, color in enumerate(_COLORS):
        pen.rectangle((i * width, 0, (i + 1) * width, height), color)
        pen.text(((i + 0.5) * width, height / 2), str(2**i), "white" if i < 4 else "black", font, "mm")
    ramp = np.array([ImageColor.getcolor(color, "RGBA") for color in _COLORS], np.uint8)
    return {"u_ramp": (Blob.of(ramp), len(ramp), 1), "u_key": (Blob.of(np.asarray(key)), *key.size)}


def heat_textures(drawlist: DrawList) -> tuple[dict[str, Sampler], dict[str, list[float]]]:
    """Add the blobs, and return the samplers and uniforms that `post/heat.frag` needs."""
    samplers = {
        name: Sampler(blob=drawlist.add_blob(blob), width=width, height=height, filter="linear")
        for name, (blob, width, height) in _images().items()
    }
    return samplers, {"u_key_size": [float(_SWATCH[0] * len(_COLORS)), float(_SWATCH[1])]}
