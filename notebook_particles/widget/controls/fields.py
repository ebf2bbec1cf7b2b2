"""A row for one value, with the rows of its parts beneath it."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets

from ...model.appearance.textures import Textures, listed
from ...model.properties.base import same
from ...model.properties.node import Node
from ...model.properties.numeric import NumericProperty
from .. import property_refs
from . import kinds
from .editors import Editor, editor_for
from .kinds import Change
from .session import Part, Session, select
from .upload import Upload

_NOTHING: Any = object()


class Field(Part):
    """The controls for one address in a node.

    Attributes
    ----------
    box
        The widget that holds it all. It stays, while the rest is rebuilt whenever the value changes kind.
    editor
        Has `slider`, `scale` and `readout` for numbers, ranges and alpha; `picker`, `checkbox` or `text`.
    menu
        The dropdown of kinds, or None where there is only one.
    buttons
        Those of "add", "remove" and "open" that apply.
    upload
        For a texture, takes an image.
    """

    def __init__(
        self,
        session: Session,
        node: Node,
        slot: property_refs.PropertyRef,
        suit: Callable[[property_refs.PropertyRef], property_refs.PropertyRef],
        open_node: Callable[[Node], None],
    ) -> None:
        super().__init__(session)
        self.slot = slot
        self.editor = Editor(session, slot, self.edit)
        self.menu: Any = None
        self.upload: Upload | None = None
        self.buttons: dict[str, Any] = {}
        self.parts: list[Field] = []
        self.error = ""
        self._node, self._suit, self._open_node = node, suit, open_node
        self._row, self._message = Part(session), Part(session)
        self._value = self._form = self._switched_off = _NOTHING
        self._changes: dict[str, Change] = {}
        self._cells: list[Any] = []
        self._edited = False
        self._images = 0

        shown = suit(slot).declared
        unit = (
            f" <small>{html.escape(shown.unit)}</small>"
            if isinstance(shown, NumericProperty) and shown.unit
            else ""
        )
        tooltip = shown.help.replace("`", "")
        self._label = self.make(
            ipywidgets.HTML, "label", value=html.escape(slot.label) + unit, tooltip=tooltip
        )
        self.box = self.make(ipywidgets.Box, "field aside" if slot.aside else "field")

    def walk(self) -> Iterator[Field]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def edit(self, change: Change) -> None:
        """Replace the value with ``change(value)``. If that is refused, say why and put the widgets back."""
        self._attempt(lambda: self.slot.write(change(self.slot.read())))

    def refresh(self) -> None:
        """Show the value that the node has now."""
        value = self.slot.read()
        edited, self._edited = self._edited, False
        if value is not self._value or edited or self._images != len(self.session.images):
            if not edited and not same(value, self._value):
                self.error = ""
            self._value = value
            self._show(value, force=edited and bool(self.error))
        for part in self.parts:
            part.refresh()

    def close(self) -> None:
        self._clear()
        self._message.close()
        super().close()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
            self.error = ""
        except (TypeError, ValueError) as error:
            self.error = str(error)
        self._edited = True

    def _show(self, value: Any, force: bool) -> None:
        images = self.session.images
        self.session.rows_shown += 1
        parts = property_refs.parts(self._node, self.slot, value)
        editor = editor_for(self.slot.declared, value)
        layout = [(part.address, part.declared.help, getattr(part.declared, "span", ())) for part in parts]
        if (form := (editor, type(value), layout)) != self._form:
            self._form = form
            self._build(value, editor, parts)
        self.editor.show(value, force)
        if self.menu is not None:
            kind = kinds.kind_of(self.slot, value, images)
            if isinstance(self.slot.declared, Textures):
                self._changes = kinds.changes(self.slot, value, images)
            select(self.menu, self._options(kind), kind)
        self._images = len(images)
        self._message.close()
        message = [self._message.make(ipywidgets.Label, "error", value=self.error)] if self.error else []
        self.box.children = [self._label, *self._cells, *message, *(part.box for part in self.parts)]

    def _build(self, value: Any, editor: type[Editor], parts: list[property_refs.PropertyRef]) -> None:
        self._clear()
        row, slot = self._row, self.slot
        self.editor = editor(self.session, self._suit(slot), self.edit)
        self._changes = kinds.changes(slot, value, self.session.images)
        if len(self._changes) > 1 or (self._changes and editor is Editor and not parts):
            kind = kinds.kind_of(slot, value, self.session.images)
            role, tooltip = ("menu", None) if editor is Editor else ("kind", "Change the kind of value")
            self.menu = row.make(
                ipywidgets.Dropdown,
                role,
                options=self._options(kind),
                value=kind,
                tooltip=tooltip,
                description=slot.label,
            )
            row.on(self.menu, self._switch)
        if slot.remove:
            remove = slot.remove
            self.buttons["remove"] = row.button(
                "remove", lambda: self._attempt(remove), description="\u00d7", tooltip=f"Remove {slot.label}"
            )
        if property_refs.can_grow(slot, value):
            self.buttons["add"] = row.button("action", self._grow, description="Add", tooltip="Add another")
        if isinstance(value, Node):
            self.buttons["open"] = row.button(
                "action",
                lambda: self._open_node(slot.read()),
                description="Edit",
                tooltip="Open its controls",
            )
        if isinstance(slot.declared, Textures) and not slot.remove:
            self.upload = row.make(Upload, "upload", on_image=self._take_image)
        extras = [self.menu, *self.buttons.values(), self.upload]
        self._cells = [*self.editor.widgets, *(widget for widget in extras if widget is not None)]
        self.parts = [Field(self.session, self._node, part, self._suit, self._open_node) for part in parts]

    def _options(self, kind: str) -> tuple[str, ...]:
        return (*([] if kind in self._changes else [kind]), *self._changes)

    def _clear(self) -> None:
        for part in (self._row, self.editor, *self.parts):
            part.close()
        self.menu, self.upload, self.buttons, self.parts = None, None, {}, []

    def _switch(self, kind: str) -> None:
        def change(value: Any) -> Any:
            last = self._switched_off
            if value is None and last is not _NOTHING and kinds.kind_of(self.slot, last, []) == kind:
                return last
            new = kinds.changes(self._suit(self.slot), value, self.session.images)[kind](value)
            if new is None:
                self._switched_off = value
            return new

        self.edit(change)

    def _grow(self) -> None:
        declared = self.slot.declared
        self.edit(
            lambda value: property_refs.spliced(
                value, max(len(property_refs.items_of(declared, value)) - 1, 0), 2
            )
        )

    def _take_image(self, read: Callable[[], Any]) -> None:
        def change(value: Any) -> Any:
            return (*listed(value), read()) if isinstance(value, tuple) else read()

        self.session.by_user(lambda: self.edit(change))
