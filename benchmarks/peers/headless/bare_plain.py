"""The bare loop, straight into 8 bits."""

from . import bare_half


def scene(count):
    return bare_half.scene(count, half=False)
