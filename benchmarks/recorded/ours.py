import notebook_particles as nbp

from . import FPS, SIZE

LOOKS = {"size": SIZE, "color": "deepskyblue", "texture": "disc"}


def effect(positions, **options):
    return nbp.Effect(
        nbp.Recording(positions, fps=FPS, **LOOKS, **options), camera=nbp.Camera.orthographic(2)
    )


def save(positions, path):
    effect(positions).save(path, fps=FPS, progress=False)
