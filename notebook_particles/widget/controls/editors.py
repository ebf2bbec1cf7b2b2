"""The widgets in the middle of a row, one class for each form of value."""

from __future__ import annotations

import html
from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np

from ...model.appearance.colors import Color, rgba
from ...model.appearance.textures import Textures
from ...model.properties.base import Property
from ...model.properties.numeric import NumericProperty
from ...model.properties.simple import Flag, Option
from ...model.values.bounds import bounds
from ...model.values.distributions import Uniform
from ..property_refs import PropertyRef
from ..scales import TICKS, Scale, typed_numbers, written
from .kinds import Change
from .session import Part, Session, mark


class Editor(Part):
    """Shows a value, and hands the user's changes to `edit` as functions of the present value."""

    def __init__(self, session: Session, slot: PropertyRef, edit: Callable[[Change], None]) -> None:
        super().__init__(session)
        self.declared: Any = slot.declared
        self.label, self.edit = slot.label, edit
        self.build()

    @property
    def widgets(self) -> list[Any]:
        return list(self._widgets)

    def make(self, kind: Any, role: str, **traits: Any) -> Any:
        # For screen readers. The eye has the row's label, so the CSS hides this one.
        return super().make(kind, role, description=self.label, **traits)

    def build(self) -> None:
        """Make the widgets."""

    def show(self, value: Any, force: bool) -> None:
        """Set the widgets. With `force`, they cannot be trusted to show what they were last given."""


class Number(Editor):
    """A slider, and a readout that takes any typed number.

    Attributes
    ----------
    slider
        Its value is in ticks; `scale` says what they mean.
    """

    ends = 1
    role = "control"

    def build(self) -> None:
        kind = ipywidgets.IntSlider if self.ends == 1 else ipywidgets.IntRangeSlider
        self.slider = self.make(kind, self.role, min=0, max=TICKS, readout=False)
        tooltip = "Type any number" if self.ends == 1 else "Type any range, such as 4 to 9"
        self.readout = self.make(ipywidgets.Text, "readout", continuous_update=False, tooltip=tooltip)
        self.scale = Scale(0, 1)
        self._numbers: tuple[float, ...] = ()
        self._ticks: tuple[int, ...] = ()
        self.on(self.slider, self._dragged)
        self.on(self.readout, self._typed)

    def numbers(self, value: Any) -> tuple[float, ...]:
        return (value,)

    def merged(self, value: Any, numbers: tuple[float, ...]) -> Any:
        return numbers[0]

    def fit(self, numbers: tuple[float, ...]) -> Scale:
        return Scale.around(self.declared, numbers)

    def show(self, value: Any, force: bool) -> None:
        numbers = self.numbers(value)
        # After a drag these are equal, so neither the handle nor the span moves under the pointer.
        if force or numbers != self._numbers:
            if not (
                force and self._numbers and self.scale.low <= min(numbers) <= max(numbers) <= self.scale.high
            ):
                self.scale = self.fit(numbers)
            self._numbers, self._ticks = numbers, tuple(map(self.scale.tick, numbers))
            self.slider.value = self._ticks if self.ends > 1 else self._ticks[0]
        self.readout.value = " to ".join(self._written(numbers))
        mark(self.readout, "long", len(self.readout.value) > 13)

    def _written(self, numbers: tuple[float, ...]) -> list[str]:
        return [written(number, 5 if self.ends == 1 else 3) for number in numbers]

    def _dragged(self, position: Any) -> None:
        ticks = position if self.ends > 1 else (position,)

        def change(value: Any) -> Any:
            # An end whose handle stayed put keeps every digit.
            stayed = [new == old for new, old in zip(ticks, self._ticks, strict=True)]
            ends = zip(stayed, self.numbers(value), ticks, strict=True)
            numbers = [number if kept else self.scale.value(tick) for kept, number, tick in ends]
            if numbers[0] > numbers[-1]:
                numbers = [numbers[0 if stayed[0] else -1]] * 2
            self._numbers, self._ticks = tuple(numbers), ticks
            return self.merged(value, self._numbers)

        self.edit(change)

    def _typed(self, text: str) -> None:
        def change(value: Any) -> Any:
            typed, old = typed_numbers(text), self.numbers(value)
            if not 1 <= len(typed) <= self.ends:
                wanted = "a number" if self.ends == 1 else "two numbers, such as 4 to 9"
                raise ValueError(f"Type {wanted}; got {text!r}.")
            ends = zip(typed * (self.ends // len(typed)), self._written(old), old, strict=True)
            return self.merged(
                value, tuple(exact if new == shown else float(new) for new, shown, exact in ends)
            )

        self.edit(change)


class Range(Number):
    """Two handles."""

    ends = 2

    def numbers(self, value: Any) -> tuple[float, ...]:
        return value.low, value.high

    def merged(self, value: Any, numbers: tuple[float, ...]) -> Any:
        return value.replace(low=numbers[0], high=numbers[1])


class Colour(Number):
    """A picker for red, green and blue, and a slider for alpha."""

    role = "control alpha"

    def build(self) -> None:
        self.picker = self.make(ipywidgets.ColorPicker, "picker", concise=True)
        self.on(self.picker, lambda text: self.edit(lambda old: (*rgba(text, "The colour")[:3], old[3])))
        super().build()
        self.slider.tooltip = self.readout.tooltip = "Alpha: 0 is invisible."

    def numbers(self, value: Any) -> tuple[float, ...]:
        return (value[3],)

    def merged(self, value: Any, numbers: tuple[float, ...]) -> Any:
        return (*value[:3], numbers[0])

    def fit(self, numbers: tuple[float, ...]) -> Scale:
        return Scale(min(0, *numbers), max(1, *numbers))

    def show(self, value: Any, force: bool) -> None:
        self.picker.value = value.hex
        super().show(value, force)


class Switch(Editor):
    def build(self) -> None:
        self.checkbox = self.make(ipywidgets.Checkbox, "control", indent=False)
        self.on(self.checkbox, lambda on: self.edit(lambda _: on))

    def show(self, value: Any, force: bool) -> None:
        self.checkbox.value = value


class Source(Editor):
    """Text, such as a formula. It applies when the focus leaves it."""

    def build(self) -> None:
        self.text = self.make(ipywidgets.Textarea, "source", continuous_update=False, rows=2)
        self.on(self.text, lambda text: self.edit(lambda _: text))

    def show(self, value: Any, force: bool) -> None:
        self.text.value = value


class Summary(Editor):
    """An array, which can only be replaced."""

    def build(self) -> None:
        self.text = self.make(ipywidgets.HTML, "summary")

    def show(self, value: Any, force: bool) -> None:
        low, high = (written(float(end), 3) for end in (np.min(bounds(value)), np.max(bounds(value))))
        self.text.value = html.escape(f"{len(value):,} values, {low} to {high}")


def editor_for(declared: Property, value: Any) -> type[Editor]:
    """The plain `Editor` has no widgets: the value is all in its menu, or in the rows below."""
    if isinstance(value, np.ndarray):
        return Summary
    if isinstance(declared, Flag):
        return Switch
    if isinstance(declared, NumericProperty):
        if isinstance(value, Color):
            return Colour
        if isinstance(value, Uniform) and declared.kind in ("scalar", "integer"):
            return Range
        return Number if isinstance(value, int | float) else Editor
    return Source if isinstance(value, str) and not isinstance(declared, Option | Textures) else Editor
