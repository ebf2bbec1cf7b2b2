"""Writes model/appearance/font.npz: outlines, widths and kerning from the DejaVu Sans that Matplotlib ships."""

from pathlib import Path

import matplotlib
import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

SOURCE = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
TARGET = Path(__file__).parent.parent / "notebook_particles" / "model" / "appearance" / "font.npz"
BLOCKS = [
    (0x20, 0x7E),  # Latin
    (0xA0, 0x2FF),
    (0x1E00, 0x1EFF),
    (0x370, 0x3FF),  # Greek
    (0x1F00, 0x1FFF),
    (0x400, 0x45F),  # Cyrillic
    (0x2010, 0x2027),  # Punctuation
    (0x202F, 0x2044),
    (0x2009, 0x2009),
    (0x2070, 0x209C),  # Superscripts and subscripts
    (0x20AC, 0x20AC),
    (0x2100, 0x2131),  # Units and constants
    (0x2190, 0x2195),  # Arrows
    (0x2200, 0x222B),  # Mathematics
    (0x223C, 0x2248),
    (0x2260, 0x226B),
    (0x2295, 0x2299),
    (0x22A5, 0x22A5),
    (0x22C5, 0x22C5),
    (0x2609, 0x2609),
    (0x27E8, 0x27E9),
]
LOW, HIGH = (-0.3, -0.45), (1.36, 1.22)  # What fits in a cell of the glyph atlas, in ems.


class Curves(BasePen):
    """Collects quadratic Bézier curves. A straight one has its control point at its start."""

    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.curves = []

    def _moveTo(self, point):
        self.start = point

    def _lineTo(self, point):
        self._qCurveToOne(self._getCurrentPoint(), point)

    def _qCurveToOne(self, control, point):
        self.curves.append([self._getCurrentPoint(), control, point])

    def _closePath(self):
        if self._getCurrentPoint() != self.start:
            self._lineTo(self.start)


def main():
    font = TTFont(SOURCE)
    names, glyphs, em = font.getBestCmap(), font.getGlyphSet(), font["head"].unitsPerEm
    outlines = {}
    for code in sorted(code for first, last in BLOCKS for code in range(first, last + 1) if code in names):
        glyphs[names[code]].draw(pen := Curves(glyphs))
        curves = np.reshape(pen.curves, (-1, 3, 2))
        if (curves / em >= LOW).all() and (curves / em <= HIGH).all():
            outlines[code] = curves.round().astype(np.int16)
    codes = {names[code]: code for code in outlines}
    pairs = font["kern"].kernTables[0].kernTable
    np.savez_compressed(
        TARGET,
        em=em,
        codes=np.array(list(outlines), np.int32),
        advances=np.array([glyphs[names[code]].width for code in outlines], np.int16),
        counts=np.array([len(curves) for curves in outlines.values()], np.int16),
        curves=np.concatenate(list(outlines.values())),
        kerning=np.array(
            [(codes[a], codes[b], shift) for (a, b), shift in pairs.items() if a in codes and b in codes],
            np.int16,
        ),
    )


if __name__ == "__main__":
    main()
