"""Things that burn."""

import numpy as np

from ..effect import Effect
from ..model.camera import Camera
from ..model.layers.emitter import Emitter
from ..model.layers.mesh import Mesh
from ..model.motion.colliders import Floor
from ..model.motion.forces import Turbulence
from ..model.values.curves import OverLife
from ..model.values.shapes import Cone, Disc, Sphere
from .shared import COOLING, UP, breath, camera, ground, rock


def fire() -> Effect:
    """Tongues of flame, drawn together as they rise, and a few embers."""
    hearth = Disc(0.36, center=(0, -0.6, 0), normal=UP)
    flames = Emitter(
        name="flames",
        count=60,
        position=hearth,
        velocity=Cone((0.2, 0.5), 25),
        acceleration=(0, 1.4, 0),
        force=["vec3(-3.2 * p.x, 0.0, -3.2 * p.z)", Turbulence(1.5, scale=0.45, speed=1.5)],
        steps=4,
        lifetime=(0.8, 1.25),
        period=2,
        size=OverLife([110, 240, 200, 60], at=[0, 0.2, 0.6, 1]) * (0.6, 1.1),
        color=OverLife(
            [("#ff9a30", 0), ("#ffb850", 0.55), ("#ff6a18", 0.5), ("#a01800", 0)], at=[0, 0.15, 0.5, 1]
        ),
        intensity=OverLife([2.3, 1], at=[0, 0.5]),
        texture="flame",
        rotation=(-10, 10),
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
        intensity=2.5,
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
    return Effect(flames, embers, light, camera=camera(0.5), background="#07050a", tone_map="filmic")


def smoke() -> Effect:
    """A plume that widens, thins and leans with the wind."""
    plume = Emitter(
        name="plume",
        count=70,
        position=Sphere(0.03, center=(-0.45, -0.95, 0)),
        velocity=Cone((0.5, 0.62), 9),
        acceleration=(0.13, 0, 0),
        drag=0.2,
        force=Turbulence(0.2, scale=0.6, speed=0.3),
        steps=6,
        lifetime=(4, 5),
        size=OverLife([26, 110, 230], at=[0, 0.3, 1]) * (0.7, 1.1),
        color=OverLife(
            [("#f0e6dc", 0), ("#f4f0ec", 0.7), ("#b9c1d0", 0.42), ("#707c94", 0)], at=[0, 0.04, 0.45, 1]
        )
        * ("#b0b0b0", "white"),
        texture="smoke",
        rotation=(-20, 20),
        spin=(-5, 5),
    )
    return Effect(plume, camera=camera(), background="#10141d")


def sparks() -> Effect:
    """An angle grinder's spray. Sparks skip along the floor, and cool where they come to rest."""
    wheel = (-1.05, 0.1, 0)
    spray = Emitter(
        name="spray",
        count=700,
        position=wheel,
        velocity=Cone((0.7, 2.7), 24, direction=(1, 0.6, 0)),
        acceleration=(0, -5, 0),
        force=Floor(-0.55, bounce=(0.2, 0.5), friction=0.5),
        lifetime=(0.9, 3),
        size=(2.5, 4.5),
        stretch=0.045,
        color=COOLING,
        intensity=OverLife([6, 2, 1.4], at=[0, 0.2, 1]),
        blend="add",
    )
    flare = Emitter(
        name="flare",
        count=45,
        position=wheel,
        lifetime=0.12,
        period=3,
        size=(50, 130),
        color=breath("#ffd9a0"),
        intensity=2,
        texture="spark",
        rotation=(0, 90),
        blend="add",
    )
    light = Emitter(
        name="light",
        count=1,
        position=(0.1, -0.55, 0),
        lifetime=3,
        size=3,
        size_unit="world",
        color=("#ff7a2e", 0.2),
        facing=UP,
        blend="add",
    )
    return Effect(spray, flare, light, camera=camera(0.8), background="#06060a", bloom=0.6, tone_map="filmic")


def _log(turn: int) -> Mesh:
    """An eight-sided log that leans on the others, `turn` degrees around the fire. Its top end glows."""
    rings = [(0, 0.6), (0.075, 0.6), (0.07, 0.34), (0.05, 0.02)]  # Each one's radius, and how far out it is.
    tints = [(0.3, 0.2, 0.12), (0.2, 0.11, 0.06), (0.42, 0.17, 0.06), (0.6, 0.14, 0.02)]
    around = np.linspace(0, 2 * np.pi, 9)
    return Mesh(
        [(r * np.cos(a), r * np.sin(a), z) for r, z in rings for a in around],
        indices=[(i, i + 9, i + 10, i + 1) for i in range(27) if i % 9 < 8],
        colors=[np.multiply(tint, 0.8 + 0.4 * np.sin(a)) for tint in tints for a in around],
        position=(0, 0.34, 0),
        rotation=(28, turn, 0),
        name=f"log {turn}",
    )


def campfire() -> Effect:
    """Flames among logs in a ring of stones, under their smoke. Drag it: it is right from every side."""
    flames = Emitter(
        name="flames",
        count=40,
        position=Disc(0.26, center=(0, 0.28, 0), normal=UP),
        velocity=Cone((0.15, 0.4), 20),
        acceleration=(0, 1.7, 0),
        force="vec3(-3.0 * p.x, 0.0, -3.0 * p.z)",
        lifetime=(0.7, 1.1),
        period=2,
        size=OverLife([0.3, 0.85, 0.7, 0.25], at=[0, 0.25, 0.6, 1]) * (0.7, 1.1),
        size_unit="world",
        color=OverLife(
            [("#ffe0a0", 0), ("#ffb840", 0.7), ("#ff6a18", 0.55), ("#a01800", 0)], at=[0, 0.2, 0.55, 1]
        ),
        intensity=OverLife([2.4, 1], at=[0, 0.5]),
        texture="flame",
        rotation=(-10, 10),
        blend="add",
        soft=0.08,
    )
    plume = Emitter(
        name="smoke",
        count=14,
        position=Sphere(0.08, center=(0, 0.85, 0)),
        velocity=Cone((0.3, 0.4), 14),
        acceleration=(0.05, 0, 0),
        lifetime=4,
        size=OverLife([0.35, 1]),
        size_unit="world",
        color=OverLife([("#c8642a", 0), ("#70564a", 0.4), ("#484a56", 0)], at=[0, 0.2, 1]),
        texture="smoke",
        rotation=(-30, 30),
    )
    embers = fire()["embers"].replace(position=flames.position, count=30)
    light = Emitter(
        name="light",
        count=12,
        lifetime=(0.25, 0.4),
        period=2,
        size=(1.4, 2),
        size_unit="world",
        color=breath("#ff6a1e", 0.5, 0.5),
        facing=UP,
        blend="add",
    )
    around = np.arange(16) * np.pi / 8
    stones = Emitter(
        name="stones",
        position=np.stack([0.74 * np.cos(around), np.full(16, 0.02), 0.74 * np.sin(around)], axis=1),
        launch_time=0,
        mesh=rock(),
        size=(0.2, 0.28),
        size_unit="world",
        rotation=(0, 360),
        color=("#4a3c36", "#86604a"),
    )
    return Effect(
        flames,
        plume,
        embers,
        light,
        stones,
        *(_log(turn) for turn in (10, 75, 130, 195, 250, 315)),
        ground("#4a2814", "#07070d", 2.2),
        camera=Camera(eye=(0, 1.5, 3), target=(0, 0.55, 0), fov=40),
        background="#07070d",
        tone_map="filmic",
    )
