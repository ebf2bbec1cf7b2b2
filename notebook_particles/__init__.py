"""GPU particle effects from Python: live in a notebook, and the same pictures without a browser."""

from . import presets
from .capture.frame import Frame
from .effect import Effect
from .headless import NoGLError
from .headless.state import State
from .model.blending import Blend
from .model.camera import Camera
from .model.courses import Orbit, Path, PathFormula
from .model.curves import OverLife
from .model.distributions import Choice, Normal, Uniform
from .model.emitter import Emitter
from .model.forces import Attractor, Floor, Force, Radial, Turbulence, Vortex, Wind
from .model.scene import Bloom
from .model.shapes import Cone, Disc, Line, Outward, Ring, Sphere

__version__ = "0.1.0"

__all__ = [
    "Attractor",
    "Blend",
    "Bloom",
    "Camera",
    "Choice",
    "Cone",
    "Disc",
    "Effect",
    "Emitter",
    "Floor",
    "Force",
    "Frame",
    "Line",
    "NoGLError",
    "Normal",
    "Orbit",
    "Outward",
    "OverLife",
    "Path",
    "PathFormula",
    "Radial",
    "Ring",
    "Sphere",
    "State",
    "Turbulence",
    "Uniform",
    "Vortex",
    "Wind",
    "presets",
]


def __getattr__(name):  # type: ignore[no-untyped-def]
    import importlib

    if name == "testing":
        return importlib.import_module(".testing", __name__)
    for module, names in {"model.sheets": "SpriteSheet", "model.mesh": "Cube Mesh", "model.overlays": "Axes Grid Paths Arrows Strobe", "model.shader_edit": "ShaderEdit", "capture.comparison": "compare Comparison", "effect": "load"}.items():  # noqa: E501
        if name in names.split():
            return getattr(importlib.import_module("." + module, __name__), name)
    raise AttributeError(name)
