"""How often each shader runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..compile.scene import compile_without_debug, compiled_layers
from ..drawlist import Draw, DrawList, Pass
from ..headless.context import run
from ..model.properties.arrays import Array
from ..model.properties.node import SCENE_LOCK
from ..model.scene import Scene
from .listings import html_table, text_table

if TYPE_CHECKING:
    from ..headless.renderer import Call, Renderer

# For each kind of call: its name, the vertices that it takes before its first primitive, and then for each.
_KINDS = {
    "points": ("points", 0, 1),
    "quads": ("quads", 0, 3),
    "lines": ("lines", 0, 2),
    "triangles": ("triangles", 0, 3),
    "triangle_strip": ("strips", 2, 1),
}
_HEAD = (
    *("layer", "drawn as", "draw calls", "vertices", "primitives", "fragments", "pixels", "overdraw"),
    *("buffer bytes", "texture bytes"),
)


@dataclass(frozen=True)
class Counts:
    """The work of drawing something once.

    Attributes
    ----------
    name : str
        The layer's number and its name or kind, or ``"total"``.
    drawn_as : str
        ``"points"``, ``"quads"``, ``"triangles"``, ``"lines"``, or so many strips, such as ``"6 strips"``.
    draw_calls : int
    vertices : int
        Submitted: one for a point, six for a quad, and one for each index of a mesh.
    primitives : int
        The points, lines and triangles that they make, before any are culled or clipped.
    fragments : int
        Those that pass the depth test, as GL counts them.
    pixels : int
        Those that get at least one fragment.
    buffer_bytes, texture_bytes : int
        Of its attributes and indices, and of its atlas. What layers share counts once in the total.
    """

    name: str
    drawn_as: str
    draw_calls: int
    vertices: int
    primitives: int
    fragments: int
    pixels: int
    buffer_bytes: int
    texture_bytes: int

    @property
    def overdraw(self) -> float:
        """Fragments for each pixel that gets any: 1 where nothing overlaps."""
        return self.fragments / max(self.pixels, 1)

    def _row(self) -> tuple[object, ...]:
        work = self.draw_calls, self.vertices, self.primitives, self.fragments, self.pixels
        return self.name, self.drawn_as, *work, f"{self.overdraw:.2f}", self.buffer_bytes, self.texture_bytes


@dataclass(frozen=True, repr=False)
class Stats(Counts):
    """The `Counts` of a whole picture at `time`, with those of each of its `layers`. It shows as a table."""

    time: float
    layers: tuple[Counts, ...]

    def _rows(self) -> list[tuple[object, ...]]:
        return [counts._row() for counts in (*self.layers, self)]

    def __repr__(self) -> str:
        return text_table(_HEAD, self._rows())

    def _repr_html_(self) -> str:
        return html_table(_HEAD, self._rows())


def _counts(
    name: str, drawlist: DrawList, names: list[str], calls: list[Call], fragments: int, covered: Array
) -> Counts:
    def size(blobs: Iterable[str | None]) -> int:
        return sum(len(drawlist.blobs[blob].data) for blob in set(blobs) if blob)

    draws: list[Draw] = [drawlist.parts[f"draw:{draw}"] for draw in names]
    kinds = [_KINDS[call.primitive] for call in calls]
    words = [word for word, _, _ in kinds]
    return Counts(
        name=name,
        drawn_as=", ".join(f"{words.count(w)} {w}" if w == "strips" else w for w in dict.fromkeys(words)),
        draw_calls=len(calls),
        vertices=sum(call.vertices for call in calls),
        primitives=sum((c.vertices - lead) // each for c, (_, lead, each) in zip(calls, kinds, strict=True)),
        fragments=fragments,
        pixels=int(np.count_nonzero(covered)),
        buffer_bytes=size(
            b for d in draws for b in [d["indices"], *(a["blob"] for a in d["attributes"].values())]
        ),
        texture_bytes=size(sampler.get("blob") for draw in draws for sampler in draw["textures"].values()),
    )


def _measure(
    renderer: Renderer, drawlist: DrawList, drawn: Pass, groups: list[list[str]], t: float
) -> list[tuple[list[Call], int, Array]]:
    canvas = drawlist.parts["canvas"]
    return renderer.measure(drawlist, drawn, groups, t, (canvas["width"], canvas["height"]))


def read_stats(scene: Scene, t: float | None = None) -> Stats:
    """Draw the layers at `t` and count. The depth pass, bloom, the final resolve and any debug view are left out."""
    with SCENE_LOCK:
        t, drawlist, layers = scene.moment(t), compile_without_debug(scene), compiled_layers(scene)
        titles = [
            f"{number} {layer.name or type(layer).__name__}" for number, layer in enumerate(scene.layers)
        ]
    step: Pass = next(step for step in drawlist.parts["passes"] if step["target"] == "scene")
    drawn = step["draws"]
    draws = [layer.visible_draws for layer in layers]
    order = sorted(range(len(layers)), key=lambda i: min(map(drawn.index, draws[i]), default=0))
    measured = dict(zip(order, run(_measure, drawlist, step, [draws[i] for i in order], t), strict=True))
    each = tuple(_counts(titles[i], drawlist, draws[i], *measured[i]) for i in range(len(layers)))
    total = _counts(
        "total",
        drawlist,
        drawn,
        [call for calls, _, _ in measured.values() for call in calls],
        sum(counts.fragments for counts in each),
        np.logical_or.reduce([covered for _, _, covered in measured.values()]),
    )
    return Stats(**vars(total), time=t, layers=each)
