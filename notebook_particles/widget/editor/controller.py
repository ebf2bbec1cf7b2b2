"""Turns what is typed into a layer's `shader`, and keeps the text box in step with the effect."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import ipywidgets

from ...compile.scene import compiled_layers
from ...compile.shader.overrides import ShaderOverride
from ...glsl.syntax import Diagnostic, identifier, inputs
from ...headless.shader_log import read_log
from ...model.properties.node import Node
from ...model.scene import Scene
from ...model.shader_edit import GROUP, STAGES, ShaderEdit, ShaderError
from ...model.shader_inputs import SUPPLIED
from ..controls.pages import Page
from ..controls.session import Part, Session, mark
from ..controls.shortcuts import Shortcuts
from ..controls.snapshot import titles
from ..view import View
from .code import Code

_ONES = {"float": 1.0, "vec2": (1.0, 1.0), "vec3": (1.0, 1.0, 1.0), "vec4": "white"}


def editable_layers(scene: Scene) -> dict[Node, tuple[str, ShaderOverride]]:
    """Each layer or child that has shaders, with the ID and the shaders of its first draw."""
    found: dict[Node, tuple[str, ShaderOverride]] = {}
    for layer in compiled_layers(scene):
        for name, shaders in layer.editable.items():
            found.setdefault(shaders.layer, (name, shaders))
    return found


@dataclass
class PendingEdit:
    """The editor's text for one layer. It differs from what runs only while it has problems."""

    text: dict[str, str]
    problems: tuple[Diagnostic, ...] = ()
    fallback: dict[str, Any] | None = None  # What ran before, in case only the browser refuses the text.
    # The type of each uniform that the user declared in the text and the editor gave a starting value.
    added: dict[str, str] = field(default_factory=dict)


class EditorController(Part):
    def __init__(self, view: View, first: Node | None) -> None:
        super().__init__(Session(self._update))
        self._view, self._node = view, first
        self._layers: dict[Node, tuple[str, ShaderOverride]] = {}
        self._pending: dict[Node, PendingEdit] = {}
        self._page: tuple[Node, Page] | None = None
        self._shortcuts = Shortcuts(view)
        self.code: Code = self.make(Code, "code")
        self._sliders = self.make(ipywidgets.Box, "body")
        self.box = self.make(ipywidgets.Box, "panel", children=[self.code, self._sliders])
        for stage in STAGES:
            self.on(self.code, self._typed, stage)
        self.on(self.code, self._choose, "chosen")
        self.on(self.code, self._restore, "_restores")
        view.observe(self._browser_failed, "shader_error")
        self.session.show(self._update)
        self._unwatch = view.effect.watch(self.session.changed)

    def close(self) -> None:
        self._unwatch()
        self._view.unobserve(self._browser_failed, "shader_error")
        self.session.close()
        self._show_sliders(None)
        super().close()

    def _choose(self, index: int) -> None:
        self._node = next(iter(list(self._layers)[index:]), self._node)

    def _restore(self, _: object) -> None:
        if self._node:
            self._apply(self._node, self._layers[self._node][1].generated)

    def _typed(self, _: object) -> None:
        if self._node:
            self._apply(self._node, {stage: getattr(self.code, stage) for stage in STAGES})

    def _apply(self, node: Node, text: dict[str, str]) -> None:
        shaders, pending = self._layers[node][1], self._pending[node]
        pending.text, pending.problems = text, ()
        before = {name: getattr(node, name) for name in ("shader", "uniforms")}
        changed = {stage: glsl for stage, glsl in text.items() if glsl != shaders.generated[stage]}
        kept = {name: value for name, value in before["uniforms"].items() if name not in pending.added}
        types = {name: kind for name, kind in _own_uniforms(text, shaders).items() if name not in kept}
        added = {
            name: before["uniforms"].get(name, _ONES[kind])
            if pending.added.get(name) == kind
            else _ONES[kind]
            for name, kind in types.items()
        }
        try:
            node.update(shader=ShaderEdit(**changed) if changed else None, uniforms=kept | added)
            pending.fallback, pending.added = before, types
        except ShaderError as error:
            pending.problems = error.problems
        except ValueError as error:
            pending.problems = (Diagnostic(self.code.stage, 0, str(error)),)

    def _browser_failed(self, change: Any) -> None:
        if change["new"]:
            self.session.by_user(lambda: self._withdraw(**change["new"]))

    def _withdraw(self, draw: str, stage: str, log: str) -> None:
        """Take back an edit that passed every check here, so that the effect never keeps what cannot play."""
        for node, (name, shaders) in self._layers.items():
            if name == draw and (pending := self._pending.get(node)):
                problems = shaders.map_errors(
                    read_log(log, stage if stage in STAGES else "fragment")
                ).problems
                fallback, pending.fallback, pending.problems = pending.fallback, None, problems
                if fallback:
                    node.update(**fallback)
                return

    def _update(self) -> None:
        effect = self._view.effect
        self._layers = editable_layers(effect)
        self._pending = {node: pending for node, pending in self._pending.items() if node in self._layers}
        if self._node not in self._layers:
            self._node = next(iter(self._layers), None)
        node, names = self._node, titles(effect)
        self._show_sliders(node)
        with self.code.hold_sync():
            self.code.layers = [names[layer] for layer in self._layers]
            if node is None:
                return
            shaders = self._layers[node][1]
            pending = self._pending.setdefault(node, PendingEdit(shaders.typed))
            if not pending.problems:
                pending.text = shaders.typed
            self.code.chosen = self.code._opened = list(self._layers).index(node)
            self.code.vertex, self.code.fragment = (pending.text[stage] for stage in STAGES)
            self.code.problems = [problem._asdict() for problem in pending.problems]
            self.code.edited = [stage for stage in STAGES if pending.text[stage] != shaders.generated[stage]]

    def _show_sliders(self, node: Node | None) -> None:
        used = [name for name in ("uniforms", "attributes") if getattr(node, name, None)]
        if self._page and (self._page[0] is not node or not used):
            self._page[1].close()
            self._page = None
        rows = []
        if node and used:
            self._page = self._page or (
                node,
                Page(self.session, self._view.effect, node, GROUP, lambda _: None),
            )
            page = self._page[1]
            page.refresh()
            self._shortcuts.update(node, page)
            rows = [page.fields[name].box for name in used]
        self._sliders.children = rows
        mark(self._sliders, "hidden", not rows)


def _own_uniforms(text: dict[str, str], shaders: ShaderOverride) -> dict[str, str]:
    """The type of each uniform of the user's own that a slider could set."""
    fed = {*SUPPLIED, *(i.name for glsl in shaders.generated.values() for i in inputs(glsl))}
    return {
        i.name: i.type
        for glsl in text.values()
        for i in inputs(glsl)
        if i.storage == "uniform" and i.type in _ONES and not i.length and i.name not in fed
        if identifier(i.name) == i.name
    }
