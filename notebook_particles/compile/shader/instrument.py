"""Reading particles out of a vertex shader that a user may have rewritten."""

from __future__ import annotations

import functools
import re

from ...drawlist import Blob, DrawList, Probe
from ...glsl.linker import HEADER, Source, link
from ...glsl.syntax import as_function, inputs, without_comments
from ...shaders import source

UNREADABLE = (
    "no longer says where its particles are. It must keep u_time, birth_time(), lifetime() and "
    "the struct Particle, and set the global `particle`"
)
_DECLARATION = re.compile(r"^(?:// .*\n)?(?:uniform|attribute) [^;]*;.*\n", re.MULTILINE)
_CLOCK = re.compile(r"\buniform\s+(?:highp\s+)?float\s+u_time\s*;")
_KEPT = [
    _CLOCK.pattern,
    r"\bfloat\s+birth_time\s*\(",
    r"\bfloat\s+lifetime\s*\(",
    r"\bParticle\s+particle\s*;",
    r"\bparticle\s*=[^=]",
    *(rf"\bstruct\s+Particle\s*{{[^}}]*\b{name}\b" for name in ("alive", "age", "position", "velocity")),
    *(rf"\bstruct\s+Particle\s*{{[^}}]*\b{name}\b" for name in ("size", "color", "fault")),
]
_IN_VIEW = "all(lessThanEqual(abs(gl_Position.xyz), gl_Position.www))"


@functools.lru_cache(maxsize=64)
def is_readable(vertex: str) -> bool:
    code = without_comments(vertex)
    return all(re.search(pattern, code) for pattern in _KEPT)


def live_count(drawlist: DrawList, vertex: str, readable: bool) -> Probe | None:
    """Counts living particles or, for a shader that does not say which those are, the ones in view."""
    # The browser renames the first "void main(" that it finds, spelt just so.
    if vertex.count("void main(") != 1 or not re.search(r"^[ \t]*void main\(", vertex, re.MULTILINE):
        return None
    epilogue = (
        source("live_count.vert")
        if readable
        else source("live_count.vert").replace("particle.alive", _IN_VIEW)
    )
    return Probe(
        vertex=drawlist.add_blob(Blob.of(epilogue)),
        fragment=drawlist.add_blob(Blob.of(source("live_count.frag"))),
    )


@functools.lru_cache(maxsize=64)
def at_any_time(vertex: str, keep_varyings: bool) -> str:
    """A readable vertex shader as draw_main(), which reads the variable `shown_time` in place of u_time."""
    before, after = (re.sub(r"\bu_time\b", "shown_time", part) for part in _CLOCK.split(vertex, maxsplit=1))
    text = as_function(f"{before}float shown_time;{after}\nuniform float u_time;  // In seconds.\n")
    return text if keep_varyings else re.sub(r"\b(?:invariant\s+)?varying\s+", "", text)


def _undeclared(declaration: str, known: set[str]) -> str:
    """A declaration with its comment, less the names that are `known`."""
    if not (new := [each for each in inputs(declaration) if each.name not in known]):
        return ""
    kind = " ".join(filter(None, [new[0].storage, new[0].precision, new[0].type]))
    names = ", ".join(each.name + (each.length and f"[{each.length}]") for each in new)
    return re.sub(r"^(?:uniform|attribute) [^;]*", f"{kind} {names}", declaration, flags=re.MULTILINE)


@functools.lru_cache(maxsize=64)
def extended(before: str, sources: tuple[Source, ...]) -> str:
    """A shader that lacks a main(), followed by `sources`, which have one and may call its functions.

    They share its inputs. Any helper that both define is renamed in `sources`.
    """
    text, known = link(sources).removeprefix(HEADER), {each.name for each in inputs(before)}
    known |= set(re.findall(r"#define (a_\w+)", before))  # Attributes that are packed.
    declarations = [_undeclared(each, known) for each in _DECLARATION.findall(text)]
    text = _DECLARATION.sub("", text)
    defined = re.findall(r"^(?:#define|struct|(?:const |varying )?\w+) (\w+)", text, re.MULTILINE)
    words = set(re.findall(r"\w+", without_comments(before))) & set(defined)
    text = re.sub(r"(?<![\w.])\w+", lambda word: "overlay_" * (word[0] in words) + word[0], text)
    return "".join([before, "\n", *declarations, text])
