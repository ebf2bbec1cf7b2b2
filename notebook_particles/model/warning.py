"""Warnings that point at the user's own line."""

import inspect
import itertools
import traceback
import warnings

_PACKAGE = __name__.partition(".")[0] + "."


def warn(message: str) -> None:
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    ours = list(itertools.takewhile(lambda name: name.startswith(_PACKAGE), modules))
    warnings.warn(message, stacklevel=len(ours) + 1)
