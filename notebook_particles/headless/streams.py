"""Chooses the images of a `drawlist.Stream` by time, as js/player/streams.ts does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..drawlist import Blob, DrawList, Feed, Sampler, Stream
from .schedule import phase
from .tracks import locate


def window(stream: Stream, t: float, past: float = 0.0) -> range:
    """The keys that a sampler holds at `t`."""
    now, track = min(phase(t, stream["period"]), stream["end"]), stream["track"]
    last = max(locate(track, now * (1 + 2e-7))[1], min(1, len(track["times"]) - 1))
    first = locate(track, (now - past) * (1 - 1e-5))[0] if past else last
    return range(max(min(first, last - 1), 0), last + 1)


def _samplers(drawlist: DrawList, draws: Iterable[str] | None) -> Iterator[tuple[str, str, Sampler]]:
    """(draw, name, sampler) of each sampler of a stream: in `draws`, or else in the passes."""
    for draw in (
        (name for step in drawlist.parts["passes"] for name in step["draws"]) if draws is None else draws
    ):
        for name, sampler in drawlist.parts[f"draw:{draw}"]["textures"].items():
            if "stream" in sampler:
                yield draw, name, sampler


def feeds(drawlist: DrawList) -> dict[str, Feed]:
    return {key: blob for key, blob in drawlist.blobs.items() if isinstance(blob, Feed)}


def needed(drawlist: DrawList, t: float) -> set[tuple[str, int]]:
    """(feed, number) of each image that the picture at `t` reads."""
    found = set()
    for _, _, sampler in _samplers(drawlist, None):
        stream = drawlist.parts[f"stream:{sampler['stream']}"]
        found |= {(stream["feed"], key) for key in window(stream, t, sampler["past"])}
    return found


def is_streamed(drawlist: DrawList, draw: str) -> bool:
    return any(_samplers(drawlist, [draw]))


def at(drawlist: DrawList, t: float, draws: Iterable[str] | None = None) -> DrawList:
    """The list as it is at `t`, with a plain image for each sampler of a stream, and no feeds."""
    if not (sources := feeds(drawlist)):
        return drawlist
    blobs = {key: blob for key, blob in drawlist.blobs.items() if key not in sources}
    plain = DrawList(dict(drawlist.parts), blobs)
    for owner, name, sampler in _samplers(drawlist, draws):
        stream: Stream = drawlist.parts[f"stream:{sampler['stream']}"]
        keys = window(stream, t, sampler["past"])
        key, group = f"{stream['feed']}/{keys.start}-{keys.stop}", f"{owner}.{name}"
        if key not in blobs:
            blobs[key] = Blob(key, sources[stream["feed"]].joined(keys))
        image = Sampler(blob=key, width=stream["width"], height=stream["height"] * len(keys), type="float32")
        draw = plain.parts[f"draw:{owner}"]
        changes = {"textures": draw["textures"] | {name: image}, "uniforms": draw["uniforms"] | {group: ""}}
        plain.parts[f"draw:{owner}"] = draw | changes
        plain.parts[f"uniforms:{group}"] = {f"{name}_keys": [keys.start, len(keys)]}
    return plain
