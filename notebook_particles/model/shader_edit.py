"""A user's own shaders."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import webgl
from .declared import Property, Value, brief
from .glsl import MAIN, MAX_SOURCE, Problem, without_comments
from .properties import Converted

STAGES = ("vertex", "fragment")
GROUP = "Shader"


class ShaderError(ValueError):
    """A shader that cannot run.

    Attributes
    ----------
    problems : tuple
        The `stage`, `line` and `message` of each. Lines count from 1; 0 is the shader as a whole.
    """

    problems: tuple[Problem, ...] = ()

    @classmethod
    def of(cls, where: str, problems: Iterable[Problem], sources: Mapping[str, str]) -> ShaderError:
        problems = tuple(problems)
        told = []
        for stage, line, message in problems[:5]:
            lines = sources[stage].split("\n")
            quoted = f"\n    {lines[line - 1].strip()}" if 0 < line <= len(lines) else ""
            told.append(f"{where}, {stage} shader{f', line {line}' * (line > 0)}: {message}{quoted}")
        error = cls("\n".join(told))
        error.problems = problems
        return error


def _text(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{where} takes GLSL as text, got {brief(value)}.")
    if len(value) > MAX_SOURCE:
        raise ValueError(f"{where} takes at most {MAX_SOURCE:,} characters, got {len(value):,}.")
    return re.sub(r"\r\n?", "\n", value)


class ShaderEdit(Value):
    """GLSL ES 1.00 that replaces one or both of a layer's shaders: ``layer.shader = ShaderEdit(fragment=...)``.

    Start from the text in `Effect.shaders`, or from nothing. ``layer.shader = None`` restores the originals.
    """

    vertex = Converted(None, _text, "The whole vertex shader, or None for the original.", group=None)
    fragment = Converted(None, _text, "The whole fragment shader, or None for the original.", group=None)

    @property
    def sources(self) -> dict[str, str]:
        """The text of each stage that is edited."""
        return {stage: text for stage in STAGES if (text := getattr(self, stage)) is not None}

    def _check(self) -> None:
        if not self.sources:
            raise TypeError("ShaderEdit needs vertex, fragment or both.")
        problems: list[Problem] = []
        for stage, text in self.sources.items():
            problems += webgl.problems(text, stage)
            if not MAIN.search(without_comments(text)):
                problems.append(Problem(stage, 0, "A shader needs a void main() function."))
        if problems:
            raise ShaderError.of("ShaderEdit", problems, self.sources)

    def __repr__(self) -> str:
        shown = (f"{stage}=<{len(text.splitlines())} lines>" for stage, text in self.sources.items())
        return f"ShaderEdit({', '.join(shown)})"


def _edit(value: Any, where: str) -> ShaderEdit:
    if not isinstance(value, ShaderEdit):
        raise TypeError(f"{where} takes a ShaderEdit(vertex=..., fragment=...) or None, got {brief(value)}.")
    return value


def shader_property() -> Property:
    return Converted(None, _edit, "Your own GLSL, in place of the generated shaders.", group=GROUP)
