"""The draw list: everything a player needs to draw any moment, as plain data.

There are two players: js/player/ in the browser, and headless/renderer.py. scripts/generate writes the browser's
types, js/drawlist.ts, from the TypedDicts and aliases here.

A draw list is a flat table of JSON *parts* and a table of binary *blobs* named by content hash. An edit sends
only the parts that differ, so what a slider changes is kept in small parts:

===============  ==================================================================================
``canvas``       `Canvas`
``camera``       `CameraPart`
``passes``       a list of `Pass`, run in order; the last one draws to the target ``"output"``
``draw:ID``      `Draw`: shaders, buffers and GL state, which change rarely
``schedule:ID``  `Schedule`: when the draw with the same ID is made, and how large its sprites get
``uniforms:ID``  `Uniforms`: a group of uniforms, each a flat list of numbers. Draws may share a group
``cache:ID``     `Cache`: a texture that outlives a frame. The draw with the same ID fills it, and is in no pass
``stream:ID``    `Stream`: images that are chosen by time, and fetched when they are needed
===============  ==================================================================================

A player supplies these inputs to any shader that declares them, and ignores uniforms that a shader does not use:

=================  ===============================================================================
``u_view``         mat4, world to eye
``u_projection``   mat4, eye to clip, for the aspect of the canvas's ``width`` and ``height``
``u_viewport``     vec2, size of the pass's target in device pixels
``u_pixel_ratio``  float, the target's height over the canvas's ``height``
``u_readback``     float, 1 when the output is read into memory (top row first, straight alpha) and
                   0 when it is shown on a page (premultiplied)
``u_time``         float, see `Repeats`
``u_time_origin``  float, the effect's time less ``u_time``: exactly a whole number of periods, or 0
``a_corner``       vec2, (+-1, +-1) at the corners of a sprite drawn as a quad; (0, 0) for a point
``a_vertex_id``    float, the vertex's row in the draw's buffers; the corners of a quad share their sprite's
``u_previous``     sampler2D, see `Cache`
=================  ===============================================================================
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

MAX_SIDE = 8192  # The most pixels along a side of a picture, after scaling.

# `Annotated` names the items of a list of fixed length, which is a tuple in TypeScript.
Vec3 = Annotated[list[float], "x", "y", "z"]
Rgba = Annotated[list[float], "red", "green", "blue", "alpha"]
Range = Annotated[list[int], "first", "count"]
LiveRange = Annotated[list[float], "rate", "start", "stop"]
BlendFactors = Annotated[list[int], "source", "destination", "source_alpha", "destination_alpha"]
Bits = Literal[32, 16, 8]
Filter = Literal["nearest", "linear"]
Uniforms = dict[str, list[float]]


class CanvasOrigin(TypedDict, total=False):
    """The point of the world that shaders measure positions from, if not (0, 0, 0). ``u_view`` allows for it."""

    origin: Vec3


class Canvas(CanvasOrigin):
    """The size of the picture in CSS pixels, and its timeline in seconds."""

    width: int
    height: int
    duration: float
    # "loop" wraps at `duration`. "once" rests there, then replays. "endless" never wraps, because its
    # layers share no short period; `duration` is then only the length of the scrubber.
    playback: Literal["loop", "once", "endless"]
    poster: float  # The time of the still picture that stands in for the live view.


class Track(TypedDict):
    """A value on the effect's clock. Outside its keys it holds the end values.

    At the share s of the way from one key to the next, the next key's weight is s for "linear", ``3s² - 2s³`` for
    "smooth", and 0 for "step".
    """

    times: list[float]  # Rising.
    values: list[float | list[float]]
    ease: Literal["linear", "smooth", "step"]


class CameraMotion(TypedDict, total=False):
    """How a camera moves with the effect's time. Its keys apply first, and then its spin."""

    keys: dict[str, Track]  # By the name of the field that each replaces.
    spin: float  # Degrees a second, anticlockwise about `up` through the target.


class CameraPart(CameraMotion):
    """A look-at camera, with a perspective or orthographic projection."""

    eye: Vec3
    target: Vec3
    up: Vec3
    fov: float  # Vertical, in degrees.
    near: float  # May be negative for an orthographic camera.
    far: float
    height: float | None  # The full height of an orthographic view; None for perspective.


class Probe(TypedDict):
    """A second program made from a draw's own vertex shader, to measure it.

    Its vertex shader is the draw's with ``main`` renamed ``draw_main``, then `vertex`. A function that already has
    that name is renamed first, and ``a_corner`` becomes a constant zero, which frees an attribute.
    """

    vertex: str
    fragment: str


class Shortcut(TypedDict):
    """A case in which sorting cannot change the picture. It holds while no control overrides one of `uniforms`."""

    head_on: bool  # Whether it needs the camera to look along the z axis.
    uniforms: list[str]


class Sort(TypedDict):
    """Draws of sprites that are made together, from far to near, where the first of them stands in the pass.

    A *group* is one call that a draw would make unsorted. `probe` puts each sprite's depth into a *step* from 0 to
    2²⁴ - 1. Occupied steps that follow one another without a gap, and span at most 8, count as their lowest, since
    rounding spreads a plane so far. Equal steps keep their unsorted order, and if all are equal, so does the pass.

    The sprites are cut into *buckets*, and each bucket is drawn group by group. Each blended sprite is a bucket, and
    so is each stretch of additive ones. That may take 256 calls, and one more for each turn of a blended draw among
    the blended ones, up to 2,048. Beyond that the buckets are slabs: the sprite of rank r among n is in slab
    ``floor(c * r / n) + floor(c * (step - lowest) / (highest - lowest + 1))``, where c is half of
    ``max(8, 256 // groups)``, rounded down.
    """

    draws: list[str]
    additive: list[str]  # Those whose order among themselves does not matter.
    # Drawn as points. `v_depth_step` is the step, or -1 for a sprite that is left out. Into a cleared, square RGBA8
    # target, it writes the step's bytes, lowest first, and then 255, at pixel number ``a_slot + u_slot.x``.
    # `u_slot.y` is the target's side, a power of two.
    probe: Probe
    shortcuts: list[Shortcut]


class PassOptions(TypedDict, total=False):
    sort: Sort


class Pass(PassOptions):
    """A render pass: the IDs of the draws that are made, in order, into one render target."""

    target: str  # Passes that name the same target share it, and agree on scale, bits and depth.
    scale: float  # A target's side is max(1, floor(output side * scale + 0.5)).
    bits: Bits  # Per channel; 32 and 16 are floats. A browser that lacks a format uses the next smaller.
    depth: bool
    clear: Rgba | None  # Premultiplied RGBA. Clearing also resets depth to 1.
    draws: list[str]


class Attribute(TypedDict):
    """A tightly packed vertex buffer, with `size` components for each vertex."""

    blob: str
    type: Literal["uint16", "float32"]  # Passed as floats, never normalised.
    size: int


class Sampler(TypedDict, total=False):
    """One of: an RGBA `blob` of `width` by `height`, an earlier pass's `target`, a `cache` or a `stream`.

    A player binds, and fills caches for, only the samplers that the linked program uses.
    """

    blob: str
    width: int
    height: int
    type: Literal[
        "uint8", "float32"
    ]  # Of a blob's channels; "uint8" if absent. Floats are sampled "nearest".
    target: str
    cache: str  # Its contents as of ``u_time - delay``.
    delay: float
    stream: str
    past: float  # How many seconds of the stream it holds, besides the present.
    filter: Filter  # Always clamped to the edge, with no mipmaps.


class Stream(TypedDict):
    """An RGBA32F image for each key of a track. That of key k is the blob ``FEED/k``, which a list need not include.

    Its time is the effect's, or with a period its phase (see `Clock`), and stops at `end`. A sampler of it holds the
    images of the two keys around that time, and of any further ones that its `past` reaches, stacked earliest first.
    The player gives the first of those keys and their number to the vec2 uniform named after the sampler, with
    ``_keys`` added. It draws no picture until it has them.
    """

    feed: str  # The name of a `Feed` among the blobs.
    track: Track  # Its values number the keys from 0.
    period: float | None
    end: float
    width: int
    height: int


class Program(TypedDict):
    """A vertex and a fragment shader, as blobs of UTF-8 GLSL."""

    vertex: str
    fragment: str


class Cache(TypedDict):
    """An RGBA32F texture that holds what a shader has worked out so far, so that later frames can go on from it.

    Its contents as of a time are those of the *tick* ``floor(time / interval)``. To make them, a player starts from
    the contents of any earlier tick, or from zeros, and repeats this pass until `progress` lights no pixel: clear
    a second texture to zeros, make the cache's draw into it as points with ``u_time = tick * interval`` and the
    contents so far in ``u_previous``, and swap the two. The result is the same from whichever tick it starts, so a
    player may keep or drop contents as it likes, and no picture changes.

    The draw gets the ``u_time_origin`` of the run that reads the cache, and it counts as one of its uniforms.
    Contents stay valid while the draw's shaders, and the attributes, uniforms and samplers that they use, stay the
    same. A player that cannot draw into floats makes no caches, and puts ``#define NO_CACHES`` after the first line
    of each vertex shader that has a sampler for one.
    """

    width: int
    height: int
    interval: float  # A power of two.
    # Ticks that are multiples of this are worth passing through and keeping, for seeking backwards. 0: none are.
    checkpoints: int
    # Drawn like the cache's draw, with the new contents in ``u_previous``, into a cleared 256 x 1 RGBA8 target. It
    # lights a pixel if work is left. The leftmost lit pixel's place, from 0 to 1, is the share that is done.
    progress: Program


class Draw(TypedDict):
    """A shader program with its inputs and GL state."""

    vertex: str  # Blobs of UTF-8 GLSL.
    fragment: str
    attributes: dict[str, Attribute]
    indices: str | None  # A blob of uint32.
    textures: dict[str, Sampler]
    uniforms: dict[str, str]  # Group ID -> the suffix that this shader adds to the group's uniform names.
    # A sprite is one vertex. The player draws points, or repeats each vertex four times for quads.
    primitive: Literal["sprites", "triangles", "triangle_strip", "lines"]
    ranges: list[Range]  # One draw call each. They count indices, or vertices if there are no indices.
    blend: BlendFactors | None  # The arguments of glBlendFuncSeparate. None turns blending off.
    depth_test: bool  # LEQUAL.
    depth_write: bool
    cull: bool  # Back faces; anticlockwise is front.
    # Counts the live sprites. Drawn as points, blended ONE, ONE into a cleared 256 x 256 RGBA8 target with
    # `a_slot` (vertex number mod 65536) and `u_slot` (vertices submitted before this call, less the call's
    # first vertex, mod 65536), it adds 1 to the red byte of some pixel for each.
    live_count: Probe | None


class Clock(TypedDict):
    """A uniform that holds ``t - offset``, or with a period its phase, taken in float64.

    The phase is ``max(0, mod(t - offset + e, period) - e)``, with a mod that is never negative. The nudge
    ``e = min(1e-7, 1e-4 * period)`` makes a whole number of periods read 0 whichever way it was rounded.
    """

    offset: float
    period: float | None


class Repeats(TypedDict):
    """How often a draw is made, and with which ``u_time``.

    Without a period it is made once, at ``t``. With a period it is made at ``phase + k * period`` for each whole
    k, latest first. Times before `begin` or after `end` are skipped.
    """

    period: float | None
    begin: float
    end: float


class SizeBound(TypedDict):
    """No sprite is wider than ``pixels * pixel ratio + world * device pixels per world unit + 2``.

    Under perspective, a world unit is measured at the near plane. Up to 64, sprites are drawn as points.
    """

    pixels: float
    world: float


class Schedule(TypedDict):
    """How a draw depends on the time, and a bound on the size of its sprites."""

    repeats: Repeats | None  # None: once, with u_time = t.
    clocks: dict[str, Clock]  # By the name of the uniform.
    # Only sprites from floor(rate * u_time + start) up to, but not including, ceil(rate * u_time + stop) can
    # be alive. A player may skip the rest; the picture is the same.
    live_range: LiveRange | None
    size: SizeBound | None  # None: always quads.


# The type of each part. A name that ends in a colon is followed by an ID.
PARTS: dict[str, object] = {
    "canvas": Canvas,
    "camera": CameraPart,
    "passes": list[Pass],
    "draw:": Draw,
    "schedule:": Schedule,
    "uniforms:": Uniforms,
    "cache:": Cache,
    "stream:": Stream,
}


@dataclass(frozen=True, eq=False)
class Blob:
    """Bytes and the hash that names them."""

    key: str
    data: memoryview

    @classmethod
    def of(cls, content: str | NDArray[Any]) -> Blob:
        array = np.frombuffer(content.encode(), np.uint8) if isinstance(content, str) else content
        data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
        return cls(hashlib.sha256(data).hexdigest()[:16], data)

    @property
    def text(self) -> str:
        return str(self.data, "utf-8")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.key, bytes(self.data))


@dataclass(frozen=True, eq=False)
class Feed(Blob):
    """Stands in for the images of a `Stream`. `read` makes one, or raises a ValueError that says why it cannot."""

    read: Callable[[int], NDArray[Any]]
    _latest: dict[int, NDArray[Any]] = field(default_factory=dict)

    def image(self, number: int) -> Blob:
        return Blob(f"{self.key}/{number}", self.read(number).data.cast("B"))

    def joined(self, numbers: range) -> memoryview:
        """Several images, one after another. They are kept for the next call, which usually wants most of them."""
        known = dict(self._latest)
        images = {number: known[number] if number in known else self.read(number) for number in numbers}
        if not images.keys() <= known.keys():
            self._latest.clear()
            self._latest.update(images)
        return np.concatenate(list(images.values())).data.cast("B")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.key, bytes(self.data), self.read)


def _unpickled(kind: type[Blob], key: str, data: bytes, *rest: Any) -> Blob:
    return kind(key, memoryview(data), *rest)


@dataclass
class DrawList:
    """Parts and blobs. They are never changed once built, so two draw lists may share them."""

    parts: dict[str, Any] = field(default_factory=dict)
    blobs: dict[str, Blob] = field(default_factory=dict)

    def add_blob(self, blob: Blob) -> str:
        """Add a blob, and return its name."""
        self.blobs[blob.key] = blob
        return blob.key

    def include(self, other: DrawList) -> None:
        self.parts.update(other.parts)
        self.blobs.update(other.blobs)
