"""Axes and grids as one draw of thick lines."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...drawlist import Blob, DrawList
from ...model.layers.axes import Axes, Grid, Ruler
from ...model.properties.arrays import Array
from ...shaders import source
from ..particles.appearance import blend_factors
from ..particles.overlays import line_shaders
from ..shader.attributes import AttributeBuffer, column
from . import stroke_font
from .base import CompiledLayer, add_draw, attributes_of, compile_layer

Line = list[float]
_LAYOUT = {"a_from": slice(0, 3), "a_to": slice(3, 6), "a_nudge": slice(6, 10), "a_style": slice(10, 12)}
_MOST_NUMBERS = 12  # Along one axis.


def _line(
    start: Array, end: Array, nudge: Sequence[float] = (0, 0, 0, 0), weight: float = 1, head: float = 0
) -> Line:
    return [*start, *end, *nudge, weight, head]


def _moved(point: Array, axis: int, to: float) -> Array:
    return np.where(np.arange(3) == axis, to, point)


def _text(text: str, at: Array, x: float, y: float, align: float) -> Iterator[Line]:
    return (_line(at, at, stroke, weight=0.7) for stroke in stroke_font.strokes(text, x, y, align))


def _axes(axes: Axes) -> Iterator[Line]:
    low, high = axes.corners
    origin, overhang = np.clip(0, low, high), 0.04 * (high - low).max()
    drawn = np.flatnonzero(high > low).tolist()
    for axis in drawn:
        upright, marks = axis == 1, axes.marks(axis)
        tip = _moved(origin, axis, high[axis] + overhang)
        yield _line(_moved(origin, axis, low[axis]), tip, head=9)
        if axes.labels:
            yield from _text("xyz"[axis], tip, *((13, -2) if upright else (0, 13)), align=0.5)
        # Map coordinates are long, so fewer fit side by side.
        is_long = not upright and np.abs(marks).max(initial=0) > 1e4 * axes.spacing
        every = math.ceil(len(marks) / (_MOST_NUMBERS // (1 + is_long) + 1))
        for mark in marks:
            at = _moved(origin, axis, mark)
            crossing = len(drawn) > 1 and abs(mark - origin[axis]) < 1e-6 * axes.spacing
            if not crossing:
                yield _line(at, at, (-3, 0, 3, 0) if upright else (0, -3, 0, 3), weight=0.7)
            if (
                axes.labels
                and round(mark / axes.spacing) % every == 0
                and not (crossing and axis != drawn[0])
            ):
                place = (-6, -12, 1) if crossing else (-8, 0, 1) if upright else (0, -12, 0.5)
                yield from _text(f"{mark + 0.0:.{7 if abs(mark) < 1e4 * axes.spacing else 14}g}", at, *place)


def _grid(grid: Grid) -> Iterator[Line]:
    low, high = grid.corners
    for along, across in itertools.permutations(np.flatnonzero(high > low).tolist(), 2):
        for mark in grid.marks(across):
            start = _moved(low, across, mark)
            yield _line(start, _moved(start, along, high[along]))


class CompiledAxes(CompiledLayer):
    """An `Axes` or a `Grid`."""

    def __init__(self, ruler: Axes | Grid, seed: int, stream: int) -> None:
        super().__init__(ruler, seed, stream)
        self._uniforms = {"u_color": list(ruler.color), "u_width": [ruler.width]}
        self._lines = np.reshape(list(_axes(ruler) if isinstance(ruler, Axes) else _grid(ruler)), (-1, 12))
        self._lines[:, :6] -= self.origin * 2

    @property
    def programs(self) -> dict[str, tuple[str, str]]:
        return {self.name: line_shaders(source("header.glsl"), "ruler.vert")}

    @functools.cached_property
    def buffers(self) -> dict[str, dict[str, AttributeBuffer]]:
        parts = {name: self._lines[:, part] for name, part in _LAYOUT.items()}
        made = {n: column(object(), np.float32, p.shape[1], "as stored", p.copy) for n, p in parts.items()}
        return {self.name: made} if len(self._lines) else {}

    def reach(self, directions: Array) -> None:
        """Axes and grids are a backdrop, so the camera is not fitted to them."""

    def write(self, drawlist: DrawList) -> None:
        for name, buffers in self.buffers.items():
            vertex, fragment = (drawlist.add_blob(Blob.of(text)) for text in self.programs[name])
            drawlist.parts[f"uniforms:{name}"] = self._uniforms
            add_draw(
                drawlist,
                name,
                vertex=vertex,
                fragment=fragment,
                attributes=attributes_of(drawlist, buffers),
                uniforms={name: ""},
                primitive="sprites",
                ranges=[[0, len(self._lines)]],
                blend=blend_factors("alpha"),
                depth_test=True,
            )


compile_layer.register(Ruler, CompiledAxes)
