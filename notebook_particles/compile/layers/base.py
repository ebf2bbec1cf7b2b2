"""What every kind of layer compiles to."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from typing import Any

from ...drawlist import Attribute, Draw, DrawList, Schedule
from ...model.layers.base import Layer
from ..shader.attributes import AttributeBuffer
from ..shader.overrides import ShaderOverride


class CompiledLayer(ABC):
    """A layer's shaders and recipes, which are cheap. Its buffers are made when `drawlist` is first read."""

    solid = False  # Solids write depth, and are drawn before everything else.

    @functools.cached_property
    def drawlist(self) -> DrawList:
        drawlist = DrawList()
        self.write(drawlist)
        return drawlist

    @functools.cached_property
    def draws(self) -> list[str]:
        """The IDs of its draws, in order."""
        return [key.removeprefix("draw:") for key in self.drawlist.parts if key.startswith("draw:")]

    @property
    def editable(self) -> dict[str, ShaderOverride]:
        """The draws whose shaders a user may replace."""
        return {}

    @property
    @abstractmethod
    def programs(self) -> dict[str, tuple[str, str]]:
        """Each draw's vertex and fragment shader."""

    @property
    @abstractmethod
    def buffers(self) -> dict[str, dict[str, AttributeBuffer]]:
        """Each draw's attributes and "indices"."""

    @abstractmethod
    def write(self, drawlist: DrawList) -> None:
        """Add its draws, plans, values and blobs."""


@functools.singledispatch
def compile_layer(layer: Layer, seed: int, stream: int) -> CompiledLayer:
    """Each kind of layer registers its own. The IDs of its parts start with the stream number."""
    raise TypeError(f"{type(layer).__name__} cannot be drawn.")


def attributes_of(drawlist: DrawList, columns: dict[str, AttributeBuffer]) -> dict[str, Attribute]:
    return {
        name: Attribute(
            blob=drawlist.add_blob(c.blob),
            type="uint16" if c.dtype.itemsize == 2 else "float32",
            size=c.width,
        )
        for name, c in columns.items()
    }


def add_draw(drawlist: DrawList, name: str, schedule: Schedule | None = None, **fields: Any) -> None:
    """Add a draw of opaque triangles, but for what `fields` say."""
    plain: dict[str, Any] = {
        "indices": None,
        "textures": {},
        "primitive": "triangles",
        "blend": None,
        "live_count": None,
    }
    draw: Draw = {**plain, "depth_test": False, "depth_write": False, "cull": False, **fields}  # type: ignore[typeddict-item]
    drawlist.parts[f"draw:{name}"] = draw
    drawlist.parts[f"schedule:{name}"] = schedule or Schedule(
        repeats=None, clocks={}, live_range=None, size=None
    )
