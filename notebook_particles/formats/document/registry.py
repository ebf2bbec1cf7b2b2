"""What the writer, the reader and the schema agree on."""

from __future__ import annotations

import functools
import importlib
import pkgutil
import re

from ... import model
from ...model.properties.base import HasProperties

FORMAT = "notebook-particles"
VERSION = 3
TAG = "$type"  # No property or GLSL name can start with $.
IMAGE_BYTES = 1 << 30  # Of all a file's images, decoded.
DTYPES = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "float32", "float64"),
)
# Other tools quote these, so the reader takes them for what they spell, and the writer tags real text like them.
QUOTED = re.compile(
    r"\s*(?:(true|false)|([-+]?\d+)|[-+]?(?:\d+\.\d*|\.\d+|\d+)(?:e[-+]?\d+)?)\s*", re.I | re.A
)


def _descendants(kind: type[HasProperties]) -> list[type[HasProperties]]:
    return [found for sub in kind.__subclasses__() for found in (sub, *_descendants(sub))]


@functools.cache
def kinds() -> dict[str, type[HasProperties]]:
    """The classes that a file may name: those defined in any module of `model`, unless they are abstract."""
    prefix = f"{model.__name__}."
    for module in pkgutil.walk_packages(model.__path__, prefix):
        importlib.import_module(module.name)
    found = sorted(_descendants(HasProperties), key=lambda kind: kind.__name__)
    return {k.__name__: k for k in found if k.__module__.startswith(prefix) and not k.abstract}


def kind_of(value: HasProperties) -> type[HasProperties]:
    """The class that an object is saved as. For a user's subclass, it is the nearest one of the model."""
    title = type(value).__name__
    kind = next((base for base in type(value).__mro__ if kinds().get(base.__name__) is base), None)
    if kind is None:
        raise TypeError(
            f"A file cannot hold {title}: it is not a subclass of one of the package's own kinds."
        )
    if extra := value.properties.keys() - kinds()[kind.__name__].properties.keys():
        raise TypeError(f"A file cannot hold {title}.{min(extra)}: {kind.__name__} lacks it.")
    return kind
