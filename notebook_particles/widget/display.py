"""How effects and their widgets display themselves: live, with a still for readers that cannot run widgets."""

from __future__ import annotations

import base64
import io
import uuid
from string import Template
from typing import Any

from PIL import Image

from ..capture.still import notebook_still
from ..model.scene import Scene
from . import kernel

# Whatever removes the iframe from an untrusted notebook also removes the style, and so uncovers the still.
BEFORE_PAGE = Template(
    "<style>.nbp-still:has(+ iframe){display:none}</style>"
    '<img class="nbp-still" alt="A still of the effect" src="data:image/png;base64,$png">'
)

# In a trusted notebook JupyterLab always picks the widget from an output's MIME types, and when the kernel
# has no such widget it writes "model not found". This second output is invisible, and styles the first: while
# that holds no element, it shows the still in place of its text.
AFTER_WIDGET = Template("""\
<style id="$id">
.jp-OutputArea-child:has(#$id):not(:has(.jp-OutputArea-child)) { display: none; }
.jp-OutputArea-child:has(+ .jp-OutputArea-child #$id) > .jp-OutputArea-output:not(:has(> :not(script))) {
  font-size: 0;
  &::before {
    content: ""; display: block; width: ${width}px; max-width: 100%; aspect-ratio: $width / $height;
    background: url(data:image/webp;base64,$webp) center / cover; border-radius: 6px;
  }
  &::after {
    content: "A still picture. Run this cell to make it live."; display: block; padding: 4px 0;
    color: var(--jp-ui-font-color2); font: 12px var(--jp-ui-font-family);
  }
}
</style>""")


class _AsInVersion8:
    """Gives a widget of ipywidgets 7 the MIME bundle of version 8, which `close` then blanks as version 8 does."""

    model_id: Any

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if inherited := getattr(super(), "_repr_mimebundle_", None):
            return inherited(**kwargs)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": repr(self), "application/vnd.jupyter.widget-view+json": view}

    def close(self) -> None:
        super().close()  # type: ignore[misc]
        if "_ipython_display_" in vars(self):
            vars(self)["_repr_mimebundle_"] = vars(self).pop("_ipython_display_")


class WithStill(_AsInVersion8):
    """For a widget that shows `effect`: its output also holds a still. List it before the widget's base class."""

    effect: Scene

    @property
    def _still_time(self) -> float | None:
        """The moment that the still shows. None is the effect's `poster_time`."""
        return None

    def _ipython_display_(self) -> None:
        show(self, self.effect, self._still_time)


def mimebundle(effect: Scene, **kwargs: Any) -> Any:
    """The output that shows `effect` in a new view."""
    from .view import View

    # Output from a widget's callback belongs to no cell that could release it.
    data, metadata = View(effect, _disposable=_in_callback())._repr_mimebundle_(**kwargs)
    layers = len(effect.layers)
    summary = f"<Effect of {layers} layer{'s' * (layers != 1)}, {effect.width} x {effect.height}>"
    return {**data, "text/plain": summary}, metadata


def show(shown: Any, effect: Scene, t: float | None = None) -> None:
    """Display `shown` through IPython, then add a still of `effect` at `t`."""
    from IPython.display import display

    bundle = shown._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    # The widget goes first, so that it never waits for GL to start.
    output = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    if not kernel.shell() or _in_callback() or not (still := notebook_still(effect, t)):
        return
    data = {**data, "image/png": base64.b64encode(still).decode()}
    if "text/html" in data:
        data["text/html"] = BEFORE_PAGE.substitute(png=data["image/png"]) + data["text/html"]
    output.update(data, metadata=metadata, raw=True)
    if kernel.cell_id():
        display({"text/html": _stand_in(still), "text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]


def _stand_in(png: bytes) -> str:
    # The notebook already holds the exact PNG, so this copy is a small one.
    image, webp = Image.open(io.BytesIO(png)), io.BytesIO()
    width, height = image.size
    image.thumbnail((2048, 2048))
    image.save(webp, "WEBP", quality=90, method=0)
    return AFTER_WIDGET.substitute(
        id=f"nbp-{uuid.uuid4().hex[:12]}",
        width=width,
        height=height,
        webp=base64.b64encode(webp.getvalue()).decode(),
    )


def _in_callback() -> bool:
    """Whether a widget's callback is running, as under `interact`."""
    return kernel.request().get("msg_type") == "comm_msg"
