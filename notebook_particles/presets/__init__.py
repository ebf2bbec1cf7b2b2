"""Ready-made effects, written to be read and copied. Each call returns a fresh `Effect`."""

from .celebrations import confetti, fireworks, magic
from .flames import explosion, fire, smoke, sparks
from .nature import fountain, galaxy, rain, snow, tornado

__all__ = [
    "confetti",
    "explosion",
    "fire",
    "fireworks",
    "fountain",
    "galaxy",
    "magic",
    "rain",
    "smoke",
    "snow",
    "sparks",
    "tornado",
]
