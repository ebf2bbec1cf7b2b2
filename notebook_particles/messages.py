"""Pieces of error messages, progress bars, and warnings that point at the user's own line."""

import inspect
import itertools
import time
import traceback
import warnings
from collections.abc import Generator, Iterable
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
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


def with_progress(items: Iterable[T], total: int, delay: float, **options: Any) -> Generator[T, None, None]:
    """Yield the items, with a progress bar once `delay` seconds have passed. `options` go to tqdm.

    tqdm's own `delay` would import it, and in a notebook make widgets, for even the quickest job.
    """
    remaining, due = iter(items), time.monotonic() + delay
    for done, item in enumerate(remaining, 1):
        yield item
        if done < total and time.monotonic() >= due:
            from tqdm.auto import tqdm

            with tqdm(remaining, total=total, initial=done, **options) as bar:
                yield from bar


def warn(message: str) -> None:
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    ours = list(itertools.takewhile(lambda name: name.startswith(_PACKAGE), modules))
    warnings.warn(message, stacklevel=len(ours) + 1)
