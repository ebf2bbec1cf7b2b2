"""What sprites need of the scene's depth: the solids' distance for `soft`, and the alpha test of `depth_write`.

A layer is compiled without its scene, so its fragment shader leaves these to ``#ifdef``s, which are settled here.
"""

from __future__ import annotations

from ...drawlist import Blob, Draw, DrawList, Pass, Sampler
from ...shaders import source

_TARGET = "solid depth"


def _testing(drawlist: DrawList, drawn: Pass, macro: str) -> list[str]:
    """The draws whose fragment shader mentions `macro`."""
    fragments = {name: drawlist.parts[f"draw:{name}"]["fragment"] for name in drawn["draws"]}
    return [name for name, key in fragments.items() if macro in drawlist.blobs[key].text]


def _switch_on(drawlist: DrawList, name: str, macro: str, **samplers: Sampler) -> None:
    """Make a draw's fragment shader act as if `macro` were defined, and give the draw more samplers."""
    draw: Draw = drawlist.parts[f"draw:{name}"]
    text = drawlist.blobs[draw["fragment"]].text
    text = text.replace(f"#ifdef {macro}", "#if 1").replace(f"#ifndef {macro}", "#if 0")
    changes = {"fragment": drawlist.add_blob(Blob.of(text)), "textures": draw["textures"] | samplers}
    drawlist.parts[f"draw:{name}"] = {**draw, **changes}


def keep_clear_fragments(drawlist: DrawList, drawn: Pass) -> None:
    """Switch off the alpha test, so that the whole square of a sprite writes depth."""
    for name in _testing(drawlist, drawn, "KEEP_CLEAR_FRAGMENTS"):
        _switch_on(drawlist, name, "KEEP_CLEAR_FRAGMENTS")


def depth_passes(drawlist: DrawList, drawn: Pass) -> list[Pass]:
    """The pass that must come before `drawn`, if it has both soft sprites and solids.

    WebGL 1 cannot read the depth buffer, so the solids are drawn once more, with their distance as their colour.
    """
    parts = drawlist.parts
    soft = _testing(drawlist, drawn, "HAS_SOLIDS")
    draws: dict[str, Draw] = {name: parts[f"draw:{name}"] for name in drawn["draws"]}
    solids = [
        n for n, draw in draws.items() if draw["depth_write"] and draw["primitive"].startswith("triangle")
    ]
    if not (soft and solids):
        return []
    for name in soft:
        _switch_on(drawlist, name, "HAS_SOLIDS", u_solid_depth=Sampler(target=_TARGET, filter="nearest"))
    fragment = Blob.of(source("header.glsl") + source("post/depth.frag"))
    changes = {"fragment": drawlist.add_blob(fragment), "blend": None, "live_count": None}
    for name in solids:
        parts[f"draw:{name}.depth"] = {**draws[name], **changes}
        parts[f"schedule:{name}.depth"] = parts[f"schedule:{name}"]
    names = [f"{name}.depth" for name in solids]
    return [Pass(target=_TARGET, scale=1, bits=32, depth=True, clear=[0.0] * 4, draws=names)]
