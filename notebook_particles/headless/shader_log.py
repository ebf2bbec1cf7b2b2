"""Compiles a user's shaders, and parses the driver's log into errors with line numbers."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING

from ..glsl.syntax import Diagnostic
from ..shaders import source
from .context import run

if TYPE_CHECKING:
    from .renderer import Renderer

# Mesa writes "0:12(5): error: ...", browsers and Apple "ERROR: 0:12: ...", and NVIDIA "0(12) : error C0000: ...".
_ENTRY = re.compile(
    r"^(?:ERROR: \d+:(\d+):|\d+[:(](\d+)\S* ?: (?:preprocessor )?error(?: C\d+)?:) *(.*)$", re.M
)


def read_log(log: str, stage: str) -> tuple[Diagnostic, ...]:
    """The errors in a driver's log: the first for each line, since the rest tend to follow from it."""
    first: dict[int, str] = {}
    for browser, desktop, message in _ENTRY.findall(log):
        first.setdefault(int(browser or desktop), message.replace("`", "'").strip())
    whole = log.rpartition("=====")[2].removeprefix("GLSL Linker failed").strip().removeprefix("error: ")
    return tuple(Diagnostic(stage, *entry) for entry in (first or {0: whole.replace("`", "'")}).items())


def read_error(text: str) -> tuple[Diagnostic, ...]:
    """The errors in the text of a `moderngl.Error`, which names the stage and then quotes the driver's log."""
    return read_log(text, "vertex" if "\nvertex_shader\n" in text else "fragment")


def _compile(renderer: Renderer, vertex: str, fragment: str) -> str:
    import moderngl

    try:
        renderer.context.program(vertex_shader=vertex, fragment_shader=fragment).release()
    except moderngl.Error as error:
        return str(error)
    return ""


@functools.lru_cache(maxsize=64)
def diagnose(vertex: str, fragment: str) -> tuple[Diagnostic, ...]:
    """A program's compile and link errors. Without GL there are none, and the browser reports them later."""
    try:
        log = run(_compile, vertex, fragment)
    except RuntimeError:  # No driver, or one in trouble, is no fault of the shader's.
        return ()
    return read_error(log) if log else ()


def diagnose_function(glsl: str) -> tuple[Diagnostic, ...]:
    """Compile GLSL functions inside an otherwise empty vertex shader, and return the errors."""
    header = source("header.glsl")
    vertex = "\n".join([header, source("common.glsl"), glsl, "void main() { gl_Position = vec4(0.0); }"])
    return diagnose(vertex, f"{header}\nvoid main() {{ gl_FragColor = vec4(0.0); }}")
