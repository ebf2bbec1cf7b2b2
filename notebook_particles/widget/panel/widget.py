"""The panel's one widget. It sends rows as state, and takes the user's commands as messages.

Commands are messages, and not state, because the browser holds state back while the kernel is busy. Messages
keep their order, so a request for the code is answered after every edit that came before it.
"""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import anywidget
import traitlets

from ...formats.code import to_code
from ...inspection.state import read_lost
from ...model.appearance.images import read_image
from ...model.properties.addresses import Address
from ...model.properties.base import same
from ...model.properties.node import SCENE_LOCK, Node
from .. import lifecycle
from ..throttle import pace
from ..view import STATIC, View
from . import kinds, transfers
from .editing import Editing, Layering, library
from .history import History
from .losses import Losses
from .rows import Row, Rows, find
from .textures import Gallery, upload_names
from .tree import Branch, branches, id_of

_ON_A_VALUE = ("set", "switch", "revert", "remove", "grow", "add_key")
_ON_A_LAYER = ("rename", "show", "solo", "duplicate", "move", "delete")
_MOST_TABS = 8


class PanelView(View):
    """A view that a panel can reach inside the browser; see js/widget/channel.ts."""

    _channel = traitlets.Unicode().tag(sync=True)
    # For each browser tab, the number of its last command that the draw list reflects.
    _applied: Any = traitlets.Dict().tag(sync=True)

    @traitlets.default("_channel")
    def _new_channel(self) -> str:
        return uuid.uuid4().hex


class Panel(lifecycle.LeftOpenAtExit, anywidget.AnyWidget):
    """Shows the tree, the selected layer's rows and the effect's. With `only`, just that group of the layer."""

    # Text, not paths: for a path, anywidget adds a file watcher that keeps every instance alive.
    _esm = (STATIC / "panel.js").read_text("utf-8")
    _css = (STATIC / "panel.css").read_text("utf-8")
    layout: Any = None  # It would be one more widget, and the CSS does its job.
    _unwatch: Callable[[], None] | None = None

    def __init__(self, view: PanelView, history: History, only: str | None = None) -> None:
        self._view, self._history, self._only = view, history, only
        self._effect = effect = view.effect
        self._gallery, self._upload = Gallery(), transfers.Upload()
        self._editing, self._layering = Editing(effect, self._gallery), Layering(effect)
        self._losses = Losses(lambda: read_lost(effect), self._tell)
        self._selected: Node | None = None
        self._turn: dict[str, Any] | None = None
        self._branches: list[Branch] = []
        # Why an edit was refused, with the value that stayed and the text that was typed.
        self._refusals: dict[tuple[int, Address], tuple[Any, dict[str, Any]]] = {}
        self._notice = self._failure = ""
        self._revision: int | None = None
        self._commands = 0
        self._state: dict[str, Any] = {"revision": 0}
        with SCENE_LOCK:
            self._update()
        super().__init__()
        self.on_msg(Panel._on_message)
        self._unwatch = effect.watch(self.refresh)

    def select(self, node: Node | None, group: str | None = None) -> None:
        """Turn to a layer, and to one of the tabs."""
        if node is not self._effect:
            self._selected = node
        if group:
            self._turn = {"group": group, "id": uuid.uuid4().hex[:8]}
        self.refresh()

    def rows(self, node: Node) -> list[Row]:
        """The rows of the effect, a layer or a child."""
        with SCENE_LOCK:
            is_child = node is not self._effect and self._branch(id_of(node)).depth > 0
            return list(Rows(self._effect, node, is_child, self._gallery))

    def run(self, command: Mapping[str, Any], data: bytes = b"") -> dict[str, Any]:
        """Carry out a command from the browser; js/panel/store.ts lists them. A refusal shows in the panel."""
        self._commands += 1
        self._failure = ""
        try:
            # The view then sends the new picture and the command's number together.
            with self._view.hold_sync():
                try:
                    return self._carry_out(command, data) or {}
                except Exception as error:  # No cell is running, so the panel is the only place to say it.
                    self._refuse(command, error)
                    return {"failed": True}
                finally:
                    if "tab" in command:
                        others = [item for item in self._view._applied.items() if item[0] != command["tab"]]
                        self._view._applied = dict(
                            [*others[1 - _MOST_TABS :], (command["tab"], command["number"])]
                        )
        finally:
            self._commands -= 1
            self.refresh()

    def close(self) -> None:
        with SCENE_LOCK:
            super().close()
            if self._unwatch:
                self._unwatch()
                self._losses.cancel()
                # marimo keeps every widget that it has shown, so a closed one must not hold the effect.
                self._unwatch, self._selected, self._branches = None, None, []
                del self._effect, self._view, self._history, self._editing, self._layering, self._losses

    def get_state(
        self, key: str | Iterable[str] | None = None, drop_defaults: bool = False
    ) -> dict[str, Any]:
        keys = [*self.keys, *self._state] if key is None else [key] if isinstance(key, str) else list(key)
        own = {name: self._state.get(name) for name in keys if not self.has_trait(name)}
        return {**super().get_state([name for name in keys if name not in own], drop_defaults), **own}

    def _on_message(self, command: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        answer = self.run(command, b"".join(buffers))
        if command.get("ask"):
            file = answer.pop("file", None)
            self.send({"tab": command["tab"], "number": command["number"], **answer}, file and [file])

    def _carry_out(self, command: Mapping[str, Any], data: bytes) -> dict[str, Any] | None:
        action, value, history = command["do"], command.get("value"), self._history
        if action in _ON_A_VALUE:
            edits = [(command["address"], value), *command.get("also", ())]
            self.edit(action, command["node"], edits, command.get("gesture"))
        elif action in _ON_A_LAYER:
            branch = self._branch(command["node"])
            label = "hide" if action == "show" and not value else action
            with history.step(f"{label} {branch.title}"):
                self._selected = getattr(self._layering, action)(branch, value) or self._selected
        elif action in ("add", "add_preset"):
            with history.step(f"add {value}"):
                self._selected = getattr(self._layering, action)(value)
        elif action in ("undo", "redo", "reset"):
            getattr(history, action)()
        elif action == "reseed":
            with history.step(action):
                self._layering.reseed()
        elif action == "select":
            self._selected = self._branch(command["node"]).layer
        elif action == "code":
            return {"code": _showing(to_code(self._effect))}
        elif action == "save":
            return {"file": transfers.saved(self._effect, str(value))}
        elif action == "upload" and (file := self._upload.take(command, data)) is not None:
            self._take_file(command, file)
        return None

    def edit(
        self, action: str, number: int, edits: list[tuple[Any, Any]], gesture: str | None = None
    ) -> None:
        """Call a method of `Editing` with each address and value, as one step. Raises if the effect refuses."""
        node = self.node(number)
        with self._history.step(str(edits[0][0][0]).replace("_", " "), gesture):
            for address, value in edits:
                getattr(self._editing, action)(node, find(self._effect, node, tuple(address)), value)
                self._refusals.pop((number, tuple(address)), None)
        self.refresh()

    def _take_file(self, command: Mapping[str, Any], file: bytes) -> None:
        name = command["name"]
        if "address" in command:
            image = read_image(file, name)
            upload_names[image] = name
            self.edit("take_image", command["node"], [(command["address"], image)])
        else:
            with self._history.step(f"open {name}"):
                self._layering.replace_all(transfers.opened(name, file))

    def _refuse(self, command: Mapping[str, Any], error: Exception) -> None:
        reason = str(error.args[0]) if isinstance(error, KeyError) else str(error)
        try:
            address = tuple(command["address"])
            stayed = find(self._effect, self.node(command["node"]), address).read()
        except KeyError:
            self._failure = reason
        else:
            typed = command.get("value") if command["do"] == "set" and isinstance(stayed, str) else None
            self._refusals[command["node"], address] = stayed, {"error": reason, "typed": typed}

    def node(self, number: int) -> Node:
        """The effect, layer or child with this ID."""
        return self._effect if number == id_of(self._effect) else self._branch(number).layer

    def _branch(self, number: int) -> Branch:
        for branch in branches(self._effect):
            if id_of(branch.layer) == number:
                return branch
        raise KeyError("That layer is not one of the effect's layers or their children.")

    def _tell(self, sentence: str) -> None:
        self._notice = sentence
        self.refresh()

    def refresh(self) -> None:
        """Have the browser follow, now or shortly."""
        if not self._commands and self.comm is not None:
            pace(self._send_changes)

    def _send_changes(self) -> None:
        with SCENE_LOCK:
            if self.comm is not None and not self._commands and (keys := self._update()):
                self.send_state(keys)

    def _update(self) -> list[str]:
        """Update the state, and return the keys that changed. Each row has its own, so a drag sends little."""
        if self._revision != self._effect.revision:
            self._revision = self._effect.revision
            self._follow_edit()
        old, new = self._state, self._describe()
        changed = [
            key for key in new.keys() | old.keys() if key != "revision" and old.get(key) != new.get(key)
        ]
        # The browser listens to this one key.
        self._state = {**new, "revision": old["revision"] + bool(changed)}
        return [*changed, "revision"] if changed else []

    def _follow_edit(self) -> None:
        before, self._branches = [branch.layer for branch in self._branches], list(branches(self._effect))
        layers = [branch.layer for branch in self._branches]
        if self._selected not in layers:
            # The nearest layer above one that has gone.
            above = before[: before.index(self._selected)] if self._selected in before else []
            self._selected = next((layer for layer in [*reversed(above), *layers] if layer in layers), None)
        if not self._only and any(getattr(x, "force", None) or getattr(x, "flow", None) for x in layers):
            self._losses.recount()
        else:
            self._losses.cancel()
            self._notice = ""

    def _describe(self) -> dict[str, Any]:
        state: dict[str, Any] = {}
        order = []
        for page, node in (("layer", self._selected), ("effect", None if self._only else self._effect)):
            state[page] = node and id_of(node)
            for row in self.rows(node) if node else ():
                # The shader editor has its own way to restore the shader.
                if not self._only or (self._only == row.fields["group"] and row.key != "shader"):
                    order.append(key := f"{page}.{row.key}")
                    state[f"row:{key}"] = row.fields | self._refusal(state[page], row)
                    state[f"value:{key}"] = row.value
        undo, redo = (
            steps[-1].label if steps else None for steps in (self._history.done, self._history.undone)
        )
        return state | {
            "order": order,
            "tree": [] if self._only else [branch.described() for branch in self._branches],
            "images": self._gallery.thumbnails,
            "history": {"undo": undo, "redo": redo},
            "notice": self._notice,
            "failure": self._failure,
            "turn": self._turn,
            "applied": self._view._applied,
            "setup": {
                "channel": self._view._channel,
                "bare": bool(self._only),
                "layers": list(kinds.new_layers()),
                "presets": library().presets.__all__,
            },
        }

    def _refusal(self, number: int, row: Row) -> dict[str, Any]:
        """Why the last edit to a row was refused, until its value changes."""
        key = number, row.ref.address
        if key in self._refusals and not same(self._refusals[key][0], row.ref.read()):
            del self._refusals[key]
        return self._refusals[key][1] if key in self._refusals else {}


def _showing(code: str) -> str:
    """The code, ending in the expression that displays the effect."""
    return code if code.split()[-1] == "effect" else f"{code}effect\n"
