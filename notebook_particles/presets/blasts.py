"""Things that blow up."""

from ..effect import Effect
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.layers.ribbon import Ribbon
from ..model.motion.colliders import Floor
from ..model.values.curves import OverLife
from ..model.values.shapes import Cone, Outward, Ring, Sphere
from .shared import COOLING, UP, breath, ground, rock

NIGHT = "#0b0d14"


def _blast() -> list[Emitter]:
    """The stages of an explosion on the ground, in the order that they show."""
    burst = Emitter(count=1, launch_time=0, size_unit="world")
    flash = burst.replace(
        name="flash",
        position=(0, 0.25, 0),
        lifetime=0.2,
        fade_time=0.2,
        size=OverLife([2.5, 3.5]),
        color="#ffd9a0",
        intensity=4,
        texture="spark",
        blend="add",
        soft=0.4,
    )
    shockwave = burst.replace(
        name="shockwave",
        lifetime=0.6,
        size=OverLife([0.3, 2.6, 4, 4.8], at=[0, 0.25, 0.6, 1]),
        color=OverLife(["#ffe9c4", ("#ffc890", 0.22), ("#ff9a4d", 0)]),
        intensity=1.5,
        texture="shockwave",
        facing=UP,
        blend="add",
    )
    scorch = burst.replace(
        name="scorch",
        lifetime=4,
        size=OverLife([6, 4.5, 2.6], at=[0, 0.12, 0.28]),
        color=OverLife(["#ffb050", ("#c85014", 0.6), ("black", 0.9), ("black", 0)], at=[0, 0.14, 0.32, 1]),
        facing=UP,
    )
    fireball = burst.replace(
        name="fireball",
        count=20,
        position=(0, 0.15, 0),
        velocity=Cone((1.2, 4.4), 65),
        acceleration=(0, 1.3, 0),
        drag=5,
        launch_time=(0, 0.08),
        lifetime=(2.8, 3.9),
        size=OverLife([0.25, 0.8, 1, 1.3], at=[0, 0.06, 0.3, 1]) * (0.7, 1.1),
        color=OverLife(
            ["#ffe0a0", "#ffa838", "#b8440f", "#4a3a36", ("#5c5a62", 0.7), ("#4c4f5a", 0)],
            at=[0, 0.05, 0.13, 0.24, 0.55, 1],
        ),
        intensity=OverLife([6, 1.4, 1], at=[0, 0.05, 0.2]),
        texture="smoke",
        rotation=(-25, 25),
        spin=(-6, 6),
        soft=0.2,
    )
    heat = fireball.replace(
        name="heat",
        count=11,
        velocity=Cone((1, 4.6), 65),
        lifetime=(0.55, 1.15),
        size=OverLife([0.3, 0.8, 0.7], at=[0, 0.3, 1]),
        color=OverLife(["#fff0c0", ("#ffb848", 0.6), ("#ff5a14", 0)], at=[0, 0.4, 1]),
        intensity=OverLife([9, 2, 1], at=[0, 0.45, 1]),
        texture="puff",
        rotation=(0, 360),
        blend="add",
    )
    dust = burst.replace(
        name="dust",
        count=12,
        position=Ring(0.3, center=(0, 0.1, 0), normal=UP),
        velocity=Outward((2.4, 3)),
        drag=3,
        launch_time=0.05,
        lifetime=(1.6, 2.6),
        size=OverLife([0.2, 0.55, 0.75], at=[0, 0.2, 1]),
        color=OverLife(
            [("#ffa050", 0), ("#b8764a", 0.5), ("#5c5450", 0.35), ("#4a4a52", 0)], at=[0, 0.05, 0.3, 1]
        ),
        texture="smoke",
        rotation=(-25, 25),
        soft=0.15,
    )
    sparks = burst.replace(
        name="sparks",
        count=36,
        position=(0, 0.1, 0),
        velocity=Cone((3, 7), 72),
        acceleration=(0, -3, 0),
        drag=1.8,
        lifetime=(0.5, 1.2),
        size=0.02,
        color=COOLING,
        intensity=3,
        blend="add",
        trail=Ribbon(0.16, width=OverLife([0.02, 0.05, 0], at=[0, 0.2, 1]), texture="glow", segments=4),
    )
    debris = burst.replace(
        name="debris",
        count=12,
        position=(0, 0.1, 0),
        velocity=Cone((2, 4.4), 50),
        acceleration=(0, -6, 0),
        force=Floor(0.025, bounce=0.35, friction=0.5),
        lifetime=(3, 4),
        mesh=rock(),
        size=OverLife([1, 1, 0], at=[0, 0.85, 1]) * (0.05, 0.12),
        color=OverLife(["#7a4020", "#8a5a40", "#6c6460"], at=[0, 0.12, 0.35]),
        spin=(300, 800),
    )
    return [scorch, flash, shockwave, fireball, heat, dust, sparks, debris]


def explosion() -> Effect:
    """Once, on the ground: a flash, a shockwave, a fireball that cools into smoke, and tumbling debris."""
    return Effect(
        *(stage.replace(loop=False) for stage in _blast()),
        ground("#35322f", NIGHT, 3.4),
        camera=Camera(eye=(0, 1.9, 4.4), target=(0, 0.7, 0), fov=40),
        background=NIGHT,
        tone_map="filmic",
    )


def missile() -> Effect:
    """Once: a missile arcs over on a ribbon of flame, and explodes where it hits the ground."""
    exhaust = Emitter(
        name="exhaust",
        count=80,
        velocity=Sphere(0.1),
        acceleration=(0, 0.06, 0),
        lifetime=(1.6, 2.4),
        size=OverLife([0.14, 0.36, 0.5], at=[0, 0.25, 1]) * (0.7, 1.2),
        size_unit="world",
        color=breath("#9a9aa4", 0.32, 0.12),
        texture="smoke",
        rotation=(-30, 30),
    )
    flame = Ribbon(0.45, width=OverLife([0.16, 0.22, 0.03], at=[0, 0.2, 1]), color=COOLING, texture="glow")
    rocket = Emitter(
        name="missile",
        count=1,
        position=(-3.4, 0.1, -2),
        velocity=(1.3, 4.7, 1.3),
        acceleration=(1, -5, 0),
        force=Floor(0),
        die_on_hit=True,
        launch_time=0,
        lifetime=1.95,
        loop=False,
        size=0.45,
        size_unit="world",
        color="#ffe9c4",
        intensity=3,
        texture="spark",
        blend="add",
        trail=[flame, exhaust],
        on_hit=_blast(),
    )
    return Effect(
        rocket,
        ground("#35322f", NIGHT, 5),
        camera=Camera(eye=(0, 2, 5.9), target=(-0.1, 0.95, 0), fov=40),
        background=NIGHT,
        tone_map="filmic",
    )
