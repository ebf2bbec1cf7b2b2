"""Origins: round numbers that are subtracted in float64, so that float32 is spent on what varies."""

from __future__ import annotations

import math

FAR = 1000  # Within so many of its own sizes of 0, float32 resolves a thing to one part in 8,000.


def origin_for(centre: float, size: float) -> float:
    """A round number near `centre`, or 0 if a thing of this size is near enough to 0 as it is."""
    if not size or not abs(centre) > FAR * size:
        return 0.0
    return round(centre, -math.floor(math.log10(size)) - 2)
