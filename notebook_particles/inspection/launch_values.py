"""Each particle's launch values, read from the same buffers and uniforms that the shader gets."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..compile.particles.system import ParticleSystem
from ..compile.shader.values import born_at
from ..model.layers.emitter import Emitter
from ..model.properties.arrays import Array
from ..model.properties.numeric import WIDTHS, NumericProperty
from .systems import Systems


def _joined(pieces: list[Array], dtype: type, width: int = 1) -> Array:
    joined: Array = np.concatenate([np.empty((0, width), dtype), *pieces], dtype=dtype, casting="unsafe")
    return joined[:, 0] if width == 1 else joined


def parent_indices(systems: Systems) -> dict[str, Array]:
    """The `layer` of each row, and the row of its `parent`, or -1."""
    layers, parents, first_row, total = [], [], {}, 0
    for layer, system in systems:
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


def _launch_value(system: ParticleSystem, name: str, width: int, births: Array | float) -> Array:
    with born_at(births):
        return np.broadcast_to(system.launch_value(name), (system.node.count, width))


def launch_values(systems: Systems, births: Mapping[ParticleSystem, Array] | None = None) -> dict[str, Array]:
    """An array for each property that can vary. A feature that is off in every system is left out.

    A system with keyframes needs its `births`: a column with the time of each particle's.
    """
    values = {}
    for name, declared in Emitter.properties.items():
        unused = declared.is_feature and all(getattr(each.node.emitter, name) is None for _, each in systems)
        if isinstance(declared, NumericProperty) and declared.varies and not unused:
            width = WIDTHS[declared.kind]
            pieces = [_launch_value(each, name, width, (births or {}).get(each, 0.0)) for _, each in systems]
            values[name] = _joined(pieces, np.int32 if declared.kind == "integer" else np.float32, width)
    return values
