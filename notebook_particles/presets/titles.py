"""Particles that spell."""

import numpy as np
from PIL import Image

from ..effect import Effect
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.motion.forces import Turbulence
from ..model.values.curves import OverLife
from ..model.values.distributions import Uniform
from ..model.values.keyframes import Keyframes
from ..model.values.shapes import Sphere


def title() -> Effect:
    """Once, in six seconds: sparks gather into a word, hold, and blow away, while the camera circles."""
    from PIL import ImageDraw  # It loads FreeType, which would slow every import of the package.

    word = Image.new("RGBA", (640, 160))
    ImageDraw.Draw(word).text((320, 80), "EMBERS", "white", font_size=150, anchor="mm", stroke_width=2)
    places = np.asarray(Emitter.from_image(word, 3200, height=0.85).position)
    gust = Keyframes({3.1: 0, 4.0: 1.8}, ease="smooth")

    lag = Uniform(0, 1)

    def spell(p, v, t, home=places, wind=gust, lag=lag):  # type: ignore[no-untyped-def]
        # A damped spring holds each spark in its place, and lets go from right to left.
        grip = np.clip((t - 0.6 * lag) / 1.3, 0, 1) ** 2 * np.clip(
            8 * (3.9 + 0.7 * lag - 0.45 * home.x - t), 0, 1
        )
        return (
            grip * (60 * (home - p) - 12 * v)
            + (1 - grip) * wind * np.array([1, 0.9 * lag - 0.1, 0])
            - 0.5 * v
        )

    letters = Emitter(
        name="letters",
        count=len(places),
        position=Sphere(2.2),
        velocity=Sphere(1.5),
        force=[spell, Turbulence(Keyframes({0: 3, 1.6: 0, 3.2: 0, 4.2: 1.4}), scale=0.35)],
        launch_time=0,
        lifetime=(5.7, 6),
        fade_time=0.9,
        loop=False,
        size=(5, 12),
        stretch=0.025,
        color=OverLife(
            [("#3d5bff", 0), ("#6a6bff", 0.7), "#ff5f8a", "#ffc060", "#ff9a30", "#ff4a1a"],
            at=[0, 0.12, 0.24, 0.34, 0.7, 1],
        ),
        intensity=OverLife([0.45, 0.5, 2.2, 0.6], at=[0, 0.28, 0.36, 0.5]) * (0.3, 1.7),
        blend="add",
    )
    orbit = Camera(eye=(-2, 0.5, 3.3), fov=40, spin=11)
    return Effect(letters, camera=orbit, duration=6, background="#070610", tone_map="filmic")
