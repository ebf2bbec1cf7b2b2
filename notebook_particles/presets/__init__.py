"""Ready-made effects, written to be read and copied. Each call returns a fresh `Effect`."""

from .celebrations import confetti, fireworks, magic
from .flames import explosion, fire, smoke, sparks
from .flows import lorenz, wind_map
from .nature import fountain, galaxy, rain, snow, tornado
from .solids import numbered_sheet as numbered_sheet
from .solids import sprite_cube

__all__ = [
    "confetti",
    "explosion",
    "fire",
    "fireworks",
    "fountain",
    "galaxy",
    "lorenz",
    "magic",
    "rain",
    "smoke",
    "snow",
    "sparks",
    "sprite_cube",
    "tornado",
    "wind_map",
]
