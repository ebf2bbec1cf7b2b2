"""What the writer, the reader and the schema agree on."""

from __future__ import annotations

import functools
import importlib
import pkgutil
import re

from ... import model
from ...model.properties.base import HasProperties
from ...model.scene import Scene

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


def is_model_class(kind: type) -> bool:
    return kind.__module__.startswith(f"{model.__name__}.")


def _descendants(kind: type[HasProperties]) -> list[type[HasProperties]]:
    return [
        found for sub in kind.__subclasses__() if is_model_class(sub) for found in (sub, *_descendants(sub))
    ]


@functools.cache
def kinds() -> dict[str, type[HasProperties]]:
    """The classes that a file may name: those of the model that are not merely a base for others."""
    for module in pkgutil.walk_packages(model.__path__, f"{model.__name__}."):
        importlib.import_module(module.name)
    found = sorted(_descendants(HasProperties), key=lambda kind: kind.__name__)
    return {kind.__name__: kind for kind in found if kind is not Scene and not _descendants(kind)}
