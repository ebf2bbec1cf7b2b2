from ...scenes import fountain


def scene(count):
    effect = fountain(count)
    return effect.render, lambda: effect.render(0).renderer
