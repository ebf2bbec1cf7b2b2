"""The calls of a pass, in the order that its `Sort` asks for."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...drawlist import DrawList, Pass, Probe
from .. import matrices, schedule
from ..schedule import Run
from .order import depth_order

Calls = list[tuple[Run, int, int]]  # (run, first, count) of each.
HEAD_ON = 1e-9  # Radians.


class Plan(NamedTuple):
    turns: list[tuple[str, Calls]]  # A sorted draw may have many.
    rows: dict[str, NDArray[Any]]  # What replaces the indices of each sorted draw.


def _is_needless(drawlist: DrawList, step: Pass, t: float) -> bool:
    view = matrices.view(matrices.camera_at(drawlist.parts["camera"], t))
    is_head_on = max(abs(view[2]), abs(view[6])) < HEAD_ON
    return any(is_head_on or not shortcut["head_on"] for shortcut in step["sort"]["shortcuts"])


def _rows(drawlist: DrawList, name: str, first: int, count: int) -> NDArray[Any]:
    if indices := drawlist.parts[f"draw:{name}"]["indices"]:
        return np.frombuffer(drawlist.blobs[indices].data, "u4")[first : first + count]
    return np.arange(first, first + count, dtype="u4")


def plan(
    drawlist: DrawList, step: Pass, t: float, measure: Callable[[str, Probe, Calls], NDArray[Any]]
) -> Plan:
    """`measure` gives the depth step of each sprite in some calls of a draw."""
    parts = drawlist.parts
    calls = {n: schedule.calls(parts[f"draw:{n}"], parts[f"schedule:{n}"], t) for n in step["draws"]}
    plain = Plan([(name, calls[name]) for name in step["draws"]], {})
    if "sort" not in step or _is_needless(drawlist, step, t):
        return plain
    sort = step["sort"]
    groups = [(name, *call) for name in sort["draws"] for call in calls[name]]
    additive = [name in sort["additive"] for name, *_ in groups]
    if all(additive):
        return plain
    steps = np.concatenate([measure(name, sort["probe"], calls[name]) for name in sort["draws"]])
    draws = [sort["draws"].index(name) for name, *_ in groups]
    order = depth_order(steps.astype(np.int32), [count for *_, count in groups], draws, additive)
    if order is None:
        return plain

    rows = np.concatenate([_rows(drawlist, name, first, count) for name, _, first, count in groups])
    drawn = [0] * len(groups)
    for group, count in order.calls:
        drawn[group] += count
    sizes, places = dict.fromkeys(sort["draws"], 0), []  # Where each group goes on in its draw's rows.
    for (name, *_), count in zip(groups, drawn, strict=True):
        places.append(sizes[name])
        sizes[name] += count
    turns: list[tuple[str, Calls]] = []
    for group, count in order.calls:
        name, run, _, _ = groups[group]
        if not turns or turns[-1][0] != name:
            turns.append((name, []))
        turns[-1][1].append((run, places[group], count))
        places[group] += count
    ends = list(itertools.accumulate(sizes.values()))
    start = step["draws"].index(sort["draws"][0])
    after = [turn for turn in plain.turns[start:] if turn[0] not in sizes]
    # Draws with nothing to show get a turn too, so that their programs are kept for the frames that follow.
    idle: list[tuple[str, Calls]] = [(name, []) for name, size in sizes.items() if not size]
    sorted_rows = dict(zip(sizes, np.split(rows[order.sprites], ends[:-1]), strict=True))
    return Plan([*plain.turns[:start], *idle, *turns, *after], sorted_rows)
