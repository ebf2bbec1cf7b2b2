"""Numerals and the names of the axes as pen strokes, so that labels need no font and are sharp at any scale."""

from __future__ import annotations

import itertools
import math

Point = tuple[float, float]
HEIGHT = 9.0  # Of a numeral, in pixels.


def _arc(x: float, y: float, rx: float, ry: float, start: float, stop: float) -> list[Point]:
    pieces = math.ceil(abs(stop - start) / 30)
    angles = (math.radians(start + (stop - start) * i / pieces) for i in range(pieces + 1))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


_SIX = [*_arc(4.4, 3.4, 4.4, 5.6, 95, 180), *_arc(2.5, 2.7, 2.5, 2.7, 180, 540)]
# Each is drawn in a box 5 wide and 9 tall.
_STROKES: dict[str, list[list[Point]]] = {
    "0": [_arc(2.5, 4.5, 2.5, 4.5, 0, 360)],
    "1": [[(1, 7.3), (3, 9), (3, 0)]],
    "2": [[*_arc(2.5, 6.6, 2.3, 2.4, 165, -35), (0, 0), (5, 0)]],
    "3": [_arc(2.3, 6.9, 2.2, 2.1, 155, -90), _arc(2.3, 2.4, 2.5, 2.4, 90, -160)],
    "4": [[(3.8, 0), (3.8, 9), (0, 2.6), (5.2, 2.6)]],
    "5": [[(4.5, 9), (0.9, 9), *_arc(2.3, 2.9, 2.6, 2.9, 132, -152)]],
    "6": [_SIX],
    "7": [[(0, 9), (5, 9), (1.6, 0)]],
    "8": [_arc(2.5, 6.9, 2.1, 2.1, 0, 360), _arc(2.5, 2.4, 2.5, 2.4, 0, 360)],
    "9": [[(5 - x, 9 - y) for x, y in _SIX]],
    "-": [[(0.5, 4), (4.5, 4)]],
    "+": [[(0, 4), (5, 4)], [(2.5, 1.5), (2.5, 6.5)]],
    ".": [[(0.3, 0), (0.3, 0.6)]],
    "e": [[(0, 3.4), *_arc(2.5, 3.2, 2.5, 3.2, 4, 320)]],
    "x": [[(-0.5, 1), (5.5, 8)], [(-0.5, 8), (5.5, 1)]],
    "y": [[(-0.5, 8), (2.5, 1.5)], [(5.5, 8), (1.4, -1), (0, -1.6)]],
    "z": [[(0, 8), (5, 8), (0, 1), (5.2, 1)]],
}
_GAP = 2.2


def strokes(text: str, x: float, y: float, align: float) -> list[tuple[float, float, float, float]]:
    """Both ends of each straight stroke. (x, y) is halfway up the text, and a share `align` of the way along."""
    starts = list(itertools.accumulate(((0.6 if c == "." else 5) + _GAP for c in text), initial=0.0))
    left, bottom = x - align * (starts[-1] - _GAP), y - HEIGHT / 2
    return [
        (left + start + x0, bottom + y0, left + start + x1, bottom + y1)
        for character, start in zip(text, starts, strict=False)
        for stroke in _STROKES[character]
        for (x0, y0), (x1, y1) in itertools.pairwise(stroke)
    ]
