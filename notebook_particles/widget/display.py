"""How an effect displays itself."""

from __future__ import annotations

import base64
from typing import Any

from ..capture.still import notebook_still
from ..model.scene import Scene
from . import kernel
from .view import View


def mimebundle(effect: Scene, **kwargs: Any) -> Any:
    """The output that shows `effect` in a new view."""
    # Output from a widget's callback belongs to no cell that could release it.
    data, metadata = View(effect, _disposable=_in_callback())._repr_mimebundle_(**kwargs)
    layers = len(effect.layers)
    summary = f"<Effect of {layers} layer{'s' * (layers != 1)}, {effect.width} x {effect.height}>"
    return {**data, "text/plain": summary}, metadata


def show(effect: Scene) -> None:
    """Display a new view through IPython, then add a still for readers that cannot run widgets."""
    from IPython.display import display

    data, metadata = mimebundle(effect)
    # The view goes first, so that it never waits for GL to start.
    output = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    if kernel.shell() and not _in_callback() and (still := notebook_still(effect)):
        output.update({**data, "image/png": base64.b64encode(still).decode()}, metadata=metadata, raw=True)


def _in_callback() -> bool:
    """Whether a widget's callback is running, as under `interact`."""
    return kernel.request().get("msg_type") == "comm_msg"
