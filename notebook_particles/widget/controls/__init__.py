"""Controls for every property of an effect, generated from the declarations."""

from .box import Controls
from .fields import Field

__all__ = ["Controls", "Field"]
