"""The effect that most benchmarks draw."""

import notebook_particles as nbp


def fountain(count, **changes):
    """The README's fountain with 4 px sprites, all `count` of them alive at any time, and fading."""
    properties = {
        "position": (0, -0.6, 0),
        "velocity": nbp.Cone(speed=(1.2, 1.6), angle=12),
        "acceleration": (0, -1.2, 0),
        "lifetime": 2.4,
        "fade_time": 0.6,
        "size": 4,
        "color": "deepskyblue",
        "blend": "add",
    }
    return nbp.Effect(nbp.Emitter(count=count, **properties | changes))
