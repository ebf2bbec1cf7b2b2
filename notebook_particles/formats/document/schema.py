"""The format's JSON Schema, made from the model's declarations.

Rewrite the stored copy with ``python -m notebook_particles.formats.document.schema``.
"""

from __future__ import annotations

import inspect
import math
from pathlib import Path
from typing import Any

from ...model.appearance.images import ImageData
from ...model.appearance.sheets import SpriteSheet
from ...model.appearance.textures import BUILT_IN, Textures
from ...model.properties.base import HasProperties, Property
from ...model.properties.numeric import NumericProperty, Shape
from ...model.properties.simple import Flag, Option
from ...model.scene import Scene
from ...model.values.base import NumericValue
from ...model.values.distributions import Distribution
from .layout import laid_out
from .registry import DTYPES, FORMAT, TAG, VERSION, kinds

STORED = Path(__file__).with_name(f"effect-{VERSION}.schema.json")
Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _any(options: list[Schema]) -> Schema:
    return options[0] if len(options) == 1 else {"anyOf": options}


def _kinds(*bases: type | str) -> list[Schema]:
    return [
        _ref(name)
        for name, kind in kinds().items()
        if any(base in bases or base.__name__ in bases for base in kind.__mro__)
    ]


def _list(items: Schema, **bounds: int) -> Schema:
    return {"type": "array", "items": items, **bounds}


def _object(properties: dict[str, Schema], required: list[str], tag: str | None = None) -> Schema:
    head = {TAG: {"const": tag}} if tag else {}
    return {
        "type": "object",
        "properties": {**head, **properties},
        "required": [*head, *required],
        "additionalProperties": False,
    }


def _numeric(declared: NumericProperty) -> list[Schema]:
    constant = _ref(declared.kind)
    if declared.kind in ("scalar", "integer"):
        ends = {"minimum": declared.min, "maximum": declared.max}
        constant = {"type": "number" if declared.kind == "scalar" else "integer"}
        constant |= {name: end for name, end in ends.items() if math.isfinite(end)}
    fitting = {n: k for n, k in kinds().items() if issubclass(k, NumericValue) and k.fits(declared)}
    # The two large groups have shared definitions, which keeps the schema short.
    return [
        constant,
        *[_ref("varying")] * declared.varies,
        *[_ref("shape")] * declared.shapes,
        *(_ref(name) for name, kind in fitting.items() if not issubclass(kind, Distribution | Shape)),
    ]


def _forms(declared: Property) -> list[Schema]:
    if isinstance(declared, NumericProperty):
        return _numeric(declared)
    if isinstance(declared, Flag):
        return [{"type": "boolean"}]
    if isinstance(declared, Textures):
        return [_ref("texture"), *[_list(_ref("texture"))] * declared.lists]
    held = [*_kinds(*declared.holds), *[_ref("image")] * (ImageData in declared.holds)]
    if isinstance(declared, Option):
        return [{"enum": list(declared.choices)}, *held]
    if held and isinstance(declared.typed_default, tuple):
        return [_list(_any(held))]
    if declared.shorthands == ("array",):  # A list of such objects.
        return [*held, _list(_any(held))]
    if declared.shorthands:
        held.append({"type": list(declared.shorthands)})
    return held or [_ref("value")]


def _declared(kind: type[HasProperties], tag: str | None) -> Schema:
    properties = {}
    for name, declared in kind.properties.items():
        unit = f" In {declared.unit}." if isinstance(declared, NumericProperty) and declared.unit else ""
        forms = [*_forms(declared), *[{"type": "null"}] * declared.optional]
        properties[name] = {"description": declared.help + unit, **_any(forms)}
    required = [name for name in kind.properties if name not in kind.defaults]
    return {
        "description": (inspect.getdoc(kind) or "").partition("\n")[0],
        **_object(properties, required, tag),
    }


def _shared() -> dict[str, Schema]:
    number, text, dtype = {"type": "number"}, {"type": "string"}, {"enum": list(DTYPES)}
    shape = _list({"type": "integer", "minimum": 0})
    return {
        "vector": _list(number, minItems=2, maxItems=3),
        "color": _any([text, _list(number, minItems=3, maxItems=4)]),
        "varying": _any([*_kinds(Distribution), _ref("array"), {"type": "array", "minItems": 2}]),
        "shape": _any(_kinds(Shape)),
        "texture": _any([{"enum": list(BUILT_IN)}, _ref("image"), *_kinds(SpriteSheet)]),
        "array": _any(
            [
                _object({"dtype": dtype, "values": {"type": "array"}}, ["values"], "array"),
                _object({"dtype": dtype, "shape": shape, "base64": text}, ["shape", "base64"], "array"),
            ]
        ),
        "image": _object({"name": text}, ["name"], "image"),
        "named_color": _object({"rgba": _ref("color")}, ["rgba"], "color"),
        "text": _object({"lines": _list(text)}, ["lines"], "text"),
        "value": _any(
            [
                {"type": ["number", "string", "boolean", "null"]},
                _list(_ref("value")),
                {"type": "object", "not": {"required": [TAG]}, "additionalProperties": _ref("value")},
                *map(_ref, ["array", "image", "named_color", "text", *kinds()]),
            ]
        ),
    }


def schema() -> str:
    """The schema's text."""
    images = {"type": "string", "contentEncoding": "base64", "contentMediaType": "image/png"}
    parts: dict[str, Schema] = {
        "$schema": {"type": "string"},
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        "effect": {**_declared(Scene, None), "description": "Layers on a canvas."},
        "images": {"type": "object", "additionalProperties": images},
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A {FORMAT} effect, version {VERSION}",
        **_object(parts, ["format", "version", "effect"]),
        "$defs": {**{name: _declared(kind, name) for name, kind in kinds().items()}, **_shared()},
    }
    return laid_out(whole) + "\n"


if __name__ == "__main__":
    STORED.write_bytes(schema().encode())
