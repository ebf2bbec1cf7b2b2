"""Counts the particles that are hidden because their path could not be found, once the edits pause."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError

from ...headless.context import background

PAUSE = 0.4  # Seconds without an edit.


class Losses:
    """Runs `count` on a thread of its own, since it integrates every particle, and passes on a sentence."""

    def __init__(self, count: Callable[[], Mapping[str, int]], report: Callable[[str], None]) -> None:
        self._count, self._report = count, report
        self._lock = threading.Lock()
        self._due: float | None = None
        self._running = False
        self._outdated = threading.Event()  # Stops the count under way.

    def recount(self) -> None:
        with self._lock:
            self._due = time.monotonic() + PAUSE
            self._outdated.set()
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="notebook-particles losses", daemon=True).start()

    def cancel(self) -> None:
        """Drop any count that is waiting or under way."""
        with self._lock:
            self._due = None
            self._outdated.set()

    def _run(self) -> None:
        counted = None
        while True:
            with self._lock:
                due = self._due
                self._outdated.clear()
                if due is None or due == counted:
                    self._running = False
                    return
            if (wait := due - time.monotonic()) > 0:
                time.sleep(wait)
                continue
            counted, sentence = due, self._sentence()
            if self._due == due and sentence is not None:
                self._report(sentence)

    def _sentence(self) -> str | None:
        try:
            with background(self._outdated):
                lost = self._count()
        except CancelledError:
            return None
        except Exception as error:  # No cell is running, so the panel is the only place to say it.
            return f"Cannot check for hidden particles. {error}"
        return " ".join(
            f"{number:,} {'particle is' if number == 1 else 'particles are'} hidden before death ({reason})."
            for reason, number in lost.items()
            if number
        )
