"""Seeded effects that resume from caches, and ways to reach one time, for checking that history never shows."""

import numpy as np

import notebook_particles as nbp

KINDS = ("burst", "stream", "on_death", "trail", "on_hit", "overlays", "colliders")


def resumed(kind, seed=0):
    """An effect, its root emitter, and a time at which it has plenty to show."""
    rng = np.random.default_rng([KINDS.index(kind), seed])
    child = nbp.Emitter(count=3, lifetime=0.8, velocity=nbp.Sphere(0.4), size=4, force=nbp.Turbulence(1))
    walls = [nbp.Container((-1, -1, -1), (1, 1, 0.5), bounce=0.9), nbp.Ball((0, -0.8, 0), 0.3)]
    stream = {"lifetime": (1.5, 2.5)}
    burst = {"launch_time": 0, "lifetime": (9, 12), "loop": False}
    properties = {
        "burst": burst,
        "stream": stream,
        "on_death": stream | {"on_death": child},
        "trail": burst | {"count": 8, "trail": child.replace(count=60)},
        "on_hit": stream | {"on_hit": child, "acceleration": (0, -3, 0)},
        "overlays": burst | {"overlays": [nbp.Paths(), nbp.Strobe(0.5), nbp.Arrows("velocity")]},
        "colliders": burst | {"acceleration": (0, -1, 0)},
    }[kind]
    force = [nbp.Attractor(strength=rng.uniform(0.1, 0.3), softening=0.2)]
    emitter = nbp.Emitter(
        **{"count": 60, "position": nbp.Sphere(0.4), "velocity": nbp.Sphere(0.4), "size": 5} | properties,
        force=force + walls * (kind in ("on_hit", "colliders")),
        blend="add",
    )
    effect = nbp.Effect(emitter, width=96, height=96, camera=nbp.Camera.orthographic(2.5))
    return effect, emitter, rng.uniform(4.2, 6)


def pull(emitter, strength):
    """Set the strength of a root emitter's attractor."""
    emitter.force = [emitter.force[0].replace(strength=strength), *emitter.force[1:]]


def approaches(t, seed=0):
    """Times to visit before `t`: playing up to it, coming back from later, and hopping about."""
    rng = np.random.default_rng(seed)
    return [np.arange(t - 0.6, t - 0.01, 1 / 15), [t + 3.1], rng.uniform(0, t + 2, 4)]
