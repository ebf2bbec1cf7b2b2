"""Pieces of error messages, and warnings that point at the user's own line."""

import inspect
import itertools
import traceback
import warnings
from collections.abc import Iterable

import numpy as np

_PACKAGE = __name__.partition(".")[0] + "."


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of an error message, naming the nearest known word if one is near."""
    from difflib import get_close_matches

    near = get_close_matches(str(word).lower(), list(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def short_repr(value: object) -> str:
    """A value as an error message or a repr shows it."""
    if isinstance(value, np.ndarray):
        return f"<{' x '.join(map(str, value.shape))} array>"
    text = repr(value[:12] if isinstance(value, list | bytes) else value)
    return text if len(text) <= 80 else text[:77] + "..."


def warn(message: str) -> None:
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    ours = list(itertools.takewhile(lambda name: name.startswith(_PACKAGE), modules))
    warnings.warn(message, stacklevel=len(ours) + 1)
