"""A recording. ``show`` takes the name of a .npy file, which `load` has read before the clock starts."""

import functools

import numpy as np

import notebook_particles.widget.view  # noqa: F401

from ...recorded.ours import effect

load = functools.cache(np.load)


def show(path):
    return effect(load(path)).view()


def show_mapped(path):
    return effect(np.load(path, mmap_mode="r")).view()
