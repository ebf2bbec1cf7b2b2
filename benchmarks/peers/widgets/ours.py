# The package imports this at its first view. The peers' widgets are imported before the clock starts.
import notebook_particles.widget.view  # noqa: F401

from ...scenes import fountain
from ..particles import MOMENT


def show(count):
    return fountain(count).view(time=MOMENT, playing=False)


def tweak(count):
    effect = fountain(count)
    controls = effect.controls()
    controls.view.playing, controls.view.time = False, MOMENT
    controls.find(effect.layers[0], ("acceleration", 1), reveal=True)
    return controls
