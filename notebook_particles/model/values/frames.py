"""An array with a row of particles for each frame, which is read one frame at a time."""

from __future__ import annotations

import functools
import hashlib
import math
import mmap
import uuid
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ...messages import short_repr
from .. import limits
from ..properties.arrays import Array, frozen
from .base import NumericValue

if TYPE_CHECKING:
    from ..properties.numeric import NumericProperty

Meaning = Literal["position", "color", "size", "number"]
COPIED = 2_000_000  # Up to so many numbers are copied and checked at once. More stay where they are.
EMBEDDED = 100_000_000  # Bytes of one such array in a file, or of all their frames in a page.
SAMPLED = 5  # Frames that stand for all those of a larger array.
_TAILS: dict[Meaning, tuple[tuple[int, ...], ...]] = {
    "position": ((2,), (3,)),
    "color": ((3,), (4,)),
    "size": ((),),
    "number": ((),),
}


def shape_of(value: Any) -> tuple[int, ...]:
    """The shape of an array, or of nested lists going by their first items. It reads nothing."""
    if isinstance(value, list | tuple):
        return (len(value), *shape_of(value[0])) if value else (0,)
    return tuple(getattr(value, "shape", ()))


def _floats(frame: Any, meaning: Meaning) -> Array:
    array = frame if np.ma.isMaskedArray(frame) else np.asarray(frame)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"it holds {array.dtype}, not real numbers")
    is_bytes = array.dtype.kind in "iu" and (array.dtype == np.uint8 or array.max(initial=0) > 1)
    dtype = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
    floats = np.ma.filled(array.astype(dtype, copy=False), np.nan)
    return np.asarray(floats / 255 if meaning == "color" and is_bytes else floats)


def _mapped(filename: str, dtype: Any, offset: int, shape: tuple[int, ...], *rest: Any) -> FrameArray:
    return FrameArray(np.memmap(filename, dtype, "r", offset, shape), *rest)


class FrameArray(NumericValue):
    """(frames, particles, ...) numbers, from anything that gives a frame as ``source[i]``. NaN is no value."""

    abstract = True  # A file holds the plain array.

    def __init__(self, source: Any, meaning: Meaning, where: str) -> None:
        super().__init__()
        self._meaning, self._where = meaning, where
        source = tuple(source) if isinstance(source, list) else source
        self._source: Any = source
        self._shape = shape = shape_of(source)
        if len(shape) < 2 or shape[2:] not in _TAILS[meaning] or not all(shape):
            tail = " or ".join(str(tail[0]) for tail in _TAILS[meaning] if tail)
            hint = " For one frame, write [positions]." * (
                meaning == "position" and shape[1:] in ((2,), (3,))
            )
            got = f"shape {shape}" if shape else short_repr(source)
            raise ValueError(
                f"{where} needs the shape (frames, particles{tail and ', '}{tail}), got {got}.{hint}"
            )
        for number, frame in enumerate(source if isinstance(source, tuple) else ()):
            if shape_of(frame) != shape[1:]:
                raise ValueError(
                    f"{where}: frame {number} has shape {shape_of(frame)}, and frame 0 has {shape[1:]}. Give each "
                    "frame a row for every particle, with NaN where one is absent."
                )
        self._is_copy = False
        if math.prod(shape) <= COPIED:
            whole = self._checked(slice(None))
            self._source, self._is_copy = frozen(whole, whole.dtype), True
        self.bounds()  # Reads the samples, so that most faults are found where they are typed.

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def is_copy(self) -> bool:
        """Whether it holds all its numbers, so that `bounds` is exact."""
        return self._is_copy

    @functools.cached_property
    def key(self) -> str:
        """A name that no array with other numbers has."""
        if not self._is_copy:
            return uuid.uuid4().hex[:16]
        return hashlib.sha256(hashlib.sha256(self._source).digest() + str(self.shape).encode()).hexdigest()[
            :16
        ]

    def _checked(self, index: int | slice) -> Array:
        where, one = self._where, isinstance(index, int)
        try:
            values = _floats(self._source[index], self._meaning)
        except Exception as error:  # A source may be a file or a server, and fail in any way.
            part = f"frame {index}" if one else "it"
            raise ValueError(
                f"{where}: {part} could not be read ({type(error).__name__}: {error})."
            ) from error
        if values.shape != self.shape[one:]:
            raise ValueError(f"{where}: got shape {values.shape} from a source of shape {self.shape}.")
        low = 0 if self._meaning in ("color", "size") else -limits.MAGNITUDE
        high = 1 if self._meaning == "color" else limits.MAGNITUDE
        if np.fmin.reduce(values, axis=None) < low or np.fmax.reduce(values, axis=None) > high:
            place = tuple(np.argwhere((values < low) | (values > high))[0])
            frame, particle = (index, place[0]) if one else place[:2]
            hint = " To hide a particle, use NaN." * (self._meaning == "position")
            raise ValueError(
                f"{where} must be finite and from {low:g} to {high:g}, got {values[place]} for particle "
                f"{particle} in frame {frame}.{hint}"
            )
        return values

    def frame(self, number: int) -> Array:
        """One frame, as floats. Raises ValueError if the source fails, or gives a number that is not allowed."""
        return np.asarray(self._source[number]) if self._is_copy else self._checked(number)

    def sampled(self) -> Sequence[int]:
        """The frames that stand for it: all of a small array, and a few, evenly spread, of a large one."""
        count = self.shape[0]
        return (
            range(count)
            if self._is_copy
            else sorted({i * (count - 1) // (SAMPLED - 1) for i in range(SAMPLED)})
        )

    def samples(self) -> Iterator[Array]:
        """The particles of the `sampled` frames, in batches of (rows, width)."""
        batches = [self._source] if self._is_copy else map(self.frame, self.sampled())
        return (batch.reshape(-1, math.prod(self.shape[2:])) for batch in batches)

    def whole(self) -> Array:
        """All of it, to be embedded. Raises ValueError if that is too much."""
        if self._is_copy:
            return np.asarray(self._source)
        check_embedded(math.prod(self.shape) * self.frame(0).itemsize, self._where)
        return np.stack([self.frame(number) for number in range(self.shape[0])])

    def excerpt(self, numbers: Sequence[int]) -> FrameArray:
        return FrameArray([self.frame(number) for number in numbers], self._meaning, self._where)

    @functools.cached_property
    def _bounds(self) -> tuple[Any, Any]:
        ends = np.array(
            [[(np.fmin.reduce(c), np.fmax.reduce(c)) for c in rows.T] for rows in self.samples()], float
        )
        low, high = np.nan_to_num([np.fmin.reduce(ends[..., 0]), np.fmax.reduce(ends[..., 1])])
        if self.shape[2:] in _TAILS[self._meaning][:-1]:  # It has no z, or no alpha.
            low, high = (np.append(end, float(self._meaning == "color")) for end in (low, high))
        return (low, high) if self.shape[2:] else (low[0], high[0])

    def bounds(self) -> tuple[Any, Any]:
        """Those of the `sampled` frames."""
        return self._bounds

    def converted(self, declared: NumericProperty, where: str) -> FrameArray:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FrameArray) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.shape)

    def __deepcopy__(self, memo: Any) -> FrameArray:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        source, rest = self._source, (self._meaning, self._where)
        is_whole_file = isinstance(source, np.memmap) and isinstance(source.base, mmap.mmap)
        if is_whole_file and source.filename and source.flags.c_contiguous and source.mode != "c":
            return _mapped, (source.filename, source.dtype, source.offset, source.shape, *rest)
        return FrameArray, (source, *rest)

    def __repr__(self) -> str:
        return f"<array of shape {self.shape}>"


def check_embedded(size: int, where: str) -> None:
    if size > EMBEDDED:
        raise ValueError(
            f"{where} takes {size / 1e6:,.0f} MB, and a file or page embeds at most {EMBEDDED / 1e6:g} MB. "
            "Save a video, or take fewer frames or particles: positions[::10]."
        )
