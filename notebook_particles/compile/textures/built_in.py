"""The built-in sprites that are images: noise is too slow to compute for every fragment."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from PIL import Image

from ...model.appearance.images import ImageData
from ...model.appearance.sheets import SpriteSheet
from ...model.appearance.textures import BUILT_IN_FRAMES
from ...model.properties.arrays import Array, frozen
from ...model.values.random import random_floats

SIDE = 128
_FLAME_SIDE = 96
_NEVER = 1e12  # Seconds. With such a cycle, a particle keeps the frame that it starts on.


def _coordinates(side: int) -> tuple[Array, Array]:
    """The x and y of each texel, from -1 to 1, with y upwards."""
    down, x = (np.mgrid[:side, :side] + 0.5) * (2 / side) - 1
    return x, -down


def _smoothstep(low: float, high: float, x: Array) -> Array:
    share = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _grey(shade: Array, alpha: Array) -> ImageData:
    return ImageData(
        frozen(np.rint(255 * np.stack([shade, shade, shade, alpha], axis=-1).clip(0, 1)), np.uint8)
    )


def _clouds(name: str) -> Array:
    """Fractal noise from about -1 to 1."""
    total = np.zeros((SIDE, SIDE))
    for octave, cells in enumerate((5, 9, 18, 36)):
        grid = Image.fromarray(random_floats(("smoke", name, cells), cells, cells).astype(np.float32) * 2 - 1)
        total += np.asarray(grid.resize((SIDE, SIDE), Image.Resampling.BICUBIC)) * 0.55 ** (octave + 1)
    return total


def _puff() -> ImageData:
    """A ragged, nearly flat puff."""
    x, y = _coordinates(SIDE)
    falloff = np.clip(1 - x * x - y * y, 0, 1)
    alpha = _smoothstep(0, 1, falloff * (1.0 + 1.1 * _clouds("density")) - 0.08) * np.sqrt(falloff)
    return _grey(0.9 + 0.2 * _clouds("shade"), alpha)


def _billows(variant: int) -> ImageData:
    """A heap of round lobes, roughened by noise, lit from above and darker in its creases."""
    x, y = _coordinates(SIDE)
    rim = _smoothstep(1.0, 0.72, np.hypot(x, y))
    x, y = x + 0.1 * _clouds(f"across {variant}"), y + 0.1 * _clouds(f"up {variant}")
    count = 26
    reach, turn, girth, lift = random_floats(("smoke", "lobes", variant), count, 4).T[..., None, None]
    number = np.arange(count)[:, None, None]
    away = 0.6 * np.sqrt((number + reach) / count)  # A sunflower's spiral leaves no holes.
    angle = 2.4 * number + 1.2 * turn + variant
    radius = (0.2 + 0.2 * girth) * (1.15 - 0.4 * away)
    inside = 1 - ((x - away * np.cos(angle)) ** 2 + (y - away * np.sin(angle)) ** 2) / radius**2
    # Each lobe is a cap standing on a dome. A smooth maximum joins them.
    tops = 0.7 * np.sqrt(0.42 - away**2) + 0.1 * lift + 0.6 * radius * inside
    height = np.log(np.exp(30 * tops).sum(axis=0)) / 30
    crease = 1 - np.exp(30 * (tops.max(axis=0) - height))
    down, across = np.gradient(height + 0.012 * _clouds(f"bumps {variant}"), 2 / SIDE)
    lit = (0.3 * across + 0.7 * down + 0.65) / np.sqrt(across**2 + down**2 + 1)
    thickness = (radius * np.clip(inside + 0.45, 0, None) ** 2).sum(axis=0)
    thickness *= np.clip(1 + 0.9 * _clouds(f"density {variant}"), 0.2, None)
    return _grey(0.68 + 0.3 * lit + 0.16 * y - 0.2 * crease, (1 - np.exp(-1.8 * thickness)) * rim)


def _smoke() -> SpriteSheet:
    variants = [_billows(variant) for variant in range(BUILT_IN_FRAMES["smoke"])]
    return SpriteSheet(variants, cycle=_NEVER, random_start=True)


def _rising(name: str, x: Array, y: Array, phase: float) -> Array:
    """Noise from about -1 to 1 that travels upwards, and repeats when `phase` reaches 1."""
    total = np.zeros_like(x)
    for octave, (slant, length, offset) in enumerate(random_floats(("flame", name), 9, 3)):
        beats = 1 + octave // 3
        wave = (-1) ** octave * (0.3 + 0.6 * slant) * x * beats + (0.4 + 0.35 * length) * y * beats
        total += np.sin(2 * np.pi * (wave - beats * phase + offset)) * 0.36 / beats
    return total


def _tongue(phase: float) -> ImageData:
    """A flame with a round, steady base, which tears into tongues towards its tip."""
    x, y = _coordinates(_FLAME_SIDE)
    rim = _smoothstep(1.0, 0.8, np.abs(x)) * _smoothstep(1.0, 0.8, y)
    up = _smoothstep(-0.9, 0.8, y)
    x = x + (0.02 + 0.15 * up) * _rising("sway", x, y, phase)
    y = y + (0.02 + 0.34 * up) * _rising("lick", 1.6 * x, 0.7 * y, phase)
    along = np.where(y < -0.35, (y + 0.35) / 0.62, (y + 0.35) / 1.25)
    heat = 1 - (x / (0.62 - 0.3 * np.clip(along, 0, 1))) ** 2 - along**2
    heat = np.clip(heat - (0.1 + 0.35 * up) * np.abs(_rising("streaks", 2.2 * x, 0.6 * y, phase)), 0, 1)
    edge = _smoothstep(0, 1, heat / (0.3 + 0.7 * (1 - up) ** 4))  # Crisp at the tip, and soft at the base.
    return _grey(np.ones_like(heat), edge * (0.35 + 0.65 * heat**2) * rim)


def _flame() -> SpriteSheet:
    count = BUILT_IN_FRAMES["flame"]
    return SpriteSheet([_tongue(i / count) for i in range(count)], cycle=0.8, random_start=True, blend=True)


_PAINTERS = {
    name: functools.cache(paint) for name, paint in {"puff": _puff, "smoke": _smoke, "flame": _flame}.items()
}


def painted(texture: Any) -> Any:
    """The image or sheet that a built-in's name stands for. Any other texture is returned as it is."""
    return _PAINTERS[texture]() if isinstance(texture, str) and texture in _PAINTERS else texture
