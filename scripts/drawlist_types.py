"""Writes js/drawlist.ts from the types in notebook_particles/drawlist.py."""

import json
from pathlib import Path
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from notebook_particles import drawlist

FILE = Path(__file__).parent.parent / "js" / "drawlist.ts"
HEAD = """// biome-ignore-all format: generated
// Written by scripts/generate from notebook_particles/drawlist.py, which explains each field."""
TAIL = """export type Blobs = Record<string, Uint8Array>;

/** Never changed once built, so a part that is the same object needs no new work. */
export interface DrawList {
  parts: Parts;
  blobs: Blobs;
}
"""
SCALARS = {int: "number", float: "number", str: "string", bool: "boolean", type(None): "null"}
# Every TypedDict and type alias in the module. Only Python has another Camera to tell this one from.
NAMES = {
    kind: "Camera" if name == "CameraPart" else name
    for name, kind in vars(drawlist).items()
    if is_typeddict(kind) or (get_origin(kind) and name != "NDArray")
}


def typescript(kind):
    """A Python type in TypeScript, by its name if it has one."""
    return NAMES.get(kind) or SCALARS.get(kind) or spelled_out(kind)


def spelled_out(kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, arguments))
    if origin is Annotated:  # A list of a fixed length, with a name for each item.
        item = typescript(*get_args(arguments[0]))
        return f"[{', '.join(f'{name}: {item}' for name in arguments[1:])}]"
    if origin is list:
        item = typescript(*arguments)
        return f"({item})[]" if "|" in item else f"{item}[]"
    if origin is dict:
        return f"Record<{', '.join(map(typescript, arguments))}>"
    raise TypeError(f"The draw list is JSON, which cannot hold {kind!r}.")


def interface(name, members):
    return "\n".join([f"export interface {name} {{", *(f"  {key}: {kind};" for key, kind in members), "}"])


def declaration(kind):
    if not is_typeddict(kind):
        return f"export type {NAMES[kind]} = {spelled_out(kind)};"
    fields = get_type_hints(kind, include_extras=True).items()
    return interface(
        NAMES[kind], [(key + "?" * (key in kind.__optional_keys__), typescript(hint)) for key, hint in fields]
    )


def module():
    parts = [
        (f"[{key[:-1]}: `{key}${{string}}`]" if key.endswith(":") else key, typescript(kind))
        for key, kind in drawlist.PARTS.items()
    ]
    return "\n\n".join([HEAD, *map(declaration, NAMES), interface("Parts", parts), TAIL])


if __name__ == "__main__":
    FILE.write_text(module(), encoding="utf-8")
