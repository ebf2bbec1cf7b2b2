"""What a scene holds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from ..properties.node import Node


class Layer(Node):
    """Something that an effect draws. Left at the end of a cell, it plays in an effect of its own."""

    positional = False
    # The model cannot import the widgets; `effect.py` supplies the effect that shows a layer.
    alone: ClassVar[Callable[[Layer], Any]]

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
        """How much there is to see at its most telling moment, and when that is."""
        return 0, 0.0

    if not TYPE_CHECKING:  # It would let any misspelt attribute pass.

        def __getattr__(self, name: str) -> Any:
            if not name.startswith("_") and hasattr(Layer.alone, name) and not hasattr(type(self), name):
                kind = type(self).__name__
                raise AttributeError(f"{kind} has no {name!r}. Write nbp.Effect({kind.lower()}).{name}.")
            return super().__getattribute__(name)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return Layer.alone(self)._repr_mimebundle_(**options)

    def _ipython_display_(self) -> None:
        Layer.alone(self)._ipython_display_()
