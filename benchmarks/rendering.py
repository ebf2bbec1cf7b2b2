"""`render` beside a bare moderngl loop, and what a slider costs."""

import itertools
import json

import moderngl

from notebook_particles.widget import throttle

from . import bare
from .scenes import fountain
from .timing import race, table


def frames():
    context = moderngl.create_context(standalone=True, backend="egl")
    for count in (1_000, 100_000, 1_000_000):
        effect = fountain(count)
        state = effect.state(1.0)
        loops = [
            bare.loop(context, state.position[state.alive], state.alpha[state.alive], floats)
            for floats in (True, False)
        ]
        ours, floats, plain = race(lambda effect=effect: effect.render(1.0), *loops, seconds=4)
        yield count, ours, floats, ours / floats, plain, ours / plain


def slider(count, sizes):
    """A function that moves the size range of an open view, and notes the bytes of each message."""
    effect = fountain(count, size=(4, 9))
    view, steps = effect.view(), itertools.count()
    view.comm.send = lambda data, buffers, **_: sizes.append(len(json.dumps(data)) + sum(map(len, buffers)))

    def move(view=view):
        effect.layers[0].size = (4, 9 + next(steps) / 1e4)
        throttle.flush()

    return move


def main():
    head = ["Particles", "`render`, ms", "Bare loop, ms", "Ratio", "Plain 8-bit loop, ms", "Ratio"]
    table("A headless frame", head, frames())
    sizes = []
    few, many = race(slider(1_000, sizes), slider(1_000_000, sizes))
    head = ["1,000 particles, ms", "1,000,000, ms", "Ratio", "Largest message, bytes"]
    table("Moving a slider, in the kernel", head, [(few, many, many / few, max(sizes))])


if __name__ == "__main__":
    main()
