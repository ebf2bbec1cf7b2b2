"""A user's own shaders."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..glsl import lint
from ..glsl.syntax import MAIN, MAX_SOURCE, Diagnostic, describe, without_comments
from ..messages import short_repr
from .properties.base import Property, Value
from .properties.simple import CustomProperty

STAGES = ("vertex", "fragment")
GROUP = "Shader"


class ShaderError(ValueError):
    """A shader that cannot run.

    Attributes
    ----------
    problems : tuple
        The `stage`, `line` and `message` of each. Lines count from 1; 0 is the shader as a whole.
    """

    problems: tuple[Diagnostic, ...] = ()

    @classmethod
    def of(cls, where: str, problems: Iterable[Diagnostic], sources: Mapping[str, str]) -> ShaderError:
        problems = tuple(problems)
        error = cls(describe(where, problems, sources))
        error.problems = problems
        return error


def _text(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{where} takes GLSL as text, got {short_repr(value)}.")
    if len(value) > MAX_SOURCE:
        raise ValueError(f"{where} takes at most {MAX_SOURCE:,} characters, got {len(value):,}.")
    return re.sub(r"\r\n?", "\n", value)


class ShaderEdit(Value):
    """GLSL ES 1.00 that replaces one or both of a layer's shaders: ``layer.shader = ShaderEdit(fragment=...)``.

    Start from the text in `Effect.shaders`, or from nothing. ``layer.shader = None`` restores the originals.
    """

    vertex = CustomProperty(None, _text, "The whole vertex shader, or None for the original.", group=None)
    fragment = CustomProperty(None, _text, "The whole fragment shader, or None for the original.", group=None)

    @property
    def sources(self) -> dict[str, str]:
        """The text of each stage that is edited."""
        return {stage: text for stage in STAGES if (text := getattr(self, stage)) is not None}

    def _check(self) -> None:
        if not self.sources:
            raise TypeError("ShaderEdit needs vertex, fragment or both.")
        problems: list[Diagnostic] = []
        for stage, text in self.sources.items():
            problems += lint.problems(text, stage)
            if not MAIN.search(without_comments(text)):
                problems.append(Diagnostic(stage, 0, "A shader needs a void main() function."))
        if problems:
            raise ShaderError.of("ShaderEdit", problems, self.sources)

    def __repr__(self) -> str:
        shown = (f"{stage}=<{len(text.splitlines())} lines>" for stage, text in self.sources.items())
        return f"ShaderEdit({', '.join(shown)})"


def _edit(value: Any, where: str) -> ShaderEdit:
    if not isinstance(value, ShaderEdit):
        raise TypeError(
            f"{where} takes a ShaderEdit(vertex=..., fragment=...) or None, got {short_repr(value)}."
        )
    return value


def shader_property() -> Property:
    return CustomProperty(
        None,
        _edit,
        "Your own GLSL, in place of the generated shaders.",
        group=GROUP,
        unset="restore original",
        holds=(ShaderEdit,),
    )
