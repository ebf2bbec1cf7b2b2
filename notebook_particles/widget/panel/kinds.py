"""The kinds of value that a slot can be switched between, and a first value of each kind."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ...model.appearance.blending import Blend
from ...model.appearance.images import ImageData
from ...model.appearance.sheets import SpriteSheet
from ...model.appearance.textures import Textures, listed
from ...model.layers.base import Layer
from ...model.layers.emitter import Emitter
from ...model.motion.flows import Flow
from ...model.motion.forces import Attractor, Force
from ...model.motion.formula import Formula
from ...model.motion.motion_paths import Path, PathFormula
from ...model.properties.base import HasProperties, Property, Value
from ...model.properties.node import Node
from ...model.properties.numeric import NumericProperty, Shape
from ...model.properties.simple import Flag, Option
from ...model.scene import Bloom
from ...model.values.base import NumericValue
from ...model.values.bounds import bounds, middle
from ...model.values.curves import OverLife
from ...model.values.distributions import Choice, Distribution, Normal, Uniform
from ...model.values.keyframes import Keyframes
from ...model.values.shapes import Cone, Outward, Sphere
from ..property_refs import PropertyRef
from ..scales import round_up
from .tree import layers_in

Change = Callable[[Any], Any]  # From the present value to the new one.

_NAMES: dict[type, str] = {
    Uniform: "range",
    Force: "formula",
    PathFormula: "formula",
    Flow: "formula",
    Bloom: "on",
    Blend: "custom",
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
    Flow: lambda: Flow("rate * vec3(-p.y, p.x, 0.0)", rate=1.0),
    Emitter: lambda: Emitter(count=10, velocity=Sphere(0.3), lifetime=0.6, fade_time=0.4, size=4),
}


def is_list(slot: PropertyRef, value: Any) -> bool:
    """Whether its menu adds an item, as that of the forces does."""
    is_several = isinstance(value, tuple) and not layers_in(value)
    return is_several and not isinstance(slot.declared, NumericProperty | Textures)


def kind_of(slot: PropertyRef, value: Any) -> str:
    """What the menu shows for a value."""
    if value is None:
        return slot.declared.unset
    if layers := layers_in(value):
        return _name(type(layers[0]))
    if isinstance(value, HasProperties | np.ndarray):
        return _name(type(value))
    if isinstance(slot.declared, NumericProperty):
        return "constant"
    if isinstance(slot.declared, Textures):
        return f"list of {len(value)}" if isinstance(value, tuple) else "image"
    if isinstance(value, Mapping):  # Its items have the rows.
        return ""
    return "add\u2026" if isinstance(value, tuple) else str(value)


def changes(slot: PropertyRef, value: Any) -> dict[str, Change]:
    """The menu: each kind by name. For a list, each kind of item that can be added."""
    declared = slot.declared
    menu: dict[str, Change] = {}
    if isinstance(declared, Flag) or (isinstance(value, str) and not isinstance(declared, Option | Textures)):
        return menu
    if declared.optional:
        menu[declared.unset] = _always(None)
    if isinstance(declared, Textures):
        return menu | _textures(value)
    if isinstance(declared, Option):
        menu |= {str(choice): _always(choice) for choice in declared.choices}
    if isinstance(declared, NumericProperty):
        menu |= _numeric(declared)
    for kind in _accepted(declared):
        make = (
            functools.partial(_appended, kind)
            if is_list(slot, value)
            else functools.partial(_converted, declared, kind)
        )
        menu[_name(kind)] = make
    return menu


def new_layers() -> dict[str, Callable[[], Layer]]:
    """What makes each kind of layer that needs no data."""
    found: dict[str, Callable[[], Layer]] = {
        _name(kind): kind
        for kind in _subclasses(Layer)
        if not kind.abstract and kind.properties.keys() == kind.defaults.keys()
    }
    # At its defaults, an emitter is one still dot.
    spray = functools.partial(Emitter, count=300, velocity=Cone(speed=(0.2, 0.4), angle=20), fade_time=0.5)
    return {"emitter": spray} | {name: make for name, make in found.items() if name != "emitter"}


def scaled(value: Any, factor: float) -> Any:
    """A number of any kind, multiplied."""
    if isinstance(value, tuple):
        return tuple(scaled(item, factor) for item in value)
    if isinstance(value, NumericValue):
        is_scaled_curve = isinstance(value, OverLife) and value.scale is not None
        keys_are_factors = is_scaled_curve and np.max(bounds(value.replace(scale=None, clip=None))) <= 1
        names = ("scale" if keys_are_factors else "values", "low", "high", "mean", "std", "clip")
        return value.replace(**{n: scaled(getattr(value, n), factor) for n in names if n in value.properties})
    if isinstance(value, np.ndarray):
        return value * factor
    return None if value is None else float(f"{value * factor:.4g}")


def _textures(value: Any) -> dict[str, Change]:
    if isinstance(value, SpriteSheet):
        return {"image": lambda sheet: sheet.image, "sprite sheet": _always(value)}
    if isinstance(value, ImageData):
        return {"image": _always(value), "sprite sheet": SpriteSheet}
    return {} if value is None else {"image": _always(listed(value)[0])}


def _always(value: Any) -> Change:
    return lambda _: value


def _name(kind: type) -> str:
    return _NAMES.get(kind) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()


def _numeric(declared: NumericProperty) -> dict[str, Change]:
    makers: dict[str, Callable[[NumericProperty, Any], Any]] = {"constant": _typical}
    if declared.varies:
        makers |= {"range": _range, "normal": _normal, "choice": _choice}
    if declared.curves:
        makers["over life"] = _curve
    if declared.keyed:
        makers["keyframes"] = _keyframes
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
    if isinstance(value, NumericValue | np.ndarray) and not isinstance(value, Cone | Outward):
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


def _keyframes(declared: NumericProperty, value: Any) -> Keyframes:
    """Two keys that hold the value, so that the picture stays as it is."""
    if value is None or (isinstance(value, NumericValue) and not value.fits(declared.keyframe)):
        value = _typical(declared, value)
    return Keyframes({0: value, 1: value})


def _subclasses(kind: Any) -> Iterator[Any]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def example(kind: type[HasProperties]) -> HasProperties:
    """A first value of a class."""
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
def _specimen(kind: Any) -> HasProperties | None:
    if kind.abstract or not kind.properties:
        return None
    if issubclass(kind, Node) and kind not in _EXAMPLES:
        return None
    try:
        return example(kind)
    except (TypeError, ValueError):
        return None


def _accepted(declared: Property) -> Iterator[type[HasProperties]]:
    """The classes that a property takes. Asking it means that a new force or shape needs no entry here."""
    if isinstance(declared, NumericProperty):
        candidates = [kind for kind in _subclasses(NumericValue) if kind.fits(declared)]
    else:
        bases = [Layer if isinstance(base, str) else base for base in declared.holds]
        candidates = [kind for base in bases for kind in (base, *_subclasses(base))]
    for kind in dict.fromkeys(candidates):
        if (specimen := _specimen(kind)) is not None:
            try:
                declared.convert(specimen, "")
            except (TypeError, ValueError):
                continue
            yield kind


def _converted(declared: Property, kind: type[HasProperties], value: Any) -> HasProperties:
    """An example of `kind` that keeps what it can of the value: its place, its speed, a radius."""
    new = example(kind)
    kept: dict[str, Any] = {}
    if isinstance(declared, NumericProperty) and declared.kind == "vector" and value is not None:
        kept = _around(
            np.array(_typical(declared, value)), declared.soft_range[1] / 8, isinstance(new, Shape)
        )
    if isinstance(value, Value) and not isinstance(value, Distribution | Formula):
        kept |= {n: v for n in value.properties if (v := getattr(value, n)) is not None}
        if isinstance(new, Outward):  # Its centre is a place, and a shape's was a velocity.
            kept.pop("center", None)
    try:
        return new.replace(**{name: v for name, v in kept.items() if name in kind.properties})
    except (TypeError, ValueError):  # The same name means something else there.
        return new


def _around(point: Any, reach: float, is_shape: bool) -> dict[str, Any]:
    """Arguments, by their usual names, for a shape whose typical value is `point`."""
    length = float(f"{np.linalg.norm(point):.6g}")
    aimed = {"speed": length, "direction": tuple((point / length).round(6))} if length else {}
    ends = {"start": tuple(point - (reach, 0, 0)), "end": tuple(point + (reach, 0, 0))}  # noqa: RUF005
    return aimed | ({"center": tuple(point), "radius": reach, **ends} if is_shape else {})


def _appended(kind: type[HasProperties], items: tuple[Any, ...]) -> tuple[Any, ...]:
    return (*items, example(kind))
