"""GLSL ES 1.00's keywords and declarations, for choosing legal names and parsing users' shaders."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

MAX_SOURCE = 50_000
TYPES = "bool int float vec2 vec3 vec4 bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 mat2 mat3 mat4"
_BUILT_IN = """radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor
    ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize faceforward reflect
    refract matrixCompMult lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not"""
_COMMON = "sine cosine direction_of"  # From shaders/common.glsl.
_KEYWORDS = "const break continue for if else return true false"
_RESERVED = """attribute uniform varying do while in out inout void lowp mediump highp precision invariant discard
    sampler2D samplerCube struct asm class union enum typedef template this packed goto switch default inline
    noinline volatile public static extern external interface flat long short double half fixed unsigned superp
    input output sizeof cast namespace using main"""
CONSTANT_WORDS = frozenset(f"{TYPES} {_BUILT_IN} true false".split())
USABLE = CONSTANT_WORDS.union(_COMMON.split(), _KEYWORDS.split())
# The sections of a generated shader that the editor and the listing show folded, so that they open on the physics.
FOLDED_SECTIONS = ("Inputs", "Great-grandparent", "Grandparent", "Parent", "Helpers")
TYPE = rf"(?:{'|'.join(TYPES.split())})"  # A pattern that matches any of TYPES.
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
MAIN = re.compile(r"\bvoid\s+main\s*\(")
_DECLARATION = re.compile(r"\b(attribute|uniform)\s+(?:(lowp|mediump|highp)\s+)?(\w+)\s+([^;{}]*);")


class Diagnostic(NamedTuple):
    """Something wrong with a shader."""

    stage: str  # "vertex" or "fragment".
    line: int  # From 1, or 0 if it is about no one line.
    message: str


def describe(where: str, problems: Sequence[Diagnostic], sources: Mapping[str, str]) -> str:
    """An error message with the first five problems, each above the line of `sources[stage]` that it is about."""
    entries = []
    for stage, line, message in problems[:5]:
        lines = sources[stage].split("\n")
        quoted = f"\n    {lines[line - 1].strip()}" if 0 < line <= len(lines) else ""
        entries.append(f"{where}, {stage} shader{f', line {line}' * (line > 0)}: {message}{quoted}")
    return "\n".join(entries)


class Input(NamedTuple):
    """An attribute or uniform that a shader declares."""

    storage: str
    precision: str
    type: str
    name: str
    length: str  # What is between an array's brackets.
    line: int

    @property
    def width(self) -> int | None:
        """How many numbers it takes, where its declaration alone says."""
        kind = re.fullmatch(r"float|int|bool|[ib]?vec([234])|mat([234])", self.type)
        if not kind or not (self.length or "1").isdecimal():
            return None
        return int(kind[1] or 1) * int(kind[2] or 1) ** 2 * int(self.length or 1)


def without_comments(source: str) -> str:
    """The source with its comments replaced by spaces, so that lines and columns do not move."""
    return COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), source)


def as_function(shader: str, name: str = "draw_main") -> str:
    """Rename a shader's main() to `name`, so that another main() can call it."""
    return MAIN.sub(f"void {name}(", shader)


@functools.lru_cache(maxsize=64)
def inputs(source: str) -> tuple[Input, ...]:
    code = without_comments(source)
    return tuple(
        Input(
            found[1], found[2] or "", found[3], name, length.strip(), code.count("\n", 0, found.start()) + 1
        )
        for found in _DECLARATION.finditer(code)
        for name, length in re.findall(r"(\w+)\s*(?:\[([^\]]*)\])?", found[4])
    )


def identifier(name: str, taken: Iterable[str] = ()) -> str:
    """A Python name as a legal GLSL one; most stay as they are."""
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name)
    if (
        plain
        and name not in {*USABLE, *_RESERVED.split(), *taken}
        and not re.match(r"(gl|webgl|GL|tmp)_", name)
    ):
        return name
    return "x" + name.encode().hex()
