"""The bare loop, straight into 8 bits."""

from . import bare_float


def scene(count):
    return bare_float.scene(count, floats=False)
