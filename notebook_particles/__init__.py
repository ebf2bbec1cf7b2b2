"""GPU particle effects from Python: live in a notebook, and the same pictures without a browser."""

from . import presets, testing
from .capture.comparison import Comparison, compare
from .capture.frame import Frame
from .effect import Effect, load
from .headless import NoGLError
from .headless.state import State
from .headless.trajectory import Trajectory
from .model.blending import Blend
from .model.camera import Camera
from .model.courses import Orbit, Path, PathFormula
from .model.curves import OverLife
from .model.distributions import Choice, Normal, Uniform
from .model.emitter import Emitter
from .model.forces import Attractor, Floor, Force, Radial, Turbulence, Vortex, Wind
from .model.mesh import Cube, Mesh
from .model.overlays import Arrows, Paths, Strobe
from .model.rulers import Axes, Grid
from .model.scene import Bloom
from .model.shader_edit import ShaderEdit, ShaderError
from .model.shapes import Cone, Disc, Line, Outward, Ring, Sphere
from .model.sheets import SpriteSheet
from .version import __version__ as __version__

__all__ = [
    "Arrows",
    "Attractor",
    "Axes",
    "Blend",
    "Bloom",
    "Camera",
    "Choice",
    "Comparison",
    "Cone",
    "Cube",
    "Disc",
    "Effect",
    "Emitter",
    "Floor",
    "Force",
    "Frame",
    "Grid",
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
    "Radial",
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
    "Vortex",
    "Wind",
    "compare",
    "load",
    "presets",
    "testing",
]
