"""One GL context, owned by one thread.

A context used from another thread silently draws black, widget callbacks run on other threads than cells,
and a second context disturbs the first. So every job is handed to the same thread.
"""

from __future__ import annotations

import functools
import itertools
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .player import Player

P = ParamSpec("P")
R = TypeVar("R")

_LINUX_ADVICE = (
    "Install Mesa, which needs no GPU or screen: on Debian or Ubuntu, "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`; on Fedora, "
    "`sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers`."
)
ADVICE = _LINUX_ADVICE if sys.platform == "linux" else "Install a graphics driver with OpenGL 4.1 or later."


class NoGLError(RuntimeError):
    """This machine cannot render without a browser. The widget does not need to."""


@functools.cache
def _player() -> Player:
    try:
        import moderngl

        from .player import Player

        # Without a screen Linux needs EGL; macOS and Windows have one backend each.
        backend = {"backend": "egl"} if sys.platform == "linux" else {}
        context = moderngl.create_context(standalone=True, require=330, **backend)  # type: ignore[arg-type]
    except Exception as error:  # glcontext raises plain Exception.
        raise NoGLError(f"Rendering without a browser needs OpenGL ({error}). {ADVICE}") from error
    return Player(context)


def describe(player: Player) -> dict[str, str]:
    """A job that names the driver."""
    return {"Renderer": player.renderer, "OpenGL": player.context.info["GL_VERSION"]}


def _here(job: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    return job(_player(), *args)


class _Runner:
    """This process's thread for jobs, and the way that it does them."""

    def __init__(self, relayed: bool) -> None:
        self.thread = ThreadPoolExecutor(1, "notebook-particles-gl")
        self.relayed = self.spoils_forks = relayed
        self.abandoned = threading.Event()  # That of the job under way.

    def do(self, abandoned: threading.Event, *job: Any) -> Any:
        self.abandoned = abandoned
        return self.execute(*job)

    @functools.cached_property
    def execute(self) -> Callable[..., Any]:
        if not self.relayed:
            return _here
        from .relay import Relay

        return Relay(_here).call


_runner = _Runner(relayed=False)


def _after_fork() -> None:
    # A fork copies the driver without its threads, so GL would hang here, even in a new context.
    global _runner
    _runner = _Runner(relayed=_runner.spoils_forks)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def run(job: Callable[Concatenate[Player, P], R], *args: P.args, **options: P.kwargs) -> R:
    """``job(player, ...)`` on the GL thread. In a forked process, it and its arguments must pickle."""
    [result] = run_each(functools.partial(job, **options), [args])
    return result


def run_each(job: Callable[..., R], arguments: Iterable[tuple[Any, ...]]) -> Iterator[R]:
    """`run` for each tuple of arguments, one ahead, so that GL works while the caller uses the last result."""
    _runner.spoils_forks = True
    abandoned = threading.Event()
    futures = (_runner.thread.submit(_runner.do, abandoned, job, args) for args in arguments)
    try:
        for future, _ in itertools.pairwise(itertools.chain(futures, [None])):
            assert future is not None
            yield future.result()
    finally:
        abandoned.set()


def batches(first: int, count: int, size: int) -> Iterator[tuple[int, int]]:
    """(first, count) of each piece of a range. Between pieces, a job whose caller pressed Ctrl-C stops."""
    for start in range(first, first + count, size):
        if _runner.abandoned.is_set():
            raise CancelledError
        yield start, min(size, first + count - start)
