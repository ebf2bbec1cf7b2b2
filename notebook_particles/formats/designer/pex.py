"""The container that Starling, Sparrow, Kivy and HaxeFlixel read: XML with an element for each key."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from ...messages import short_repr
from .keys import FRAMING, NUMBERS
from .markup import well_formed
from .settings import Settings

ROOT = "particleEmitterConfig"
_SPELLINGS = {
    "particleLifespan": "particleLifeSpan",
    "finishParticleSizeVariance": "FinishParticleSizeVariance",
}
Element = tuple[str, dict[str, str]]


def _place(key: str) -> tuple[str, str]:
    if part := re.fullmatch(r"(.+)(x|y|Red|Green|Blue|Alpha)", key):
        return part[1], part[2].lower()
    return _SPELLINGS.get(key, key), "value"


# The element and attribute of each key.
PLACES = {
    "textureFileName": ("texture", "name"),
    "textureImageData": ("texture", "data"),
    **{key: _place(key) for key in (*NUMBERS, *FRAMING)},
}
_KEYS = {(element.lower(), attribute): key for key, (element, attribute) in PLACES.items()}
_ELEMENTS = {element.lower(): element for element, _ in PLACES.values()}


def _elements(data: bytes) -> list[Element]:
    elements: list[Element] = []

    def refuse_entity(*_: object) -> None:
        raise ValueError("XML entity declarations are not supported")

    # ElementTree has no way to refuse entities, which can expand without bound.
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: elements.append((name, attributes))
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(well_formed(data), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise ValueError(f"it is damaged, or is not a pex file: {error}.") from error
    return elements


def _entries(elements: list[Element]) -> Iterator[tuple[str, str, str]]:
    names = {name for name, _ in elements}
    for name, attributes in elements:
        usual = _ELEMENTS.get(name.lower())
        if usual is None or (name != usual and usual in names):  # Starling prefers the usual spelling.
            continue
        known = [attribute for attribute in attributes if (name.lower(), attribute.lower()) in _KEYS]
        if not known and usual != "texture":
            expected = ", ".join(attribute for element, attribute in PLACES.values() if element == usual)
            raise ValueError(f"<{name}> has none of its attributes: {expected}.")
        for attribute in known:
            yield _KEYS[name.lower(), attribute.lower()], f"<{name} {attribute}>", attributes[attribute]


def parse(data: bytes) -> Settings:
    (root, _), *elements = _elements(data)
    if root.lower() != ROOT.lower():
        raise ValueError(f"its root element is {short_repr(root)}, not {ROOT!r}, so it is not a pex file.")
    settings = Settings(_entries(elements))
    if "maxParticles" not in settings:
        raise ValueError("it has no <maxParticles> element, so it is not a particle effect.")
    return settings


def serialize(values: Mapping[str, Any]) -> bytes:
    elements: dict[str, dict[str, str]] = {}
    for key, (element, attribute) in PLACES.items():
        if (value := values.get(key)) is None:
            continue
        text = np.format_float_positional(value, trim="0") if isinstance(value, float) else str(value)
        elements.setdefault(element, {})[attribute] = text
    root = ElementTree.Element(ROOT)
    root.extend([ElementTree.Element(element, attributes) for element, attributes in elements.items()])
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"
