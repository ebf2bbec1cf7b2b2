"""How an effect displays itself."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Any

from ..capture.still import notebook_still
from ..compile import compile_scene
from . import kernel
from .view import View

if TYPE_CHECKING:
    from ..effect import Effect

# Vertices. Software GL takes about a second to draw each million.
MOST_WAITED_FOR = 250_000


def mimebundle(effect: Effect, **kwargs: Any) -> Any:
    """The output that shows `effect` in a new view."""
    # Output from a widget's callback belongs to no cell that could release it.
    data, metadata = View(effect, _disposable=_in_callback())._repr_mimebundle_(**kwargs)
    layers = len(effect.layers)
    summary = f"<Effect of {layers} layer{'s' * (layers != 1)}, {effect.width} x {effect.height}>"
    return {**data, "text/plain": summary}, metadata


def show(effect: Effect) -> None:
    """Display a new view through IPython, with a still for readers that cannot run widgets."""
    from IPython.display import display

    # The browser starts on the widget while the still is drawn. Adding the still by a later update would
    # make JupyterLab build a second view, with a new clock, and keep the first.
    data, metadata = mimebundle(effect)
    if _has_time_for_still(effect) and (still := notebook_still(effect)):
        data["image/png"] = base64.b64encode(still).decode()
    display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]


def _has_time_for_still(effect: Effect) -> bool:
    if not kernel.shell() or _in_callback():
        return False
    draws = [part for name, part in compile_scene(effect).parts.items() if name.startswith("draw:")]
    vertices = sum(count for draw in draws for _, count in draw["ranges"])
    return vertices <= MOST_WAITED_FOR or kernel.unattended()


def _in_callback() -> bool:
    """Whether a widget's callback is running, as under `interact`."""
    return kernel.request().get("msg_type") == "comm_msg"
