"""A comparison as the notebook shows it. It needs no widget, so it works in a saved page too."""

from __future__ import annotations

import base64
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..model.properties.arrays import Array
from . import png

if TYPE_CHECKING:
    from .comparison import Comparison

_CHECKS = "background:repeating-conic-gradient(#333 0 25%,#444 0 50%) 0 0/16px 16px"
_LAYER = "position:absolute;inset:0;width:100%;height:100%;max-width:none;margin:0"
_CAPTION = "display:flex;justify-content:space-between;gap:1em;margin-top:4px;font-size:12px;opacity:.85"
_HTML = """\
<div style="font-family:system-ui,sans-serif;max-width:{max_width}px">
<div style="margin:0 0 8px;padding-left:8px;border-left:4px solid {verdict}">{summary}</div>
<div style="display:flex;flex-wrap:wrap;gap:12px">
<div style="flex:1 1 280px;min-width:0">
<div style="position:relative;--wipe:50%;{checks}">
<img alt="b" src="{b}" style="display:block;width:100%;margin:0;{sharp}">
<img alt="a" src="{a}" style="{layer};{checks};{sharp};clip-path:inset(0 calc(100% - var(--wipe)) 0 0)">
<div style="position:absolute;top:0;bottom:0;left:var(--wipe);width:1px;background:#fff;box-shadow:0 0 2px #000"></div>
<div style="position:absolute;top:50%;left:var(--wipe);transform:translate(-50%,-50%);padding:0 6px;\
border-radius:10px;background:#fff;color:#222;font:14px/20px system-ui">&harr;</div>
<input type="range" aria-label="Wipe" value="50" step="0.5" style="{layer};opacity:0;cursor:ew-resize" \
oninput="this.parentNode.style.setProperty('--wipe',this.value+'%')">
</div>
<div style="{caption}"><span>{name_a}</span><span style="text-align:right">{name_b}</span></div>
</div>
<div style="flex:1 1 280px;min-width:0">
<img alt="Heat map of the differences" src="{diff}" style="display:block;width:100%;margin:0;{sharp}">
<div style="{caption};justify-content:start">{legend}</div>
</div>
</div>
</div>"""


def heat(tolerance: int) -> Array:
    """The heat map's colour for each difference from 0 to 255."""
    levels = np.arange(256)[:, None]
    within = (20, 50, 110) + levels / max(tolerance, 1) * (20, 70, 110)
    beyond = (235, 40, 40) + np.sqrt((levels - tolerance - 1).clip(0) / 254) * (20, 210, 60)
    return np.asarray(np.where(levels > tolerance, beyond, within) * (levels > 0), np.uint8)


def _source(pixels: Array) -> str:
    return "data:image/png;base64," + base64.b64encode(png.encode(pixels)).decode()


def _swatch(colors: Array, text: str) -> str:
    stops = ",".join(f"#{bytes(color).hex()}" for color in colors)
    box = f"display:inline-block;width:20px;height:9px;background:linear-gradient(90deg,{stops})"
    return f'<span><span style="{box};outline:1px solid #888"></span> {text}</span>'


def html(found: Comparison) -> str:
    limit, width = min(found.tolerance, 254), found.differences.shape[1]
    colors = heat(limit)
    legend = [
        _swatch(colors[[0, 0]], "equal"),
        _swatch(colors[[1, limit]], f"up to {limit}") if limit else "",
        _swatch(colors[[limit + 1, 255]], f"{limit + 1} to 255"),
    ]
    names = (
        escape(f"{side}: {name}" if name else side) for side, name in zip("ab", found.renderers, strict=True)
    )
    return _HTML.format(
        summary=escape(str(found)),
        verdict="#2e9e4f" if found.ok else "#e03131",
        max_width=2 * max(width, 280) + 12,
        sharp="image-rendering:" + ("pixelated" if width < 280 else "auto"),
        a=_source(found.a),
        b=_source(found.b),
        diff=_source(np.asarray(found.diff)),
        name_a=next(names),
        name_b=next(names),
        legend="".join(legend),
        checks=_CHECKS,
        layer=_LAYER,
        caption=_CAPTION,
    )
