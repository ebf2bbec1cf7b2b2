"""The slider ranges and units that suit an effect, for the controls and for an exported page's sliders."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ..model.camera import Camera
from ..model.properties.node import Node
from ..model.properties.numeric import NumericProperty
from ..model.scene import Scene
from ..model.values.bounds import middle
from .property_refs import PropertyRef, parts
from .scales import round_up

_WORLD_SIZE = 0.5  # Where a size's slider ends, in world units.


def visible_height(camera: Camera, position: Any = None) -> float:
    """How many world units the picture spans from top to bottom, at the depth of `position` or of the target."""
    camera = camera.at(0) if camera.moves else camera
    depth = 0.0 if position is None else float(camera.axes[2] @ np.subtract(camera.eye, middle(position)))
    distance = depth if depth > 0 else math.dist(camera.eye, camera.target)
    return float(camera.height or 2 * distance * math.tan(math.radians(camera.fov / 2)))


def _magnification(camera: Camera) -> float:
    """About how many times more of the world this camera sees than the default, which the ranges are for."""
    ratio = visible_height(camera) / 4
    return 1.0 if 0.05 < ratio <= 1 else round_up(ratio)


def _suited(node: Node, in_world: bool, magnification: float, ref: PropertyRef) -> PropertyRef:
    """The reference, with a slider range and unit that fit this effect."""
    declared, top = ref.declared, node.properties[str(ref.address[0])]
    if not isinstance(declared, NumericProperty):
        return ref
    if in_world and declared.unit == "px" and isinstance(top, NumericProperty):
        shrink = _WORLD_SIZE / top.soft_range[1]
        declared = declared.replace(
            unit="units", soft_range=tuple(end * shrink for end in declared.soft_range)
        )
    if declared.unit.startswith("units"):
        factor = magnification ** (3 if declared.unit.startswith("units³") else 1)
        declared = declared.replace(soft_range=tuple(end * factor for end in declared.soft_range))
    return ref.replace(declared=declared)


def suiting(scene: Scene, node: Node, name: str) -> partial[PropertyRef]:
    """A function that fits one property's slider ranges to this effect."""
    in_world = getattr(node, f"{name}_unit", None) == "world"
    return partial(_suited, node, in_world, _magnification(scene.camera))


def suited_refs(scene: Scene, node: Node) -> Iterator[PropertyRef]:
    """A reference to every value of a node, as the controls would show it."""

    def under(ref: PropertyRef) -> Iterator[PropertyRef]:
        yield ref
        for part in parts(node, ref, ref.read()):
            yield from under(part)

    for name, declared in node.properties.items():
        yield from map(suiting(scene, node, name), under(PropertyRef.of(node, (name,), declared)))
