"""Keeps this process's widget messages under Jupyter's rate limit.

The server drops messages beyond 1,000 a second, and the last edit of a tight loop could be among them. The
limiter is a token bucket.
"""

from __future__ import annotations

import logging
import sys
import threading
import time
from collections.abc import Callable

# Callbacks a second, and how many may run at once after a rest. One callback may send a few messages.
RATE = 100.0
BURST = 100.0
SHORTEST_WAIT = 0.02

_lock = threading.Lock()
_pending: dict[Callable[[], object], None] = {}
_timer: threading.Timer | None = None
_budget = BURST
_counted_at = time.monotonic()


def pace(callback: Callable[[], object]) -> None:
    """Run `callback` now if the budget allows, or else once, shortly, on another thread.

    Equal callbacks that are waiting run once, so pass a bound method that sends the latest state.
    """
    global _timer
    if sys.is_finalizing():  # Widgets close as they are collected, when there is no browser to update.
        return
    with _lock:
        if _refill() < 1:
            _pending[callback] = None
            if _timer is None:
                _timer = threading.Timer(max(SHORTEST_WAIT, (1 - _budget) / RATE), flush)
                _timer.daemon = True
                _timer.start()
            return
        _pending.pop(callback, None)
        _spend(1)
    callback()


def flush() -> None:
    """Run every waiting callback now."""
    global _timer
    with _lock:
        if _timer is not None:
            _timer.cancel()
            _timer = None
        callbacks = list(_pending)
        _pending.clear()
        _spend(len(callbacks))
    for callback in callbacks:
        try:
            callback()
        except Exception:
            # The caller is long gone, and the other widgets still need their updates.
            logging.getLogger(__name__).exception("A widget could not be updated.")


def _refill() -> float:
    global _budget, _counted_at
    now = time.monotonic()
    _budget = min(BURST, _budget + (now - _counted_at) * RATE)
    _counted_at = now
    return _budget


def _spend(callbacks: int) -> None:
    global _budget
    _budget = max(-BURST, _budget - callbacks)
