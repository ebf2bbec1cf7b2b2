"""Controls that move the picture inside the browser. js/widget/links.ts is the other half."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets

from ..model.properties.numeric import WIDTHS


class Links:
    """Which control drives which uniform, and the value that Python last saw each control have.

    The browser uses a control's value only while it differs from that one. So the picture runs ahead while
    the kernel is busy, and shows what Python made of the value once it has caught up.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._links: dict[ipywidgets.Widget, dict[str, Any]] = {}
        self._followed: dict[str, Any] = {}

    def add(
        self,
        control: ipywidgets.Widget,
        binding: Mapping[str, Any],
        axis: int,
        span: tuple[float, float] | None,
        digits: int | None,
    ) -> None:
        if isinstance(control.value, tuple) and len(binding["uniforms"]) != 2:
            raise ValueError(f"{binding['label']} is one value, so a range slider cannot drive it.")
        if axis not in range(WIDTHS[binding["kind"]]):
            raise ValueError(f"{binding['label']} is a {binding['kind']}, and has no axis {axis!r}.")
        step = (span[1] - span[0]) / (control.max - control.min) if span else 1
        self._links[control] = {
            "control": control.model_id,
            "offset": axis,
            "origin": span[0] - step * control.min if span else 0,
            "step": step,
            "grains": None if digits is None else 10.0**digits,
            **{name: binding[name] for name in ("group", "uniforms", "resizes")},
        }
        control.observe(self._follow, ["value", "comm"])
        self._follow({"owner": control})

    def state(self) -> dict[str, Any]:
        return {"_links": list(self._links.values()), **self._followed}

    def _follow(self, change: Mapping[str, Any]) -> None:
        control = change["owner"]
        if control not in self._links:
            return
        key = f"followed:{self._links[control]['control']}"
        if control.comm is None:
            del self._links[control], self._followed[key]
        else:
            self._followed[key] = control.value
        self._on_change()
