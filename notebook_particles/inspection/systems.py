"""The particle systems of a scene, which the other inspection functions read."""

from __future__ import annotations

from ..compile.particles.system import ParticleSystem
from ..compile.scene import compile_scene, compiled_layers
from ..drawlist import DrawList
from ..model.properties.node import SCENE_LOCK
from ..model.scene import Scene

Systems = list[tuple[int, ParticleSystem]]  # Each system, with the number of its layer.


def particle_systems(scene: Scene, readable_only: bool = False) -> tuple[DrawList, Systems]:
    """The scene's draw list and its systems, in the order of `State`'s rows.

    `readable_only` leaves out those whose edited vertex shader no longer says where its particles are.
    """
    with SCENE_LOCK:
        return compile_scene(scene), [
            (number, system)
            for number, layer in enumerate(compiled_layers(scene))
            for system in layer.systems
            if system.readable or not readable_only
        ]
