"""The "Copy as code" button, and the code that it shows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

PREVIEW = 6000  # Characters. Embedded arrays can run to megabytes, which only the clipboard needs.


class Listing(anywidget.AnyWidget):
    """Writes the code only when asked, so that edits never pay for it."""

    # As text: given a path, anywidget watches it on behalf of each instance, and never lets one go.
    _esm = Path(__file__).with_name("listing.js").read_text("utf-8")
    # Every panel has a listing, so it brings the styles for them all.
    _css = Path(__file__).with_name("controls.css").read_text("utf-8")

    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, write: Callable[[], str], **traits: Any) -> None:
        super().__init__(**traits)
        self._write = write
        self.on_msg(Listing._asked)

    def _asked(self, message: Mapping[str, Any], _: object) -> None:
        code = self._write()
        rest = len(code) - PREVIEW
        self.text = code if rest <= 0 else f"{code[:PREVIEW]}\n\u2026 and {rest:,} more characters"
        self.send({"id": message["id"], "code": code})
