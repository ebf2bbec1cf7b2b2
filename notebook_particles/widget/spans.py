"""The spans and units that suit an effect, for the controls and for an exported page's sliders."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from ..model.camera import Camera
from ..model.node import Node
from ..model.quantity import Quantity
from ..model.scene import Scene
from .scales import round_up
from .slots import Slot, parts

_WORLD_SIZE = 0.5  # Where a size's slider ends, in world units.


def _magnification(camera: Camera) -> float:
    """About how many times more of the world this camera sees than the default, which the spans are for."""
    distance = math.dist(camera.eye, camera.target)
    ratio = (camera.height or 2 * distance * math.tan(math.radians(camera.fov / 2))) / 4
    return 1.0 if 0.05 < ratio <= 1 else round_up(ratio)


def _suited(node: Node, in_world: bool, magnification: float, slot: Slot) -> Slot:
    """The slot, with a span and unit that fit this effect."""
    declared, top = slot.declared, node.properties[str(slot.address[0])]
    if not isinstance(declared, Quantity):
        return slot
    if in_world and declared.unit == "px" and isinstance(top, Quantity):
        shrink = _WORLD_SIZE / top.span[1]
        declared = declared.but(unit="units", span=tuple(end * shrink for end in declared.span))
    if declared.unit.startswith("units"):
        factor = magnification ** (3 if declared.unit.startswith("units³") else 1)
        declared = declared.but(span=tuple(end * factor for end in declared.span))
    return slot.but(declared=declared)


def suiting(scene: Scene, node: Node, name: str) -> partial[Slot]:
    """What fits the slots of one property to this effect."""
    in_world = getattr(node, f"{name}_unit", None) == "world"
    return partial(_suited, node, in_world, _magnification(scene.camera))


def suited_slots(scene: Scene, node: Node) -> Iterator[Slot]:
    """Every slot of a node, as the controls would show it."""

    def under(slot: Slot) -> Iterator[Slot]:
        yield slot
        for part in parts(node, slot, slot.read()):
            yield from under(part)

    for name, declared in node.properties.items():
        yield from map(suiting(scene, node, name), under(Slot.of(node, (name,), declared)))
