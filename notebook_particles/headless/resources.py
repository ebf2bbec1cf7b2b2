"""GL objects, kept while recent draw lists name them and released soon after."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import moderngl

T = TypeVar("T")

# Scripts take turns between effects, so what the last job did not use is kept too, up to these.
SPARE_OBJECTS = 64
SPARE_BYTES = 64 << 20


class Target:
    """A texture to draw into."""

    def __init__(self, context: moderngl.Context, size: tuple[int, int], bits: int, depth: bool) -> None:
        self.texture = context.texture(size, 4, dtype=f"f{bits // 8}")
        self.texture.repeat_x = self.texture.repeat_y = False
        self.depth = context.depth_renderbuffer(size) if depth else None
        self.framebuffer = context.framebuffer(self.texture, self.depth)

    def release(self) -> None:
        for part in (self.framebuffer, self.texture, self.depth):
            if part is not None:
                part.release()


@dataclass
class _Held:
    item: Any
    size: int
    job: int


class Resources:
    """A cache of objects that have a ``release`` method."""

    def __init__(self) -> None:
        self._held: OrderedDict[Hashable, _Held] = OrderedDict()
        self._job = 0

    def __len__(self) -> int:
        return len(self._held)

    def get(self, key: Hashable, make: Callable[[], T], size: int = 0) -> T:
        """The object for `key`, made if need be. `size` is its bytes."""
        held = self._held.get(key)
        if held is None:
            held = self._held[key] = _Held(make(), size, self._job)
        held.job = self._job
        self._held.move_to_end(key)
        item: T = held.item
        return item

    def end_job(self) -> None:
        """Release the least recently used objects."""
        spare = [(key, held) for key, held in self._held.items() if held.job != self._job]
        size = sum(held.size for _, held in spare)
        for left, (key, held) in zip(range(len(spare), 0, -1), spare, strict=True):
            if left <= SPARE_OBJECTS and size <= SPARE_BYTES:
                break
            size -= held.size
            self._held.pop(key).item.release()
        self._job += 1
