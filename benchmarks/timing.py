"""What the benchmarks share: taking turns on the clock, the fountain, and printing tables."""

import statistics
import time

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


def race(*jobs, seconds=2.0, least=5):
    """Median milliseconds of each job. They take turns, after a warm-up, so that noise falls on all alike."""
    for job in jobs:
        job()
    times, deadline = [[] for _ in jobs], time.perf_counter() + seconds
    while len(times[0]) < least or time.perf_counter() < deadline:
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


def table(title, head, rows):
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
