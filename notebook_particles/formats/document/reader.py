"""A scene from JSON that anyone may have written. It runs no code and opens no other file."""

from __future__ import annotations

import base64
import json
import math
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from ...messages import short_repr, suggestion
from ...model import limits
from ...model.appearance.images import ImageData, open_image, read_image
from ...model.appearance.textures import BUILT_IN, Textures, listed
from ...model.properties.arrays import Array, frozen
from ...model.properties.base import HasProperties, Property
from ...model.properties.numeric import NumericProperty
from ...model.properties.simple import Option
from ...model.scene import Scene
from .registry import DTYPES, FORMAT, IMAGE_BYTES, QUOTED, TAG, VERSION, kinds

D = TypeVar("D", bound=HasProperties)
T = TypeVar("T")

_COLOR = NumericProperty("white", "color", "A colour under a name of the user's.")
_SIDE = NumericProperty(0, "integer", "The length of one axis of an array.", min=0)
_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


def loads(data: bytes) -> Scene:
    """The scene in a document. Whatever is wrong with it raises ValueError, which says where."""
    try:
        try:
            document = json.loads(data, object_pairs_hook=_unique)
        except (json.JSONDecodeError, UnicodeError) as error:
            raise ValueError(f"This is not JSON, or it is cut short: {error}.") from None
        version = _version(document)
        parts = _fields(document, ("$schema", "format", "version", "effect", "images"), "The file")
        pictures = _pictures(_expect(parts.get("images", {}), dict, "images"))
        effect = _fields(_expect(parts.get("effect"), dict, "effect"), Scene.properties, "effect")
        return _Reader(pictures, version).declared(Scene, _migrated(effect, version), "effect")
    except RecursionError:
        raise ValueError("Its lists or objects are nested too deeply.") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(unique := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"An object has the key {short_repr(twice)} twice.")
    return unique


def _version(document: Any) -> float:
    head = {key.lower(): value for key, value in document.items()} if isinstance(document, dict) else {}
    if str(head.get("format")).lower() != FORMAT:
        raise ValueError(f'This is not an effect file: it lacks "format": "{FORMAT}".')
    version = _unquoted(head.get("version"))
    if type(version) not in (int, float) or not version >= 1:
        raise ValueError(f"version must be a number from 1 up, got {short_repr(version)}.")
    if version > VERSION:
        raise ValueError(
            f"It has format version {version}, and this {FORMAT} reads up to version {VERSION}. "
            f"Upgrade with `pip install --upgrade {FORMAT}`."
        )
    return float(version)


def _migrated(effect: dict[str, Any], version: float) -> dict[str, Any]:
    """What an effect of an earlier version would be in this one."""
    if version < 2:
        effect = {"precision": 16, **effect}
    return {"order": "layers", **_with_puffs(effect)} if version < 3 else effect


def _with_puffs(value: Any, key: str = "") -> Any:
    """Before version 3, the texture "smoke" was the sprite that is now "puff"."""
    if isinstance(value, dict):
        return {name: _with_puffs(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_puffs(item, key) for item in value]
    return "puff" if value == "smoke" and key.lower() == "texture" else value


def _expect(value: Any, kind: type[T], where: str) -> T:
    if type(value) is not kind:
        raise ValueError(
            f"{where} must be {_NAMES[kind]}, got {'nothing' if value is None else short_repr(value)}."
        )
    return value


def _fields(given: dict[str, Any], known: Collection[str], where: str) -> dict[str, Any]:
    """An object with its keys in lower case, if they are all known."""
    with _at(where):
        fields = _unique([(key.lower(), value) for key, value in given.items()])
    for key in fields:
        if key not in known:
            raise ValueError(f"{where} has the unknown key {short_repr(key)}.{suggestion(key[:80], known)}")
    return fields


def _unquoted(value: Any) -> Any:
    match = isinstance(value, str) and len(value) < 100 and QUOTED.fullmatch(value)
    if not match:
        return value
    return match[1].lower() == "true" if match[1] else int(value) if match[2] else float(value)


@contextmanager
def _at(where: str) -> Iterator[None]:
    """Blame this place in the file for whatever the model or NumPy makes of its values."""
    try:
        yield
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise ValueError(f"{where}: {error}") from None


def _pictures(encoded: dict[str, Any]) -> dict[str, ImageData]:
    """Every image. Their sizes are checked before any is decoded, since a small PNG can hold a huge picture."""
    files, size = {}, 0
    for name, text in encoded.items():
        with _at(where := f"images[{short_repr(name)}]"):
            files[name] = base64.b64decode(_expect(text, str, "it"))
        if not files[name].startswith(b"\x89PNG"):
            raise ValueError(f"{where} is not a PNG in base64.")
        with open_image(files[name], where, most_pixels=limits.TEXTURE_SIDE**2) as image:
            size += 4 * image.width * image.height
    if size > IMAGE_BYTES:
        raise ValueError(f"Its images inflate to {size >> 20:,} MiB; the limit is {IMAGE_BYTES >> 20:,}.")
    return {name: read_image(file, f"images[{short_repr(name)}]") for name, file in files.items()}


def _array(given: dict[str, Any], where: str) -> Array:
    fields = _fields(given, ("dtype", "values", "shape", "base64"), where)
    if (name := str(fields.get("dtype", "float64")).lower()) not in DTYPES:
        raise ValueError(f"{where}.dtype must be one of {', '.join(DTYPES)}; got {short_repr(name)}.")
    if "values" in fields:
        with _at(f"{where}.values are not even rows of {name}"), np.errstate(all="raise", under="ignore"):
            # By way of objects, so that one long string cannot set the width of every cell.
            values = np.array(_expect(fields["values"], list, "it"), object)
            exact = np.array([_unquoted(value) for value in values.flat], object).reshape(values.shape)
            array = frozen(exact, name)
            if array.dtype.kind != "f" and not (array == exact).all():
                raise ValueError("some would change.")
            return array
    sides = _expect(fields.get("shape"), list, f"{where}.shape")
    with _at(where):
        shape = [_SIDE.convert(_unquoted(side), "shape") for side in sides[:8]]
        data, dtype = base64.b64decode(_expect(fields.get("base64"), str, "base64")), np.dtype(name)
        if len(data) != math.prod(shape) * dtype.itemsize or len(shape) < len(sides):
            raise ValueError(f"{len(data):,} bytes do not make {name} of shape {short_repr(sides)}.")
        return np.frombuffer(data, dtype.newbyteorder("<")).reshape(shape)


def _as_typed(value: Any, declared: Property) -> Any:
    """JSON has no tuples, and one kind of number. Only a list of two is a range."""
    if isinstance(declared, Option) and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, tuple) and len(value) != 2 and isinstance(declared, NumericProperty):
        return list(value)
    return value


def _refuse_paths(declared: Property, value: Any, where: str) -> None:
    """A property that holds images would take text for the path of a file, and open it."""
    advice = f'An effect file holds its own images, as {{"{TAG}": "image", "name": ...}}, and cannot name another file.'
    if ImageData in declared.holds and not isinstance(value, ImageData):
        raise ValueError(f"{where} is {short_repr(value)}. {advice}")
    for item in listed(value) if isinstance(declared, Textures) else ():
        if isinstance(item, str) and item not in BUILT_IN:
            hint = suggestion(item[:80], BUILT_IN) or f" {advice}"
            raise ValueError(
                f"{where}: {short_repr(item)} is not a built-in sprite ({', '.join(BUILT_IN)}).{hint}"
            )


class _Reader:
    def __init__(self, pictures: dict[str, ImageData], version: float) -> None:
        self._pictures, self._version = pictures, version
        self._kinds = {name.lower(): kind for name, kind in kinds().items()}

    def declared(self, kind: type[D], given: dict[str, Any], where: str) -> D:
        arguments = {}
        for name, value in _fields(given, kind.properties, where).items():
            arguments[name] = _as_typed(self._value(value, f"{where}.{name}"), kind.properties[name])
            _refuse_paths(kind.properties[name], arguments[name], f"{where}.{name}")
        with _at(where):
            return kind.rebuild(arguments)

    def _value(self, value: Any, where: str) -> Any:
        if isinstance(value, list):
            return tuple(self._value(item, f"{where}[{i}]") for i, item in enumerate(value))
        if not isinstance(value, dict):
            return self._flushed(_unquoted(value))
        tag = next((key for key in value if key.lower() == TAG), None)
        if tag is None:
            return {name: self._value(item, f"{where}.{name}") for name, item in value.items()}
        return self._tagged(_expect(value.pop(tag), str, f"{where}.{TAG}"), value, where)

    def _flushed(self, value: Any) -> Any:
        """Before version 3, numbers that a shader reads as 0 were allowed."""
        is_old_number = self._version < 3 and isinstance(value, float | np.ndarray)
        return 0 * value if is_old_number and 0 < np.abs(value).max(initial=0) < limits.SMALLEST else value

    def _tagged(self, tag: str, given: dict[str, Any], where: str) -> Any:
        if tag.lower() == "array":
            return self._flushed(_array(given, where))
        if tag.lower() == "color":
            channels = self._value(_fields(given, ["rgba"], where).get("rgba"), where)
            with _at(where):
                return _COLOR.convert(channels, "rgba")
        if tag.lower() == "text":
            lines = _expect(_fields(given, ["lines"], where).get("lines"), list, f"{where}.lines")
            return "\n".join(_expect(line, str, f"Each of {where}.lines") for line in lines)
        if tag.lower() == "image":
            name = _expect(_fields(given, ["name"], where).get("name"), str, f"{where}.name")
            if name not in self._pictures:
                raise ValueError(
                    f"{where} names the image {short_repr(name)}, which is not in the file's images."
                )
            return self._pictures[name]
        if tag.lower() not in self._kinds:
            raise ValueError(
                f"{where} has the unknown {TAG} {short_repr(tag)}.{suggestion(tag[:80], kinds())}"
            )
        return self.declared(self._kinds[tag.lower()], given, where)
