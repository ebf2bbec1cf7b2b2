"""How an effect displays itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import kernel
from .view import View

if TYPE_CHECKING:
    from ..effect import Effect


def mimebundle(effect: Effect, **kwargs: Any) -> Any:
    """The output that shows `effect` in a new view."""
    # Output from a widget's callback, as under `interact`, belongs to no cell that could release it.
    from_callback = kernel.request().get("msg_type") == "comm_msg"
    data, metadata = View(effect, _disposable=from_callback)._repr_mimebundle_(**kwargs)
    layers = len(effect.layers)
    summary = f"<Effect of {layers} layer{'s' * (layers != 1)}, {effect.width} x {effect.height}>"
    return {**data, "text/plain": summary}, metadata
