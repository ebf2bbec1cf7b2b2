"""Things that burn."""

from ..effect import Effect
from ..model.layers.emitter import Emitter
from ..model.motion.colliders import Floor
from ..model.motion.forces import Turbulence
from ..model.values.curves import OverLife
from ..model.values.shapes import Cone, Disc, Outward, Sphere
from .shared import breath, camera

COOLING = OverLife(["#fff4d6", "#ffb347", "#ff5a1f", ("#a01808", 0)], at=[0, 0.25, 0.7, 1])


def fire() -> Effect:
    """A campfire: ragged puffs of light, drawn together as they rise, and a few embers."""
    hearth = Disc(0.4, center=(0, -0.72, 0), normal=(0, 1, 0))
    flames = Emitter(
        name="flames",
        count=300,
        position=hearth,
        velocity=Cone((0.2, 0.5), 25),
        acceleration=(0, 1.7, 0),
        force=["vec3(-3.2 * p.x, 0.0, -3.2 * p.z)", Turbulence(1.5, scale=0.45, speed=1.5)],
        steps=4,
        lifetime=(0.8, 1.25),
        period=2,
        size=OverLife([46, 74, 44, 10], at=[0, 0.2, 0.6, 1]) * (0.6, 1.1),
        color=OverLife(
            [("#ff9a3c", 0), ("#ff8a2e", 0.42), ("#ff5414", 0.42), ("#8c1400", 0)], at=[0, 0.15, 0.55, 1]
        ),
        texture="smoke",
        rotation=(-15, 15),
        stretch=0.16,
        blend="add",
    )
    embers = Emitter(
        name="embers",
        count=50,
        position=hearth,
        velocity=Cone((0.6, 1.1), 20),
        acceleration=(0, 0.2, 0),
        force=Turbulence(1.4, scale=0.5),
        steps=12,
        lifetime=(1.2, 2),
        size=(3, 5),
        stretch=0.025,
        color=COOLING,
        blend="add",
    )
    light = Emitter(
        name="light",
        count=3,
        position=(0, -0.45, 0),
        lifetime=2,
        size=330,
        color=breath("#ff5a14", 0.16, 0.5),
        blend="add",
    )
    return Effect(flames, embers, light, camera=camera(0.5), background="#07050a", bloom=0.35)


def smoke() -> Effect:
    """A plume that widens, thins and leans with the wind."""
    plume = Emitter(
        name="plume",
        count=140,
        position=Sphere(0.03, center=(-0.45, -0.95, 0)),
        velocity=Cone((0.5, 0.62), 9),
        acceleration=(0.1, 0, 0),
        drag=0.2,
        force=Turbulence(0.12, scale=0.6, speed=0.3),
        steps=6,
        lifetime=(4, 5),
        size=OverLife([16, 78, 165], at=[0, 0.3, 1]) * (0.7, 1.1),
        color=OverLife(
            [("#f0e6dc", 0), ("#e2dfdd", 0.5), ("#a9b1c0", 0.26), ("#707c94", 0)], at=[0, 0.04, 0.45, 1]
        )
        * ("#8a8a8a", "white"),
        texture="smoke",
        rotation=(0, 360),
        spin=(-28, 28),
    )
    return Effect(plume, camera=camera(), background="#10141d")


def sparks() -> Effect:
    """An angle grinder's spray, bouncing off the floor."""
    wheel = (-0.95, 0.15, 0)
    spray = Emitter(
        name="spray",
        count=1100,
        position=wheel,
        velocity=Cone((0.8, 2.7), 22, direction=(1, 0.55, 0)),
        acceleration=(0, -4.2, 0),
        force=Floor(-0.65, bounce=(0.25, 0.55), friction=0.45),
        lifetime=(0.6, 2),
        size=(2.5, 5),
        stretch=0.045,
        color=COOLING,
        blend="add",
    )
    flare = Emitter(
        name="flare",
        count=30,
        position=wheel,
        lifetime=0.12,
        period=2,
        size=(50, 130),
        color=breath("#ffd9a0"),
        texture="spark",
        rotation=(0, 90),
        blend="add",
    )
    return Effect(spray, flare, camera=camera(0.8), background="#06060a", bloom=0.9)


def explosion() -> Effect:
    """Once: a flash, a fireball, burning debris, and the smoke that is left."""
    cloud = Emitter(
        name="cloud",
        count=38,
        position=Sphere(0.12),
        velocity=Outward((0.5, 2)),
        acceleration=(0, 0.3, 0),
        drag=3.2,
        launch_time=(0.04, 0.16),
        lifetime=(1.6, 2.4),
        loop=False,
        size=OverLife([50, 125, 155], at=[0, 0.2, 1]),
        color=OverLife(
            [("#c2521c", 0), ("#6b3a26", 0.7), ("#46424a", 0.6), ("#34343e", 0)], at=[0, 0.12, 0.4, 1]
        ),
        texture="smoke",
        rotation=(0, 360),
        spin=(-25, 25),
    )
    fireball = cloud.replace(
        name="fireball",
        count=50,
        velocity=Outward((0.3, 2.4)),
        drag=4.5,
        launch_time=(0, 0.06),
        lifetime=(0.55, 1.15),
        size=OverLife([40, 115, 125], at=[0, 0.25, 1]) * (0.6, 1),
        blend="add",
        color=OverLife(
            [("#fff0c0", 0.7), ("#ff9430", 0.55), ("#e8400c", 0.35), ("#500800", 0)], at=[0, 0.2, 0.55, 1]
        ),
    )
    debris = Emitter(
        name="debris",
        count=70,
        velocity=Cone((1.6, 3.8), 180),
        acceleration=(0, -1.1, 0),
        drag=2.2,
        launch_time=0,
        lifetime=(0.6, 1.5),
        loop=False,
        size=(3, 6),
        stretch=0.04,
        color=COOLING,
        blend="add",
        trail=Emitter(
            name="streaks",
            count=30,
            velocity=Sphere(0.04),
            lifetime=(0.15, 0.45),
            size=3,
            color=COOLING * ("white", 0.5),
            blend="add",
        ),
    )
    flash = Emitter(
        name="flash",
        count=1,
        launch_time=0,
        lifetime=0.3,
        fade_time=0.3,
        loop=False,
        size=OverLife([260, 480]),
        color="#ffe2b0",
        texture="spark",
        blend="add",
    )
    return Effect(cloud, fireball, debris, flash, camera=camera(), background="#08080d", bloom=0.5)
