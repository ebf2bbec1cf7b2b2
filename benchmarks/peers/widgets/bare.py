"""The least that a widget can do: one buffer, one hand-written shader, 8 bits."""

from pathlib import Path

import anywidget
import traitlets

from ..particles import FRAGMENT, GRAVITY, HEIGHT, MOMENT, VERTEX, WIDTH, Fountain
from .sliders import beside


class Points(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text()
    shaders = traitlets.List([VERTEX, f"precision highp float;{FRAGMENT}"]).tag(sync=True)
    size = traitlets.Dict({"width": WIDTH, "height": HEIGHT}).tag(sync=True)
    launch = traitlets.Bytes().tag(sync=True)
    time = traitlets.Float(MOMENT).tag(sync=True)
    gravity = traitlets.Float(GRAVITY).tag(sync=True)


def show(count):
    return Points(launch=Fountain(count).launch().tobytes())


def tweak(count):
    points = show(count)
    return beside(points, lambda gravity: points.set_trait("gravity", gravity))
