"""The Python that rebuilds a scene."""

from __future__ import annotations

import base64
import builtins
import keyword
import re
import textwrap
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..model.appearance.colors import Color
from ..model.appearance.images import ImageData, png_bytes
from ..model.appearance.textures import BUILT_IN
from ..model.layers.base import Layer
from ..model.properties.arrays import Array
from ..model.properties.base import HasProperties, Property, Value
from ..model.properties.node import SCENE_LOCK
from ..model.properties.numeric import NumericProperty
from ..model.scene import Scene
from ..model.values.base import NumericValue
from ..model.values.distributions import Uniform
from ..model.values.frames import FrameArray
from ..model.values.keyframes import Keyframes
from .document.registry import kind_of

WIDTH = 88
LITERAL = 96  # An array of more numbers than this is packed.


def to_code(scene: Scene) -> str:
    """A script that leaves an equal effect, with the same pixels, in the variable ``effect``.

    It gives only what differs from the defaults. An image that came from a file is named by its path; other
    images and arrays are embedded.
    """
    with SCENE_LOCK:
        return _Script().write(scene)


@dataclass
class _Brackets:
    """Items between brackets: on one line if they fit, and else one to a line."""

    opening: str
    items: list[_Code]
    closing: str

    def __str__(self) -> str:
        return self.opening + ", ".join(map(str, self.items)) + self.closing


_Code = str | _Brackets


def _prefixed(prefix: str, code: _Code) -> _Code:
    return (
        prefix + code if isinstance(code, str) else _Brackets(prefix + code.opening, code.items, code.closing)
    )


def _laid_out(code: _Code, indent: str = "") -> str:
    if isinstance(code, str) or len(indent) + len(str(code)) < WIDTH:
        return indent + str(code)
    inner = indent + "    "
    if all(isinstance(item, str) and re.fullmatch(r"[-+.\de]+", item) for item in code.items):
        lines = textwrap.wrap(
            " ".join(f"{item}," for item in code.items), WIDTH - len(inner), break_on_hyphens=False
        )
        lines = [inner + line for line in lines]
    else:
        lines = [_laid_out(item, inner) + "," for item in code.items]
    return "\n".join([indent + code.opening, *lines, indent + code.closing])


def _text(text: str) -> str:
    literal = repr(text)
    return f'"{literal[1:-1]}"' if '"' not in text else literal


def _identifier(name: str | None, kind: str) -> str:
    """A variable for a layer of this name. It hides no keyword and no built-in."""
    letters = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name or "").lower())
    stem = "_".join("".join(c if c != "_" and f"a{c}".isidentifier() else " " for c in letters).split())
    if not stem:
        return kind
    if not stem.isidentifier():
        return f"{kind}_{stem}"
    return f"{stem}_{kind}" if keyword.iskeyword(stem) or hasattr(builtins, stem) else stem


class _Script:
    def __init__(self) -> None:
        self._imports: set[str] = set()
        self._data: list[str] = []
        self._statements: list[str] = []
        self._variables: dict[object, str] = {}
        self._whole: dict[FrameArray, Array] = {}  # Kept alive, because arrays are known by their IDs.
        self._taken = {"effect", "nbp", "np", "base64", "zlib", "display"}

    def write(self, scene: Scene) -> str:
        arguments = scene.arguments()
        layers = [self._layer(layer, type(layer).__name__.lower()) for layer in arguments.pop("layers", ())]
        call = _Brackets("effect = nbp.Effect(", [*layers, *self._keywords(scene, arguments, "effect")], ")")
        standard = [f"import {name}" for name in sorted(self._imports - {"numpy"})]
        packages = ["import notebook_particles as nbp", *["import numpy as np"] * ("numpy" in self._imports)]
        blocks = [
            "\n".join(standard),
            "\n".join(packages),
            *self._data,
            "\n".join([*self._statements, _laid_out(call)]),
        ]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _variable(self, key: object, stem: str) -> str:
        name, number = stem, 1
        while name in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        self._variables[key] = name
        return name

    def _layer(self, layer: Layer, stem: str) -> str:
        if layer not in self._variables:
            kind = type(layer).__name__.lower()
            name = self._variable(layer, _identifier(layer.name, kind) if layer.name else stem)
            self._statements.append(_laid_out(_prefixed(f"{name} = ", self._call(layer, name, None))))
        return self._variables[layer]

    def _call(self, value: HasProperties, stem: str, numeric: NumericProperty | None) -> _Brackets:
        arguments = value.arguments()
        unnamed: list[_Code] = []
        for name in value.properties if value.positional else ():
            if name in value.defaults or name not in arguments:
                break
            unnamed.append(self._argument(value, name, arguments.pop(name), stem, numeric))
        keywords = self._keywords(value, arguments, stem, numeric)
        return _Brackets(f"nbp.{kind_of(value).__name__}(", [*unnamed, *keywords], ")")

    def _keywords(
        self,
        owner: HasProperties,
        arguments: Mapping[str, Any],
        stem: str,
        numeric: NumericProperty | None = None,
    ) -> list[_Code]:
        return [_prefixed(f"{n}=", self._argument(owner, n, v, stem, numeric)) for n, v in arguments.items()]

    def _argument(
        self, owner: HasProperties, name: str, value: Any, stem: str, numeric: NumericProperty | None
    ) -> _Code:
        declared = owner.properties.get(name)
        if isinstance(declared, NumericProperty):
            return self._value(value, f"{stem}_{name}", declared)
        # A distribution or a curve takes its meaning from the property that holds it.
        numeric = numeric if isinstance(owner, NumericValue) else None
        if isinstance(value, tuple) and (name == "values" or not numeric):
            items = [self._value(item, f"{stem}_{name}", numeric) for item in value]
            return items[0] if _stands_alone(value, declared) else _Brackets("[", items, "]")
        if name in ("at", "weights"):
            return _Brackets("[", [self._value(item, stem, None) for item in value], "]")
        return self._value(value, f"{stem}_{name}", numeric)

    def _value(self, value: Any, stem: str, numeric: NumericProperty | None) -> _Code:
        if isinstance(value, Layer):
            return self._layer(value, stem)
        if isinstance(value, Uniform) and numeric and value.arguments().keys() == {"low", "high"}:
            value = value.low, value.high
        if isinstance(value, Keyframes):
            keys = [
                _prefixed(f"{_number(repr(time), None)}: ", self._value(key, stem, numeric))
                for time, key in zip(value.times, value.values, strict=True)
            ]
            ease = [f'ease="{value.ease}"'] * (value.ease != "linear")
            return _Brackets("nbp.Keyframes(", [_Brackets("{", keys, "}"), *ease], ")")
        if isinstance(value, FrameArray):
            return self._array(self._whole.setdefault(value, value.whole()), stem, None)
        if isinstance(value, HasProperties):
            return self._call(value, stem, numeric)
        if isinstance(value, Color):
            return repr(value).replace("'", '"')
        if isinstance(value, ImageData):
            return self._picture(value)
        if isinstance(value, np.ndarray):
            return self._array(value, stem, numeric)
        if isinstance(value, Mapping):
            items = [_prefixed(f"{_text(key)}: ", self._value(v, stem, None)) for key, v in value.items()]
            return _Brackets("{", items, "}")
        if isinstance(value, tuple):
            items = [self._value(item, stem, numeric) for item in value]
            return _Brackets("(", items, ")") if len(items) > 1 else _Brackets("[", items, "]")
        if isinstance(value, float):
            return _number(repr(float(value)), numeric)
        return _text(value) if isinstance(value, str) else repr(value)

    def _array(self, array: Array, stem: str, numeric: NumericProperty | None) -> _Code:
        if array.shape in ((2, 1), (3, 1)):  # A formula's parameter, with a number for each particle.
            return _Brackets("[", [f"[{_number(str(number), None)}]" for number in array.flat], "]")
        # Outside a numeric property, a short list could be read as something else, such as one vector.
        if numeric and array.size <= LITERAL:
            rows = [[_number(str(number), numeric) for number in np.atleast_1d(row)] for row in array]
            return _Brackets("[", [row[0] if array.ndim == 1 else f"({', '.join(row)})" for row in rows], "]")
        if id(array) not in self._variables:
            self._imports |= {"numpy", "zlib"}
            stored = array.dtype.newbyteorder("<")
            data = self._base64(zlib.compress(array.astype(stored).tobytes(), 1))
            shape = f".reshape{array.shape}" if array.ndim > 1 else ""
            name = self._variable(id(array), stem)
            self._data.append(f'{name} = np.frombuffer(zlib.decompress({data}), "{stored.str}"){shape}')
        return self._variables[id(array)]

    def _picture(self, picture: ImageData) -> str:
        if picture.path is not None:
            return _text(f"./{picture.path}" if picture.path in BUILT_IN else picture.path)
        if picture not in self._variables:
            png = png_bytes(picture.pixels)
            self._data.append(f"{self._variable(picture, 'image')} = {self._base64(png)}")
        return self._variables[picture]

    def _base64(self, data: bytes) -> str:
        self._imports.add("base64")
        text, length = base64.b64encode(data).decode(), WIDTH - 4
        lines = "\n".join("    " + text[start : start + length] for start in range(0, len(text), length))
        return f'base64.b64decode("""\n{lines}\n""")'


def _number(text: str, numeric: NumericProperty | None) -> str:
    # A colour of whole numbers may be read as 0 to 255.
    return text if numeric and numeric.kind == "color" else text.removesuffix(".0")


def _stands_alone(items: tuple[Any, ...], declared: Property | None) -> bool:
    """Whether the property reads this one item as a list of one, as `force` does."""
    if declared is None or len(items) != 1 or not isinstance(items[0], Value):
        return False
    try:
        return isinstance(declared.convert(items[0], ""), tuple)
    except (TypeError, ValueError):
        return False
