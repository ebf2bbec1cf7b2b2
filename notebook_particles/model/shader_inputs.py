"""The attributes and uniforms that feed a user's own shaders."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..glsl.syntax import identifier
from ..messages import short_repr
from .appearance.colors import Color
from .properties.arrays import frozen, numbers
from .properties.base import Entry, Property, Value
from .properties.numeric import NumericProperty
from .shader_edit import GROUP

# What the players give any shader that declares it, as drawlist.py describes.
SUPPLIED = {
    "u_time": ("float", "seconds; in a loop, on the clock of the generation being drawn"),
    "u_time_origin": ("float", "seconds; the effect's time less u_time, which is a whole number of loops"),
    "u_view": ("mat4", "the camera: world to eye"),
    "u_projection": ("mat4", "the camera: eye to clip"),
    "u_viewport": ("vec2", "the picture's size in device pixels"),
    "u_pixel_ratio": ("float", "device pixels for each pixel of the effect"),
    "a_vertex_id": ("float", "the particle's row"),
    "a_corner": ("vec2", "the corner of a quad, or (0, 0) for a point"),
}
_TAKEN = (*SUPPLIED, "a_slot", "u_slot", "u_readback")
_MOST_FEEDS = 64
_MOST_NUMBERS = 256  # In one uniform.
_NUMBER = NumericProperty(0.0, "scalar", "An input of your shader.", soft_range=(0, 2))
_VARYING = _NUMBER.replace(varies=True)
_VECTOR = NumericProperty((0, 0, 0), "vector", _NUMBER.help, soft_range=(-2, 2))
_COLOR = NumericProperty("white", "color", _NUMBER.help)


class FrozenDict(Mapping[str, Any]):
    """A dict that cannot be changed in place, where no view would hear of it."""

    def __init__(self, items: Mapping[str, Any]) -> None:
        self._items = dict(items)

    def __getitem__(self, name: str) -> Any:
        return self._items[name]

    def __setitem__(self, name: str, value: Any) -> None:
        raise TypeError(f"This cannot be changed in place. Assign a new dict: {{**old, {name!r}: ...}}.")

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{name!r}: {short_repr(value)}" for name, value in self.items()) + "}"


class ShaderInputs(Property):
    """Values by the names that a shader declares them under."""

    def __init__(self, help: str) -> None:
        super().__init__({}, help, group=GROUP)

    def kind_of(self, stored: Any) -> NumericProperty | None:
        """The declaration that gives a value its controls, if it has any."""
        raise NotImplementedError

    def children(self, entry: Entry) -> list[Entry]:
        items = entry.value.items()
        return [Entry((*entry.address, n), kind, v) for n, v in items if (kind := self.kind_of(v))]

    def convert_one(self, value: Any, where: str) -> Any:
        raise NotImplementedError

    def convert(self, value: Any, where: str) -> FrozenDict:
        if not hasattr(value, "items"):  # A DataFrame will do.
            raise TypeError(f"{where} takes a dict from GLSL names to values, got {short_repr(value)}.")
        given = dict(value.items())
        if len(given) > _MOST_FEEDS:
            raise ValueError(f"{where} takes at most {_MOST_FEEDS} names, got {len(given)}.")
        for name in given:
            if name in _TAKEN:
                raise ValueError(f"{where}: {name} is supplied by the player. Choose another name.")
            if not isinstance(name, str) or identifier(name) != name:
                raise ValueError(f"{where}: {short_repr(name)} cannot be a name in GLSL.")
        return FrozenDict(
            {name: self.convert_one(item, f"{where}[{name!r}]") for name, item in given.items()}
        )


class Attributes(ShaderInputs):
    """Each is a float, a range or distribution of floats, or an array of 1 to 4 floats for each particle."""

    def kind_of(self, stored: Any) -> NumericProperty:
        return _VARYING

    def convert_one(self, value: Any, where: str) -> Any:
        if not isinstance(value, Value | tuple):
            array = numbers(value, where, "1 to 4 numbers for each particle")
            if array.ndim == 2 and array.shape[1] in (2, 3, 4):
                return value if _is_stored(value) else frozen(array)
        return value if _is_stored(value) and value.ndim == 1 else _VARYING.convert(value, where)


def _is_stored(value: Any) -> bool:
    """Whether it is an array that needs no copy, so that changing one attribute uploads only that one."""
    is_frozen = isinstance(value, np.ndarray) and not value.flags.writeable and value.flags.owndata
    return bool(is_frozen and value.dtype == np.float32)


class Uniforms(ShaderInputs):
    """Each is a number, a vector, a colour, or the numbers of a matrix (column by column) or of an array."""

    def kind_of(self, stored: Any) -> NumericProperty | None:
        if isinstance(stored, Color):
            return _COLOR
        return _NUMBER if isinstance(stored, float) else _VECTOR if len(stored) <= 4 else None

    def convert_one(self, value: Any, where: str) -> Any:
        if isinstance(value, str | Color):
            return _COLOR.convert(value, where)
        array = numbers(value, where, "a number, a vector or a colour")
        if not 1 <= array.size <= _MOST_NUMBERS:
            raise ValueError(f"{where} takes 1 to {_MOST_NUMBERS} numbers, got {array.size:,}.")
        flat = tuple(map(float, array.flat))
        return flat[0] if len(flat) == 1 else (*flat, 0.0) if len(flat) == 2 else flat


def uniforms_property() -> Property:
    return Uniforms("Values for the uniforms that your shader declares, by name.")
