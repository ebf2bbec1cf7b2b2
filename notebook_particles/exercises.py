"""Exercises that check their own answers, for notebooks that a teacher hands out."""

from __future__ import annotations

import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

_COLORS = {True: "46,154,74", False: "224,68,62", None: "128,128,128"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` found. It is true only for a right answer.

    Attributes
    ----------
    right : bool or None
        None while the exercise is unanswered.
    message : str
    """

    right: bool | None
    message: str

    def __bool__(self) -> bool:
        return bool(self.right)

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        rgb = _COLORS[self.right]
        style = f"padding:6px 10px;border-left:3px solid rgb({rgb});background:rgba({rgb},0.12);white-space:pre-wrap"
        return f'<div style="{style}">{html.escape(self.message)}</div>'


def _matches(found: Any, expected: Any, within: float) -> bool:
    if isinstance(expected, str):
        return isinstance(found, str) and found.strip().lower() == expected.lower()
    found = np.asarray(found)
    is_comparable = found.dtype.kind in "iuf" and found.shape == np.shape(expected)
    return is_comparable and bool((np.abs(found.astype(float) - expected) <= within).all())


def check(
    answer: Any,
    expected: Any,
    *,
    within: float = 0,
    measure: Callable[[Any], Any] | None = None,
    hint: str = "",
    why: str = "",
) -> Verdict:
    """Say whether an answer is right, without giving the right one away, and without stopping the notebook.

    Parameters
    ----------
    answer
        The student's. None or ``...`` is unanswered.
    expected
        A word, a number or an array. Measure it from an effect, and the cell does not show the answer.
    within
        How far each number may be off.
    measure
        Turns the answer, a function say, into what is compared. If it raises, the error is the verdict.
    hint, why
        Shown after a wrong answer, and after a right one.
    """
    if answer is None or answer is ...:
        return Verdict(
            None, "Not answered yet. Replace None with your answer, run that cell, and check again."
        )
    try:
        right = _matches(measure(answer) if measure else answer, expected, within)
    except Exception as error:  # A student's code can raise anything.
        return Verdict(False, f"\u2717 That does not run. {type(error).__name__}: {error}")
    return Verdict(right, (f"\u2713 Right. {why}" if right else f"\u2717 Not quite. {hint}").strip())
