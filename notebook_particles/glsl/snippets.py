"""Checks on the GLSL of a force or a path, which need no GL."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..messages import suggestion
from .syntax import COMMENT, MAX_SOURCE, TYPE, USABLE


def _may_not_return(code: str) -> bool:
    """Whether it returns only under a condition with no `else`. Drivers accept that, and give anything."""
    outer, found = code, 1
    while found:
        outer, found = re.subn(r"\{[^{}]*\}", ";", outer)
    return bool(re.search(r"\breturn\b", code)) and not re.search(r"(^|;)\s*return\b|\belse\b", outer)


def check_snippet(source: str, names: Iterable[str], where: str) -> None:
    """Catch common mistakes in a function body when it is assigned, without a GL context."""
    if not source or len(source) > MAX_SOURCE:
        raise ValueError(f"{where} needs 1 to {MAX_SOURCE:,} characters of GLSL, got {len(source):,}.")
    code = COMMENT.sub(" ", source)
    if "**" in code:
        raise ValueError(f"{where}: GLSL has no **. Write x * x or pow(x, y).")
    if stray := re.search(r"[^\w\s+\-*/=<>!&|^?:;,.(){}\[\]]|[^\x00-\x7f]|/\*", code):
        raise ValueError(f"{where}: {stray[0]!r} cannot be used in GLSL here.")
    for pair in ("()", "[]", "{}"):
        depth = 0
        for bracket in re.findall(f"[{re.escape(pair)}]", code):
            depth += 1 if bracket == pair[0] else -1
            if depth < 0:
                break
        if depth:
            raise ValueError(f"{where}: the brackets {pair} do not match.")
    if _may_not_return(code):
        raise ValueError(f"{where}: the GLSL may end without a value. Finish with `return vec3(0.0);`.")
    declared = re.findall(rf"\b{TYPE}\s+(\w+)|,\s*(\w+)\s*=(?!=)", code)
    known = {*USABLE, *names, *(name for pair in declared for name in pair)}
    for word in re.findall(r"(?<![\w.])[A-Za-z_]\w*", code):
        if word not in known:
            raise ValueError(
                f"{where}: GLSL ES 1.00 does not know {word!r} here.{suggestion(word, known)} "
                f"To make it a parameter, write {where}(source, {word}=1.0)."
            )
    without_ints = re.sub(r"\bfor\s*\([^)]*\)|\bint\b[^;]*;|\[[^\]]*\]", " ", code)
    whole = r"(?<![\w.])(?<![eE][-+])(\d+)(?![\w.])"
    mixed = re.search(rf"{whole}\s*[-+*/]\s*[A-Za-z_(]|[A-Za-z_)]\s*[-+*/]\s*{whole}", without_ints)
    if mixed and not re.search(r"\bint\b", code):
        number = mixed[1] or mixed[2]
        raise ValueError(
            f"{where}: GLSL ES does not mix integers with floats. Write {number}.0 for {number}."
        )
