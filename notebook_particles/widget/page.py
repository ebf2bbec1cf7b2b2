"""An effect as one HTML file, which plays with no kernel and no network."""

from __future__ import annotations

import base64
import html
import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from ..compile import compile_scene
from ..compile.bindings import bindings, owners
from ..inspection.fit_camera import fit_camera
from ..model.properties.node import SCENE_LOCK
from ..model.properties.numeric import NumericProperty
from ..model.scene import Scene
from .camera_sync import camera_values
from .scales import Scale
from .slider_ranges import suited_refs

PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
{heading}
<main><noscript>This effect needs JavaScript to play.</noscript></main>
<script type="application/json" id="effect">{data}</script>
<script type="module">{script}</script>
</html>
"""

INLINE = (
    '<iframe title="{title}" style="width:100%;height:{height}px;border:0" allowfullscreen '
    'srcdoc="{page}"></iframe>'
)
INLINE_STYLE = (
    "<style>:root{color-scheme:normal}body{margin:0;max-width:100%}.nbp-sliders{max-height:100vh}"
    ".nbp-pinned{position:static;background:none}</style>"
)
BAR_HEIGHT = 80  # Pixels, when it takes two rows.


def inline_page(
    effect: Scene, summary: str, *, sliders: bool = False, playback: dict[str, Any] | None = None
) -> tuple[dict[str, str], dict[str, Any]]:
    """A cell output that plays by itself. An exported widget would need scripts from a CDN."""
    page = standalone_html(effect, sliders=sliders, playback=playback) + INLINE_STYLE
    frame = INLINE.format(
        title=html.escape(summary), height=effect.height + BAR_HEIGHT, page=html.escape(page)
    )
    return {"text/html": frame, "text/plain": summary}, {}


def standalone_html(
    effect: Scene, title: str | None = None, *, sliders: bool = True, playback: dict[str, Any] | None = None
) -> str:
    """A page with the effect, its player bar, and a slider for each value that is a uniform.

    `playback` gives the `time`, `playing` and `speed` to start with.
    """
    title = None if title is None else str(title)
    with SCENE_LOCK:
        drawlist, fitted = compile_scene(effect), _fitted_camera(effect)
        bound = list(_sliders(effect, drawlist.parts)) if sliders else []
    blobs = {key: base64.b64encode(blob.data).decode() for key, blob in drawlist.blobs.items()}
    data = {"parts": drawlist.parts, "blobs": blobs, "bindings": bound, "fitted": fitted}
    data["playback"] = playback or {"playing": True}
    static = files(__package__) / "static"
    return PAGE.format(
        title=html.escape(title or "Particle effect"),
        heading=f"<h1>{html.escape(title)}</h1>" if title else "",
        style=(static / "page.css").read_text("utf-8"),
        # With no "<" in it, no text can end the script element.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
        script=(static / "page.js").read_text("utf-8"),
    )


def _sliders(effect: Scene, parts: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The bindings, with the unit and each axis's span that the controls would give them."""
    declarations = {
        (group, ref.address): ref.declared
        for owner, _, group in owners(effect)
        for ref in suited_refs(effect, owner)
    }
    for binding in bindings(effect):
        group = binding["group"]
        if isinstance(declared := declarations.get((group, tuple(binding["path"]))), NumericProperty):
            axes = zip(*(parts[f"uniforms:{group}"][name] for name in binding["uniforms"]), strict=True)
            scales = [Scale.around(declared, ends) for ends in axes]
            yield {**binding, "unit": declared.unit, "spans": [(scale.low, scale.high) for scale in scales]}


def _fitted_camera(effect: Scene) -> dict[str, Any] | str:
    """The camera for the fit button, or else the reason that the button gives."""
    twin = effect.copy()
    try:
        fit_camera(twin)
    except (RuntimeError, ValueError) as error:
        return f"The camera could not be fitted when this page was made. {error}"
    return camera_values(twin)
