"""Colours: names, hex and numbers in; RGBA from 0 to 1 out."""

from __future__ import annotations

import importlib.util
import re
from typing import Any

import numpy as np
from PIL import ImageColor

from ...messages import short_repr, suggestion
from ..properties.arrays import Array, numbers

EXPECTED = "a colour (a name, hex, or 3 or 4 numbers)"
_NEAR_BLACK = 16


class Color(tuple[float, ...]):
    """Red, green, blue and straight alpha, from 0 to 1."""

    @property
    def hex(self) -> str:
        """The nearest ``#rrggbb``."""
        return "#" + "".join(f"{round(255 * min(max(channel, 0), 1)):02x}" for channel in self[:3])

    def __repr__(self) -> str:
        if _from_text(self.hex, "")[:3] != self[:3]:
            return tuple.__repr__(self)
        names = (
            name for name in ImageColor.colormap if ImageColor.getrgb(name) == ImageColor.getrgb(self.hex)
        )
        name = next(names, self.hex)
        return repr(name if self[3] == 1 else (name, self[3]))


def _from_text(text: str, where: str) -> tuple[float, ...]:
    name = text.strip()
    if name.lower() == "transparent":
        return (0.0, 0.0, 0.0, 0.0)
    # Pillow would read CSS's alpha of 1 as 1/255.
    if css := re.fullmatch(r"(rgb|hsl)a(\(.*),\s*(0?\.\d+|[01](?:\.0*)?)\s*\)", name.lower()):
        return (*_from_text(f"{css[1]}{css[2]})", where)[:3], float(css[3]))
    try:
        channels = (*ImageColor.getrgb(name), 255)[:4]
    except ValueError:
        pass
    else:
        if max(channels) > 255:
            raise ValueError(f"{where}: the channels of {text!r} run from 0 to 255, or to 100%.")
        return tuple(channel / 255 for channel in channels)
    if re.fullmatch(r"(tab|xkcd):.+|C\d+|[bgrcmykw]", name):
        if not importlib.util.find_spec("matplotlib"):
            raise ValueError(f"{where}: the colour {text!r} is Matplotlib's, which is not installed.")
        from matplotlib.colors import is_color_like, to_rgba

        if is_color_like(name):
            return tuple(map(float, to_rgba(name)))
    is_bare_hex = re.fullmatch(r"[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", name)
    hint = f" Did you mean '#{name}'?" if is_bare_hex else suggestion(name, ImageColor.colormap)
    raise ValueError(f"{where}: {short_repr(text)} is not a colour.{hint}")


def _named_with_alpha(value: Any) -> bool:
    is_pair = isinstance(value, tuple) and len(value) == 2
    return is_pair and isinstance(value[0], str) and isinstance(value[1], int | float | np.number)


def is_several(value: tuple[Any, ...]) -> bool:
    """Whether this tuple holds colours, rather than being one."""
    return not _named_with_alpha(value) and any(hasattr(item, "__len__") for item in value)


def in_bytes(value: Any) -> bool:
    """Whether one colour is written from 0 to 255."""
    channels = np.asarray(value[:3] if isinstance(value, list | tuple) else value)
    return channels.dtype == np.uint8 or (channels.dtype.kind in "iu" and bool(channels.max(initial=0) > 1))


def _white(peaks: Array) -> Array:
    """What each of these whole numbers is measured against: 1 if it is 0 or 1, and otherwise 255.

    Where others are nearly as low, as in a ramp or a photograph, a 1 is just the lowest byte of them all.
    """
    return np.where((peaks > 1) | ((peaks > 1) & (peaks < _NEAR_BLACK)).any(), 255, 1)


def _from_integers(array: Array, where: str) -> Array:
    if array.max(initial=0) > 255:
        raise ValueError(f"{where}: all-integer colours run from 0 to 255, got {array.max()}.")
    if array.dtype == np.uint8:
        return array / 255
    rgb = array[..., :3] / _white(array.max(axis=-1, keepdims=True))
    return np.concatenate([rgb, array[..., 3:] / _white(array[..., 3:])], axis=-1)


def rgba(value: Any, where: str) -> Array:
    """One colour as shape (4,), or several as (n, 4). Their range is the caller's to check."""
    if isinstance(value, str):
        return np.array(_from_text(value, where))
    if _named_with_alpha(value):
        return np.append(_from_text(value[0], where)[:3], numbers(value[1], where, EXPECTED))
    rows = value if isinstance(value, list | tuple) else np.asarray(value)
    if isinstance(rows, np.ndarray) and rows.shape[1:] == (1,) and rows.dtype.kind in "OUT":
        rows = rows[:, 0]  # A table of one column.
    may_be_mixed = not isinstance(rows, np.ndarray) or (rows.ndim == 1 and rows.dtype.kind in "OUT")
    if may_be_mixed and (
        any(isinstance(row, str) or _named_with_alpha(row) for row in rows) or _ragged(rows)
    ):
        return _row_by_row(rows, where)
    array = numbers(value, where, EXPECTED)
    if array.shape == (0,):
        return np.empty((0, 4))
    if array.ndim not in (1, 2) or array.shape[-1] not in (3, 4):
        hint = " To colour by a value, pass it through a colormap first." * (
            array.ndim == 1 and len(array) > 4
        )
        raise ValueError(
            f"{where} needs {EXPECTED}, or one for each particle; got {short_repr(value)}.{hint}"
        )
    if array.dtype.kind in "iu":
        array = _from_integers(array, where)
    elif isinstance(value, list | tuple) and array.max(initial=0) > 1:  # Some of the numbers may be bytes.
        if array.ndim == 2:
            return _row_by_row(value, where)
        if in_bytes(value):
            array = np.append(_from_integers(np.array(value[:3]), where), array[3:])
    return array if array.shape[-1] == 4 else np.concatenate([array, np.ones_like(array[..., :1])], axis=-1)


def _ragged(rows: Any) -> bool:
    return {len(row) if hasattr(row, "__len__") else 0 for row in rows} == {3, 4}


def _row_by_row(rows: Any, where: str) -> Array:
    for i, row in enumerate(rows):
        if not hasattr(row, "__len__"):
            raise ValueError(f"{where} has no colour at index {i}, but {short_repr(row)}.")
    names = {row: _from_text(row, where) for row in {row for row in rows if isinstance(row, str)}}
    colors = [names[row] if isinstance(row, str) else rgba(row, where) for row in rows]
    return numbers(colors, where, EXPECTED)
