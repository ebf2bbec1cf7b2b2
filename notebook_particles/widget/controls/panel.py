"""The panel: a toolbar, a choice of layer, and a tab for each group of properties."""

from __future__ import annotations

import random

import ipywidgets

from ...formats.code import to_code
from ...inspection.state import read_lost
from ...model.properties.addresses import Address
from ...model.properties.node import SCENE_LOCK, Node
from ..view import View
from .fields import Field
from .listing import Listing
from .losses import Losses
from .pages import Page, groups
from .session import Part, Session, mark, select
from .shortcuts import Shortcuts
from .snapshot import Snapshot, titles


class Panel(Part):
    """Builds a page only when it is first opened, so its cost does not grow with the number of layers.

    Attributes
    ----------
    chooser, tabs
        Pick the layer and the group.
    reset, reseed, listing
        The toolbar.
    note
        Says how many particles are hidden, and why.
    """

    def __init__(self, view: View, opening: Snapshot) -> None:
        super().__init__(Session(self._update))
        effect, self._shortcuts = view.effect, Shortcuts(view)
        self._effect, self._opening = effect, opening
        self._pages: dict[tuple[Node, str], Page] = {}
        self._titles: dict[Node, str] = {}
        self._node: Node | None = None
        self._group = ""
        self._revision: int | None = None
        self._losses = Losses(lambda: read_lost(effect), self._tell)

        self.reset = self.button(
            "tool", self._reset, description="Reset", tooltip="Go back to the values at opening"
        )
        self.reseed = self.button("tool", self._reseed, description="Reseed", tooltip="Draw other particles")
        self.listing = self.make(Listing, "listing", write=lambda: to_code(effect))
        self.note = self.make(ipywidgets.Label, "notice hidden")
        self.chooser = self.make(ipywidgets.Dropdown, "chooser", tooltip="The layer to edit")
        self.tabs = self.make(ipywidgets.ToggleButtons, "tabs")
        self.on(self.chooser, lambda index: self.open(list(self._titles)[index], self._group), "index")
        self.on(self.tabs, lambda group: self.open(self._node, group))
        self._body = self.make(ipywidgets.Box, "body")
        toolbar = self.make(ipywidgets.Box, "toolbar", children=[self.reset, self.reseed, self.listing])
        self.box = self.make(
            ipywidgets.Box, "panel", children=[toolbar, self.note, self.chooser, self.tabs, self._body]
        )
        self.session.show(self._update)
        self._unwatch = effect.watch(self.session.changed)

    def open(self, node: Node | None, group: str = "") -> None:
        """Turn to a layer's page. It shows with the next update."""
        self._node, self._group = node, group

    def find(self, node: Node, address: Address, reveal: bool) -> Field:
        self.session.show(self._update)
        if node is not self._effect and node not in self._titles:
            raise KeyError(f"This {type(node).__name__} is not one of the effect's layers or their children.")
        for group in (group for group, names in groups(node).items() if address[0] in names):
            if reveal:
                self.open(self._node if node is self._effect else node, group)
            page = self._page(node, group)
            self.session.show(self._update)
            for top in page.fields.values():
                for field in top.walk():
                    if field.slot.address == address:
                        return field
        raise KeyError(f"This {type(node).__name__} has no control at {address}.")

    def close(self) -> None:
        self._unwatch()
        self._losses.cancel()
        self.session.close()
        while self._pages:
            self._pages.popitem()[1].close()
        super().close()

    def _page(self, node: Node, group: str) -> Page:
        with SCENE_LOCK:
            if (node, group) not in self._pages:
                self._pages[node, group] = Page(self.session, self._effect, node, group, self.open)
            return self._pages[node, group]

    def _update(self) -> None:
        if self._revision != self._effect.revision:
            self._revision = self._effect.revision
            self._follow_edit()
        current = self._navigate()
        for (node, _), page in self._pages.items():
            page.refresh()
            self._shortcuts.update(node, page)
        self._body.children = [current.box]

    def _follow_edit(self) -> None:
        self._titles = titles(self._effect)
        for key in [key for key in self._pages if key[0] is not self._effect and key[0] not in self._titles]:
            self._pages.pop(key).close()
        self.listing.text = ""
        if any(getattr(node, "force", None) for node in self._titles):
            self._losses.recount()
        else:
            self._losses.cancel()
            self._tell("")

    def _navigate(self) -> Page:
        if self._node not in self._titles:
            self._node = next(iter(self._titles), None)
        nodes = [self._effect] if self._node is None else [self._node, self._effect]
        owners = {group: node for node in nodes for group in groups(node)}
        if self._group not in owners:
            self._group = next(iter(owners))
        select(self.chooser, tuple(self._titles.values()), self._node and self._titles[self._node])
        select(self.tabs, tuple(owners), self._group)
        mark(self.chooser, "hidden", len(self._titles) < 2)
        return self._page(owners[self._group], self._group)

    def _tell(self, sentence: str) -> None:
        self.note.value = sentence
        mark(self.note, "hidden", not sentence)

    def _reset(self) -> None:
        try:
            self._opening.restore()
        except ValueError as error:
            self._tell(f"Cannot reset. {error}")

    def _reseed(self) -> None:
        seeds = range(1000)
        self._effect.seed = random.SystemRandom().choice([n for n in seeds if n != self._effect.seed])
