"""A plain ipywidgets slider for one value of an effect. `View.slider` makes one."""

from __future__ import annotations

import math
import weakref
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets

from ..compile.bindings import bindings, owners
from ..messages import short_repr, suggestion
from ..model.appearance.colors import Color
from ..model.properties.addresses import Address
from ..model.properties.node import Node
from ..model.properties.numeric import NumericProperty
from ..model.scene import Scene
from ..model.values.distributions import Uniform
from .property_refs import PropertyRef
from .scales import Scale, round_up
from .slider_ranges import suited_refs

if TYPE_CHECKING:
    from .view import View


_PARTS = ("x", "y", "z", "red", "green", "blue", "alpha")
_CHANNEL = NumericProperty(1.0, "scalar", "One channel of a colour.", min=0, max=1)


def _ends(value: Any) -> tuple[float, ...]:
    """A number, or the two ends of a range. Nothing for any other value."""
    ends = (value.low, value.high) if isinstance(value, Uniform) else (value,)
    return ends if all(isinstance(end, int | float) and not isinstance(end, bool) for end in ends) else ()


def _slides(ref: PropertyRef) -> bool:
    return isinstance(ref.declared, NumericProperty) and bool(_ends(ref.read()))


def _dotted(address: Address) -> str:
    return ".".join(map(str, address))


def _find(scene: Scene, node: Node, address: str | Sequence[str | int]) -> PropertyRef:
    refs = list(suited_refs(scene, node))
    refs += [
        PropertyRef.of(node, (*ref.address, i), _CHANNEL).replace(label=channel)
        for ref in refs
        if isinstance(ref.read(), Color)
        for i, channel in enumerate(_PARTS[3:])
    ]
    by_name = {_dotted(ref.address): ref for ref in refs}
    sliding = {name: ref for name, ref in by_name.items() if _slides(ref)}
    # An axis or a channel also goes by its name.
    axes = {_dotted((*r.address[:-1], r.label)): r for r in sliding.values() if r.label in _PARTS}
    name = address if isinstance(address, str) else _dotted(tuple(address))
    if found := sliding.get(name) or axes.get(name):
        return found
    title = type(node).__name__
    if name not in by_name:
        raise ValueError(
            f"This {title} has no value {short_repr(name)}.{suggestion(name, [*by_name, *axes])}"
        )
    parts = [part for part in sliding if part.startswith(f"{name}.")]
    hint = (
        f"Choose a part: {', '.join(map(repr, parts))}." if parts else "A slider needs a number or a range."
    )
    raise ValueError(f"{title}.{name} is {short_repr(by_name[name].read())}. {hint}")


def _defaults(ref: PropertyRef) -> tuple[Any, dict[str, Any]]:
    """The class of slider that suits a value, and its keywords."""
    declared, ends = ref.declared, _ends(ref.read())
    assert isinstance(declared, NumericProperty)
    scale = Scale.around(declared, ends)
    low, high = scale.low, scale.high
    if scale.logarithmic:  # On a linear slider, its whole range would leave no room near the value.
        low, high = min(low, *ends), min(high, round_up(4 * max(*ends, 2)))
    label = " ".join(str(step).replace("_", " ") for step in ref.address[-2:-1] if ref.label in _PARTS)
    text = f"{label} {ref.label}".strip() + (f" ({declared.unit})" if declared.unit else "")
    options = {"min": low, "max": high, "description": text, "style": {"description_width": "initial"}}
    if scale.whole:
        return ipywidgets.IntRangeSlider if len(ends) == 2 else ipywidgets.IntSlider, options
    digits = -math.floor(math.log10((high - low) / 200))
    options |= {"step": 10.0**-digits, "readout_format": f".{max(digits, 0)}f"}
    return ipywidgets.FloatRangeSlider if len(ends) == 2 else ipywidgets.FloatSlider, options


class ValueSlider:
    """Keeps `widget` and one value of a node equal, whichever is changed."""

    def __init__(
        self, view: View, node: Node | str, address: str | Sequence[str | int], options: Mapping[str, Any]
    ) -> None:
        scene = view.effect
        node = scene[node] if isinstance(node, str) else node
        groups = [group.name for group in owners(scene) if group.owner is node]
        if not groups and node is not scene.camera:
            raise ValueError(
                f"A slider needs this view's effect, its camera, or one of its layers; got {short_repr(node)}."
            )
        assert isinstance(node, Node)
        self._view, self._ref, self._following = weakref.ref(view), _find(scene, node, address), False
        kind, defaults = _defaults(self._ref)
        self.widget = kind(**{**defaults, **options})
        if "value" in options:
            self._write(self.widget.value)
        self._follow()
        self.widget.observe(self._moved, "value")
        node.watch(self._follow)
        # A child of two parents has two groups of uniforms, and a link sets only one.
        for binding in (entry for entry in bindings(scene) if [entry["group"]] == groups):
            self._link(view, binding)

    def _link(self, view: View, binding: dict[str, Any]) -> None:
        """Drive the binding's uniforms, if they hold this value."""
        address, depth = list(self._ref.address), len(binding["path"])
        if address[:depth] != binding["path"]:
            return
        match address[depth:]:
            case []:
                view.drive(self.widget, binding)
            case [int(axis)]:
                view.drive(self.widget, binding, axis)
            case ["low" | "high" as end, int(axis)]:
                uniform = binding["uniforms"][end == "high"]
                view.drive(self.widget, {**binding, "uniforms": [uniform]}, axis)

    def _read(self) -> tuple[float, ...]:
        """The value's ends, or nothing if it has become something that this slider cannot show."""
        try:
            ends = _ends(self._ref.read())
        except (AttributeError, LookupError, TypeError):
            return ()
        return ends if len(ends) == (2 if isinstance(self.widget.value, tuple) else 1) else ()

    def _write(self, value: Any) -> None:
        if isinstance(value, tuple):
            value = self._ref.read().replace(low=value[0], high=value[1])
        self._ref.write(value)

    def _follow(self) -> None:
        widget, ends = self.widget, sorted(self._read())
        self._following = True
        try:
            widget.disabled = not ends
            if ends:
                widget.min, widget.max = min(widget.min, *ends), max(widget.max, *ends)
                widget.value = tuple(ends) if len(ends) == 2 else ends[0]
        finally:
            self._following = False

    def _moved(self, change: Any) -> None:
        if self._following or not (ends := sorted(self._read())):
            return
        by_browser = "value" in self.widget._property_lock
        new = change.new if isinstance(change.new, tuple) else (change.new,)
        # A browser rounds what Python sends to a step, and sends that back as if it had been dragged.
        if by_browser and all(abs(a - b) <= 0.501 * self.widget.step for a, b in zip(new, ends, strict=True)):
            return
        try:
            self._write(change.new)
        except (TypeError, ValueError) as error:
            self._follow()
            if not by_browser:
                raise
            if view := self._view():
                view._show_failure(error)
