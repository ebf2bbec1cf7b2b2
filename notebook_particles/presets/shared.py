"""What the presets share."""

from ..model.camera import Camera
from ..model.values.curves import OverLife


def camera(rise: float = 0.0) -> Camera:
    """A gentle lens that shows y from about -1.1 to 1.1, looking down from `rise`."""
    return Camera(eye=(0, rise, 3), fov=40)


def breath(color: str, alpha: float = 1.0, peak: float = 0.2) -> OverLife:
    """A colour that fades in until the fraction `peak` of its life, and out from there."""
    return OverLife([(color, 0), (color, alpha), (color, 0)], at=[0, peak, 1])
