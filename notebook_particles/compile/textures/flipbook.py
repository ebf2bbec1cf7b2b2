"""The GLSL that plays sprite sheets, on particles and on meshes."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.appearance.sheets import SpriteSheet
from ...shaders import source


def glsl(sheets: Iterable[SpriteSheet]) -> str:
    """Defines `Sheet` and `frame_at`. It follows the table's functions."""
    timing = "uneven" if any(sheet.durations for sheet in sheets) else "even"
    return "\n".join(source(f"sheets/{name}.glsl") for name in ("sheet", timing, "frame"))


def constructor(sheet: SpriteSheet, row: int, cycle: str, samples: str) -> str:
    """A `Sheet` whose frames start at `row` of the table. `cycle` and `samples` are GLSL expressions."""
    frames = float(sheet.frame_count)
    start = f"floor({samples} * {frames})" if sheet.random_start else "0.0"
    wraps = sheet.cycle is not None or sheet.random_start
    return (
        f"Sheet({float(row)}, {frames}, {cycle}, {start}, {str(wraps).lower()}, {str(sheet.blend).lower()})"
    )
