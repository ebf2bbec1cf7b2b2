"""Ready-made effects, written to be read and copied. Each call returns a fresh `Effect`."""

from .blasts import explosion, missile
from .celebrations import confetti, fireworks, magic
from .flames import campfire, fire, smoke, sparks
from .flows import lorenz, wind_map
from .nature import fountain, galaxy, rain, snow, tornado
from .solids import numbered_sheet as numbered_sheet
from .solids import sprite_cube
from .titles import title

__all__ = [
    "campfire",
    "confetti",
    "explosion",
    "fire",
    "fireworks",
    "fountain",
    "galaxy",
    "lorenz",
    "magic",
    "missile",
    "rain",
    "smoke",
    "snow",
    "sparks",
    "sprite_cube",
    "title",
    "tornado",
    "wind_map",
]
