"""Jobs done in a fresh interpreter, for a forked process that cannot use GL itself."""

from __future__ import annotations

import os
import pickle
import select
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from ..drawlist import DrawList

_PATIENCE = 0.25  # Seconds between checks. A quicker job is left to finish, since a new process costs more.
Job = Callable[..., Any]
_LAUNCH = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_AS_BEFORE = (
    ...
)  # Stands for a draw list that the last job had in the same place, so an animation sends it once.


class RenderSubprocess:
    """Calls ``execute(job, args)`` in a second process, which ends with this one. For one thread.

    While it waits it calls `check`, which may raise CancelledError to end the job.
    """

    def __init__(self, execute: Job, check: Callable[[], None]) -> None:
        self._execute, self._check = execute, check
        self._process: subprocess.Popen[bytes] | None = None
        self._sent: dict[int, DrawList] = {}

    def call(self, job: Job, args: tuple[Any, ...]) -> Any:
        sent = [_AS_BEFORE if self._sent.get(i, _AS_BEFORE) is arg else arg for i, arg in enumerate(args)]
        request = pickle.dumps((self._execute, job, sent), pickle.HIGHEST_PROTOCOL)
        self._sent = {i: arg for i, arg in enumerate(args) if isinstance(arg, DrawList)}
        # Out of the terminal's reach, so that Ctrl-C stops the caller and leaves the two in step.
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-c", _LAUNCH, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            while not select.select([process.stdout], [], [], _PATIENCE)[0]:
                self._check()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError, CancelledError) as failure:
            process.kill()
            process.communicate()
            self._process, self._sent = None, {}
            if isinstance(failure, CancelledError):
                raise
            raise RuntimeError(
                f"The process that renders for this forked one ended with status {process.returncode}."
            ) from None
        if error is not None:
            raise error
        return result


def serve() -> None:
    """Answer a `RenderSubprocess` until it goes away."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a driver prints must not get among the answers.
    args: list[Any] = []
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            execute, job, sent = pickle.load(sys.stdin.buffer)
            args = [args[i] if arg is _AS_BEFORE else arg for i, arg in enumerate(sent)]
            try:
                answer: tuple[Any, Exception | None] = execute(job, args), None
            except Exception as error:
                answer = None, error
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
