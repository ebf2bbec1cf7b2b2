"""A draw list as widget state, so that reloads, second tabs and saved notebooks need no protocol.

Each part is a key of its own, and an edit sends only the keys that changed. A widget's keys cannot be
deleted, so blobs go in numbered slots, which are emptied and reused. js/widget/drawlist_sync.ts reads it back.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..drawlist import Blob, DrawList
from ..headless import streams

UNIFORMS_IN_A_PIECE = 12


def _pieces(name: str, part: Any) -> list[tuple[str, Any]]:
    """A group of uniforms is split, so that a slider's message is small however many an emitter has."""
    if not name.startswith("uniforms:") or len(part) <= UNIFORMS_IN_A_PIECE:
        return [(name, part)]
    items, size = list(part.items()), UNIFORMS_IN_A_PIECE
    return [(f"{name}#{first}", dict(items[first : first + size])) for first in range(0, len(items), size)]


class DrawListSync:
    def __init__(self) -> None:
        self.state: dict[str, Any] = {}
        self._slots: dict[str, int] = {}
        self._revision = 0

    def update(self, drawlist: DrawList, extras: dict[str, Any]) -> list[str]:
        """Make `state` hold this list and these other keys. Returns the keys that changed or went."""
        parts = dict(piece for name, part in drawlist.parts.items() for piece in _pieces(name, part))
        old, new = self.state, {**extras, **self._blobs(drawlist), "_parts": list(parts)}
        new.update((f"part:{name}", part) for name, part in parts.items())
        new["_revision"] = self._revision
        changed = [key for key, value in new.items() if old.get(key) is not value and old.get(key) != value]
        changed += old.keys() - new.keys()
        if changed:
            # The browser listens to this one key.
            new["_revision"] = self._revision = self._revision + 1
            changed.append("_revision")
        self.state = new
        return changed

    def _blobs(self, drawlist: DrawList) -> dict[str, Any]:
        kept = {key: slot for key, slot in self._slots.items() if key in drawlist.blobs}
        taken = set(kept.values())
        free = (slot for slot in itertools.count() if slot not in taken)
        self._slots = {key: kept[key] if key in kept else next(free) for key in drawlist.blobs}
        state: dict[str, Any] = {"_slots": max(self._slots.values(), default=-1) + 1}
        for key, slot in self._slots.items():
            # Reusing the entry spares `update` from comparing the bytes.
            name = f"blob:{slot}"
            state[name] = self.state[name] if key in kept else {"key": key, "data": drawlist.blobs[key].data}
        return state


class Streamer:
    """The few images of streams that travel with the list. js/widget/prefetch.ts asks for the rest."""

    def __init__(self) -> None:
        self._included: dict[tuple[str, int], Blob] = {}

    def with_moments(self, drawlist: DrawList, times: Iterable[float]) -> DrawList:
        """The list with the images for these times, so that their pictures need no round trip."""
        feeds, before, self._included = streams.feeds(drawlist), self._included, {}
        for feed, number in sorted({image for t in times for image in streams.needed(drawlist, t)}):
            with suppress(ValueError):  # The browser asks for it, and is told why.
                self._included[feed, number] = before.get((feed, number)) or feeds[feed].image(number)
        return DrawList(drawlist.parts, drawlist.blobs | {blob.key: blob for blob in self._included.values()})


def answer(drawlist: DrawList, request: Mapping[str, Any]) -> tuple[dict[str, Any], list[memoryview]]:
    """The message and buffers that answer a request for images. Those of a replaced feed are left out."""
    feeds, images, failures = streams.feeds(drawlist), {}, {}
    for name in request["images"]:
        feed, _, number = name.partition("/")
        try:
            if feed in feeds:
                images[name] = feeds[feed].image(int(number)).data
        except ValueError as error:
            failures[name] = str(error)
    return {"request": request["request"], "images": list(images), "failures": failures}, list(
        images.values()
    )
