"""Checks of an emitter's looks against each other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .blending import Blend

if TYPE_CHECKING:
    from ..layers.emitter import Emitter

# With these destination factors, a clear fragment leaves the picture as it was.
_FADING = ("one", "one_minus_src_alpha", "one_minus_src_color")


def check_looks(emitter: Emitter) -> None:
    """Raise if an emitter's `facing` or `soft` cannot work."""
    if isinstance(emitter.facing, tuple) and not any(emitter.facing):
        raise ValueError(
            "Emitter.facing is (0, 0, 0), which points nowhere. Write (0, 1, 0) for sprites that lie on the "
            "ground, or None for sprites that face the camera."
        )
    blend = emitter.blend
    if emitter.soft is not None and isinstance(blend, Blend) and blend.destination not in _FADING:
        raise ValueError(
            f"Emitter.soft cannot fade a sprite whose blend has the destination factor {blend.destination!r}: "
            f"even a clear pixel changes what is behind it. Use one of {', '.join(map(repr, _FADING))}."
        )
