"""Turns what is typed into a layer's `shader`, and keeps the text box in step with the effect."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...compile.bindings import owners
from ...compile.scene import compiled_layers
from ...compile.shader.overrides import ShaderOverride
from ...glsl.syntax import Diagnostic, identifier, inputs
from ...headless.shader_log import read_log
from ...model.properties.node import SCENE_LOCK, Node
from ...model.scene import Scene
from ...model.shader_edit import GROUP, STAGES, ShaderEdit, ShaderError
from ...model.shader_inputs import SUPPLIED
from ..panel.history import History
from ..panel.widget import Panel, PanelView
from ..throttle import pace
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


class EditorController:
    """Has the text box, `code`, and a panel with `sliders` for the layer's own uniforms and attributes."""

    def __init__(self, view: PanelView, history: History, first: Node | None) -> None:
        self._view, self._node = view, first
        self._layers: dict[Node, tuple[str, ShaderOverride]] = {}
        self._pending: dict[Node, PendingEdit] = {}
        self._showing = self._closed = False
        self._edits = 0
        self.code = Code()
        self.sliders = Panel(view, history, only=GROUP)
        actions: dict[str, Callable[[Any], None]] = {
            **dict.fromkeys(STAGES, self._typed),
            "chosen": self._choose,
            "_restores": self._restore,
        }
        self.code.observe(
            lambda change: self._by_user(lambda: actions[change["name"]](change["new"])), list(actions)
        )
        view.observe(self._browser_failed, "shader_error")
        self._show()
        self._unwatch = view.effect.watch(self._changed)

    def close(self) -> None:
        with SCENE_LOCK:
            self._closed = True
        self._unwatch()
        self._view.unobserve(self._browser_failed, "shader_error")
        self.code.unobserve_all()
        self.code.close()
        self.sliders.close()

    def _by_user(self, action: Callable[[], object]) -> None:
        """Run the text box's callback, unless it only echoes what `_show` gave the box."""
        with SCENE_LOCK:
            if self._showing or self._closed:
                return
            self._edits += 1
        # Not under the lock: an edit calls other people's observers, which may wait on other threads.
        try:
            action()
        finally:
            with SCENE_LOCK:
                self._edits -= 1
            self._changed()

    def _changed(self) -> None:
        pace(self._show)

    def _show(self) -> None:
        with SCENE_LOCK:
            # In mid-edit the effect may still hold the old text.
            if self._closed or self._edits:
                return
            self._showing = True
            try:
                self._update()
            finally:
                self._showing = False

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
            self._by_user(lambda: self._withdraw(**change["new"]))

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
        node, names = self._node, {owner: title for owner, title, _ in reversed(list(owners(effect)))}
        self.sliders.select(node)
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
