"""The font of text in a picture. Its outlines are in the package, so every machine draws the same pixels."""

from __future__ import annotations

import functools
import itertools
import unicodedata
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from ..properties.arrays import Array
from ..properties.simple import Name


class Font(NamedTuple):
    """Lengths are in ems. scripts/font.py makes the file."""

    outlines: dict[
        str, Array
    ]  # Quadratic Bézier curves, (curves, 3, 2), with the pen at the origin and y up.
    advances: dict[str, float]
    kerning: dict[str, float]  # By pair of characters.

    def pens(self, text: str) -> list[float]:
        """Where each character starts, and then where the text ends."""
        steps = (self.advances[c] + self.kerning.get(text[i : i + 2], 0.0) for i, c in enumerate(text))
        return list(itertools.accumulate(steps, initial=0.0))

    def width(self, text: str) -> float:
        return self.pens(text)[-1]


@functools.cache
def font() -> Font:
    with (files(__package__) / "font.npz").open("rb") as file, np.load(file) as data:
        em, characters = int(data["em"]), list(map(chr, data["codes"]))
        outlines = np.split(data["curves"] / em, np.cumsum(data["counts"])[:-1])
        return Font(
            dict(zip(characters, outlines, strict=True)),
            dict(zip(characters, (data["advances"] / em).tolist(), strict=True)),
            {chr(a) + chr(b): shift / em for a, b, shift in data["kerning"].tolist()},
        )


class Text(Name):
    """One line of text that is drawn in the picture."""

    def convert(self, value: Any, where: str) -> str:
        text = super().convert(value, where) or ""
        if missing := [c for c in dict.fromkeys(text) if c not in font().outlines]:
            named = ", ".join(f"{c!r} ({unicodedata.name(c, f'U+{ord(c):04X}')})" for c in missing[:5])
            raise ValueError(
                f"{where} cannot draw {named}. The font has Latin, Greek and Cyrillic letters, and common symbols."
            )
        return text
