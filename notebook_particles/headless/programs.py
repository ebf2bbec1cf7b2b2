"""Compiled shaders, and the buffers bound to them."""

from __future__ import annotations

import re
import struct
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from ..glsl.syntax import describe, without_comments
from .shader_log import read_error

if TYPE_CHECKING:
    from ..drawlist import Draw, DrawList
    from .resources import Resources

_CORNERS = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]], np.float32)
_TRIANGLES = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_LOOP = re.compile(r"\b(?:for|while)\s*\(")
# For transform feedback, which draws nothing. GLSL ES does not link a vertex shader alone.
NO_FRAGMENTS = "#version 100\nvoid main() { gl_FragColor = vec4(0.0); }"


class Program:
    """A linked program that skips uploading values it already has."""

    def __init__(
        self, context: moderngl.Context, vertex: str, fragment: str, outputs: Sequence[str] = ()
    ) -> None:
        try:
            self.gl = context.program(vertex_shader=vertex, fragment_shader=fragment, varyings=tuple(outputs))
        except moderngl.Error as error:
            sources = {"vertex": vertex, "fragment": fragment}
            raise ValueError(
                describe("A program does not compile", read_error(str(error)), sources)
            ) from None
        members = {name: self.gl[name] for name in self.gl}
        self.uniforms = {
            name.removesuffix("[0]"): m for name, m in members.items() if isinstance(m, moderngl.Uniform)
        }
        self.attributes = {name: m for name, m in members.items() if isinstance(m, moderngl.Attribute)}
        # Only a loop can make a shader very slow.
        self.vertex_loops, self.fragment_loops = (
            bool(_LOOP.search(without_comments(text))) for text in (vertex, fragment)
        )
        self._values: dict[str, Sequence[float]] = {}

    def set(self, values: Mapping[str, Sequence[float]], suffix: str = "") -> None:
        for name, value in values.items():
            name += suffix
            uniform = self.uniforms.get(name)
            if uniform is not None and self._values.get(name) != value:
                self._values[name] = value
                used = value[: uniform.dimension * uniform.array_length]  # A driver may shorten an array.
                code = uniform.fmt[-1]  # type: ignore[attr-defined]
                uniform.write(struct.pack(f"{len(used)}{code}", *(used if code == "f" else map(int, used))))

    def release(self) -> None:
        self.gl.release()


def _quad_indices(sprites: NDArray[Any]) -> NDArray[Any]:
    return np.ravel(4 * sprites[:, None] + _TRIANGLES)


def vertex_array(
    resources: Resources,
    program: Program,
    drawlist: DrawList,
    draw: Draw,
    *,
    quads: bool = False,
    indexed: bool = True,
    rows: tuple[Hashable, NDArray[Any]] | None = None,
) -> moderngl.VertexArray:
    """The vertex array object for a draw. For quads each vertex is repeated four times, and takes six indices.

    `rows` replace the draw's indices until the next call that gives rows under the same name.
    """
    context = program.gl.ctx
    used = {name: a for name, a in draw["attributes"].items() if name in program.attributes}
    order = draw["indices"] if indexed else None
    count = max(first + length for first, length in draw["ranges"])

    def buffer(blob: str, stride: int = 0) -> moderngl.Buffer:
        data = drawlist.blobs[blob].data
        if not stride:
            return resources.get(blob, lambda: context.buffer(data), len(data))
        rows = np.frombuffer(data, f"V{stride}")
        return resources.get(
            (blob, stride), lambda: context.buffer(np.repeat(rows, 4).view("u1")), 4 * len(data)
        )

    def quad_indices() -> moderngl.Buffer:
        sprites = np.frombuffer(drawlist.blobs[order].data, "u4") if order else np.arange(count, dtype="u4")
        return context.buffer(_quad_indices(sprites))

    def vertex_numbers() -> moderngl.Buffer:
        rows = int(np.frombuffer(drawlist.blobs[order].data, "u4").max()) + 1 if order else count
        return context.buffer(np.arange(rows, dtype="f4").repeat(4 if quads else 1))

    content = []
    for name, attribute in used.items():
        code, size = ("u2", 2) if attribute["type"] == "uint16" else ("f4", 4)
        stride = attribute["size"] * size if quads else 0
        content.append((buffer(attribute["blob"], stride), f"{attribute['size']}{code}", name))
    if "a_vertex_id" in program.attributes:
        numbers = resources.get(
            ("numbers", order, count, quads), vertex_numbers, (16 if quads else 4) * count
        )
        content.append((numbers, "1f4", "a_vertex_id"))
    if quads and "a_corner" in program.attributes:
        corners = resources.get(
            ("corners", count), lambda: context.buffer(np.tile(_CORNERS, (count, 1))), 32 * count
        )
        content.append((corners, "2f4", "a_corner"))
    indices = None
    if rows is not None:
        listed = _quad_indices(rows[1]) if quads else rows[1]
        room = 1 << max(listed.nbytes, (24 if quads else 4) * count).bit_length()
        indices = resources.get(
            ("rows", rows[0], room), lambda: context.buffer(reserve=room, dynamic=True), room
        )
        indices.write(listed)
    elif quads:
        indices = resources.get(("quads", order, count), quad_indices, 24 * count)
    elif order:
        indices = buffer(order)
    # Drivers differ in what an attribute with no buffer reads, so a point's `a_corner` gets zeros.
    for name in sorted(program.attributes.keys() - {name for _, _, name in content}):
        floats = program.attributes[name].dimension * program.attributes[name].array_length
        content.append((resources.get("zeros", lambda: context.buffer(bytes(64))), f"{floats}f4/i", name))
    # The key holds the objects themselves, so a buffer that was released and made again never matches.
    key = (
        program,
        _Identity(indices),
        *((_Identity(bound), layout, name) for bound, layout, name in content),
    )
    return resources.get(key, lambda: context.vertex_array(program.gl, content, indices, 4))


class _Identity:
    def __init__(self, item: object) -> None:
        self.item = item

    def __hash__(self) -> int:
        return id(self.item)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.item is self.item
