"""An effect as one HTML file, which plays with no kernel and no network."""

from __future__ import annotations

import base64
import html
import json
from importlib.resources import files
from typing import Any

from ..capture.embedding import with_all_images
from ..compile import compile_scene
from ..inspection.fit_camera import fit_camera
from ..model.properties.node import SCENE_LOCK, Node
from ..model.scene import Scene
from .camera_sync import camera_values
from .panel.rows import Row, Rows
from .panel.textures import Gallery
from .panel.tree import branches, id_of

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
    "<style>:root{color-scheme:normal}body{margin:0;max-width:100%}.nbp-panel{max-height:100vh}"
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
        drawlist, fitted = with_all_images(compile_scene(effect)), _fitted_camera(effect)
        panel = _panel(effect) if sliders else None
    blobs = {key: base64.b64encode(blob.data).decode() for key, blob in drawlist.blobs.items()}
    data = {"parts": drawlist.parts, "blobs": blobs, "panel": panel, "fitted": fitted}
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


def _panel(effect: Scene) -> dict[str, Any]:
    """The layers, and for each of them and the effect, the rows that need no kernel."""
    tree = list(branches(effect))
    nodes: dict[Node, bool] = {**{branch.layer: branch.depth > 0 for branch in tree}, effect: False}
    rows = {
        id_of(node): _without_kernel(list(Rows(effect, node, is_child, Gallery())))
        for node, is_child in nodes.items()
    }
    # IDs differ from one session to the next, and the same effect must give the same page.
    places = {number: place for place, number in enumerate(rows)}
    return {
        "tree": [{**branch.described(), "id": places[id_of(branch.layer)]} for branch in tree],
        "rows": list(rows.values()),
    }


def _without_kernel(rows: list[Row]) -> list[dict[str, Any]]:
    """The rows that set uniforms, under their headings, with no menus or buttons."""
    live = [row.ref.address for row in rows if row.fields.get("uniforms")]
    wanted = {address[:length] for address in live for length in range(1, len(address) + 1)}
    fixed = {"kinds": [], "removable": False, "growable": False, "revertible": False}
    return [{**row.fields, **fixed, "value": row.value} for row in rows if row.ref.address in wanted]


def _fitted_camera(effect: Scene) -> dict[str, Any] | str:
    """The camera for the fit button, or else the reason that the button gives."""
    twin = effect.copy()
    try:
        fit_camera(twin)
    except (RuntimeError, ValueError) as error:
        return f"The camera could not be fitted when this page was made. {error}"
    return camera_values(twin)
