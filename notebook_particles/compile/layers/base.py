"""What every kind of layer compiles to."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...drawlist import Attribute, Draw, DrawList, Schedule
from ...model.layers.base import Layer
from ...model.properties.arrays import Array
from ...model.properties.node import Node
from ..shader.attributes import AttributeBuffer
from ..shader.overrides import ShaderOverride
from ..shader.places import current_origin
from .debug_views import sprite_changes

if TYPE_CHECKING:
    from ...model.scene import Scene
    from ..particles.system import ParticleSystem
    from ..shader.by_value import Scale


class UniformGroup(NamedTuple):
    """An object whose properties supply one group of uniforms. The controls give each a page."""

    owner: Node
    title: str
    name: str  # The group is the draw list's part "uniforms:<name>".


class Screen(NamedTuple):
    """What a layer that is fixed to the picture may need to know of the rest."""

    scene: Scene
    scales: list[list[Scale]]  # Each group of `ByValue`s that share their limits.


class CompiledLayer(ABC):
    """A layer, ready to draw. Its shaders are made at once, and its buffers when `drawlist` is first read.

    Other modules ask it for its bounds, particles, uniforms and debug views, and never test its type.
    """

    solid = False  # Solids write depth, and are drawn before everything else.
    margin = 0.0  # The pixels at the side of the picture that it covers, which `fit_camera` keeps clear.
    systems: Sequence[
        ParticleSystem
    ] = ()  # Its particles, for `state`, `attributes`, picking and `fit_camera`.

    def __init__(self, layer: Layer, seed: int, stream: int) -> None:
        self.layer = layer
        self.origin = current_origin()  # The scene's, which its shaders measure every place from.
        self.name = str(stream)  # The ID of its main draw, and of its group of uniforms.

    @functools.cached_property
    def drawlist(self) -> DrawList:
        drawlist = DrawList()
        self.write(drawlist)
        return drawlist

    @functools.cached_property
    def draws(self) -> list[str]:
        """The IDs of its draws, in order."""
        parts = self.drawlist.parts
        names = (key.removeprefix("draw:") for key in parts if key.startswith("draw:"))
        return [name for name in names if f"cache:{name}" not in parts]

    @functools.cached_property
    def visible_draws(self) -> list[str]:
        """Those of `draws` that go into the picture. The rest stay in the list, so showing them uploads nothing."""
        if not self.layer.visible:
            return []
        # A draw belongs to the system with the longest name that its ID starts with.
        systems = sorted(self.systems, key=lambda system: -len(system.name))
        return [
            draw
            for draw in self.draws
            if next((is_visible(s) for s in systems if f"{draw}.".startswith(f"{s.name}.")), True)
        ]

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
        """Add its draws, schedules, uniforms and blobs."""

    @abstractmethod
    def reach(self, directions: Array) -> Array | None:
        """Its bounds: for each row of `directions`, the largest dot product with any point that it covers.

        `fit_camera` frames these, and the paths of its `systems`. None means that it adds nothing to those.
        """

    def write_screen(self, drawlist: DrawList, screen: Screen) -> list[str]:
        """Add the draws that go over the finished picture, untouched by depth, bloom or tone map; return their IDs."""
        return []

    def uniform_groups(self, title: str) -> list[UniformGroup]:
        """The layer, called `title`, and any editable objects inside it.

        A numeric property whose uniform is named ``u_<property>`` gets a slider that needs no kernel.
        """
        return [UniformGroup(self.layer, title, self.name)]

    def debug_changes(self, drawlist: DrawList, draw: Draw, view: str) -> dict[str, Any]:
        """The fields of one of its draws that the "wireframe", "uv" or "bounds" view replaces."""
        return sprite_changes(drawlist, draw, view)


def is_visible(system: ParticleSystem) -> bool:
    """Whether it is drawn: hiding an emitter hides its children."""
    return all(each.node.emitter.visible for each in system.ancestry)


@functools.singledispatch
def compile_layer(layer: Layer, seed: int, stream: int) -> CompiledLayer:
    """Each kind of layer registers a compiler here. The IDs of its parts start with the stream number."""
    raise TypeError(f"{type(layer).__name__} cannot be drawn.")


def attributes_of(drawlist: DrawList, buffers: dict[str, AttributeBuffer]) -> dict[str, Attribute]:
    return {
        name: Attribute(
            blob=drawlist.add_blob(buffer.blob),
            type="uint16" if buffer.dtype.itemsize == 2 else "float32",
            size=buffer.width,
        )
        for name, buffer in buffers.items()
    }


def add_draw(drawlist: DrawList, name: str, schedule: Schedule | None = None, **fields: Any) -> None:
    """Add a draw. It is of opaque triangles unless `fields` say otherwise."""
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
