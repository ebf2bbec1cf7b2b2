"""Each particle's launch values, read from the same columns and uniforms that the shader gets."""

from __future__ import annotations

import numpy as np

from ..compile.particles.system import ParticleSystem
from ..model.layers.emitter import Emitter
from ..model.properties.arrays import Array
from ..model.properties.numeric import WIDTHS, NumericProperty

Rows = list[tuple[int, ParticleSystem]]  # Each population, with the number of its layer.
_OPTIONAL = ("drag", "stretch")


def _joined(pieces: list[Array], dtype: type, width: int = 1) -> Array:
    joined: Array = np.concatenate([np.empty((0, width), dtype), *pieces], dtype=dtype, casting="unsafe")
    return joined[:, 0] if width == 1 else joined


def parent_indices(rows: Rows) -> dict[str, Array]:
    """The `layer` of each row, and the row of its `parent`, or -1."""
    layers, parents, first_row, total = [], [], {}, 0
    for layer, system in rows:
        node = system.node
        first_row[system], total = total, total + node.count
        layers.append(np.full((node.count, 1), layer, np.int32))
        if system.parent:
            parents.append(
                first_row[system.parent] + np.arange(node.count)[:, None] // max(node.emitter.count, 1)
            )
        else:
            parents.append(np.full((node.count, 1), -1, np.int32))
    return {"layer": _joined(layers, np.int32), "parent": _joined(parents, np.int32)}


def launch_values(rows: Rows) -> dict[str, Array]:
    """An array for each property that can vary. Features that no population uses are left out."""
    readers = [
        {name: read for builder in p.builders for name, read in builder.launch.items()} for _, p in rows
    ]
    values = {}
    for name, declared in Emitter.properties.items():
        unused = name in _OPTIONAL and all(getattr(p.node.emitter, name) is None for _, p in rows)
        if isinstance(declared, NumericProperty) and declared.varies and not unused:
            width = WIDTHS[declared.kind]
            pieces = [
                np.broadcast_to(reader[name]() if name in reader else 0.0, (system.node.count, width))
                for reader, (_, system) in zip(readers, rows, strict=True)
            ]
            values[name] = _joined(pieces, np.int32 if declared.kind == "integer" else np.float32, width)
    return values
