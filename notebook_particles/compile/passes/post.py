"""The passes that turn the drawn scene into the picture: bloom, tone mapping, and the resolve to 8 bits."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np

from ...drawlist import Attribute, Blob, DrawList, Pass, Sampler
from ...glsl.linker import preprocess
from ...model.properties.numeric import NumericProperty
from ...model.scene import Bloom, Scene
from ...shaders import source
from ..layers.base import add_draw
from ..shader.keyframes import now
from .depth import keep_clear_fragments
from .overdraw import heat_textures

_TRIANGLE = Blob.of(np.array([[-1, -1], [3, -1], [-1, 3]], np.float32))
# (source, target, standard deviation as a share of the radius)
_BLURS = [
    ("bright", "near across", [0.18, 0.0]),
    ("near across", "near", [0.0, 0.18]),
    ("near", "far across", [0.55, 0.0]),
    ("far across", "far", [0.0, 0.55]),
]
# Blurred light needs few pixels. Other targets are a quarter of the picture's size.
_SCALES = {"output": 1, "far across": 0.125, "far": 0.125}
_KNEE = 0.75  # The tone map leaves dimmer light as it is.


@functools.lru_cache(maxsize=64)
def _shader(*names: str, before: str = "", tone_map: bool = False, screen: bool = False) -> Blob:
    """A shader made of the GLSL `before`, then these files from ``shaders/post``."""
    text = "\n".join([source("header.glsl") + before, *(source(f"post/{name}") for name in names)])
    return Blob.of(preprocess(text, {"TONE_MAP": tone_map, "SCREEN": screen}))


def _screen(
    drawlist: DrawList,
    name: str,
    target: str,
    fragment: Blob,
    reads: dict[str, Sampler],
    **uniforms: list[float],
) -> Pass:
    """A pass that runs `fragment` at every pixel of `target`."""
    last = target == "output"
    drawlist.parts[f"uniforms:{name}"] = {"u_last_pass": [float(last)], **uniforms}
    add_draw(
        drawlist,
        name,
        vertex=drawlist.add_blob(_shader("screen.vert")),
        fragment=drawlist.add_blob(fragment),
        attributes={"a_position": Attribute(blob=drawlist.add_blob(_TRIANGLE), type="float32", size=2)},
        textures=reads,
        uniforms={name: "", "effect": ""},
        ranges=[[0, 3]],
    )
    scale = _SCALES.get(target, 0.25)
    return Pass(target=target, scale=scale, bits=8, depth=False, clear=None, draws=[name])


def _smooth(target: str) -> Sampler:
    return Sampler(target=target, filter="linear")


def heat_map(drawlist: DrawList) -> Pass:
    """The pass that colours a target "scene" of fragment counts, and adds the key."""
    reads, uniforms = heat_textures(drawlist)
    reads["u_scene"] = Sampler(target="scene", filter="nearest")
    drawlist.parts["uniforms:effect"] = {}
    return _screen(drawlist, "resolve", "output", _shader("heat.frag", "opaque.frag"), reads, **uniforms)


def finish(drawlist: DrawList, drawn: Pass, scene: Scene | None, on_screen: Sequence[str] = ()) -> list[Pass]:
    """The passes that follow `drawn`, which clears and draws the target "scene". The draws `on_screen` go on top."""
    if scene and scene.order == "layers":
        keep_clear_fragments(drawlist, drawn)
    bloom = scene.bloom if scene else None  # A debug view has no scene, and so no post effects.
    reads = {"u_scene": Sampler(target="scene", filter="nearest")}
    drawlist.parts["uniforms:effect"] = {}
    background = drawn["clear"] or []
    tone_map = bool(scene and scene.tone_map)
    passes = []
    if bloom:
        passes = _halo_passes(drawlist, drawn, bloom, tone_map)
        reads["u_halo"] = _smooth("halo")
    if on_screen:  # Not straight into the output, whose alpha may not be premultiplied.
        passes.append(
            Pass(target="screen", scale=1, bits=8, depth=False, clear=[0.0] * 4, draws=list(on_screen))
        )
        reads["u_screen"] = Sampler(target="screen", filter="nearest")
    resolve = _shader(
        "bloom.frag" if bloom else "plain.frag",
        *["filmic.frag"] * tone_map,
        "opaque.frag" if background[3] == 1 else "translucent.frag",
        tone_map=tone_map,
        screen=bool(on_screen),
    )
    # The knee lies above the background, so that a white page stays white.
    knee = {"u_knee": [max(_KNEE, *background[:3])]} if tone_map else {}
    return [*passes, _screen(drawlist, "resolve", "output", resolve, reads, **knee)]


def _halo_passes(drawlist: DrawList, drawn: Pass, bloom: Bloom, tone_map: bool) -> list[Pass]:
    """The passes that blur the scene's bright light into the target "halo"."""
    glsl = {}
    for name, declared in bloom.properties.items():
        assert isinstance(declared, NumericProperty)
        setting = now(declared, getattr(bloom, name), f"bloom_{name}")
        drawlist.parts["uniforms:effect"] |= setting.uniforms
        getter = f"float bloom_{name}() {{ return {setting.expression}; }}"
        glsl[name] = f"uniform float u_time;\n{setting.declarations}\n{getter}\n"
    bright = _shader("bright.frag", before=glsl["threshold"], tone_map=tone_map)
    background = drawn["clear"] or []
    passes = [
        _screen(drawlist, "bright", "bright", bright, {"u_source": _smooth("scene")}, u_background=background)
    ]
    for i, (blurred, target, spread) in enumerate(_BLURS):
        blur = _shader("blur.frag", before=glsl["radius"])
        passes.append(
            _screen(drawlist, f"blur{i}", target, blur, {"u_source": _smooth(blurred)}, u_spread=spread)
        )
    both = {"u_near": _smooth("near"), "u_far": _smooth("far")}
    passes.append(_screen(drawlist, "halo", "halo", _shader("halo.frag", before=glsl["strength"]), both))
    for step in passes:
        step["bits"] = max(drawn["bits"], 16)  # A halo is faint, and its source may be brighter than white.
    return passes
