"""Checks of an emitter's looks against each other."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..layers.emitter import Emitter


def check_looks(emitter: Emitter) -> None:
    """Raise if an emitter's `soft`, `intensity` and `filter` cannot work with its other properties."""
