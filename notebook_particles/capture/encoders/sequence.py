"""Numbered PNG files, such as ``%04d.png``."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...messages import warn
from ...model.appearance.images import open_image
from ...model.properties.arrays import Array
from .. import png
from ..atomic_write import atomic_writes, check_replaceable
from ..frame import Frame

_NUMBER = re.compile(r"%0\d\d?d|%d(?![A-Za-z])")  # Not the word in "50%done".
_STAMP = "Sequence"  # The key of a text chunk.


def is_sequence(path: Path) -> bool:
    """Whether this is a name for numbered PNG files."""
    return path.suffix.lower() == ".png" and bool(_NUMBER.search(path.name))


def write(pattern: Path, frames: Iterator[Frame], count: int) -> None:
    """Write `count` frames, and delete the higher numbers that an earlier save to `pattern` left."""
    leftovers, foreign = [], []
    for number, path in _existing(pattern):
        if number >= count and not _is_untouched(pattern, number):
            foreign.append(path)
            continue
        check_replaceable(path)
        if number >= count:
            leftovers.append(path)
    with atomic_writes(obsolete=leftovers) as temporary_for:
        for number, frame in enumerate(frames):
            notes = {**png.notes(frame), _STAMP: _stamp(pattern, number, frame.pixels)}
            temporary_for(_numbered(pattern, number)).write_bytes(png.encode(frame.pixels, notes))
    if foreign:
        others = f" and {len(foreign) - 1:,} more" if len(foreign) > 1 else ""
        warn(
            f"The sequence ends at {_numbered(pattern, count - 1).name}, but its folder also holds "
            f"{foreign[0].name}{others}. Only unchanged frames of an earlier save to {pattern.name} are deleted."
        )


def _numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(_NUMBER.sub(lambda place: place[0] % number, pattern.name))


def _existing(pattern: Path) -> list[tuple[int, Path]]:
    """Whatever has one of the pattern's names, in order."""
    shape = re.compile("([0-9]+)".join(map(re.escape, _NUMBER.split(pattern.name))))
    paths = pattern.parent.iterdir() if pattern.parent.is_dir() else ()
    found = ((int(match[1]), path) for path in paths if (match := shape.fullmatch(path.name)))
    return sorted((number, path) for number, path in found if path == _numbered(pattern, number))


def _stamp(pattern: Path, number: int, pixels: Array) -> str:
    """A checksum that no longer fits once a frame is renamed or painted on."""
    name = os.fsencode(f"{pattern.name}/{number}")
    return f"{zlib.crc32(np.ascontiguousarray(pixels).data, zlib.crc32(name)):08x}"


def _is_untouched(pattern: Path, number: int) -> bool:
    """Whether this frame is as `write` left it. Anything else is the user's."""
    path = _numbered(pattern, number)
    if path.is_symlink() or not path.is_file() or not os.access(path, os.W_OK):
        return False
    try:
        with open_image(path, pattern.name) as image:
            return _STAMP in image.info and image.info[_STAMP] == _stamp(pattern, number, np.asarray(image))
    except ValueError:
        return False
