"""A recording as a particle system whose shader reads its motion from streamed textures."""

from __future__ import annotations

import functools
import hashlib
import math
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...drawlist import DrawList, Feed, Repeats, Sampler, Schedule, Stream, Track
from ...glsl.linker import INPUTS, Source
from ...model import limits
from ...model.layers.overlays import Arrows
from ...model.layers.recording import TEXTURE_SIDE, Recording
from ...model.layers.timeline import Timeline
from ...model.properties.addresses import Address, Entry
from ...model.properties.arrays import Array
from ...model.values.bounds import scalar_bounds
from ...model.values.frames import FrameArray
from ...model.values.origins import origin_of_box
from ..origin import places
from ..particles.motion import LAUNCH, MOTION
from ..particles.overlays import CompiledOverlay
from ..particles.system import CompiledEmitter, ParticleSystem
from ..shader.attributes import AttributeBuffer, column
from ..shader.builder import ShaderBuilder
from ..shader.by_value import value_range
from ..shader.values import Expr, name_of, to_glsl
from .base import UniformGroup, attributes_of, compile_layer

_POSITIONS = ("positions",)
_NOTHING = memoryview(bytes(4))
_ALWAYS = Repeats(period=None, begin=-limits.MAGNITUDE, end=limits.MAGNITUDE)


def _sampler(address: Address) -> str:
    return f"u_{name_of(address)}_frames"


def _declare(builder: ShaderBuilder, address: Address) -> str:
    builder.own.append(
        Source(INPUTS, f"uniform highp sampler2D {_sampler(address)};  // Some of the frames.")
    )
    return _sampler(address)


@to_glsl.register
def _recorded(array: FrameArray, builder: ShaderBuilder, entry: Entry) -> Expr:
    value = f"recorded({_declare(builder, entry.address)})"
    if array.shape[2:]:
        return Expr(value, lambda: _texels(array.frame(0), None, array.shape[1]))
    scalar = f"known_value({value})" if entry.address[-1] == "of" else f"{value}.x"
    return Expr(scalar, lambda: array.frame(0)[:, None])


def _texels(frame: Array, origin: Array | None, length: int) -> Array:
    """A frame as `length` RGBA texels. Positions are measured from `origin`. Except in a colour, w marks NaN."""
    values, texels = frame.reshape(len(frame), -1), np.zeros((length, 4), np.float32)
    own = texels[: len(values)]
    for axis, numbers in enumerate(values.T):
        own[:, axis] = numbers - origin[axis : axis + 1] if origin is not None and origin[axis] else numbers
    is_color = origin is None and values.shape[1] > 1
    if is_color and values.shape[1] == 3:
        own[:, 3] = 1
    # GPUs with fast maths cannot test for NaN.
    if (unknown := np.isnan(own)).any():
        own[unknown.any(axis=1)] = (0, 0, 0, not is_color)
    return texels


def _frame(array: FrameArray, origin: Array | None, length: int, number: int) -> Array:
    return _texels(array.frame(number), origin, length)


def _layout(texels: int) -> tuple[int, int]:
    """The width and height of a texture with room for so many."""
    height = math.ceil(texels / TEXTURE_SIDE)
    return math.ceil(texels / height), height


def _image(drawlist: DrawList, texels: AttributeBuffer) -> Sampler:
    width, height = _layout(len(texels.array))
    return Sampler(
        blob=drawlist.add_blob(texels.blob), width=width, height=height, type="float32", filter="nearest"
    )


def _padded(texels: Array) -> Array:
    return np.pad(texels, [(0, math.prod(_layout(len(texels))) - len(texels)), (0, 4 - texels.shape[1])])


def _numbered(count: int, repeats: int = 1) -> AttributeBuffer:
    return column(
        ("numbered", count, repeats), np.float32, 1, "index", lambda: np.arange(count).repeat(repeats)
    )


class RecordedSystem(ParticleSystem):
    """The particles of a recording."""

    def __init__(self, recording: Recording, *place: Any) -> None:
        self.recording = recording
        # Its own, not the scene's, so that the frames stay valid as other layers come and go.
        self.origin: Array = np.array(origin_of_box(*recording.positions.bounds()))
        super().__init__(*place)

    def _write_motion(self, timeline: Timeline) -> None:
        builder, recording = self.motion, self.recording
        builder.section = LAUNCH
        builder.require("state.glsl")
        builder.function("float birth_time()", "0.0")
        builder.function(
            "float lifetime()",
            builder.uniform("length", recording.emitter.lifetime, "Just over its length (s)."),
        )
        builder.uniform(
            "frames_origin",
            tuple(self.origin - builder.origin),
            "What the frames' positions are measured from.",
        )
        builder.uniform("end", recording.duration, "From this time on, it holds still (s).")
        builder.buffers["a_row"] = _numbered(recording.count)
        _declare(builder, _POSITIONS)
        builder.section = MOTION
        looks_back = recording.trail or recording.emitter.overlays
        builder.include("recording/frames.glsl", SEARCHES=looks_back, **{recording.ease.upper(): True})
        builder.launch["velocity"] = lambda: 0.0
        builder.launch["position"] = lambda: self.origin - builder.origin + self._first_positions()

    def _first_positions(self) -> Array:
        """Those that are absent at first count as at the centre."""
        positions = self.recording.positions
        texels = _texels(positions.frame(0), self.origin, self.node.count)
        return np.where(texels[:, 3:] > 0, positions.middle() - self.origin, texels[:, :3])

    def _write_looks(self) -> None:
        super()._write_looks()
        section, text = self.looks.own.pop()
        held = "Particle particle_at(float t) { return particle_within(clamp(t, 0.0, u_end)); }"
        self.looks.own += [
            Source(section, text.replace("particle_at(", "particle_within(")),
            Source(section, held),
        ]

    @property
    def is_parabola(self) -> bool:
        return True  # It has no forces. `CompiledRecording.reach` adds where it goes.

    @property
    def velocity_needs_shader(self) -> bool:
        return False

    def schedule(self, timeline: Timeline) -> Schedule:
        timing = super().schedule(timeline)
        size = self.node.emitter.size
        if (
            isinstance(size, FrameArray) and not size.is_copy
        ):  # A frame that is still unread may hold any size.
            timing["size"] = None
        return timing


@functools.lru_cache(maxsize=4)
def _chord_speeds(positions: weakref.ref[FrameArray], times: bytes) -> tuple[float, float]:
    """The least and greatest speed from a sampled frame to the next."""
    array, gaps, ends = positions(), np.diff(np.frombuffer(times)), [np.nan]
    assert array is not None
    for number in {min(each, len(gaps) - 1) for each in array.sampled() if len(gaps)}:
        step = np.subtract(array.frame(number + 1), array.frame(number), dtype=float)
        squares = np.einsum("ij,ij->i", step, step)
        ends += [np.sqrt(extreme.reduce(squares)) / gaps[number] for extreme in (np.fmin, np.fmax)]
    return float(np.nan_to_num(np.fmin.reduce(ends))), float(np.nan_to_num(np.fmax.reduce(ends)))


@value_range.register
def _range(system: RecordedSystem, of: str, drawlist: DrawList) -> tuple[float, float]:
    recording = system.recording
    if of == "age":
        return 0.0, recording.duration
    if of == "speed":
        low, high = _chord_speeds(weakref.ref(recording.positions), recording.frame_times.tobytes())
        return (0.0, 1.5 * high) if recording.ease == "smooth" else (low, high)
    low, high = (float(end["xyz".index(of)]) for end in recording.positions.bounds())
    return low, high


class CompiledRecording(CompiledEmitter):
    """Each of its draws reads the frames that it needs: two for the sprites, and more for a ribbon."""

    def __init__(self, recording: Recording, seed: int, stream: int) -> None:
        self._recording = recording
        super().__init__(recording.emitter, seed, stream)
        self.layer = recording
        self._held: list[AttributeBuffer] = []  # Keeps them alive, for the next edit to find.

    def _system(self, *place: Any) -> ParticleSystem:
        self._own = RecordedSystem(self._recording, *place)
        return self._own

    @property
    def editable(self) -> dict[str, Any]:
        return {}

    def uniform_groups(self, title: str) -> list[UniformGroup]:
        return [UniformGroup(self._recording, title, self.name)]

    def reach(self, directions: Array) -> Array:
        positions, emitter, origin = self._recording.positions, self._recording.emitter, self._own.origin
        axes, farthest = positions.shape[2], np.full(len(directions), -np.inf)
        for rows in positions.samples():
            centred = np.subtract(rows, origin[:axes]) if origin.any() else rows
            for start in range(0, len(rows), 1 << 15):
                along = directions[:, :axes].astype(centred.dtype) @ centred[start : start + (1 << 15)].T
                farthest = np.fmax(farthest, np.fmax.reduce(along, axis=1))
        radius = scalar_bounds(emitter.size)[1] / 2 if emitter.size_unit == "world" else 0.0
        return np.asarray(farthest + directions @ origin + radius * np.linalg.norm(directions, axis=1))

    def _origin_of(self, address: Address) -> Array | None:
        return self._own.origin if address == _POSITIONS else None

    def _streams(self, drawlist: DrawList) -> dict[str, str]:
        """Add a stream for each array, and return its ID by the name of its sampler."""
        recording, streams = self._recording, {}
        width, height = _layout(recording.count)
        times = recording.frame_times.tolist()
        for address, array in recording.frame_arrays.items():
            origin = self._origin_of(address)
            key = hashlib.sha256(
                f"{array.key} {origin is not None and origin.tolist()}".encode()
            ).hexdigest()[:16]
            feed = Feed(key, _NOTHING, functools.partial(_frame, array, origin, width * height))
            streams[_sampler(address)] = name = f"{self.name}.{name_of(address)}"
            drawlist.parts[f"stream:{name}"] = Stream(
                feed=drawlist.add_blob(feed),
                track=Track(times=times, values=list(range(len(times))), ease=recording.ease),
                period=recording.duration if recording.loop else None,
                end=recording.duration,
                width=width,
                height=height,
            )
        return streams

    def _history(self, address: Address, array: FrameArray, rows: Sequence[int]) -> AttributeBuffer:
        """Every frame of a few particles."""
        origin = self._origin_of(address)

        def read() -> Array:
            chosen = np.concatenate([array.frame(number)[list(rows)] for number in range(array.shape[0])])
            return _padded(_texels(chosen, origin, len(chosen)))

        self._held.append(
            column(("history", array.key, rows, origin is None), np.float32, 4, "as stored", read)
        )
        return self._held[-1]

    def _follow(self, drawlist: DrawList, overlay: CompiledOverlay) -> None:
        """Give an overlay all the frames of its own particles, in place of the streams."""
        draw, rows = drawlist.parts[f"draw:{overlay.name}"], overlay.rows
        for address, array in self._recording.frame_arrays.items():
            draw["textures"][_sampler(address)] = image = _image(
                drawlist, self._history(address, array, rows)
            )
        marks = _numbered(len(rows), draw["ranges"][0][1] // len(rows))
        draw["attributes"] |= attributes_of(drawlist, {"a_row": marks})
        draw["uniforms"][f"{overlay.name}.frames"] = ""
        drawlist.parts[f"uniforms:{overlay.name}.frames"] = {
            "u_frames_layout": [float(image["width"]), float(len(rows))],
            f"{_sampler(_POSITIONS)}_keys": [0.0, float(self._recording.positions.shape[0])],
        }

    def write(self, drawlist: DrawList) -> None:
        super().write(drawlist)
        recording, streams = self._recording, self._streams(drawlist)
        times, period = recording.frame_times, recording.duration
        spans = np.stack([times, np.append(times[1:], times[-1] + 1)], axis=1)
        clock = _image(
            drawlist, column(("spans", times.tobytes()), np.float32, 4, "seconds", lambda: _padded(spans))
        )
        width, height = _layout(recording.count)
        drawlist.parts[f"uniforms:{self.name}"]["u_frame_times_size"] = [
            float(clock["width"]),
            float(clock["height"]),
        ]
        drawlist.parts[f"uniforms:{self.name}.frames"] = {
            "u_frames_layout": [float(width), float(width * height)]
        }
        followers = {
            each.name: each for each in self.compiled_overlays if not isinstance(each.overlay, Arrows)
        }
        pasts = {each.name: each.seconds for each in self._own.ribbons}
        # One play follows another, with no overlap.
        repeats = Repeats(period=period, begin=0.0, end=period - 5e-8) if recording.loop else _ALWAYS
        for name in [key.removeprefix("draw:") for key in drawlist.parts if key.startswith("draw:")]:
            draw = drawlist.parts[f"draw:{name}"]
            draw["textures"], draw["uniforms"] = (
                draw["textures"] | {"u_frame_times": clock},
                dict(draw["uniforms"]),
            )
            drawlist.parts[f"schedule:{name}"] = drawlist.parts[f"schedule:{name}"] | {"repeats": repeats}
            if name in followers:
                self._follow(drawlist, followers[name])
                continue
            draw["uniforms"][f"{self.name}.frames"] = ""
            for sampler, stream in streams.items():
                draw["textures"][sampler] = Sampler(stream=stream, past=pasts.get(name, 0.0), type="float32")


compile_layer.register(Recording, CompiledRecording)
places.register(Recording, lambda recording: np.array(recording.positions.bounds()))
