"""Random numbers that are the same on every machine and in every NumPy release."""

from __future__ import annotations

import hashlib

import numpy as np

from ..properties.arrays import Array
from ..properties.numeric import NumericProperty

SEED = NumericProperty(0, "integer", "Picks the random values.", soft_range=(0, 999), min=0, group="Effect")


def random_uint16(key: tuple[str | int, ...], count: int, width: int) -> Array:
    """(count, width) uint16 from the stream that `key` names. A larger count only adds rows."""
    seed = int.from_bytes(hashlib.sha256("/".join(map(str, key)).encode()).digest()[:16], "little")
    # NumPy promises that raw bits never change; it makes no such promise for Generator's methods.
    raw = np.random.PCG64(seed).random_raw(-(-count * width // 4))
    return raw.astype("<u8", copy=False).view("<u2")[: count * width].reshape(count, width)


def random_floats(key: tuple[str | int, ...], count: int, width: int) -> Array:
    """The same as floats between 0 and 1."""
    return (random_uint16(key, count, width) + 0.5) / 65536
