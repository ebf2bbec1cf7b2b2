"""One GL context, owned by one thread.

A context used from another thread silently draws black, widget callbacks run on other threads than cells,
and a second context disturbs the first. So every job is handed to the same thread.
"""

from __future__ import annotations

import atexit
import functools
import itertools
import math
import os
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from .drivers import open_context

if TYPE_CHECKING:
    from .renderer import Renderer

P = ParamSpec("P")
R = TypeVar("R")
Unwanted = Callable[[], bool]

PATIENCE = 1.0  # Seconds before a job gets a progress bar.
GLANCE = 0.1  # Seconds between looks at a job's progress.
REST = 0.5  # Seconds that a background job stays away once it has had to give way.
_background: ContextVar[threading.Event | None] = ContextVar("background", default=None)
_quiet = ContextVar("quiet", default=False)  # Whether to show no progress bar.


@functools.cache
def _renderer() -> Renderer:
    context = open_context()
    from .renderer import Renderer

    return Renderer(context)


def describe(renderer: Renderer) -> dict[str, str]:
    """A job that returns the driver's name and OpenGL version."""
    return {"Renderer": renderer.name, "OpenGL": renderer.context.info["GL_VERSION"]}


def _here(job: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    return job(_renderer(), *args)


@dataclass
class _Progress:
    job: Future[Any] | None
    since: float = math.inf  # When it first reported.
    percent: int = 0


class _Runner:
    """This process's GL thread, and the function that runs a job on it."""

    def __init__(self, relayed: bool) -> None:
        self.relayed = self.spoils_forks = relayed
        self.unwanted: Unwanted = lambda: False  # That of the job under way.
        self.foreground_jobs = 0  # Submitted so far.
        self.progress = _Progress(None)  # Of the job under way.
        self.closed = False
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._starting, self._busy = threading.Lock(), threading.Lock()
        # A daemon, because Python would wait for any other thread before `close` could stop its job.
        self._thread = threading.Thread(target=self._serve, name="notebook-particles-gl", daemon=True)

    def submit(self, unwanted: Unwanted, job: Callable[..., R], args: tuple[Any, ...]) -> Future[R]:
        future: Future[R] = Future()
        with self._starting:
            self.spoils_forks = True
            if self._thread.ident is None:
                self._thread.start()
        self._jobs.put(functools.partial(self._do, future, unwanted, job, args))
        return future

    def close(self) -> None:
        """Stop every job. A driver that is unloaded in the middle of one crashes."""
        self.closed = True
        with self._busy:
            pass

    def _serve(self) -> None:
        while True:
            self._jobs.get()()

    def _do(self, future: Future[Any], unwanted: Unwanted, *job: Any) -> None:
        with self._busy:
            self.unwanted, self.progress = unwanted, _Progress(future)
            try:
                stop_if_unwanted()
                future.set_result(self._execute(*job))
            except BaseException as error:
                future.set_exception(error)
            self.progress = _Progress(None)

    @functools.cached_property
    def _execute(self) -> Callable[..., Any]:
        if not self.relayed:
            return _here
        from .render_subprocess import RenderSubprocess

        return RenderSubprocess(_here, stop_if_unwanted).call


_runner = _Runner(relayed=False)
atexit.register(lambda: _runner.close())


def _after_fork() -> None:
    # A fork copies the driver without its threads, so GL would hang here, even in a new context.
    global _runner
    _runner = _Runner(relayed=_runner.spoils_forks)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def run(job: Callable[Concatenate[Renderer, P], R], *args: P.args, **options: P.kwargs) -> R:
    """``job(renderer, ...)`` on the GL thread. In a forked process, it and its arguments must pickle."""
    [result] = run_each(functools.partial(job, **options), [args])
    return result


def run_each(job: Callable[..., R], arguments: Iterable[tuple[Any, ...]]) -> Iterator[R]:
    """`run` for each tuple of arguments, one ahead, so that GL works while the caller uses the last result."""
    if cancelled := _background.get():
        yield from (_when_idle(cancelled, job, args) for args in arguments)
        return
    abandoned = threading.Event()

    def submit(args: tuple[Any, ...]) -> Future[R]:
        future = _runner.submit(abandoned.is_set, job, args)
        _runner.foreground_jobs += 1
        return future

    try:
        futures = itertools.pairwise(itertools.chain(map(submit, arguments), [None]))
        pair = next(futures, None)
        if pair and pair[0] and not _quiet.get():
            _show_progress(pair[0])
        while pair:
            assert pair[0] is not None
            yield pair[0].result()
            # The caller may have a bar of its own by now, and making the next arguments may run other jobs.
            token = _quiet.set(True)
            try:
                pair = next(futures, None)
            finally:
                _quiet.reset(token)
    finally:
        abandoned.set()


def _show_progress(future: Future[Any]) -> None:
    """Wait for a job, with a progress bar if it is slow and reports progress."""
    while wait([future], GLANCE).not_done:
        progress = _runner.progress
        if progress.job is future and progress.percent < 100 and time.monotonic() > progress.since + PATIENCE:
            from tqdm.auto import tqdm

            layout = "{l_bar}{bar}| {elapsed}"
            with tqdm(total=100, desc="Simulating", bar_format=layout, leave=False) as bar:
                while wait([future], GLANCE).not_done:
                    bar.update(progress.percent - bar.n)
                bar.update(100 - bar.n)


def report_progress(share: float) -> None:
    """For a long job to say how far it has got, from 0 to 1."""
    progress = _runner.progress
    progress.since = min(progress.since, time.monotonic())
    progress.percent = max(progress.percent, round(100 * share))


@contextmanager
def background(cancelled: threading.Event) -> Iterator[None]:
    """Within this, the calling thread's jobs give way to everyone else's, and start again afterwards.

    They raise CancelledError once `cancelled` is set, or Python is exiting.
    """
    token = _background.set(cancelled)
    try:
        yield
    finally:
        _background.reset(token)


def _when_idle(cancelled: threading.Event, job: Callable[..., R], args: tuple[Any, ...]) -> R:
    def unwanted() -> bool:
        return cancelled.is_set() or _runner.foreground_jobs != seen

    seen = _runner.foreground_jobs
    while True:
        try:
            return _runner.submit(unwanted, job, args).result()
        except CancelledError:
            seen = _runner.foreground_jobs
            if _runner.closed or cancelled.wait(REST):
                raise


def stop_if_unwanted() -> None:
    """For a job to call between pieces of work. It raises CancelledError after Ctrl-C, or to make way."""
    if _runner.closed or _runner.unwanted():
        raise CancelledError
