"""A cube that plays a sprite sheet, and the sheet."""

from ..effect import Effect
from ..model.appearance.sheets import SpriteSheet
from ..model.camera import Camera
from ..model.layers.mesh import Cube
from ..model.scene import Bloom
from .tiles import numbered_tiles


def numbered_sheet(cycle: float | None = 4.0) -> SpriteSheet:
    """A 4 x 4 sheet of neon tiles, numbered 1 to 16 in the order that they play."""
    return SpriteSheet(numbered_tiles(), rows=4, cols=4, cycle=cycle)


def sprite_cube() -> Effect:
    """A spinning cube that counts to 16 on every face, from one upload of a 4 x 4 sheet."""
    cube = Cube(
        numbered_sheet(),
        size=1.15,
        rotation=(0, 30, 0),
        spin=(0, 45, 0),
        base_color="#2a3270",
        shading=0.35,
        name="cube",
    )
    return Effect(
        cube,
        background="#06070f",
        camera=Camera(eye=(0, 1.55, 2.8), target=(0, -0.08, 0), fov=40),
        bloom=Bloom(0.55, radius=32, threshold=0.3),
    )
