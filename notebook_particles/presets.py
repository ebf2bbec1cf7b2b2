"""Ready-made effects. Each call returns a fresh one."""

from .effect import Effect
from .model.emitter import Emitter
from .model.shapes import Cone

__all__ = ["fountain"]


def fountain() -> Effect:
    return Effect(
        Emitter(
            count=5_000,
            position=(0, -0.6, 0),
            velocity=Cone(speed=(1.2, 1.6), angle=12),
            acceleration=(0, -1.2, 0),
            lifetime=(1.8, 2.4),
            fade_time=0.6,
            size=(4, 9),
            color="deepskyblue",
            blend="add",
        )
    )
