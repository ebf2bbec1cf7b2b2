"""Joins pieces of GLSL into one shader that holds only what main() uses, in the order that a reader needs.

GLSL has no modules. This does their job for top-level definitions: it drops those that nothing reaches, puts each
before its first use, and groups them under headings.
"""

from __future__ import annotations

import functools
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .syntax import without_comments

WIDTH = 120
HEADER = "#version 100\nprecision highp float;\n"
INPUTS, HELPERS = "Inputs", "Helpers"  # The first section and the last.
HEADING = re.compile(r"^// ---- (.+?) -+$", re.MULTILINE)
# Effect.state and the overlays call these by name, however simple they are.
_NEVER_INLINED = ("birth_time", "lifetime")
_FUNCTION = re.compile(r"\w+ (\w+)\((?:(?:in|out|inout) )?(\w*)[^)]*\)")
_GETTER = re.compile(r"\w+ (\w+)\([^)]*\) \{ return ([au]_\w+); \}")
_DECLARATION = re.compile(r"((?:uniform|attribute) (?:highp )?\w+) ([^;]+);(?:  // (.*))?")


class Source(NamedTuple):
    """Top-level definitions, and the heading that they go under. Uniforms and attributes go under `INPUTS`."""

    section: str
    text: str


class _Definition(NamedTuple):
    section: str
    text: str  # With the comments above it.
    code: str  # Without any.
    names: tuple[str, ...]  # A function's ends in "(".


def preprocess(text: str, switches: Mapping[str, object]) -> str:
    """The text with each ``#ifdef`` and ``#ifndef`` of these switches settled. Others are left to the driver."""
    lines = []
    taken: list[bool | None] = []  # For each open block; None if it is not ours.
    for line in text.splitlines(keepends=True):
        directive, name = [*line.split(), "", ""][:2]
        if directive in ("#ifdef", "#ifndef"):
            taken.append(bool(switches[name]) == (directive == "#ifdef") if name in switches else None)
        is_ours = directive in ("#ifdef", "#ifndef", "#else", "#endif") and taken[-1] is not None
        if is_ours and directive == "#else":
            taken[-1] = not taken[-1]
        if not is_ours and False not in taken:
            lines.append(line)
        if directive == "#endif":
            taken.pop()
    return "".join(lines)


def _names(code: str) -> tuple[str, ...]:
    if named := re.match(r"(?:#define|struct) (\w+)", code):
        return (named[1],)
    if function := _FUNCTION.match(code):
        return (function[1] + "(",)
    return tuple(re.findall(r"(\w+)(?:\[\w+\])?\s*(?:[,;]|$)", re.sub(r"=(?:[^,(]|\(.*\))*", "", code)))


@functools.lru_cache(maxsize=1024)
def _split(source: Source) -> tuple[_Definition, ...]:
    found, text, code = [], "", ""
    for line, bare in zip(source.text.split("\n"), without_comments(source.text).split("\n"), strict=True):
        text, code = f"{text}{line}\n", f"{code}\n{bare}".strip()
        if code.startswith("#") or (code.endswith((";", "}")) and code.count("{") == code.count("}")):
            section = INPUTS if code.startswith(("uniform ", "attribute ", "#define ")) else source.section
            found.append(_Definition(section, text.strip("\n"), code, _names(code)))
            text = code = ""
    return tuple(found)


def _inline_getters(definitions: list[_Definition]) -> list[_Definition]:
    """Write u_drag for drag(), where that is all that the function does."""
    getters = (_GETTER.fullmatch(each.code) for each in definitions)
    inputs = {getter[1]: getter[2] for getter in getters if getter and not getter[1].endswith(_NEVER_INLINED)}
    if not inputs:
        return definitions
    call = re.compile(rf"\b({'|'.join(inputs)})\((?:[^()]|\([^()]*\))*\)")
    inline = functools.partial(call.sub, lambda found: inputs[found[1]])
    kept = (each for each in definitions if each.names[0][:-1] not in inputs or each.names[0][-1] != "(")
    return [each._replace(text=inline(each.text), code=inline(each.code)) for each in kept]


def _may_call(user: _Definition, overload: _Definition) -> bool:
    """Whether some call could be of this overload, going by the declared type of its first argument."""
    signature = _FUNCTION.match(overload.code)
    assert signature
    for argument in re.findall(rf"\b{signature[1]}\((\w+(?=[,)]))?", user.code):
        declared = argument and re.search(rf"\b(float|vec\d) {argument}\b", user.code)
        if not declared or declared[1] == signature[2]:
            return True
    return False


def _uses(user: _Definition, by_name: Mapping[str, list[_Definition]]) -> Iterator[_Definition]:
    for word in dict.fromkeys(re.findall(r"(?<![\w.])[A-Za-z_]\w*\(?", user.code)):
        candidates = by_name.get(word) or by_name.get(word.rstrip("("), [])
        yield from (
            c for c in candidates if c.names != user.names and (len(candidates) == 1 or _may_call(user, c))
        )


def _merged(declarations: list[_Definition]) -> list[str]:
    """Inputs of one type and one comment share a line, as a range's two ends do."""
    groups: dict[tuple[str, str], list[str]] = {}
    others = []
    for each in declarations:
        if (parts := _DECLARATION.fullmatch(each.text)) and parts[3]:
            groups.setdefault((parts[1], parts[3]), []).append(parts[2])
        else:
            others.append(each.text)
    lines = []
    for (kind, comment), names in groups.items():
        line = f"{kind} {', '.join(names)};"
        fits = len(line) + len(comment) + 5 <= WIDTH
        above = textwrap.fill(comment, WIDTH, initial_indent="// ", subsequent_indent="// ")
        lines.append(f"{line}  // {comment}" if fits else f"{above}\n{line}")
    return [*lines, *others]


def _wrapped(line: str) -> str:
    if len(line) <= WIDTH or "//" in line or line.startswith("#"):
        return line
    if short := re.fullmatch(r"(\w.*?\)) \{ (return .*;) \}", line):
        return f"{_wrapped(short[1] + ' {')}\n{_wrapped('    ' + short[2])}\n}}"
    indent = line[: len(line) - len(line.lstrip())] + "    "
    return textwrap.fill(
        line, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _laid_out(section: str, texts: list[str]) -> str:
    """A section, with a blank line beside each definition of several lines."""
    lines = [f"// ---- {section} ".ljust(80, "-")] if section else []
    was_long = False
    for i, text in enumerate(texts):
        text = "\n".join(map(_wrapped, text.split("\n")))
        is_long = "\n" in text and section != INPUTS
        lines += [""] * (i > 0 and (is_long or was_long)) + [text]
        was_long = is_long
    return "\n".join(lines) + "\n"


@functools.lru_cache(maxsize=256)
def link(sources: tuple[Source, ...], sections: tuple[str, ...] = ()) -> str:
    """The shader. `sections` orders the headings between `INPUTS` and `HELPERS`; with none, it has no headings."""
    definitions = _inline_getters([each for source in dict.fromkeys(sources) for each in _split(source)])
    by_name: dict[str, list[_Definition]] = {}
    for each in definitions:
        for name in each.names:
            by_name.setdefault(name, []).append(each)
    uses: dict[_Definition, list[_Definition]] = {}
    pending = list(by_name["main("])
    for each in pending:
        if each not in uses:
            uses[each] = list(_uses(each, by_name))
            pending += uses[each]
    reached = [each for each in definitions if each in uses]
    placed: dict[_Definition, str] = {}
    prototypes: dict[str, None] = {}

    def place(each: _Definition, section: str) -> None:
        if each.section == HELPERS != section and sections and (signature := _FUNCTION.match(each.code)):
            prototypes[signature[0] + ";"] = None
        elif each not in placed:
            for needed in uses[each]:
                place(needed, section)
            placed[each] = section

    order = (INPUTS, *sections, HELPERS)
    for each in sorted(reached, key=lambda each: order.index(each.section) if each.section in order else 1):
        place(each, each.section if sections or each.section == INPUTS else "")
    texts = {section: [each.text for each in placed if placed[each] == section] for section in (*order, "")}
    texts[INPUTS] = _merged([each for each in placed if placed[each] == INPUTS])
    if not sections:
        return "\n".join([HEADER, *(_laid_out("", texts[name]) for name in (INPUTS, "") if texts[name])])
    if prototypes:
        declared = textwrap.fill(" ".join(each.replace(" ", "~") for each in prototypes), WIDTH - 24).replace(
            "~", " "
        )
        texts[INPUTS].append(f"{declared}  // Defined at the end.")
    return "\n".join([HEADER, *(_laid_out(section, texts[section]) for section in order if texts[section])])
