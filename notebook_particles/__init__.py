"""GPU particle effects from Python: live in a notebook, and the same pictures without a browser."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import presets, testing
from .capture.comparison import Comparison, compare
from .capture.frame import Frame
from .effect import Effect, load
from .formats.document.registry import kinds as _kinds
from .headless import NoGLError
from .inspection.state import State
from .inspection.trajectory import Trajectory
from .model.appearance.blending import Blend
from .model.appearance.sheets import SpriteSheet
from .model.camera import Camera
from .model.layers.axes import Axes, Grid
from .model.layers.color_bar import ColorBar
from .model.layers.emitter import Emitter
from .model.layers.mesh import Cube, Mesh
from .model.layers.overlays import Arrows, Paths, Strobe
from .model.layers.recording import Recording
from .model.layers.ribbon import Ribbon
from .model.motion.colliders import Ball, Container, Floor, Plane
from .model.motion.fields import VectorField
from .model.motion.flows import Flow
from .model.motion.forces import Attractor, Force, Radial, Turbulence, Vortex, Wind
from .model.motion.motion_paths import Orbit, Path, PathFormula
from .model.scene import Bloom
from .model.shader_edit import ShaderEdit, ShaderError
from .model.values.by_value import ByValue
from .model.values.curves import OverLife
from .model.values.distributions import Choice, Normal, Uniform
from .model.values.keyframes import Keyframes
from .model.values.shapes import Cone, Disc, Line, Outward, Ring, Sphere
from .version import __version__ as __version__

__all__ = [
    "Arrows",
    "Attractor",
    "Axes",
    "Ball",
    "Blend",
    "Bloom",
    "ByValue",
    "Camera",
    "Choice",
    "ColorBar",
    "Comparison",
    "Cone",
    "Container",
    "Cube",
    "Disc",
    "Effect",
    "Emitter",
    "Floor",
    "Flow",
    "Force",
    "Frame",
    "Grid",
    "Keyframes",
    "Line",
    "Mesh",
    "NoGLError",
    "Normal",
    "Orbit",
    "Outward",
    "OverLife",
    "Path",
    "PathFormula",
    "Paths",
    "Plane",
    "Radial",
    "Recording",
    "Ribbon",
    "Ring",
    "ShaderEdit",
    "ShaderError",
    "Sphere",
    "SpriteSheet",
    "State",
    "Strobe",
    "Trajectory",
    "Turbulence",
    "Uniform",
    "VectorField",
    "Vortex",
    "Wind",
    "compare",
    "load",
    "presets",
    "testing",
]

if (
    not _TYPE_CHECKING
):  # A new kind in any module of `model` is public at once. List it above for type checkers.
    globals().update(_kinds())
    __all__ = sorted({*__all__, *_kinds()})
