"""Particles that trace velocity fields."""

import numpy as np

from ..effect import Effect
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.layers.mesh import Mesh
from ..model.motion.fields import VectorField
from ..model.values.curves import OverLife
from ..model.values.shapes import Sphere
from .shared import breath


def lorenz() -> Effect:
    """Lorenz's strange attractor. Particles start almost together, and chaos spreads them over both wings."""

    def convection(p, t, sigma=10.0, rho=28.0, beta=8 / 3, pace=0.4):  # type: ignore[no-untyped-def]
        x, y, z = p
        return pace * np.array([sigma * (y - x), x * (rho - z) - y, x * y - beta * z])

    tracers = Emitter(
        name="tracers",
        count=4800,
        position=Sphere(1.2, center=(-5.8, -8.7, 18)),
        flow=convection,
        lifetime=12,
        size=(1.8, 3),
        stretch=0.06,
        intensity=2,
        color=OverLife(
            [
                ("#ffe9a8", 0),
                ("#ffb040", 0.25),
                ("#ff4560", 0.32),
                ("#8a55ff", 0.55),
                ("#4fd8ff", 0.9),
                ("#38c8ff", 0),
            ],
            at=[0, 0.04, 0.25, 0.48, 0.8, 1],
        ),
        blend="add",
    )
    camera = Camera(eye=(48, -62, 30), target=(0, 0, 25), up=(0, 0, 1), fov=40, near=1, far=400)
    return Effect(tracers, camera=camera, background="#05040f", tone_map="filmic")


def wind_map() -> Effect:
    """Streaks that follow a grid of winds: a jet stream that meanders between highs and lows. Colour shows speed."""
    x, y = np.meshgrid(np.linspace(-2.4, 2.4, 97), np.linspace(-1.4, 1.4, 57))
    pressure = -0.11 * np.tanh(3 * (y - 0.25 * np.sin(2.2 * x))) - 0.05 * y
    for east, north, depth in [
        (-0.75, 0.35, -0.2),
        (0.7, -0.35, 0.18),
        (1.2, 0.7, -0.13),
        (-1.1, -0.75, 0.1),
    ]:
        pressure += depth * np.exp(-((x - east) ** 2 + (y - north) ** 2) / 0.17)
    # Wind blows along the isobars, and a little across them towards low pressure.
    dy, dx = np.gradient(pressure, y[:, 0], x[0])
    wind = VectorField(np.stack([-dy - 0.1 * dx, dx - 0.1 * dy], axis=-1), low=(-2.4, -1.4), high=(2.4, 1.4))
    streaks = Emitter(
        name="streaks",
        count=2800,
        position=((-2.3, -1.2), (2.1, 1.2)),
        flow=wind,
        lifetime=4,
        size=(1.8, 3),
        stretch=0.35,
        color=breath("#dff4ff", 0.6, 0.4),
        blend="add",
    )
    speed = np.linalg.norm(wind.values, axis=-1)[::-1]  # An image's first row is its top.
    calm_to_gale = np.array([(4, 12, 38), (10, 48, 96), (10, 104, 112), (120, 128, 56), (176, 84, 48)]) / 255
    colors = np.dstack([np.interp(speed, np.linspace(0, speed.max(), 5), each) for each in calm_to_gale.T])
    corners = [(-2.4, -1.4), (2.4, -1.4), (2.4, 1.4), (-2.4, 1.4)]
    chart = Mesh(
        corners, indices=[(0, 1, 2, 3)], position=(0, 0, -0.1), texture=colors, texture_mix=1, name="speed"
    )
    return Effect(streaks, chart, camera=Camera.orthographic(2.2), background="#040c26")
