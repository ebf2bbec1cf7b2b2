"""Things to cheer at."""

import numpy as np

from ..effect import Effect
from ..model.layers.emitter import Emitter
from ..model.layers.mesh import Mesh
from ..model.layers.ribbon import Ribbon
from ..model.motion.forces import Turbulence
from ..model.motion.motion_paths import Orbit
from ..model.values.curves import OverLife
from ..model.values.distributions import Choice
from ..model.values.shapes import Cone, Sphere
from .shared import camera


def fireworks() -> Effect:
    """Three levels: rockets burst into stars of their own colour, and each star ends in a crackle."""
    crackle = Emitter(
        name="crackle",
        count=3,
        velocity=Sphere(0.22),
        acceleration=(0, -0.2, 0),
        launch_time=(0, 0.3),
        lifetime=(0.1, 0.3),
        fade_time=0.1,
        size=(4, 11),
        color="#ffe9c4",
        intensity=2,
        texture="spark",
        blend="add",
    )
    stars = Emitter(
        name="stars",
        count=110,
        velocity=Cone((1.25, 1.45), 180),
        acceleration=(0, -0.35, 0),
        drag=2,
        lifetime=(1.3, 1.8),
        fade_time=0.5,
        size=(6, 8),
        stretch=0.03,
        intensity=OverLife([4, 2, 1.6], at=[0, 0.25, 1]) * (0.5, 1.5),
        inherit_color=True,
        blend="add",
        trail=Ribbon(0.7, width=OverLife([5, 1.5]), texture="glow", segments=8),
        on_death=crackle,
    )
    exhaust = Emitter(
        name="exhaust",
        count=160,
        velocity=Sphere(0.06),
        acceleration=(0, -0.2, 0),
        lifetime=(0.2, 0.7),
        fade_time=0.4,
        size=(2, 4),
        color="#ffb866",
        intensity=2,
        blend="add",
    )
    rockets = Emitter(
        name="rockets",
        position=[(x, -1.15, 0) for x in (-0.45, 0.5, 0, -0.55, 0.6, -0.1)],
        velocity=Cone((1.75, 2.15), 7),
        acceleration=(0, -1.3, 0),
        lifetime=(1.05, 1.25),
        period=4.2,
        size=7,
        color=["#ff4f6d", "#58b6ff", "#ffc94d", "#b57bff", "#55f0a0", "#ff8a4d"],
        blend="add",
        trail=exhaust,
        on_death=stars,
    )
    return Effect(rockets, camera=camera(), background="#03040e", bloom=1.0, tone_map="filmic")


def confetti() -> Effect:
    """Once: two cannons fire paper that stalls, tumbles and drifts down."""
    paper = Mesh([(0, 0), (2, 0), (2, 1), (0, 1)], indices=[(0, 1, 2, 3)], cull=False, shading=0.5)
    left = Emitter(
        name="left",
        count=500,
        position=(-1.35, -1.05, 0),
        velocity=Cone((2, 7.2), 17, direction=(0.62, 1, 0)),
        acceleration=(0, -1.5, 0),
        drag=(2.4, 3.2),
        orbit=Orbit(radius=(0.01, 0.06), rate=(-400, 400), normal=(0, 1, 0)),
        launch_time=(0, 0.18),
        lifetime=(3.6, 4.8),
        loop=False,
        size=OverLife([1, 1, 0], at=[0, 0.88, 1]) * (10, 17),
        color=Choice(["#ff4d6d", "#ffc53d", "#2ed3b7", "#4d9dff", "#b06bff", "#fff4e6"]),
        mesh=paper,
        rotation=(0, 360),
        spin=(300, 800),
    )
    right = left.replace(
        name="right", position=(1.35, -1.05, 0), velocity=left.velocity.replace(direction=(-0.62, 1, 0))
    )
    return Effect(left, right, camera=camera(), background="#14122b")


def magic() -> Effect:
    """A wand's tip draws a figure of eight, leaving a glowing ribbon and twinkling dust."""
    halo = Ribbon(
        2.2,
        width=OverLife([30, 60, 10], at=[0, 0.2, 1]),
        color=OverLife(
            [("#58b6ff", 0.3), ("#2f6cff", 0.22), ("#8a3dff", 0.16), ("#ff3fa8", 0)], at=[0, 0.15, 0.5, 1]
        ),
        texture="glow",
        segments=96,
    )
    core = halo.replace(width=OverLife([11, 2]), color=OverLife(["white", ("#c9d8ff", 0.6), ("#ff5fb0", 0)]))
    wand = Emitter(
        name="wand",
        count=1,
        position=(0, 0, 0.4),
        # The velocity along the dust's path, below.
        flow=lambda p, t: (
            np.pi / 2 * np.cos(np.pi * t / 2),
            np.pi / 2 * np.cos(np.pi * t),
            -np.pi / 5 * np.sin(np.pi * t / 2),
        ),
        launch_time=0,
        lifetime=4,
        size=100,
        color="#e6f6ff",
        intensity=2,
        texture="spark",
        spin=90,
        blend="add",
        trail=[halo, core],
    )
    dust = Emitter(
        name="dust",
        count=2600,
        path=lambda t: (np.sin(np.pi * t / 2), 0.5 * np.sin(np.pi * t), 0.4 * np.cos(np.pi * t / 2)),
        period=4,
        velocity=Sphere(0.26),
        acceleration=(0, -0.08, 0),
        drag=1.2,
        force=Turbulence(0.35, scale=0.4),
        steps=4,
        lifetime=(1.5, 3.8),
        size=(2.5, 6),
        color=OverLife(["white", "#6fd4ff", "#c07bff", ("#ff5fb0", 0)], at=[0, 0.15, 0.55, 1]),
        intensity=2,
        blend="add",
    )
    twinkles = dust.replace(
        name="twinkles",
        count=110,
        velocity=Sphere(0.25),
        acceleration=(0, -0.12, 0),
        drag=1,
        lifetime=(1.5, 3.6),
        size=OverLife([0, 1, 0.3, 0.9, 0.2, 0.7, 0]) * (22, 60),
        color=("#ffe9a8", "#e2d0ff"),
        texture="spark",
        spin=(-40, 40),
    )
    return Effect(dust, twinkles, wand, camera=camera(), background="#080418", bloom=0.6, tone_map="filmic")
