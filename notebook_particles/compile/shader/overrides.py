"""A draw's generated shaders, with the user's edit in their place if there is one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ...glsl import lint
from ...glsl.syntax import Diagnostic, Input, inputs, without_comments
from ...messages import suggestion
from ...model.appearance.colors import Color
from ...model.layers.base import Layer
from ...model.properties.base import same
from ...model.shader_edit import ShaderEdit, ShaderError
from ...model.shader_inputs import SUPPLIED
from .attributes import AttributeBuffer
from .packing import GLSL_TYPES, MAX_ATTRIBUTES

_VERSION = "#version 100\n"


def _completed(text: str) -> str:
    """With the version that WebGL assumes, unlike desktop drivers, and main() spelt as a `Probe` needs it."""
    text = re.sub(r"\bvoid[ \t]+main[ \t]*\(", "void main(", text)
    return text if re.search(r"#\s*version\b", without_comments(text)) else _VERSION + text


class ShaderOverride:
    """One draw's shaders.

    Parameters
    ----------
    layer
        Has the properties `shader` and `uniforms`.
    generated
        Stage -> the GLSL that the layer's properties ask for.
    uniforms, buffers
        The uniforms and attributes that those properties supply.
    attributes
        The user's own.
    spare
        GLSL that declares inputs which the properties supply, but the generated shaders have no use for.
    scheduled
        The properties that decide when the draw runs. A change to one shows, whatever the shaders read.

    Attributes
    ----------
    typed, sources
        Stage -> the text as the user sees it, and as it runs.
    uniforms, buffers
        The user's own values, and every buffer, that the shaders declare.
    unread
        What the properties supply, and the edited shaders do not declare.
    """

    def __init__(
        self,
        layer: Layer,
        generated: dict[str, str],
        uniforms: Mapping[str, list[float]],
        buffers: dict[str, AttributeBuffer],
        attributes: Mapping[str, AttributeBuffer] | None = None,
        spare: str = "",
        scheduled: Iterable[str] = (),
    ) -> None:
        self.layer, self.generated, self.buffers = layer, generated, buffers
        self.typed = self.sources = generated
        self.uniforms: dict[str, list[float]] = {}
        self.unread: dict[str, Any] = {}
        self._settings = {name: getattr(layer, name) for name in layer.properties}
        self.edit: ShaderEdit | None = self._settings["shader"]
        if self.edit is None:
            declared = {i.name for i in inputs(generated["vertex"])}
            self.buffers = {name: buffer for name, buffer in buffers.items() if name in declared}
            return
        self.typed = generated | self.edit.sources
        self.sources = {stage: _completed(text) for stage, text in self.typed.items()}
        self._attributes = attributes or {}
        self.buffers = {}
        self._problems = [*self._connect(buffers, spare), *lint.link_problems(**self.typed)]
        read = {i.name for text in self.typed.values() for i in inputs(text)}
        read -= {*self.uniforms, *self._attributes}
        read |= set(re.findall(r"#define (a_\w+)", self.typed["vertex"]))  # Attributes that are packed.
        given = {
            **uniforms,
            **{f"a_{n}": id(v) for n, v in self._settings.items() if isinstance(v, np.ndarray)},
        }
        timing = tuple(f"{prefix}_{name}" for prefix in "au" for name in scheduled)
        self.unread = {n: v for n, v in given.items() if n not in read and not n.startswith(timing)}

    @property
    def _where(self) -> str:
        return f"{type(self.layer).__name__}.shader"

    def changes(self, stage: str) -> bool:
        return self.edit is not None and stage in self.edit.sources

    def map_errors(self, problems: Iterable[Diagnostic]) -> ShaderError:
        """The error for what a driver found in `sources`, with the lines that the user would count."""
        added = {
            stage: text.count("\n") - self.typed[stage].count("\n") for stage, text in self.sources.items()
        }
        shifted = (p._replace(line=max(p.line - added[p.stage], 0)) for p in problems)
        return ShaderError.of(self._where, shifted, self.typed)

    def check(self, before: ShaderOverride | None) -> None:
        """Raise if the edit would ignore a change since `before`, or declares an input that nothing feeds."""
        if self.edit is None:
            return
        if before and self.edit is before.edit:
            stale = [stage for stage in self.edit.sources if self.generated[stage] != before.generated[stage]]
            resized = self._settings.get("count") != before._settings.get("count")
            if stale or (self.unread != before.unread and not resized):
                raise self._refusal(before, next(iter(stale or self.edit.sources)))
        if self._problems:
            raise ShaderError.of(self._where, self._problems, self.typed)

    def _refusal(self, before: ShaderOverride, stage: str) -> ValueError:
        title = type(self.layer).__name__
        changed = [name for name, value in self._settings.items() if not same(value, before._settings[name])]
        what = f"{title}.{', '.join(changed)}" if changed else f"A child {title}"
        return ValueError(
            f"{what}: the edited {stage} shader cannot follow this change, so nothing was changed. Restore "
            f"the original first: `{title.lower()}.shader = None`, or Restore in the shader editor. "
            f"To keep your text, copy it from `{title.lower()}.shader.{stage}`."
        )

    def _connect(self, buffers: dict[str, AttributeBuffer], spare: str) -> Iterator[Diagnostic]:
        offered = {i.name: i for text in [spare, *self.generated.values()] for i in inputs(text)}
        for stage, text in self.typed.items():
            for wanted in inputs(text):
                if message := self._feed(wanted, offered, buffers):
                    yield Diagnostic(stage, wanted.line, message)
        if len(self.buffers) > MAX_ATTRIBUTES:
            yield Diagnostic(
                "vertex", 0, f"It has {len(self.buffers)} attributes, and the limit is {MAX_ATTRIBUTES}."
            )

    def _feed(
        self, wanted: Input, offered: dict[str, Input], buffers: dict[str, AttributeBuffer]
    ) -> str | None:
        """Find an input's values, or say why there are none."""
        name, keyword = wanted.name, f"{wanted.storage}s"
        own = self._attributes if wanted.storage == "attribute" else self._settings["uniforms"]
        if name in own and wanted.storage == "uniform":
            return self._feed_uniform(wanted, own[name])
        if name in own:
            self.buffers[name], kind = own[name], GLSL_TYPES[own[name].width]
        elif name in SUPPLIED:
            kind = SUPPLIED[name][0]
        elif name in offered and offered[name].storage == wanted.storage:
            kind = offered[name].type
            if name in buffers:
                self.buffers[name] = buffers[name]
        elif wanted.type.startswith("sampler") or keyword not in self._settings:
            return f"Nothing feeds the {wanted.storage} {name}.{suggestion(name, offered)}"
        else:
            return (
                f"Nothing feeds the {wanted.storage} {name}.{suggestion(name, [*own, *offered, *SUPPLIED])} "
                f"To give it values, write {type(self.layer).__name__}({keyword}={{{name!r}: ...}})."
            )
        return None if kind == wanted.type else f"{name} is fed as a {kind}, not a {wanted.type}."

    def _feed_uniform(self, wanted: Input, value: Any) -> str | None:
        numbers = [value] if isinstance(value, float) else list(value)
        width = wanted.width or len(numbers)
        # (x, y) is stored as (x, y, 0), and every colour has an alpha.
        spare = len(numbers) == width + 1 and (isinstance(value, Color) or (width == 2 and not numbers[2]))
        if wanted.type.startswith("sampler") or (len(numbers) != width and not spare):
            return (
                f"{wanted.name} is fed {len(numbers)} number{'s' * (len(numbers) > 1)}, which does not fit."
            )
        self.uniforms[wanted.name] = numbers[:width]
        return None
