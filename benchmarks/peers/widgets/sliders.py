"""The peers' slider, which reaches the picture through the kernel."""

import ipywidgets

from ..particles import GRAVITY


def beside(picture, on_change):
    slider = ipywidgets.FloatSlider(GRAVITY, min=-10, max=10, step=0.05)
    slider.observe(lambda change: on_change(change["new"]), "value")
    return ipywidgets.VBox([picture, slider.add_class("benchmark-slider")])
