"""Collects the GLSL, uniforms and attribute buffers of one part of an emitter's vertex shader."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...drawlist import Blob
from ...glsl.linker import INPUTS, Source, preprocess
from ...model.layers.timeline import EmitterNode
from ...model.properties.arrays import Array
from ...model.properties.base import Address, Property
from ...model.properties.numeric import NumericProperty
from ...shaders import source
from ..textures.fields import field_texture, texels, texture_size
from .attributes import AttributeBuffer, Stream
from .packing import GLSL_TYPES
from .places import Origin, current_origin

_IN_ASCII = str.maketrans({"°": "degrees", "²": "^2", "³": "^3", "·": " "})


def comment_for(declared: Property) -> str:
    """The first sentence of a declaration's help, with its unit."""
    sentence = re.split(r"\.(?: |$)", declared.help, maxsplit=1)[0]
    unit = f" ({declared.unit})" if isinstance(declared, NumericProperty) and declared.unit else ""
    return f"{sentence}{unit}.".translate(_IN_ASCII).encode("ascii", "ignore").decode()


@dataclass
class ShaderBuilder:
    """What is written goes under the heading `section`."""

    node: EmitterNode
    stream: Stream
    section: str = ""
    own: list[Source] = field(default_factory=list)  # Renamed when it sits in a descendant's shader.
    shared: list[Source] = field(default_factory=list)  # Functions that are the same for every emitter.
    uniforms: dict[str, list[float]] = field(default_factory=dict)
    buffers: dict[str, AttributeBuffer] = field(default_factory=dict)
    launch: dict[str, Callable[[], Any]] = field(default_factory=dict)  # Each value at launch, in NumPy.
    grids: list[Array] = field(default_factory=list)  # The samples of its vector fields.
    keyed: list[Address] = field(default_factory=list)  # Where it has met `Keyframes`.
    keys_in_flight: list[str] = field(default_factory=list)  # The uniforms for the times of its forces' keys.
    origin: Origin = field(default_factory=current_origin)  # The scene's, which its places are measured from.

    @property
    def textures(self) -> dict[str, tuple[Blob, int, int]]:
        """The float32 image, width and height of each sampler that it has declared."""
        return {"u_fields": field_texture(*self.grids)} if self.grids else {}

    @property
    def parents(self) -> int:
        return self.node.parent.count if self.node.parent else 1

    def write(self, glsl: str) -> None:
        self.own.append(Source(self.section, glsl))

    def include(self, file: str, **switches: object) -> None:
        """Add a file that reads this emitter's values, with its ``#ifdef`` switches settled."""
        self.write(preprocess(source(file), switches))

    def require(self, file: str) -> None:
        """Add a file of functions that read nothing but their arguments."""
        self.shared.append(Source(self.section, source(file)))

    def uniform(self, name: str, value: Any, comment: str) -> str:
        """Declare a float, a vector, or for a list an array of those."""
        rows = value if isinstance(value, list) else [value]
        width = len(rows[0]) if isinstance(rows[0], tuple) else 1
        if f"u_{name}" not in self.uniforms:
            length = f"[{len(rows)}]" if rows is value else ""
            self.own.append(Source(INPUTS, f"uniform {GLSL_TYPES[width]} u_{name}{length};  // {comment}"))
        self.uniforms[f"u_{name}"] = [float(x) for row in rows for x in (row if width > 1 else [row])]
        return f"u_{name}"

    def grid(self, samples: Array) -> int:
        """Put a vector field's samples in the texture ``u_fields``, and return the number of the first texel."""
        if not self.grids:
            self.own.append(
                Source(INPUTS, "uniform highp sampler2D u_fields;  // The vector fields' samples.")
            )
        place = next((i for i, held in enumerate(self.grids) if held is samples), len(self.grids))
        self.grids[place : place + 1] = [samples]
        self.uniform("fields_size", texture_size(*self.grids), "The size of the fields' texture, in texels.")
        return texels(*self.grids[:place])

    def attribute(self, name: str, buffer: AttributeBuffer) -> str:
        self.buffers[f"a_{name}"] = buffer
        return f"a_{name}"

    def function(self, signature: str, expression: str) -> None:
        self.write(f"{signature} {{ return {expression}; }}")
