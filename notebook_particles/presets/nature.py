"""Water, weather and stars."""

import numpy as np

from ..effect import Effect
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.motion.colliders import Floor
from ..model.motion.motion_paths import Orbit
from ..model.values.curves import OverLife
from ..model.values.distributions import Choice, Normal
from ..model.values.random import random_floats
from ..model.values.shapes import Cone, Outward
from .shared import UP, breath, camera, rock


def fountain() -> Effect:
    """A tall jet inside a ring of smaller ones, splashing into a pool."""
    jet = Emitter(
        name="jet",
        count=2600,
        position=(0, -0.7, 0),
        velocity=Cone((2.2, 2.75), 7),
        acceleration=(0, -2.5, 0),
        force=Floor(-0.7, bounce=(0.05, 0.25), friction=0.1),
        lifetime=(2.2, 2.6),
        fade_time=0.5,
        size=(2.4, 5),
        stretch=0.035,
        intensity=1.6,
        color=(("#4a95ff", 0.35), ("#d0f0ff", 0.55)),
        blend="add",
    )
    around = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    nozzles = [(0.2 * np.cos(a), -0.7, 0.2 * np.sin(a)) for a in around]
    arcs = jet.replace(
        name="arcs",
        count=2200,
        position=Choice(nozzles),
        velocity=Outward((1.82, 1.88), center=(0, -1.22, 0)),
        acceleration=Normal((0, -2.5, 0), 0.015),
        lifetime=(1.5, 1.8),
        period=2.6,
        fade_time=0.35,
    )
    pool = Emitter(
        name="pool",
        count=1,
        position=(0, -0.7, 0),
        lifetime=2.6,
        size=3.6,
        size_unit="world",
        color=("#1d6fe0", 0.45),
        facing=UP,
        blend="add",
    )
    ripples = pool.replace(
        name="ripples",
        count=60,
        position=Choice([(5 * x, y, 5 * z) for x, y, z in nozzles] + [(0, -0.7, 0)]),
        lifetime=1.3,
        period=2.6,
        size=OverLife([0.05, 0.5]),
        color=breath("#8fd0ff", 0.4),
        texture="shockwave",
    )
    return Effect(
        jet,
        arcs,
        pool,
        ripples,
        camera=Camera(eye=(0, 0.8, 3.4), target=(0, -0.2, 0), fov=40),
        background="#030812",
        tone_map="filmic",
    )


def snow() -> Effect:
    """Flakes that sway as they fall. The nearest are large and out of focus."""
    far = Emitter(
        name="far",
        count=3200,
        position=((-2.9, 1.7, -2), (2.3, 1.8, 1.2)),
        velocity=((0.03, -0.5, -0.02), (0.12, -0.42, 0.02)),
        orbit=Orbit(radius=(0.02, 0.08), rate=(-130, 130), normal=UP),
        lifetime=8,
        fade_time=0.5,
        size=(0.012, 0.04),
        size_unit="world",
        color=(("#b9d0f5", 0.7), "white"),
    )
    near = far.replace(
        name="near",
        count=70,
        position=((-1.2, 0.8, 1.7), (0.7, 0.9, 2.3)),
        lifetime=4,
        size=(0.035, 0.06),
        color=("white", 0.4),
    )
    haze = Emitter(
        name="haze",
        count=14,
        position=((-1.8, -1.3, -0.5), (1.2, -0.9, 0)),
        velocity=(0.08, 0, 0),
        lifetime=8,
        size=(260, 380),
        color=breath("#9db8e6", 0.2, 0.5),
    )
    return Effect(far, haze, near, camera=camera(), background="#101c33")


def rain() -> Effect:
    """Slanting rain. Every drop ends where it hits the ground, with a splash and a ripple."""
    splash = Emitter(
        name="splash",
        count=3,
        velocity=Cone((0.35, 0.8), 55),
        acceleration=(0, -5, 0),
        lifetime=(0.16, 0.26),
        fade_time=0.12,
        size=(2, 3.5),
        color=("#cfe3ff", 0.8),
        blend="add",
    )
    ripple = Emitter(
        name="ripple",
        count=1,
        lifetime=(0.3, 0.55),
        fade_time=0.7,
        size=OverLife([0.02, 0.2, 0.3], at=[0, 0.4, 1]) * (0.6, 1.1),
        size_unit="world",
        color=("#a9c6f5", 0.5),
        texture="shockwave",
        facing=UP,
        blend="add",
    )
    drops = Emitter(
        name="drops",
        count=1900,
        position=((-3, 1.7, -2.2), (2.2, 1.7, 1.3)),
        velocity=((0.6, -4.6, 0), (0.8, -3.6, 0)),
        force=Floor(-0.7),
        die_on_hit=True,
        lifetime=0.7,
        period=2,
        size=(1.8, 3.2),
        intensity=1.4,
        stretch=0.05,
        color=(("#7f9fd0", 0.3), ("#dbe9ff", 0.75)),
        blend="add",
        on_hit=[splash, ripple],
    )
    mist = Emitter(
        name="mist",
        count=16,
        position=((-1.9, -0.75, -1), (1.7, -0.6, 0.4)),
        velocity=(0.12, 0.02, 0),
        lifetime=4,
        size=(220, 320),
        color=breath("#6f8fc0", 0.14, 0.5),
        blend="add",
    )
    return Effect(drops, mist, camera=camera(0.7), background="#0a111c")


def tornado() -> Effect:
    """Dust and stones that circle ever wider as they climb, around an axis that snakes."""
    funnel = Emitter(
        name="funnel",
        count=250,
        position=(-0.1, -0.85, 0),
        velocity=(0.28, 0.45, 0),
        force="vec3(-2.2 * p.x, 0.0, 0.0)",
        steps=6,
        orbit=Orbit(OverLife([0.03, 0.08, 0.2, 0.48, 0.95]) * (0.75, 1.05), rate=(260, 380), normal=UP),
        lifetime=4,
        size=OverLife([24, 38, 54, 76, 100]) * (0.7, 1.1),
        rotation=(-25, 25),
        stretch=0.03,
        texture="puff",
        color=OverLife(
            [("#c9b291", 0), ("#c9b9a2", 0.7), ("#aab0bd", 0.6), ("#7b869c", 0)], at=[0, 0.05, 0.7, 1]
        )
        * ("#606060", "white"),
    )
    debris = Emitter(
        name="debris",
        count=160,
        position=funnel.position,
        velocity=funnel.velocity,
        force=funnel.force,
        steps=6,
        orbit=funnel.orbit.replace(radius=OverLife([0.12, 0.14, 0.28, 0.58, 1.05]) * (0.9, 1.6)),
        lifetime=4,
        mesh=rock(),
        size=OverLife([0, 1, 1, 0], at=[0, 0.05, 0.8, 1]) * (2, 8),
        color=("#6b5a48", "#c9b291"),
        spin=(200, 600),
    )
    dust = Emitter(
        name="dust",
        count=22,
        position=(-0.1, -0.85, 0),
        velocity=((0, 0, 0), (0, 0.12, 0)),
        orbit=Orbit(OverLife([0.05, 0.7]) * (0.5, 1), rate=(90, 200), normal=UP),
        lifetime=2,
        size=OverLife([35, 110]),
        color=breath("#a48b69", 0.5),
        texture="smoke",
        rotation=(-30, 30),
    )
    return Effect(funnel, dust, debris, camera=camera(0.35), background="#161c26")


def _arms(count: int, scatter: float, **looks: object) -> Emitter:
    """Particles along two logarithmic spirals, turning once in 24 s."""
    along, *blur = random_floats(("galaxy", count), count, 7).T
    along = (np.arange(count) + along) / count  # Evenly, so that the arms have no gaps.
    radius = 0.14 + 1.15 * along**1.1
    angle = 180 * (np.arange(count) % 2) - 170 * np.log(radius) + scatter * (sum(blur[:3]) - 1.5)
    spin = Orbit(radius + scatter / 900 * (sum(blur[3:]) - 1.5), angle, rate=15)
    return Emitter(count=count, orbit=spin, launch_time=0, lifetime=24, blend="add", **looks)


def galaxy() -> Effect:
    """A spiral galaxy: blue arms, pink nurseries, and an old yellow core."""
    still = {"launch_time": 0, "lifetime": 24, "blend": "add"}
    sky = Emitter(
        name="sky",
        count=500,
        position=((-4, -2, -3), (4, 6, -1.5)),
        size=(1, 3.5),
        color=("#8fa8ff", "#ffe9cf"),
        **still,
    )
    gas = _arms(170, 18, name="gas", size=(56, 72), color=(("#3d6cff", 0.13), ("#7a6bff", 0.15)))
    stars = _arms(6000, 48, name="stars", size=(1.2, 3.4), color=(("#7fa6ff", 0.5), "#f4f0ff"))
    nurseries = _arms(130, 16, name="nurseries", size=(5, 13), color=("#ff6fae", 0.6))
    bulge = Emitter(
        name="bulge",
        count=1200,
        orbit=Orbit(Normal(0, 0.17), rate=30),
        size=(1.5, 3),
        color=("#ffc880", 0.4),
        **still,
    )
    core = Emitter(
        name="core",
        size=[60, 150, 330],
        color=[("#fff6e0", 0.9), ("#ffb860", 0.45), ("#ff9d5c", 0.3)],
        intensity=[12, 3, 1],
        **still,
    )
    view = Camera(eye=(0, -2.7, 2.1), up=(0.35, 0.3, 1), fov=40)
    return Effect(
        stars,
        gas,
        nurseries,
        bulge,
        core,
        sky,
        camera=view,
        background="#020208",
        bloom=0.4,
        tone_map="filmic",
    )
