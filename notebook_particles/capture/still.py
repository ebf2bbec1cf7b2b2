"""The picture that stands in for a live view where widgets cannot run."""

from __future__ import annotations

from ..model.scene import Scene
from .frames import render_frames


def notebook_still(scene: Scene, t: float | None = None) -> bytes | None:
    """A PNG of `t` or of a representative moment. None if this machine cannot draw one."""
    try:
        return next(render_frames(scene, [t], check=False)).to_png(effect=False)
    except Exception:  # The browser draws the view, so no trouble with this machine's driver may spoil it.
        return None
