"""How effects and their widgets display themselves: live, with a still for readers that cannot run widgets."""

from __future__ import annotations

import base64
from typing import Any

from ..capture.still import notebook_still
from ..model.scene import Scene
from . import kernel


class WithStill:
    """For a widget that shows `effect`: its output also holds a still. List it before the widget's base class."""

    effect: Scene

    def _ipython_display_(self) -> None:
        show(self, self.effect)


def mimebundle(effect: Scene, **kwargs: Any) -> Any:
    """The output that shows `effect` in a new view."""
    from .view import View

    # Output from a widget's callback belongs to no cell that could release it.
    data, metadata = View(effect, _disposable=_in_callback())._repr_mimebundle_(**kwargs)
    layers = len(effect.layers)
    summary = f"<Effect of {layers} layer{'s' * (layers != 1)}, {effect.width} x {effect.height}>"
    return {**data, "text/plain": summary}, metadata


def show(shown: Any, effect: Scene) -> None:
    """Display `shown` through IPython, then add a still of `effect`."""
    from IPython.display import display

    bundle = shown._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    # The widget goes first, so that it never waits for GL to start.
    output = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    if kernel.shell() and not _in_callback() and (still := notebook_still(effect)):
        output.update({**data, "image/png": base64.b64encode(still).decode()}, metadata=metadata, raw=True)


def _in_callback() -> bool:
    """Whether a widget's callback is running, as under `interact`."""
    return kernel.request().get("msg_type") == "comm_msg"
