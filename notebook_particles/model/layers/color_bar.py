"""The colour bar."""

from __future__ import annotations

from ..appearance.font import Text
from ..properties.numeric import NumericProperty
from .base import Layer


class ColorBar(Layer):
    """The key to a `ByValue` colour, fixed to the right of the picture: ``ColorBar("Speed (m/s)")``.

    An effect's first bar shows its first colour scale, a second bar the second, and so on.
    """

    positional = True
    label = Text("The text beside it. By default the quantity's name.", unset="auto")
    color = NumericProperty(
        None, "color", "The colour of its text and lines. By default it suits the background.", unset="auto"
    )
