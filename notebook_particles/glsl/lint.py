"""What WebGL 1 refuses although desktop drivers take it, so that a shader that works here works in a browser.

The rules are Appendix A of the GLSL ES 1.00 specification and section 6 of WebGL's. They read words, not
scopes, and where that leaves a doubt they let the shader through: the browser has the last word.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Iterator

from .syntax import CONSTANT_WORDS, TYPE, Diagnostic, inputs, without_comments

Finding = tuple[int, str]  # Where in the code, and what.
_WORD = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_LOOP = "write for (int i = 0; i < 100; i++) with a constant limit, and leave early with break."
_FORBIDDEN = {
    r"\b(?:while|do)\b": f"WebGL 1 has no while or do loops: {_LOOP}",
    r"#[ \t]*version\b(?![ \t]+100[ \t]*$)": "WebGL 1 takes only #version 100.",
    r"#[ \t]*extension\b": "Extensions are not switched on in the browser.",
    r"\b_?webgl_": "WebGL keeps names that start with webgl_ for itself.",
    r"\b(?!__(?:LINE|FILE|VERSION)__)\w*__": "WebGL keeps names with two underscores in a row for itself.",
    r"\w{257}": "WebGL takes names of at most 256 characters.",
    r"(?<![\w.])(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?[fF]\b": "WebGL 1 numbers take no f: write 1.0, not 1.0f.",
    r"[^\s -~]|[\"$'@`]|[^\x00-\x7f]": "This character can be used only in a comment.",
}


class _Code:
    def __init__(self, source: str) -> None:
        self.text = text = without_comments(source)
        self.constants = set(CONSTANT_WORDS)
        for names in re.findall(r"(?<![(,\s])\s*\bconst\b([^;{]*);", ";" + text):
            self.constants.update(re.findall(r"(\w+)\s*=(?!=)", names))
        for name, parameters, body in re.findall(r"#[ \t]*define[ \t]+(\w+)(\([^)]*\))?(.*)", text):
            if self.is_constant(body, _WORD.findall(parameters)):
                self.constants.add(name)
        self._closing: dict[int, int] = {}
        opened = []
        for bracket in re.finditer(r"[(){}\[\]]", text):
            if bracket[0] in "({[":
                opened.append(bracket.start())
            elif opened:
                self._closing[opened.pop()] = bracket.start()

    def is_constant(self, expression: str, also: Collection[str] = ()) -> bool:
        words = _WORD.findall(expression)
        return all(word in self.constants or word in also or word.startswith("gl_Max") for word in words)

    def within(self, opening: int) -> str:
        """What is between the bracket at `opening` and its partner."""
        return self.text[opening + 1 : self._closing.get(opening, opening)]

    def statement_end(self, start: int) -> int:
        while mark := re.compile(r"[({;]").search(self.text, start):
            start = self._closing.get(mark.start(), mark.start()) + 1
            if mark[0] != "(" and not re.compile(r"\s*else\b").match(self.text, start):
                break
        return start


def _loops(code: _Code) -> Iterator[tuple[int, str, str, range]]:
    """Each for loop: where it is, its header, the name of its counter, and where its body is."""
    for found in re.finditer(r"\bfor\s*\(", code.text):
        header = code.within(found.end() - 1)
        counter = re.match(r"\s*(?:(?:lowp|mediump|highp)\s+)?(?:int|float)\s+(\w+)\s*=", header)
        body = found.end() + len(header) + 1
        yield found.start(), header, counter[1] if counter else "", range(body, code.statement_end(body))


def _check_loops(code: _Code) -> Iterator[Finding]:
    for at, header, i, body in _loops(code):
        form = re.fullmatch(
            rf"[^=]*=([^;]*);\s*{i}\s*(?:[<>]=?|[=!]=)([^;&|]*);\s*(?:{i}\s*(?:\+\+|--|[-+]=([^;]*))|(?:\+\+|--)\s*{i})\s*",
            header,
        )
        if not i or not form or not all(code.is_constant(part or "") for part in form.groups()):
            yield at, f"WebGL 1 must be able to count a loop's turns in advance: {_LOOP}"
            continue
        inner = code.text[body.start : body.stop]
        changed = re.search(rf"(?<![\w.]){i}\s*(?:[-+*/]?=(?!=)|\+\+|--)|(?:\+\+|--)\s*{i}\b", inner)
        if changed and not re.search(rf"\b(?:int|float)\s+{i}\b", inner):
            yield body.start + changed.start(), f"WebGL 1 does not let a loop's body change its counter, {i}."


def _check_indices(code: _Code, stage: str) -> Iterator[Finding]:
    loops = list(_loops(code))
    uniforms = {i.name for i in inputs(code.text) if i.storage == "uniform" and "sampler" not in i.type}
    for found in re.finditer(r"(?:\b(\w+)|[)\]])\s*(?=\[)", code.text):
        counters = [counter for _, _, counter, body in loops if found.start() in body]
        line = code.text[code.text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if code.is_constant(code.within(found.end()), counters) or line.lstrip().startswith("#"):
            continue
        if stage == "fragment" or found[1] not in uniforms:
            yield (
                found.start(),
                "In WebGL 1 an index is a constant or a loop's counter. Only a vertex shader's uniform "
                "numbers can be picked by a variable.",
            )


def _check_choices(code: _Code) -> Iterator[Finding]:
    structs = re.findall(r"\bstruct\s+(\w+)", code.text)
    named = {*structs, *(n for struct in structs for n in re.findall(rf"\b{struct}\s+(\w+)", code.text))}
    named -= set(re.findall(rf"\b{TYPE}\s+(\w+)", code.text))
    for found in re.finditer(r"\?\s*(\w+)\s*", code.text):
        end = found.end()
        if code.text.startswith("(", end):
            end += len(code.within(end)) + 2
        if found[1] in named and code.text[end:].lstrip().startswith(":"):
            yield found.start(), "WebGL 1 cannot choose between structs with ?:. Use if and else."


@functools.lru_cache(maxsize=64)
def problems(source: str, stage: str) -> tuple[Diagnostic, ...]:
    """What a browser would refuse in one shader, or in a piece of one."""
    code = _Code(source)
    findings = [*_check_loops(code), *_check_indices(code, stage), *_check_choices(code)]
    for pattern, message in _FORBIDDEN.items():
        if found := re.search(pattern, code.text, re.MULTILINE):
            findings.append((found.start(), message))
    return tuple(
        Diagnostic(stage, source.count("\n", 0, at) + 1, message) for at, message in sorted(findings)
    )


def link_problems(vertex: str, fragment: str) -> Iterator[Diagnostic]:
    """What a browser would refuse in the two together."""

    def precisions(source: str, default: str) -> dict[str, tuple[str, int]]:
        stated = re.search(r"\bprecision\s+(\w+)\s+float\b", without_comments(source))
        floats = [i for i in inputs(source) if re.fullmatch(r"float|vec\d|mat\d", i.type)]
        return {i.name: (i.precision or (stated[1] if stated else default), i.line) for i in floats}

    first = precisions(vertex, "highp")
    for name, (precision, line) in precisions(fragment, "").items():
        if precision and name in first and first[name][0] != precision:
            message = (
                f"{name} is {precision} here and {first[name][0]} in the vertex shader. Make them agree."
            )
            yield Diagnostic("fragment", line, message)
