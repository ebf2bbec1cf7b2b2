"""Controls for every property of an effect: a view, and the panel beside it."""

from .box import Controls, Field

__all__ = ["Controls", "Field"]
