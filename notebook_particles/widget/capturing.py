"""Putting together a picture that the browser sends in pieces."""

from __future__ import annotations

import threading
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np


class Capture:
    def __init__(self, t: float, width: int, height: int) -> None:
        self.request = {"id": uuid.uuid4().hex, "time": t, "width": width, "height": height}
        self.pixels = np.empty((height, width, 4), np.uint8)
        self.renderer = ""
        self._error: str | None = None
        self._progress = threading.Event()
        self._sender: str | None = None
        self._received: dict[int, int] = {}

    @property
    def _finished(self) -> bool:
        return self._error is not None or sum(self._received.values()) == self.pixels.size

    def receive(self, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        """Take one message. Answers to other requests, and from any tab but the first, are ignored."""
        if message.get("id") != self.request["id"] or self._sender not in (None, message["sender"]):
            return
        self._sender = message["sender"]
        if "error" in message:
            self._error = message["error"]
        else:
            piece, offset = np.frombuffer(buffers[0], np.uint8), message["offset"]
            self.pixels.reshape(-1)[offset : offset + len(piece)] = piece
            self.renderer = message["renderer"]
            self._received = {**self._received, offset: len(piece)}
        self._progress.set()

    def wait(self, poll: Callable[[], object], timeout: float) -> None:
        """Return once the picture is whole, calling `poll` to fetch messages that nobody else will."""
        heard_at = time.monotonic()
        while not self._finished:
            poll()
            if self._progress.wait(0.005):
                self._progress.clear()
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > timeout:
                raise TimeoutError(
                    f"No browser sent the picture within {timeout:g} s. Keep the notebook open in one, "
                    "or pass a longer timeout for a heavy effect. effect.render(t) needs no browser."
                )
        if self._error is not None:
            raise RuntimeError(f"The browser could not draw the picture. {self._error}")
