"""The kinds of value that a slot can be switched between, and a first value of each kind."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...model.appearance.images import ImageData
from ...model.appearance.textures import BUILT_IN, Textures
from ...model.layers.emitter import Emitter
from ...model.motion.forces import Attractor, Force
from ...model.motion.motion_paths import Path, PathFormula
from ...model.properties.base import HasProperties, Property
from ...model.properties.node import Node
from ...model.properties.numeric import NumericProperty, Shape
from ...model.properties.simple import Flag, Option
from ...model.scene import Bloom
from ...model.values.base import NumericValue
from ...model.values.bounds import bounds, middle
from ...model.values.curves import OverLife
from ...model.values.distributions import Choice, Distribution, Normal, Uniform
from ...model.values.shapes import Sphere
from ..property_refs import PropertyRef
from ..scales import round_up

Change = Callable[[Any], Any]  # From the present value to the new one.

_NAMES: dict[type, str] = {
    Uniform: "range",
    Force: "formula",
    PathFormula: "formula",
    Bloom: "on",
    np.ndarray: "array",
}
# For classes whose defaults would show nothing, or cannot be guessed.
_EXAMPLES: dict[type, Callable[[], HasProperties]] = {
    Path: lambda: Path([(-0.5, 0, 0), (0, 0.5, 0), (0.5, 0, 0)], closed=True),
    PathFormula: lambda: PathFormula(
        "radius * vec3(cos(rate * t), sin(rate * t), 0.0)", radius=0.5, rate=math.pi
    ),
    Attractor: lambda: Attractor((0.3, 0.4, 0), strength=0.3, softening=0.2),
    Force: lambda: Force("-k * p", k=4.0),
    Emitter: lambda: Emitter(count=10, velocity=Sphere(0.3), lifetime=0.6, fade_time=0.4, size=4),
}


def kind_of(slot: PropertyRef, value: Any, images: list[ImageData]) -> str:
    """What the menu shows for a value."""
    if value is None:
        return slot.declared.unset
    if isinstance(value, ImageData):
        return _image_name(value, images)
    if isinstance(value, HasProperties | np.ndarray):
        return _name(type(value))
    if isinstance(slot.declared, NumericProperty):
        return "constant"
    if isinstance(value, tuple):
        return f"list of {len(value)}" if isinstance(slot.declared, Textures) else "add\u2026"
    return str(value)


def changes(slot: PropertyRef, value: Any, images: list[ImageData]) -> dict[str, Change]:
    """The menu: each kind by name. For a list, each kind of item that can be added."""
    declared = slot.declared
    menu: dict[str, Change] = {}
    if declared.optional:
        menu[kind_of(slot, None, images)] = lambda _: None
    if isinstance(declared, Flag) or (isinstance(value, str) and not isinstance(declared, Option | Textures)):
        return {}
    if isinstance(declared, Textures):
        named = {name: name for name in BUILT_IN} | {_image_name(image, images): image for image in images}
        return menu | {name: _always(texture) for name, texture in named.items()}
    if isinstance(declared, Option):
        menu |= {str(choice): _always(choice) for choice in declared.choices}
    if isinstance(declared, NumericProperty):
        menu |= _numeric(declared)
    adding = isinstance(value, tuple) and not isinstance(declared, NumericProperty)
    for kind in _accepted(declared):
        menu[_name(kind)] = functools.partial(_appended if adding else _converted, kind)
    return menu


def _always(value: Any) -> Change:
    return lambda _: value


def _name(kind: type) -> str:
    return _NAMES.get(kind) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()


def _image_name(image: ImageData, images: list[ImageData]) -> str:
    if image not in images:
        images.append(image)
    height, width = image.pixels.shape[:2]
    name = re.split(r"[/\\]", image.path)[-1] if image.path else f"{width} \u00d7 {height}"
    return f"image {images.index(image) + 1}: {name}"


def _numeric(declared: NumericProperty) -> dict[str, Change]:
    makers: dict[str, Callable[[NumericProperty, Any], Any]] = {"constant": _typical}
    if declared.varies:
        makers |= {"range": _range, "normal": _normal, "choice": _choice}
    if declared.curves:
        makers["over life"] = _curve
    return {name: functools.partial(make, declared) for name, make in makers.items()}


def _typical(declared: NumericProperty, value: Any) -> Any:
    """One number, vector or colour that stands for the value."""
    if value is None:
        if declared.typed_default is not None:
            return declared.convert(declared.typed_default, "")
        if declared.kind in ("vector", "color"):
            return (0.0, 0.0, 0.0)
        eighth = (declared.soft_range[1] - declared.soft_range[0]) / 8
        return _stored(declared, round_up(eighth) if eighth >= 1 or declared.kind == "scalar" else 0)
    return _stored(declared, value.typical() if isinstance(value, NumericValue) else middle(value))


def _stored(declared: NumericProperty, value: Any) -> Any:
    array = np.clip(np.asarray(value, float), declared.min, declared.max)
    if declared.kind == "integer":
        return int(array)
    # Twelve digits drop the noise of the arithmetic above.
    numbers = tuple(float(f"{number:.12g}") for number in np.atleast_1d(array))
    return numbers if array.ndim else numbers[0]


def _ends(declared: NumericProperty, value: Any) -> tuple[Any, Any]:
    """Two different values to vary between."""
    if isinstance(value, Distribution | OverLife | np.ndarray):
        low, high = bounds(value)
        return _stored(declared, low), _stored(declared, high)
    typical = _typical(declared, value)
    if declared.kind == "color":
        return typical, (1.0, 1.0, 1.0, typical[-1])
    if declared.kind == "integer":
        return _stored(declared, 0), typical
    spread = np.max(np.abs(typical)) / 4 or (declared.soft_range[1] - declared.soft_range[0]) / 20
    return _stored(declared, np.subtract(typical, spread)), _stored(declared, np.add(typical, spread))


def _range(declared: NumericProperty, value: Any) -> Uniform:
    return Uniform(*_ends(declared, value))


def _choice(declared: NumericProperty, value: Any) -> Choice:
    return Choice(_ends(declared, value))


def _normal(declared: NumericProperty, value: Any) -> Normal:
    low, high = _ends(declared, value)
    # The clip lets the sliders go anywhere without reaching, say, a negative size.
    clip = tuple(float(end) if math.isfinite(end) else None for end in (declared.min, declared.max))
    std = 0.1 if declared.kind == "color" else float(f"{np.max(np.subtract(high, low)) / 8:.3g}")
    return Normal(_typical(declared, value), std, clip=None if clip == (None, None) else clip)


def _curve(declared: NumericProperty, value: Any) -> OverLife:
    if declared.kind == "color":
        color = _typical(declared, value)
        return OverLife([color, (*color[:3], 0.0)])
    if isinstance(value, Distribution | np.ndarray):
        return OverLife([1.0, 0.0], scale=value)
    return OverLife([_typical(declared, value), 0.0])


def _subclasses(kind: type[HasProperties]) -> Iterator[type[HasProperties]]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def _example(kind: type[HasProperties]) -> HasProperties:
    if kind in _EXAMPLES:
        return _EXAMPLES[kind]()
    required = {name: p for name, p in kind.properties.items() if name not in kind.defaults}
    return kind(**{name: _guess(declared, i) for i, (name, declared) in enumerate(required.items())})


def _guess(declared: Property, position: int) -> Any:
    if isinstance(declared, Option):
        return declared.choices[min(1, len(declared.choices) - 1)]
    if isinstance(declared, NumericProperty):
        return (
            (position - 0.5, 0, 0)
            if declared.kind == "vector"
            else _typical(declared.replace(typed_default=None), None)
        )
    raise TypeError("There is no obvious first value.")


@functools.cache
def _specimen(kind: type[HasProperties]) -> HasProperties | None:
    if kind.abstract or not kind.properties:
        return None
    if issubclass(kind, Node) and kind not in _EXAMPLES:
        return None
    try:
        return _example(kind)
    except (TypeError, ValueError):
        return None


def _accepted(declared: Property) -> Iterator[type[HasProperties]]:
    """The classes that a property takes. Asking it means that a new force or shape needs no entry here."""
    for kind in dict.fromkeys(_subclasses(HasProperties)):
        if (specimen := _specimen(kind)) is not None:
            try:
                declared.convert(specimen, "")
            except (TypeError, ValueError):
                continue
            yield kind


def _converted(kind: type[HasProperties], value: Any) -> HasProperties:
    """An example of `kind` that keeps what it has in common with the value, such as a radius."""
    example = _example(kind)
    if isinstance(value, Shape):
        return example.replace(**{n: v for n, v in value.arguments().items() if n in kind.properties})
    return example


def _appended(kind: type[HasProperties], items: tuple[Any, ...]) -> tuple[Any, ...]:
    return (*items, _example(kind))
