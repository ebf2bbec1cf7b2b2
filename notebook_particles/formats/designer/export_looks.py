"""An emitter's size, colour, rotation, blend and texture as the format's keys and one PNG file."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps

from ...messages import warn
from ...model.appearance.blending import FACTORS
from ...model.appearance.images import ImageData, png_bytes
from ...model.appearance.textures import listed
from ...model.layers.emitter import Emitter
from ...model.properties.arrays import Array
from ...model.values.bounds import bounds, scalar_bounds
from ...model.values.curves import OverLife
from ...model.values.distributions import Uniform
from .engines import COCOS, NAMED_BLENDS, STARLING
from .export_state import Clip, ExportState, UnsupportedValue, ends, spread
from .keys import CHANNELS
from .spread import Spread

_LEAST_RESHAPED = 64  # Pixels along the longer side, so that rounding the other keeps the aspect.


def write_looks(
    draft: ExportState, emitter: Emitter, scale: float, render_sprite: Callable[[str], Array]
) -> bytes:
    """Returns the texture, which is reshaped or repainted where the engine would otherwise show it differently."""
    image = Image.new("RGBA", (1, 1))  # Until there is one that fits, so that the rest is still checked.
    # Written as part of others. With one texture, texture_index changes nothing.
    draft.handled |= {"aspect", "size_unit", "spin", "aim", "texture_index"}
    with draft.holding("texture"):
        texture, *others = listed(emitter.texture)
        if others or not isinstance(texture, str | ImageData):
            raise UnsupportedValue("it has one still image")
        image = Image.fromarray(render_sprite(texture) if isinstance(texture, str) else texture.pixels)
    image = _shaped(draft, image, emitter.aspect)
    with draft.holding("size"):
        width = min(image.width / image.height, 1) if draft.engine is STARLING else 1
        pixels = width * (scale if emitter.size_unit == "world" else 1)
        floor = Clip(low=0, slack=1 / pixels)  # The engines' least sizes differ, by less than shows.
        draft.put_ends("startParticleSize", "finishParticleSize", emitter.size, pixels, floor)
    draft.handled.add("inherit_color")  # There is no parent.
    with draft.holding("color"):
        _color(draft, emitter)
    with draft.holding("fade_time"):
        _fade(draft, emitter)
    with draft.holding("rotation"):
        image = _rotation(draft, emitter, image)
    with draft.holding("blend"):
        image = _blend(draft, emitter, image)
    return png_bytes(np.asarray(image))


def _shaped(draft: ExportState, image: Image.Image, aspect: float | None) -> Image.Image:
    if aspect == 1 and draft.engine is COCOS:  # It stretches every image to a square.
        return image
    if aspect is not None and aspect != image.width / image.height:
        side = max(*image.size, _LEAST_RESHAPED) / max(aspect, 1)
        image = image.resize((max(round(side * aspect), 1), max(round(side), 1)), Image.Resampling.BILINEAR)
    return ImageOps.pad(image, (max(image.size),) * 2, color=(0, 0, 0, 0)) if draft.engine is COCOS else image


def _color(draft: ExportState, emitter: Emitter) -> None:
    color = emitter.color
    first, last = ends(color, Clip(0, 1))
    for key in (*color.values, color.scale) if isinstance(color, OverLife) else ():
        if isinstance(key, Uniform) and not key.per_channel and np.not_equal(key.low, key.high).sum() > 1:
            raise UnsupportedValue(
                "it draws each channel separately; write Uniform(low, high, per_channel=True)"
            )
    for end, channels in (("start", first), ("finish", last)):
        for name, channel in zip(CHANNELS, channels, strict=True):
            draft.put(f"{end}Color{name}", channel)


def _fade(draft: ExportState, emitter: Emitter) -> None:
    shortest, longest = scalar_bounds(emitter.fade_time)
    if not longest:
        return
    life = scalar_bounds(emitter.lifetime)[1]
    least, most = bounds(emitter.color)
    if shortest < life:
        raise UnsupportedValue(f"it fades over the whole life or not at all; use 0 or {life:g}")
    if least[3] != most[3]:
        raise UnsupportedValue(
            "it cannot fade an alpha that already changes; use 0, and end the color at alpha 0"
        )
    draft.put("finishColorAlpha", Spread(0.0))


def _rotation(draft: ExportState, emitter: Emitter, image: Image.Image) -> Image.Image:
    (first,), (last,) = ends(emitter.rotation)
    with draft.holding("spin"):
        spin, (shortest, longest) = spread(emitter.spin), scalar_bounds(emitter.lifetime)
        if any(spin) and (shortest != longest or first.variance or (spin.variance and last.variance)):
            raise UnsupportedValue(
                "it has a first and a last rotation, which give a rate only if the lifetime and rotation are "
                "not random; write rotation=OverLife([first, last])"
            )
        last = Spread(last.base + spin.base * longest, last.variance + spin.variance * longest)
    if emitter.aim and not emitter.orbit:
        with draft.holding("aim"):
            if draft.engine is not COCOS:
                raise UnsupportedValue("only .plist has it")
            if first.variance or first.base % 90:
                raise UnsupportedValue(
                    "an aimed sprite starts along its launch; start rotation at 0, 90, 180 or 270"
                )
            draft.values["rotationIsDir"] = True
            image = image.rotate(first.base, expand=True)  # The engine ignores rotationStart when it aims.
    draft.put("rotationStart", first.times(-1))
    draft.put("rotationEnd", last.times(-1))
    return image


def _blend(draft: ExportState, emitter: Emitter, image: Image.Image) -> Image.Image:
    blend = NAMED_BLENDS.get(emitter.blend, emitter.blend)
    source, destination = blend.source, blend.destination
    if source == "src_alpha_saturate" and draft.engine is STARLING:
        raise UnsupportedValue("Starling has no src_alpha_saturate")
    if blend.premultiply != draft.engine.premultiplies(source, destination):
        if blend.premultiply and source == "one" and "src" not in destination:
            # cocos2d fades added light only by src_alpha, which would apply the texture's alpha a second time.
            source = "src_alpha"
            image = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)
        elif bounds(emitter.color)[0][3] < 1 or scalar_bounds(emitter.fade_time)[1]:
            engine, fade = ("cocos2d-x", "later") if blend.premultiply else ("Starling", "sooner")
            warn(
                f"With the blend ({source}, {destination}), {engine} fades particles {fade} than this effect does. "
                f"To see what it will show, set premultiply={not blend.premultiply} in the Blend.",
            )
    draft.values |= {"blendFuncSource": FACTORS[source], "blendFuncDestination": FACTORS[destination]}
    return image
