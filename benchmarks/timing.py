"""Taking turns on the clock, and printing tables."""

import statistics
import time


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
