"""Ribbons: trails drawn as one continuous strip behind each particle."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .. import limits
from ..appearance.textures import Textures
from ..properties.base import Value
from ..properties.numeric import NumericProperty
from ..values.bounds import scalar_bounds
from .mesh_particles import check_mesh

if TYPE_CHECKING:
    from .emitter import Emitter

MOST_SEGMENTS = 2_000_000  # In one ribbon, over all of its particles.
_SEGMENTS_A_SECOND = 24


class Ribbon(Value):
    """A strip along each particle's recent path: ``Emitter(trail=Ribbon(0.5, width=OverLife([8, 0])))``.

    An `OverLife` runs from the head of the ribbon to its tail. It faces the camera, is blended as its emitter is,
    and drains away after its particle dies.
    """

    # fmt: off
    seconds = NumericProperty(
        0.5, "scalar", "How much of the particle's past the ribbon covers.",
        unit="s", soft_range=(0, 3), min=0, affects={"timing"})
    width = NumericProperty(
        None, "scalar", "The ribbon's width, in the emitter's `size_unit`. By default half the particle's, tapering.",
        unit="px", soft_range=(0, 64), min=0, varies=True, curves=True, keyed=True, unset="auto")
    color = NumericProperty(
        None, "color", "The ribbon's colour, which multiplies the texture. By default the particle's, fading out.",
        varies=True, curves=True, keyed=True, unset="auto")
    texture = Textures(
        None, "An image, stretched with its right edge at the head. A built-in sprite gives the cross-section.",
        lists=False)
    segments = NumericProperty(
        None, "integer", "The number of straight pieces. Raise it if tight curves show corners.",
        soft_range=(4, 256), min=2, max=1024, unset="auto")
    # fmt: on

    def segments_for(self, emitter: Emitter) -> int:
        """How many segments it has behind each of this emitter's particles."""
        longest = min(self.seconds, scalar_bounds(emitter.lifetime)[1])
        return int(self.segments or min(max(math.ceil(_SEGMENTS_A_SECOND * longest), 16), 256))


def check_shapes(emitter: Emitter) -> None:
    """Raise if the `mesh` or the ribbons of an emitter, or of a descendant, cannot be drawn."""
    timeline = emitter.timeline
    for node in timeline.nodes:
        check_mesh(node)
        for ribbon in node.emitter.ribbons:
            if (segments := node.count * ribbon.segments_for(node.emitter)) > MOST_SEGMENTS:
                raise ValueError(
                    f"Emitter.trail: {node.count:,} ribbons make {segments:,} segments, and the limit is "
                    f"{MOST_SEGMENTS:,}. Lower the count, or the Ribbon's segments."
                )
            lasts = timeline.last_death + ribbon.seconds - timeline.first_launch
            if ribbon.seconds > timeline.period and timeline.generations(lasts) > limits.GENERATIONS:
                raise ValueError(
                    f"Emitter.trail: a Ribbon of {ribbon.seconds:g} s overlaps over {limits.GENERATIONS:,} "
                    "generations. Shorten it, or lengthen the period."
                )
