"""Pictures in 256 colours, without bands in their glows.

Each colour is shown as a mix of palette entries, in a pattern that is fixed to the screen. Error diffusion would
crawl from frame to frame, speckle a flat background, and compress badly.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from ...model.properties.arrays import Array
from ..pixels import packed

TRANSPARENT = 255  # The index of clear pixels. Index 0 is the background.
_COMMONEST = 6  # Colours that are kept exactly, such as the white where light adds up.
_SHADES = TRANSPARENT - 1 - _COMMONEST
_SAMPLES = 4096
_KEYS = 1 << 21


def _bayer(levels: int) -> Array:
    order = np.zeros((1, 1), np.uint8)
    for _ in range(levels):
        order = np.block([[4 * order, 4 * order + 2], [4 * order + 3, 4 * order + 1]])
    return order


_THRESHOLDS = 4 * _bayer(3) + 2  # Spread evenly over 0 to 255.
_MIX_BITS = 3


def _keys(colors: Array) -> Array:
    """Packed pixels as seven bits each of red, green and blue. Colours with one key are treated as one."""
    return np.asarray(colors >> 1 & 0x7F | colors >> 2 & 0x3F80 | colors >> 3 & 0x1FC000)


def _rgb(colors: Array) -> Array:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def _shades(colors: Array, counts: Array) -> Array:
    """Entries for these distinct colours. Rare ones count for more than their share, so sparks keep theirs."""
    if len(colors) <= _COMMONEST + _SHADES:
        return colors
    weights = np.sqrt(counts)
    sample = np.random.default_rng(0).choice(colors, _SAMPLES, p=weights / weights.sum())
    reduced = Image.fromarray(sample[None]).quantize(_SHADES, Image.Quantize.MAXCOVERAGE)
    commonest = colors[np.argsort(counts, kind="stable")[-_COMMONEST:]]
    return np.concatenate([commonest, np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:_SHADES]])


def _mixes(colors: Array, entries: Array) -> Array:
    """For each colour, entries that average to it, from dark to light: each makes up for those before it."""
    entries_by_light = np.argsort(entries @ (3, 6, 1), kind="stable").astype(np.uint8)
    palette = Image.new("P", (1, 1))
    palette.putpalette(entries[entries_by_light].tobytes())
    mixes, owed = np.empty((len(colors), 1 << _MIX_BITS), np.uint8), np.zeros(colors.shape, np.int16)
    for mix in mixes.T:
        owed += colors
        # Pillow rounds a colour down to a multiple of 4 before it looks for the nearest entry.
        wanted = Image.fromarray((owed + 2).clip(0, 255).astype(np.uint8)[None])
        mix[:] = np.asarray(wanted.quantize(palette=palette, dither=Image.Dither.NONE))[0]
        owed -= entries[entries_by_light].take(mix, axis=0)
    return np.asarray(entries_by_light[np.sort(mixes, axis=1, kind="stable")])


def quantized(pictures: Sequence[Array], transparent: bool) -> Iterator[Image.Image]:
    """Pictures of one size, in one palette. Partial alpha becomes a pattern of clear pixels."""
    flats = [packed(pixels).ravel() for pixels in pictures]
    values, counts = np.unique([flat[:: len(flat) // 1000 | 1] for flat in flats], return_counts=True)
    background = values[counts.argmax()]
    # Most of a frame is usually background, and needs no more work than this.
    keys, examples = [], np.zeros(_KEYS, np.uint32)
    for lit in (np.array([background]), *(flat[flat != background] for flat in flats)):
        keys.append(_keys(lit))
        examples[keys[-1]] = lit
    counts = np.bincount(np.concatenate(keys), minlength=_KEYS)
    used = np.flatnonzero(counts)
    colors = _rgb(examples[used])
    entries = np.concatenate([_rgb(np.array([background])), _shades(colors, counts[used])])
    mixes, rows = _mixes(colors, entries), np.zeros(_KEYS, np.int32)
    rows[used] = np.arange(len(used)) << _MIX_BITS
    # Pillow's search is approximate, and would speckle a colour that has an entry of its own.
    own = _keys(entries @ (1, 1 << 8, 1 << 16))
    for index in np.flatnonzero(counts[own])[::-1]:
        mixes[rows[own[index]] >> _MIX_BITS] = index

    height, width = pictures[0].shape[:2]
    thresholds = np.tile(_THRESHOLDS, (height // 8 + 1, width // 8 + 1))[:height, :width].ravel()
    places = thresholds >> (8 - _MIX_BITS)
    for flat, own_keys in zip(flats, keys[1:], strict=True):
        lit, indices = np.flatnonzero(flat != background), np.zeros(len(flat), np.uint8)
        indices[lit] = mixes.take(rows.take(own_keys) + places.take(lit))
        if transparent:
            indices[flat >> 24 <= thresholds] = TRANSPARENT
        image = Image.fromarray(indices.reshape(height, width))
        image.putpalette(entries.tobytes().ljust(768, b"\0"))
        yield image
