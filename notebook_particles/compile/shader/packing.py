"""Packs many buffers into the 16 attributes that every driver has."""

from __future__ import annotations

from itertools import groupby

import numpy as np

from .attributes import AttributeBuffer, column

MAX_ATTRIBUTES = 14  # The renderers add a_corner and a_slot.
GLSL_TYPES = {1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}
Component = tuple[str, AttributeBuffer, int]  # One component of a named buffer.


def _pack(packed: list[Component]) -> AttributeBuffer:
    dtype = np.result_type(*(source.dtype for _, source, _ in packed))
    key = ("packed", *((source.key, i) for _, source, i in packed))
    decoding = "packed: " + ", ".join(f"{name}.{'xyzw'[i]}" for name, _, i in packed)
    return column(
        key, dtype, len(packed), decoding, lambda: np.stack([c.array[:, i] for _, c, i in packed], axis=1)
    )


def _vec4s(wanted: dict[str, AttributeBuffer], mix_types: bool) -> list[list[Component]]:
    packed = [(name, source, i) for name, source in wanted.items() for i in range(source.width)]
    packed.sort(key=lambda component: component[1].dtype.itemsize)
    runs = (
        [packed]
        if mix_types
        else [list(run) for _, run in groupby(packed, lambda component: component[1].dtype)]
    )
    return [run[i : i + 4] for run in runs for i in range(0, len(run), 4)]


def _comment(name: str, buffer: AttributeBuffer) -> str:
    if name.startswith("a_packed"):
        return "Several attributes in one, to stay within 16."
    return "Random, from 0 to 65535." if buffer.dtype == np.uint16 else "Each particle's own."


def declare(wanted: dict[str, AttributeBuffer]) -> tuple[str, dict[str, AttributeBuffer]]:
    """GLSL that declares these attributes, and the buffers to bind.

    Each keeps a buffer of its own if there is room, so that a change uploads only itself. Otherwise
    ancestors' buffers share vec4s, and failing that all do; a #define keeps each name working.
    """
    ancestors = {name: source for name, source in wanted.items() if name.endswith("_parent")}
    for shared, mix_types in (({}, False), (ancestors, False), (wanted, True)):
        vec4s = _vec4s(shared, mix_types)
        if len(wanted) - len(shared) + len(vec4s) <= MAX_ATTRIBUTES:
            break
    else:
        raise ValueError(
            f"Emitter: each particle, with its ancestors, has {sum(c.width for c in wanted.values())} numbers "
            f"that vary, and a shader can read {4 * MAX_ATTRIBUTES}. Make some properties constant."
        )
    buffers = {name: source for name, source in wanted.items() if name not in shared}
    components: dict[str, list[str]] = {name: [] for name in shared}
    for number, packed in enumerate(vec4s):
        buffers[f"a_packed{number}"] = _pack(packed)
        for (name, _, _), axis in zip(packed, "xyzw", strict=False):
            components[name].append(f"a_packed{number}" + (f".{axis}" if len(packed) > 1 else ""))
    lines = [
        f"attribute {GLSL_TYPES[b.width]} {name};  // {_comment(name, b)}" for name, b in buffers.items()
    ]
    lines += [
        f"#define {name} {GLSL_TYPES[len(parts)]}({', '.join(parts)})" for name, parts in components.items()
    ]
    return "\n".join(lines) + "\n", buffers
