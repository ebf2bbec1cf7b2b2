"""Camera moves that come from the browser, told apart from those that Python makes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..model.scene import Scene
from ..model.values.keyframes import Keyframes

_by_user: ContextVar[bool] = ContextVar("by_user", default=False)


@contextmanager
def by_user() -> Iterator[None]:
    """Camera changes inside this block leave every view's `Home` alone."""
    token = _by_user.set(True)
    try:
        yield
    finally:
        _by_user.reset(token)


def camera_values(scene: Scene) -> dict[str, Any]:
    return dict(scene.camera.part)


def steer(scene: Scene, part: Mapping[str, Any]) -> None:
    """Give the scene the camera that a browser sent: a `CameraPart`."""
    keys = {name: Keyframes(**track) for name, track in part.get("keys", {}).items()}
    scene.camera.update(**{"spin": 0, **{name: v for name, v in part.items() if name != "keys"}, **keys})


class Home:
    """The last camera set from Python, which the reset button returns to."""

    def __init__(self, scene: Scene) -> None:
        self.camera = self._latest = camera_values(scene)

    def follow(self, scene: Scene) -> None:
        """Call after each edit, on the thread that made it."""
        before, self._latest = self._latest, camera_values(scene)
        if self._latest != before and not _by_user.get():
            self.camera = self._latest
