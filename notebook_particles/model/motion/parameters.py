"""A formula's named parameters: numbers, vectors, distributions, fields, or arrays with a row for each particle."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from ...messages import short_repr
from .. import limits
from ..properties.arrays import frozen, numbers
from ..properties.base import REQUIRED, Property, Value
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, unchanged
from ..values.keyframes import Keyframes
from .fields import VectorField

MAX_PARAMETERS = 16
_MOST_READINGS = 64


class _Vector(NumericProperty):
    """A vector, or an array of them, that keeps the two or three numbers it was given."""

    def convert(self, value: Any, where: str) -> Any:
        if isinstance(value, Keyframes) and self.keyed:
            keys = value.replace(values=[_as_vector(key) for key in value.values])
            if len(set(map(width, keys.values))) > 1:
                raise ValueError(f"{where} needs keys of one length, got {short_repr(value)}.")
            return keys.converted(self, where)
        if isinstance(value, Keyframes):
            return super().convert(value, where)  # Which refuses it.
        stored = NumericProperty.convert(
            self.replace(varies=not isinstance(value, tuple | Value)), value, where
        )
        given = np.shape(value)[-1]
        return stored[:given] if isinstance(stored, tuple) else frozen(stored[:, :given])


_SCALAR = NumericProperty(
    0.0,
    "scalar",
    "A parameter of your own.",
    soft_range=(0, 10),
    varies=True,
    keyed=True,
    largest=limits.STRENGTH,
)
_VECTOR = _Vector(
    (0, 0, 0), "vector", "A parameter of your own.", soft_range=(-2, 2), keyed=True, largest=limits.STRENGTH
)
_FIELD = CustomProperty(REQUIRED, unchanged, "A field of your own.", holds=(VectorField,))


def _as_vector(key: Any) -> Any:
    """A key of two or three numbers is a vector, whatever holds them."""
    key = numbers(key, "Keyframes", "numbers", limits.STRENGTH) if isinstance(key, list) else key
    return tuple(key.tolist()) if is_short(key) else key


def width(value: Any) -> int:
    """How many numbers a parameter has for one particle."""
    if isinstance(value, Keyframes):
        return max(width(_as_vector(key)) for key in value.values)
    if isinstance(value, tuple):
        return len(value)
    return value.shape[1] if isinstance(value, np.ndarray) and value.ndim == 2 else 1


def parameter(value: Any) -> Property:
    """The declaration that suits a parameter's value."""
    if isinstance(value, VectorField):
        return _FIELD
    return _VECTOR if width(value) in (2, 3) else _SCALAR


def is_short(value: Any) -> bool:
    """Whether it is an array that could be one vector, or a number for each of two or three particles."""
    return isinstance(value, np.ndarray) and value.shape in ((2,), (3,))


def spelled_out(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Stored parameters, with short per-particle arrays as columns, which cannot be taken for vectors."""
    return {name: value[:, None] if is_short(value) else value for name, value in parameters.items()}


def with_arrays(parameters: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The parameters, with lists and their like as arrays."""

    def converted(name: str, value: Any) -> Any:
        is_array = hasattr(value, "__len__") and not isinstance(value, tuple | str)
        return numbers(value, f"{where}[{name!r}]", "numbers", limits.STRENGTH) if is_array else value

    return {name: converted(name, value) for name, value in parameters.items()}


def stored(value: Any, where: str) -> Mapping[str, Any]:
    """Check the parameters. Here a tuple is one vector, and an array has a row for each particle."""
    if not isinstance(value, Mapping) or len(value) > MAX_PARAMETERS:
        raise ValueError(
            f"{where} must be a dict of at most {MAX_PARAMETERS} values, got {short_repr(value)}."
        )
    for name in value:
        if not isinstance(name, str) or not name.isidentifier():
            raise ValueError(f"{where}: {short_repr(name)} is not a valid name.")
    return MappingProxyType({n: parameter(v).convert(v, f"{where}[{n!r}]") for n, v in value.items()})


def readings(parameters: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Each way to read the short arrays, starting with all of them as vectors."""
    vectors = {name: tuple(value.tolist()) for name, value in parameters.items() if is_short(value)}
    choices = (
        names
        for size in range(len(vectors) + 1)
        for names in itertools.combinations(vectors, size)
        if len({len(vectors[name]) for name in names}) <= 1
    )
    for per_particle in itertools.islice(choices, _MOST_READINGS):
        yield {**parameters, **{name: v for name, v in vectors.items() if name not in per_particle}}


def spellings(name: str, value: Any) -> str:
    """How to say which is meant by a short array."""
    texts = [f"{number:g}" for number in value]
    vector = ", ".join(texts)
    space = f" or ({vector}, 0)" * (len(texts) == 2)
    return (
        f"{name} could be one vector, or a number for each of {len(texts)} particles. For a vector, write a "
        f"tuple: {name}=({vector}){space}. For a number each, write a column: {name}=[[{'], ['.join(texts)}]]."
    )


def like(old: Any, new: Any, where: str) -> Any:
    """A parameter's new value, read as having the width that the formula was written for."""
    if isinstance(old, VectorField) != isinstance(new, VectorField):
        was = "a VectorField" if isinstance(old, VectorField) else "not a field"
        raise TypeError(f"{where} is {was} in this formula, got {short_repr(new)}.")
    if width(old) > 1 and is_short(new):
        new = tuple(new.tolist())
    if width(old) == 3 and isinstance(new, tuple) and len(new) == 2:
        new = (*new, 0.0)
    if width(new) != width(old):
        was = f"a vector of {width(old)}" if width(old) > 1 else "a number"
        hint = " For a range, write nbp.Uniform(low, high)." * (width(old) == 1)
        raise ValueError(f"{where} is {was} in this formula, got {short_repr(new)}.{hint}")
    return new
