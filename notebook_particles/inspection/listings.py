"""Readable listings of the buffers and shaders that the GPU is given."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..compile.layers.base import CompiledLayer
from ..glsl.syntax import inputs
from ..model.properties.arrays import Array
from ..model.shader_inputs import SUPPLIED


def html_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cells(tag: str, row: Sequence[object]) -> str:
        return "".join(
            f"<{tag}>{html.escape(f'{c:,}' if isinstance(c, int) else str(c))}</{tag}>" for c in row
        )

    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    return f"<table><thead><tr>{cells('th', head)}</tr></thead><tbody>{body}</tbody></table>"


def text_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[str(cell) for cell in row] for row in [head, *rows]]
    widths = [max(map(len, buffer)) for buffer in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


@dataclass(frozen=True)
class Buffer:
    """One attribute or index buffer, exactly as it is uploaded."""

    layer: str  # The layer's number and, for a child, its trigger path: "0.on_death".
    name: str
    decoding: str
    array: Array = field(repr=False, compare=False)

    @property
    def dtype(self) -> np.dtype[np.generic]:
        return np.dtype(self.array.dtype)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.array.shape)

    @property
    def nbytes(self) -> int:
        return self.array.nbytes

    @property
    def bytes(self) -> memoryview:
        return self.array.data.cast("B")


class Buffers(list[Buffer]):
    """A list of `Buffer` that shows as a table."""

    _HEAD = ("layer", "name", "dtype", "shape", "bytes", "decoding")

    def _rows(self) -> list[tuple[object, ...]]:
        return [(b.layer, b.name, b.dtype, b.shape, b.nbytes, b.decoding) for b in self]

    def __repr__(self) -> str:
        return text_table(self._HEAD, self._rows())

    def _repr_html_(self) -> str:
        return html_table(self._HEAD, self._rows())


class ShaderInput(NamedTuple):
    """An input of a shader: its GLSL type, and in words what it is given."""

    type: str
    value: str


@dataclass(frozen=True)
class ProgramSource:
    """The GLSL of one draw, with a `ShaderInput` for each attribute and uniform that it declares."""

    layer: str
    vertex: str = field(repr=False)
    fragment: str = field(repr=False)
    attributes: dict[str, ShaderInput] = field(repr=False, compare=False)
    uniforms: dict[str, ShaderInput] = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return Shaders([self])._repr_html_()


class Shaders(list[ProgramSource]):
    """A list of `ProgramSource` that shows as source."""

    def __repr__(self) -> str:
        return "\n".join(
            f"// Layer {p.layer}, {stage} shader\n{getattr(p, stage)}"
            for p in self
            for stage in ("vertex", "fragment")
        )

    def _repr_html_(self) -> str:
        from .highlighting import folded, highlighted

        def sections(program: ProgramSource) -> str:
            tables = {"attributes": program.attributes, "uniforms": program.uniforms}
            parts = [
                folded(f"{name} ({len(table)})", html_table(("name", "type", "given"), rows), shown=False)
                for name, table in tables.items()
                if (rows := [(n, *row) for n, row in table.items()])
            ]
            sources = {"vertex shader": program.vertex, "fragment shader": program.fragment}
            return "".join([*parts, *(folded(name, highlighted(text)) for name, text in sources.items())])

        return "".join(folded(f"Layer {p.layer}", sections(p), shown=p is self[0]) for p in self)


def _title(number: int, draw: str) -> str:
    return ".".join([str(number), *draw.split(".")[1:]])


def list_buffers(layers: list[CompiledLayer]) -> Buffers:
    return Buffers(
        Buffer(_title(number, draw), name, buffer.decoding, buffer.array)
        for number, layer in enumerate(layers)
        for draw, buffers in layer.buffers.items()
        for name, buffer in buffers.items()
    )


def _inputs(layer: CompiledLayer, name: str) -> tuple[dict[str, ShaderInput], dict[str, ShaderInput]]:
    """A draw's attributes and its uniforms."""
    parts, given = layer.drawlist.parts, {name: words for name, (_, words) in SUPPLIED.items()}
    given["u_solid_depth"] = "the distance of the effect's solids, if it has any"
    # The same shader also fills its cache of births, and draws its meshes.
    for each in (f"{name}.births", f"{name}.mesh", name):
        if not (draw := parts.get(f"draw:{each}")):
            continue
        for group, suffix in draw["uniforms"].items():
            for uniform, numbers in parts[f"uniforms:{group}"].items():
                given[uniform + suffix] = ", ".join(f"{n:.6g}" for n in numbers[:8]) + ", ..." * (
                    len(numbers) > 8
                )
        for uniform, image in draw["textures"].items():
            given[uniform] = (
                f"a {image['width']} x {image['height']} texture" if "blob" in image else "a cache"
            )
        given |= {
            n: f"seconds, modulo {c['period']:g}" for n, c in parts[f"schedule:{each}"]["clocks"].items()
        }
        buffers = layer.buffers.get(each, {})
        given |= {n: f"{len(c.array):,} of {c.dtype}; {c.decoding}" for n, c in buffers.items()}
    declared = [i for text in layer.programs[name] for i in inputs(text)]
    attributes, uniforms = (
        {
            i.name: ShaderInput(i.type + (i.length and f"[{i.length}]"), given.get(i.name, "nothing"))
            for i in declared
            if i.storage == storage
        }
        for storage in ("attribute", "uniform")
    )
    return attributes, uniforms


def list_shaders(layers: list[CompiledLayer]) -> Shaders:
    return Shaders(
        ProgramSource(_title(number, draw), *sources, *_inputs(layer, draw))
        for number, layer in enumerate(layers)
        for draw, sources in layer.programs.items()
    )
