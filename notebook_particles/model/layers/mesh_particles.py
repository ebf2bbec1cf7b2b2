"""What an emitter whose particles are meshes can be asked for."""

from __future__ import annotations

from ..values.keyframes import key_times
from .overlays import Strobe
from .timeline import EmitterNode

MOST_VERTICES = 3_000_000  # In one emitter, at three for each triangle.
_FOR_SPRITES = ("texture", "texture_index", "filter", "aspect", "stretch", "aim", "facing", "soft", "blend")
_FROM_THE_EMITTER = ("position", "spin", "shader", "uniforms")


def check_mesh(node: EmitterNode) -> None:
    """Raise if the emitter has a `mesh` that cannot be drawn as it asks."""
    emitter = node.emitter
    if (mesh := emitter.mesh) is None:
        return
    kind = type(mesh).__name__
    for name in filter(emitter.arguments().__contains__, _FOR_SPRITES):
        fix = (
            f"Give it to the mesh: {kind}({name}=...)" if name in mesh.properties else "Leave one of them out"
        )
        raise ValueError(f"Emitter.{name} is for sprites, and cannot be combined with `mesh`. {fix}.")
    for name in filter(mesh.arguments().__contains__, _FROM_THE_EMITTER):
        raise ValueError(
            f"Emitter.mesh: particles take `{name}` from the Emitter, not from the {kind}. Set it there."
        )
    if key_times(mesh):
        raise ValueError(
            f"Emitter.mesh: the {kind} of a particle takes no Keyframes. Key the Emitter's properties."
        )
    if any(isinstance(overlay, Strobe) for overlay in emitter.overlays):
        raise ValueError("Emitter.overlays: a Strobe shows sprites, and cannot be combined with `mesh`.")
    each = len(mesh.geometry.corners)
    if node.count * each > MOST_VERTICES:
        raise ValueError(
            f"Emitter.mesh: {node.count:,} particles of {each:,} vertices make {node.count * each:,}, and the "
            f"limit is {MOST_VERTICES:,}. Lower the count, or use a mesh with fewer triangles."
        )
