"""A particle system's vertex shader: its own parts, after the motion of its ancestors."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...glsl.linker import HELPERS, INPUTS, Source, link
from ...glsl.syntax import inputs
from ...model import limits
from ...shaders import source
from ..shader import attributes, packing
from ..shader.attributes import AttributeBuffer
from ..shader.builder import ShaderBuilder
from .appearance import LOOKS
from .integration import INTEGRATOR
from .motion import LAUNCH, MOTION
from .sprite_material import PROJECTION, TEXTURE, SpriteMaterial

PARENT = "_parent"  # Added to an ancestor's uniforms and attributes, once for each generation.
_PREFIXES = ("", "parent_", "grandparent_", "great_grandparent_", "")
_ANCESTORS = ("", "Parent", "Grandparent", "Great-grandparent")
_SECTIONS = (*_ANCESTORS[:0:-1], LAUNCH, MOTION, INTEGRATOR, LOOKS, TEXTURE, PROJECTION)


class VertexShader(NamedTuple):
    text: str
    offered: str  # Declares every input that could be fed, including those that `text` has no use for.
    buffers: dict[str, AttributeBuffer]


@functools.lru_cache(maxsize=64)
def _as_ancestor(own: tuple[Source, ...], depth: int) -> list[Source]:
    """An emitter's GLSL with its functions, uniforms and attributes renamed, to sit beside a descendant's."""
    functions = {name for each in own for name in re.findall(r"^\w+ (\w+)\(", each.text, re.MULTILINE)} | {
        "row"
    }
    word = re.compile(rf"\b(?:([au]_\w+)|({'|'.join(functions)})(?=\()|parent_(\w+)(?=\())")

    def renamed(found: re.Match[str]) -> str:
        if found[1]:
            return found[1] + PARENT * depth
        return _PREFIXES[depth] + found[2] if found[2] else _PREFIXES[depth + 1] + found[3]

    def moved(section: str, text: str) -> Source:
        if section == INPUTS:
            return Source(INPUTS, text.replace("  // ", f"  // {_ANCESTORS[depth]}: "))
        return Source(_ANCESTORS[depth], text)

    return [moved(section, word.sub(renamed, text)) for section, text in own]


def _rows(generations: int) -> list[Source]:
    """The functions that give the particle's row, and each ancestor's, in the caches."""
    texts = ["attribute float a_vertex_id;  // The particle's row.", "float row() { return a_vertex_id; }"]
    for depth in range(1, generations):
        siblings = f"u_siblings{PARENT * (depth - 1)}"
        texts.append(f"uniform float {siblings};  // How many rows share each parent.")
        texts.append(
            f"float {_PREFIXES[depth]}row() {{ return quotient({_PREFIXES[depth - 1]}row(), {siblings}); }}"
        )
    return [Source(HELPERS, text) for text in texts]


@functools.lru_cache(maxsize=64)
def _check_uniforms(vertex: str) -> None:
    """Raise if keys take it past what a browser must allow. Floats fill the room that vec3s leave."""
    widths = [i.width or 0 for i in inputs(vertex) if i.storage == "uniform"]
    vectors = max(math.ceil(sum(widths) / 4), sum(math.ceil(width / 4) for width in widths if width > 2))
    if vectors > limits.UNIFORM_VECTORS:
        raise ValueError(
            f"Emitter: with its Keyframes and its parents', the shader needs {vectors} uniform vectors, and the "
            f"limit is {limits.UNIFORM_VECTORS}. Use fewer keys."
        )


def assemble(generations: Sequence[Sequence[ShaderBuilder]], material: SpriteMaterial) -> VertexShader:
    """`generations` holds the emitter's own builders, then those that it needs of its parent, and so on."""
    sources = [Source(HELPERS, source("common.glsl"))]
    named: dict[str, AttributeBuffer] = {}
    for depth, builders in reversed(list(enumerate(generations))):
        siblings = builders[0].node.emitter.count
        named = {name + PARENT: attributes.inherited(buffer, siblings) for name, buffer in named.items()}
        own = tuple(each for builder in builders for each in builder.own)
        for builder in builders:
            for each in builder.shared:  # Once, under the first heading that needs it.
                sources += [each] * all(each.text != known.text for known in sources)
            named |= builder.buffers
        sources += _as_ancestor(own, depth) if depth else own
    sources += _rows(len(generations))
    declarations, buffers = packing.declare(named)
    sources += [*material.vertex, Source(INPUTS, declarations)]
    text = link(tuple(sources), _SECTIONS)
    if any(builder.keyed for builders in generations for builder in builders):
        _check_uniforms(text)
    return VertexShader(text, "\n".join(each.text for each in sources), buffers)
