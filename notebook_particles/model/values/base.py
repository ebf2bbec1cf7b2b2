"""The base of every kind of value that can stand in for a number, vector or colour.

To add a kind, subclass `NumericValue` in any module of `model`, and register its GLSL with
`compile.shader.values.to_glsl`. Files, `to_code` and the controls read the rest from its declarations.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ..properties.base import Value

if TYPE_CHECKING:
    from ..properties.numeric import NumericProperty


class NumericValue(Value):
    """A distribution, curve, shape or other value that a `NumericProperty` takes in place of a constant."""

    abstract = True
    refusal: ClassVar[str] = ""  # Added to the error of a property that does not take it.

    @classmethod
    def fits(cls, declared: NumericProperty) -> bool:
        """Whether a property takes this kind of value."""
        return declared.varies

    def converted(self, declared: NumericProperty, where: str) -> NumericValue:
        """This value as the property stores it, or an error that starts with `where`."""
        declared.check_bounds(self, where)
        return self

    def bounds(self) -> tuple[Any, Any]:
        """(low, high) for each axis or channel. No particle's value lies outside them."""
        raise NotImplementedError(f"{type(self).__name__} needs a bounds() method.")

    def middle(self) -> Any:
        """The centre of the values that it gives."""
        return np.mean(self.bounds(), axis=0)

    def typical(self) -> Any:
        """The constant that best replaces it."""
        return self.middle()
