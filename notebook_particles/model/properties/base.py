"""Properties are declared once. Validation, controls, files and the reference all read the declarations."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

import numpy as np
from traitlets import HasTraits, TraitType

from ...messages import short_repr, suggestion

D = TypeVar("D", bound="HasProperties")
REQUIRED: Any = inspect.Parameter.empty
Address = tuple[str | int, ...]
Aspect = Literal["timing", "extent"]


def same(a: Any, b: Any) -> bool:
    """Equality that looks inside arrays."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return type(a) is type(b) and bool(np.array_equal(a, b))
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return list(a) == list(b) and all(same(a[key], b[key]) for key in a)
    return bool(a == b)


class Property(TraitType):  # type: ignore[type-arg]  # Not generic in Colab's traitlets 5.7.
    """One declared property. Subclasses say how what the user typed is checked and stored.

    Parameters
    ----------
    default
        As a user would type it, or `REQUIRED`.
    help
        One or two sentences, for tooltips and the reference. The first is also the comment on its uniform,
        so it should be short and make sense alone.
    group
        The heading that the controls put it under. None keeps it out of the controls.
    optional
        Whether None is allowed, to switch the feature off or to leave the value to be derived.
    unset
        What None means, as the controls show it. The default, "off", marks a feature that is left out.
    affects
        What depends on it, besides the shader. "timing": which rows are drawn and when, or a clock's period,
        so a change needs Python. "extent": how large a sprite or mesh is on screen.
    essential
        Whether a summary of a particle shows it even when it is zero.
    keyword_only
        Whether it must be named in a call. It then follows every other property, a subclass's too.
    holds
        The classes of object that it takes, for the file format. A class's own name stands for itself.
        If the default is a tuple, it takes a list of them.
    shorthands
        JSON types that it also takes in place of such an object.
    """

    def __init__(
        self,
        default: Any,
        help: str,
        *,
        group: str | None = "",
        optional: bool = False,
        unset: str = "off",
        affects: Iterable[Aspect] = (),
        essential: bool = False,
        keyword_only: bool = False,
        holds: tuple[type | str, ...] = (),
        shorthands: tuple[str, ...] = (),
    ) -> None:
        super().__init__(help=help)
        self.typed_default = default
        self.group = group
        self.optional = optional or default is None
        self.unset = unset
        self.affects = frozenset(affects)
        self.essential, self.keyword_only = essential, keyword_only
        self.holds, self.shorthands = holds, shorthands

    @property
    def is_feature(self) -> bool:
        """Whether None switches it off, as opposed to leaving the value to be derived."""
        return self.optional and self.unset == "off"

    def convert(self, value: Any, where: str) -> Any:
        """The stored form of `value`, or an error that starts with `where`."""
        raise NotImplementedError

    def accept(self, value: Any, where: str) -> Any:
        return None if value is None and self.optional else self.convert(value, where)

    def children(self, entry: Entry) -> list[Entry]:
        """The entries one level inside a value of this property."""
        address, _, value = entry
        if isinstance(value, Value):
            return value.children(entry)
        if isinstance(value, tuple) and any(isinstance(item, Value) for item in value):
            return [Entry((*address, i), self, item) for i, item in enumerate(value)]
        return []

    def set(self, obj: Any, value: Any) -> None:
        obj.update(**{str(self.name): value})


class Entry(NamedTuple):
    """A value, with its declaration and its address inside a layer."""

    address: Address
    declared: Property
    value: Any


class HasProperties(HasTraits):
    """An object made of properties, given by keyword or in their declared order."""

    properties: ClassVar[dict[str, Property]] = {}
    defaults: ClassVar[dict[str, Any]] = {}
    positional: ClassVar[bool] = True
    _by_position: ClassVar[list[str]] = []
    abstract: ClassVar[bool] = True  # Only a base for others, so no file can name it. Not inherited.

    def __init_subclass__(cls) -> None:
        cls.abstract = vars(cls).get("abstract", False)
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Property)}
        cls.properties = dict(sorted({**cls.properties, **own}.items(), key=lambda p: p[1].keyword_only))
        cls.defaults = {
            name: declared.accept(declared.typed_default, name)
            for name, declared in cls.properties.items()
            if declared.typed_default is not REQUIRED
        }
        cls._by_position = [n for n, p in cls.properties.items() if cls.positional and not p.keyword_only]
        either, keyword = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
        listed = [
            inspect.Parameter(name, either if name in cls._by_position else keyword, default=p.typed_default)
            for name, p in cls.properties.items()
        ]
        # So that help() and tab completion show the properties, unless the class spells out its own call.
        cls.__signature__ = None if "__init__" in vars(cls) else inspect.Signature(listed)  # type: ignore[attr-defined]

    def __init__(self, /, *args: Any, **given: Any) -> None:
        super().__init__()
        title = type(self).__name__
        if len(args) > len(self._by_position):
            raise TypeError(
                f"{title} got {len(args)} unnamed arguments. Name them: {', '.join(self.properties)}."
            )
        for name, value in zip(self.properties, args, strict=False):
            if name in given:
                raise TypeError(f"{title} got {name} twice.")
            given[name] = value
        converted = self._convert(given)
        missing = [name for name in self.properties if name not in converted and name not in self.defaults]
        if missing:
            raise TypeError(f"{title} needs {' and '.join(missing)}.")
        self._trait_values.update(self.defaults)
        self._trait_values.update(self._complete(converted))
        self._check()

    def _unknown(self, name: str) -> str:
        return f"{type(self).__name__} has no property {name!r}.{suggestion(name, self.properties)}"

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        for name in given:
            if name not in self.properties:
                raise TypeError(self._unknown(name))
        title = type(self).__name__
        return {name: self.properties[name].accept(value, f"{title}.{name}") for name, value in given.items()}

    def _complete(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The changes, with any others that they imply."""
        return changes

    def _check(self) -> None:
        """Raise if the properties do not fit together."""

    def __setattr__(self, name: str, value: Any) -> None:
        # traitlets itself swaps methods on an instance, so only names that the class lacks are typos.
        if not name.startswith("_") and not hasattr(type(self), name):
            raise AttributeError(self._unknown(name))
        super().__setattr__(name, value)

    def arguments(self) -> dict[str, Any]:
        """The keywords that rebuild this object: the properties that differ from their defaults."""
        values = {name: getattr(self, name) for name in self.properties}
        return {n: v for n, v in values.items() if n not in self.defaults or not same(v, self.defaults[n])}

    @classmethod
    def rebuild(cls: type[D], arguments: Mapping[str, Any]) -> D:
        """The inverse of `arguments`."""
        return cls(**arguments)

    def replace(self: D, /, **changes: Any) -> D:
        """A new object like this one, with `changes` applied."""
        return self.rebuild({**self.arguments(), **changes})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).rebuild, (self.arguments(),)

    def __repr__(self) -> str:
        shown = {
            n: short_repr(v) if isinstance(v, np.ndarray) else repr(v) for n, v in self.arguments().items()
        }
        return f"{type(self).__name__}({', '.join(f'{name}={text}' for name, text in shown.items())})"


class ItemList(NamedTuple):
    """How a value is a list that the controls can lengthen and shorten."""

    noun: str  # What one item is called.
    properties: tuple[str, ...]  # The items, then any lists that run in parallel with them.
    limit: float = math.inf


class Value(HasProperties):
    """An immutable object, which can be shared: a distribution, shape or force."""

    abstract = True
    item_list: ClassVar[ItemList | None] = None

    def children(self, entry: Entry) -> list[Entry]:
        """The entries one level down, given this value's own. They get uniforms and controls."""
        shown = {name: p for name, p in self.properties.items() if p.group is not None}
        return [Entry((*entry.address, name), p, getattr(self, name)) for name, p in shown.items()]

    def update(self, /, **changes: Any) -> None:
        example = ", ".join(f"{name}=..." for name in changes)
        raise AttributeError(
            f"A {type(self).__name__} cannot be changed in place. Assign a new one: value.replace({example})."
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Value)
            and type(other) is type(self)
            and same(self.arguments(), other.arguments())
        )

    def __hash__(self) -> int:
        return hash(type(self))
