"""The base class of everything that a scene draws."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from ..properties.node import Node
from ..properties.simple import Flag, Name


def _effect_class() -> Any:
    """The model's only upward import: a layer displays itself by making an `Effect`."""
    from ...effect import Effect

    return Effect


class Layer(Node):
    """Something that an effect draws. Left at the end of a cell, it plays in an effect of its own."""

    abstract = True
    positional = False
    frames_itself: ClassVar[bool] = False  # Whether an effect that is made with no camera fits one to it.
    name = Name('What the controls call it. `effect["smoke"]` finds it.', group=None, keyword_only=True)
    visible = Flag(
        True,
        "Whether it and its children are drawn. Hiding it changes no particle and no duration.",
        group=None,
        keyword_only=True,
    )

    @property
    def family(self) -> Iterator[Layer]:
        """This layer, then its children and theirs."""
        yield self
        for child in self._inner():
            if isinstance(child, Layer):
                yield from child.family

    @property
    def particles(self) -> int:
        """What it counts against the particle limit."""
        return 0

    @property
    def repeats(self) -> tuple[float, ...]:
        """The periods of whatever loops in it."""
        return ()

    @property
    def ends(self) -> float | None:
        """When it is over, if it plays once."""
        return None

    @property
    def poster_hint(self) -> tuple[int, float]:
        """A weight, such as a particle count, and a good time for a still. The heaviest layer's time is used."""
        return 0, 0.0

    if not TYPE_CHECKING:  # It would let any misspelt attribute pass.

        def __getattr__(self, name: str) -> Any:
            if not name.startswith("_") and hasattr(_effect_class(), name) and not hasattr(type(self), name):
                kind = type(self).__name__
                raise AttributeError(f"{kind} has no {name!r}. Write nbp.Effect({kind.lower()}).{name}.")
            return super().__getattribute__(name)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return _effect_class()(self)._repr_mimebundle_(**options)

    def _ipython_display_(self) -> None:
        _effect_class()(self)._ipython_display_()
