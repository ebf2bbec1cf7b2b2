"""An expression graph as GLSL that a person might have written."""

from __future__ import annotations

import re
from collections import Counter

from .expressions import TYPES, Expression

_MAX_STEPS = 5000
_LONGEST = 72  # Characters. A longer part gets a statement of its own.
_OPERAND = re.compile(r"\{(\d+)\}")
_UNARY, _ATOM = 7, 8
_PRECEDENCE = {"?": 0, ":": 0, "||": 1, "^^": 2, "&&": 3, "+": 5, "-": 5, "*": 6, "/": 6}
_PRECEDENCE |= dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), 4)
Step = tuple[int, str, tuple[int, ...]]  # Width, form, and the earlier steps that are its operands.


def _steps(result: Expression) -> list[Step]:
    """Each distinct operation once, after those that it needs."""
    steps: dict[Step, int] = {}
    places: dict[Expression, int] = {}
    pending = [result]
    while pending:
        current = pending[-1]
        if waiting := [operand for operand in current.operands if operand not in places]:
            pending.extend(reversed(waiting))
            continue
        step = current.width, current.form, tuple(places[operand] for operand in current.operands)
        places[pending.pop()] = steps.setdefault(step, len(steps))
        if len(steps) > _MAX_STEPS:
            raise ValueError(f"the function takes more than {_MAX_STEPS:,} operations.")
    return list(steps)


def _precedence(text: str) -> int:
    """Of the loosest operator outside any brackets. Binary operators have a space on each side."""
    found = 1
    while found:
        text, found = re.subn(r"\([^()]*\)", "_", text)
    return min((_PRECEDENCE[word] for word in text.split()[1::2]), default=_ATOM - (text[0] in "-!"))


def _filled(form: str, operands: list[str]) -> str:
    """The form with its operands, in brackets where the operators beside them would pull them apart."""

    def operand(place: re.Match[str]) -> str:
        text, before, after = operands[int(place[1])], form[: place.start()], form[place.end() :]
        left = _PRECEDENCE.get(before.split()[-1], -1) if before.endswith(" ") else -1
        right = _PRECEDENCE.get(after.split()[0], -1) if after.startswith(" ") else -1
        own = _precedence(text)
        if before.endswith(("-", "!")) or after.startswith("."):
            left = _UNARY
        loose = (
            own <= left or own < right or own == right == 0 or (left >= _PRECEDENCE["-"] and text[0] == "-")
        )
        return f"({text})" if loose else text

    return _OPERAND.sub(operand, form)


def glsl(result: Expression) -> str:
    """An expression, or statements that end in a return. A value that is used twice is computed once."""
    steps = _steps(result)
    uses = Counter(operands[int(i)] for _, form, operands in steps for i in _OPERAND.findall(form))
    texts: list[str] = []
    lines: list[str] = []

    def name(place: int) -> None:
        if not re.fullmatch(r"-?[\w.]+|-?[\d.]+e[-+]\d+", texts[place]):
            variable = f"tmp_{len(lines)}"
            lines.append(f"{TYPES[steps[place][0]]} {variable} = {texts[place]};")
            texts[place] = variable

    for place, (_, form, operands) in enumerate(steps):
        for operand in sorted(operands, key=lambda operand: -len(texts[operand])):
            if len(_filled(form, [texts[i] for i in operands])) > _LONGEST and len(texts[operand]) > 16:
                name(operand)
        texts.append(_filled(form, [texts[i] for i in operands]))
        if uses[place] > 1:
            name(place)
    return "\n".join([*lines, f"return {texts[-1]};"]) if lines else texts[-1]
