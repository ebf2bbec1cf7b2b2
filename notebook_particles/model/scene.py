"""Layers on a canvas."""

from __future__ import annotations

import itertools
import math
import unicodedata
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..messages import short_repr, suggestion
from . import limits
from .camera import Camera
from .layers.base import Layer
from .layers.emitter import check_particles
from .layers.overlays import Overlay
from .layers.timeline import SHORTEST_PERIOD, common_period
from .properties.base import Value
from .properties.node import N, Node
from .properties.numeric import NumericProperty
from .properties.simple import CustomProperty, Option, instance
from .values.keyframes import key_times
from .values.random import SEED

TIME = NumericProperty(0.0, "scalar", "A moment on the effect's clock.", unit="s")


class Bloom(Value):
    """A halo around bright light. ``bloom=0.8`` is short for ``Bloom(strength=0.8)``."""

    strength = NumericProperty(0.8, "scalar", "How bright the halo is.", soft_range=(0, 3), min=0, keyed=True)
    radius = NumericProperty(
        24.0, "scalar", "How far the halo reaches.", unit="px", soft_range=(4, 48), min=1, max=48, keyed=True
    )
    threshold = NumericProperty(
        0.2, "scalar", "Light dimmer than this has no halo.", soft_range=(0, 2), min=0, keyed=True
    )


def _bloom(value: Any, where: str) -> Bloom | None:
    if isinstance(value, bool | np.bool_):
        return Bloom() if value else None
    return value if isinstance(value, Bloom) else Bloom(Bloom.properties["strength"].convert(value, where))


def _layers(value: Any, where: str) -> tuple[Layer, ...]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{where} must be a list of emitters and meshes, got {short_repr(value)}.")
    for layer in value:
        if not isinstance(layer, Layer):
            hint = " To pass a list, write Effect(*layers)." if isinstance(layer, list | tuple) else ""
            if isinstance(layer, Overlay):
                hint = " It follows an emitter's particles, so write Emitter(overlays=[...])."
            raise TypeError(f"{where} holds emitters and meshes, got {short_repr(layer)}.{hint}")
    if len(set(map(id, value))) < len(value):
        raise ValueError(f"{where} holds the same layer twice. Add layer.copy() instead.")
    return tuple(value)


def _streams(value: Any, where: str) -> tuple[int, ...]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{where} must be a list of whole numbers, got {short_repr(value)}.")
    return tuple(SEED.convert(number, where) for number in value)


def _side(default: int, help: str) -> NumericProperty:
    return NumericProperty(
        default, "integer", help, unit="px", soft_range=(64, 1920), min=1, max=limits.SIDE, group="Effect"
    )


class _Duration(NumericProperty):
    """Reading it gives the length in force, which is derived unless one is set."""

    if TYPE_CHECKING:

        def __get__(self, obj: Any, cls: Any = None) -> float: ...  # type: ignore[override]

    def get(self, obj: Any, cls: Any = None) -> float:
        return float(obj._trait_values["duration"] or obj._derived_duration())


class Scene(Node):
    """Everything that decides the pictures. `Effect` adds the ways to see them."""

    abstract = True
    positional = False
    layers = CustomProperty(
        (),
        _layers,
        "Emitters and meshes. At equal depth, later emitters are drawn over earlier ones.",
        group=None,
        holds=(Layer,),
    )
    width = _side(640, "The width of the picture.")
    height = _side(480, "The height of the picture.")
    background = NumericProperty(
        "black",
        "color",
        "The background colour. None is transparent.",
        optional=True,
        unset="transparent",
        group="Effect",
    )
    camera = CustomProperty(
        None,
        lambda v, where: instance(v, Camera, where),
        "The camera that the effect is seen through.",
        group=None,
        holds=(Camera,),
    )
    duration = _Duration(
        None,
        "scalar",
        "How long the effect plays. By default, to the last death or key, or for loops their common period.",
        unit="s",
        soft_range=(0.1, 30),
        min=SHORTEST_PERIOD,
        max=limits.KEY_TIME,
        unset="auto",
        group="Effect",
        affects={"timing"},
    )
    seed = SEED.replace()
    bloom = CustomProperty(
        None,
        _bloom,
        "A halo around bright light: True, a strength or a Bloom.",
        group="Effect",
        holds=(Bloom,),
        shorthands=("number", "boolean"),
    )
    tone_map = Option(
        None,
        ("filmic",),
        "A curve that brings light above 1 into range and keeps its hue. Without one, each channel clips.",
        group="Effect",
    )
    order = Option(
        "depth",
        ("depth", "layers"),
        "The order of drawing: far to near across all layers, or layer by layer in launch order.",
        group="Effect",
    )
    precision = Option(
        32,
        (32, 16, 8),
        "Bits for each channel while blending. 16 rounds away very faint light, and 8 also clamps at each blend.",
        group="Effect",
    )
    debug = Option(
        None,
        ("wireframe", "uv", "overdraw", "bounds"),
        "Show how it is drawn: triangles, texture coordinates, fragments in each pixel, or sprites' rectangles.",
        group="Effect",
    )
    streams = CustomProperty(
        (), _streams, "Each layer's random stream, which it keeps when others come and go.", group=None
    )

    def __init__(self, /, *layers: Layer, **given: Any) -> None:
        if layers and "layers" in given:
            raise TypeError(f"{type(self).__name__} got layers twice.")
        super().__init__(**{"layers": layers, "camera": None, **given})

    __iter__ = None  # Or Python would iterate by asking for effect[0], effect[1] and so on.

    def __getitem__(self, name: str) -> Any:
        """The layer or child of this name."""
        if not isinstance(name, str):
            raise TypeError(
                f"effect[...] takes a layer's name, got {short_repr(name)}. For a number, write effect.layers[0]."
            )
        found = self._named(name)
        if len(found) > 1:
            raise LookupError(
                f"{len(found)} layers are named {short_repr(name)}. Rename one, or pick from effect.layers."
            )
        if not found:
            names = list(dict.fromkeys(x.name for layer in self.layers for x in layer.family if x.name))
            known = f" The names are {short_repr(names)}." if names else " Give one with name=."
            raise KeyError(f"No layer is named {short_repr(name)}.{suggestion(name, names) or known}")
        return found[0]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._named(name))

    def _named(self, name: str) -> list[Layer]:
        wanted = unicodedata.normalize("NFC", name.strip())
        return list({x: None for layer in self.layers for x in layer.family if x.name == wanted})

    def add(self, *layers: Layer) -> None:
        """Put layers on top."""
        self.layers = (*self.layers, *layers)

    def remove(self, layer: Layer) -> None:
        """Take a layer out. The others keep their particles."""
        if layer not in self.layers:
            raise ValueError(f"{short_repr(layer)} is not one of this effect's layers.")
        self.layers = [kept for kept in self.layers if kept is not layer]

    def _derived_duration(self) -> float:
        """Seconds to the last death or key, or for loops their shortest common period.

        Where that passes 30 s it is the longest period. Loops beside a one-shot finish their last turn.
        """
        periods, end = self._times()
        if not periods:
            return end or 0.0
        period = common_period(periods) or max(periods)
        return period * max(1, math.ceil((end or 0.0) / period - 1e-9))

    @property
    def playback(self) -> str:
        """``"once"``, ``"loop"``, or ``"endless"`` for loops that never meet again, and so have a seam."""
        periods, _ = self._times()
        closes = self._trait_values["duration"] is not None or (periods and common_period(periods))
        return "once" if not periods else "loop" if closes else "endless"

    @property
    def poster_time(self) -> float:
        """A representative moment: what `render` shows when given no time."""
        hint = max(0.0, max((layer.poster_hint for layer in self.layers), default=(0, 0.0))[1])
        chosen = self._trait_values["duration"]
        return hint if chosen is None or hint < chosen else float(chosen / 2)

    def moment(self, t: float | None) -> float:
        """`t` as a checked number of seconds, or `poster_time` for None."""
        return self.poster_time if t is None else float(TIME.convert(t, "t"))

    def _times(self) -> tuple[list[float], float | None]:
        ends = [max(end, 0.0) for layer in self.layers if (end := layer.ends) is not None]
        nodes = [self, self.camera, *(node for layer in self.layers for node in layer.family)]
        ends += [max(time, 0.0) for node in nodes for time in key_times(node)]
        turn = [360 / abs(self.camera.spin)] if abs(self.camera.spin) > 1e-9 else []
        return [*(period for layer in self.layers for period in layer.repeats), *turn], max(
            ends, default=None
        )

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        if self._trait_values["duration"] is None:
            del arguments["duration"]
        if self.streams == tuple(range(len(self.layers))):
            arguments.pop("streams", None)
        if not self.camera.arguments() and not any(layer.frames_itself for layer in self.layers):
            del arguments["camera"]
        return arguments

    def replace(self: N, /, **changes: Any) -> N:
        """A new effect like this one, with `changes` applied. The layers that stay keep their particles."""
        return super().replace(**self._complete(self._convert(changes)))

    def _complete(self, changes: dict[str, Any]) -> dict[str, Any]:
        if "camera" in changes and changes["camera"] is None:
            changes = {**changes, "camera": Camera()}
        if "layers" not in changes or "streams" in changes:
            return changes
        held: Mapping[Layer, int] = dict(zip(self.layers, self.streams, strict=True))
        taken = {held[layer] for layer in changes["layers"] if layer in held}
        free = (number for number in itertools.count() if number not in taken)
        return {**changes, "streams": tuple(held[x] if x in held else next(free) for x in changes["layers"])}

    def _check(self) -> None:
        title = type(self).__name__
        if not len(self.layers) == len(self.streams) == len(set(self.streams)):
            raise ValueError(f"{title}.streams needs a different number for each layer, got {self.streams}.")
        check_particles(sum(layer.particles for layer in self.layers), f"{title}.layers")
