"""The objects that users edit. An edit is checked by everything that holds the object, then watchers are told."""

from __future__ import annotations

import copy
import inspect
import itertools
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from traitlets import Bunch

from .base import HasProperties, same

N = TypeVar("N", bound="Node")

# Widget callbacks run on other threads than cells, so whoever reads a whole scene holds this too.
SCENE_LOCK = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=SCENE_LOCK.acquire, after_in_parent=SCENE_LOCK.release, after_in_child=SCENE_LOCK.release
    )

_revisions = itertools.count()


class Node(HasProperties):
    """An object that can be edited: a scene, layer or camera."""

    abstract = True

    def __init__(self, /, *args: Any, **given: Any) -> None:
        self._owners: weakref.WeakSet[Node] = weakref.WeakSet()
        self._watchers: dict[object, Callable[[], Callable[[], None] | None]] = {}
        self._revision = next(_revisions)
        super().__init__(*args, **given)
        self._adopt(before=[])
        self._accepted(given)

    @property
    def revision(self) -> int:
        """A number that no other state of any node has had. It changes with this node and those inside it."""
        return self._revision

    def update(self, /, **changes: Any) -> None:
        """Change several properties at once: all of them or, on an error, none. Views get one update."""
        converted = self._convert(changes)
        with SCENE_LOCK:
            values = self._trait_values
            new = {name: v for name, v in self._complete(converted).items() if not same(v, values[name])}
            old = {name: values[name] for name in new}
            before, ancestors = list(self._inner()), self._ancestors() if new else []
            try:
                self._store(new, ancestors)
                for node in ancestors:
                    node._check()
            except BaseException:
                self._store(old, ancestors)
                raise
            self._adopt(before)
            self._accepted(converted)
        for name, value in new.items():
            self.notify_change(Bunch(name=name, old=old[name], new=value, owner=self, type="change"))
        for node in ancestors:
            node._notify()

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after each edit here or further in. Returns a function that stops it.

        A bound method is held weakly, so watching keeps no view alive.
        """
        watchers, key = self._watchers, object()

        def stop(*_: object) -> None:
            watchers.pop(key, None)

        watchers[key] = weakref.WeakMethod(callback, stop) if inspect.ismethod(callback) else lambda: callback
        return stop

    def copy(self: N) -> N:
        """An independent copy."""
        return copy.deepcopy(self)

    def _accepted(self, changes: dict[str, Any]) -> None:
        """Called once `changes`, as the user gave them, have passed every check."""

    def _store(self, values: dict[str, Any], ancestors: list[Node]) -> None:
        self._trait_values.update(values)
        for node in ancestors:
            node._revision = next(_revisions)

    def _inner(self) -> Iterator[Node]:
        for value in self._trait_values.values():
            yield from (v for v in (value if isinstance(value, tuple) else (value,)) if isinstance(v, Node))

    def _adopt(self, before: list[Node]) -> None:
        for node in before:
            node._owners.discard(self)
        for node in self._inner():
            node._owners.add(self)

    def _ancestors(self) -> list[Node]:
        """This node, then everything that holds it."""
        return list(dict.fromkeys([self, *(n for owner in list(self._owners) for n in owner._ancestors())]))

    def _notify(self) -> None:
        for reference in list(self._watchers.values()):
            if callback := reference():
                callback()
