"""A recording: particles whose positions are given frame by frame."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import numpy as np

from ...messages import short_repr
from .. import limits
from ..properties.addresses import Address
from ..properties.arrays import Array, frozen, numbers
from ..properties.base import REQUIRED, Property
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag, Option, one_or_several
from ..values.by_value import ByValue
from ..values.frames import FrameArray, Meaning, shape_of
from .base import Layer
from .emitter import Emitter
from .overlays import Arrows
from .ribbon import Ribbon

P = TypeVar("P", bound=Property)
TEXTURE_SIDE = 4096  # The frames that one draw reads share a texture.
_FINEST_GAP = 2e-6  # Between two frames, as a share of their time. Shaders keep time in float32.


def _positions(value: Any, where: str) -> FrameArray:
    return value if isinstance(value, FrameArray) else FrameArray(value, "position", where)


def _times(value: Any, where: str) -> Array:
    times = frozen(numbers(value, where, "a time in seconds for each frame"), np.float64)
    if times.ndim != 1:
        raise ValueError(f"{where} needs a time in seconds for each frame, got {short_repr(value)}.")
    if len(late := np.flatnonzero(np.diff(times) <= 0)):
        frame = late[0] + 1
        raise ValueError(
            f"{where} must rise, but frame {frame} is at {times[frame]:g} s and the one before "
            f"at {times[frame - 1]:g} s."
        )
    return times


def _ribbons(value: Any, where: str) -> Ribbon | tuple[Ribbon, ...] | None:
    listed = one_or_several(value, where, limits.CHILDREN, "ribbons")
    for item in listed:
        if not isinstance(item, Ribbon):
            raise TypeError(f"{where} takes one Ribbon(...) or a list of them, got {short_repr(item)}.")
    return tuple(listed) if len(listed) > 1 else next(iter(listed), None)


def _as_in_emitter(declared: P, **changes: Any) -> P:
    """A copy of an emitter's declaration. It takes no `Keyframes`, which a particle would read only at launch."""
    own = copy.copy(declared)
    vars(own).update(keyed=False, keyword_only=True, **changes)
    return own


class Recording(Layer):
    """Particles that move as you computed: ``Recording(positions, fps=30)``, with an emitter's looks.

    `positions` is (frames, particles, 2 or 3): lists, an array, or anything that gives a frame as ``positions[i]``
    and has a `shape`. NaN hides a particle. `color` and `size` may also have a value for each frame and particle.
    """

    positional = True
    frames_itself = True

    # fmt: off
    positions = CustomProperty(
        REQUIRED, _positions, "Where each particle is in each frame, as (frames, particles, 2 or 3). NaN hides one.",
        group=None, affects={"timing"})
    fps = NumericProperty(
        30.0, "scalar", "Frames a second, unless `times` are given.",
        unit="1/s", soft_range=(1, 120), min=1e-6, max=1e6, group="Time", affects={"timing"})
    times = CustomProperty(
        None, _times, "The time of each frame, in seconds. They rise, and may be uneven.",
        group=None, affects={"timing"})
    ease = Option(
        "linear", ("linear", "smooth", "step"), "How particles get from one frame to the next.",
        group="Time", affects={"timing"})
    loop = Flag(False, "Start again at the end, or hold the last frame.", group="Time", affects={"timing"})
    period = NumericProperty(
        None, "scalar", "The length of one play. By default frames / fps, or the last of the `times`.",
        unit="s", soft_range=(0.1, 60), min=0.001, max=limits.KEY_TIME, group="Time", unset="auto", affects={"timing"})
    # fmt: on

    size = _as_in_emitter(Emitter.properties["size"])
    size_unit = _as_in_emitter(Emitter.properties["size_unit"])
    aspect = _as_in_emitter(Emitter.properties["aspect"])
    color = _as_in_emitter(Emitter.properties["color"])
    intensity = _as_in_emitter(Emitter.properties["intensity"])
    texture = _as_in_emitter(Emitter.properties["texture"])
    texture_index = _as_in_emitter(Emitter.properties["texture_index"])
    filter = _as_in_emitter(Emitter.properties["filter"])
    blend = _as_in_emitter(Emitter.properties["blend"])
    depth_write = _as_in_emitter(Emitter.properties["depth_write"])
    soft = _as_in_emitter(Emitter.properties["soft"])
    facing = _as_in_emitter(Emitter.properties["facing"])
    mesh = _as_in_emitter(Emitter.properties["mesh"])
    rotation = _as_in_emitter(Emitter.properties["rotation"])
    spin = _as_in_emitter(Emitter.properties["spin"])
    stretch = _as_in_emitter(Emitter.properties["stretch"])
    overlays = _as_in_emitter(Emitter.properties["overlays"])
    trail = _as_in_emitter(
        Emitter.properties["trail"],
        function=_ribbons,
        help="A Ribbon behind each particle. A list gives several.",
        holds=(Ribbon,),
        group="Motion",
    )

    _emitter: tuple[int, Emitter] | None = None

    @property
    def count(self) -> int:
        """How many particles it has."""
        return int(self.positions.shape[1])

    @property
    def frame_times(self) -> Array:
        """The time of each frame, from `times` or `fps`."""
        return np.asarray(np.arange(self.positions.shape[0]) / self.fps if self.times is None else self.times)

    @property
    def duration(self) -> float:
        """The `period` in force."""
        if self.period is not None:
            return float(self.period)
        if self.times is None or len(self.times) == 1:
            return float(self.frame_times[-1] + 1 / self.fps)
        # Without interpolation, the last frame needs a turn of its own.
        return float(self.times[-1] + (self.times[-1] - self.times[-2]) * (self.ease == "step"))

    @property
    def frame_arrays(self) -> dict[Address, FrameArray]:
        """Everything that it has for each frame."""
        values: dict[Address, Any] = {(name,): getattr(self, name) for name in ("positions", "color", "size")}
        values |= {(*at, "of"): value.of for at, value in values.items() if isinstance(value, ByValue)}
        return {address: value for address, value in values.items() if isinstance(value, FrameArray)}

    @property
    def emitter(self) -> Emitter:
        """The emitter that it is drawn as, less the motion. Its `position` is the box that holds the particles."""
        if self._emitter is None or self._emitter[0] != self.revision:
            own = ("positions", "fps", "times", "ease", "loop", "period")
            looks = {name: value for name, value in self.arguments().items() if name not in own}
            # A life ends just before its lifetime, and the last frame must lie within it.
            timing = {"launch_time": 0, "lifetime": self.duration * (1 + 4e-6), "loop": False}
            low, high = self.positions.bounds()
            if (
                self.positions.shape[2] == 3 and not self.positions.is_copy
            ):  # Unread frames may leave a plane.
                high = high + max(1e-6 * np.abs([low, high]).max(), limits.SMALLEST)
            emitter = Emitter(count=self.count, position=(tuple(low), tuple(high)), **timing)
            emitter._trait_values.update(
                looks
            )  # Not converted again, so that both hold the very same values.
            emitter._check()
            self._emitter = self.revision, emitter
        return self._emitter[1]

    @property
    def family(self) -> Iterator[Layer]:
        yield self  # Its `mesh` is a shape, not a child.

    @property
    def particles(self) -> int:
        return self.count

    @property
    def repeats(self) -> tuple[float, ...]:
        return (self.duration,) if self.loop else ()

    @property
    def ends(self) -> float | None:
        return None if self.loop else self.duration

    @property
    def poster_hint(self) -> tuple[int, float]:
        times = self.frame_times
        return self.count, min(float(times[len(times) // 2]), self.duration)

    def frames_in_a_ribbon(self) -> int:
        """The most frames that one picture of its longest ribbon reads."""
        times, seconds = self.frame_times, max((each.seconds for each in self.emitter.ribbons), default=0.0)
        return int((np.arange(len(times)) - np.searchsorted(times, times - seconds)).max()) + 4

    def keep_frames(self, numbers: range) -> None:
        """Drop all other frames. A picture that has been drawn, and reads only these, stays as it is."""
        kept: dict[str, Any] = {
            name: value.replace(limits=(value.low, value.high))
            for name in ("color", "size")
            if isinstance(value := getattr(self, name), ByValue) and None not in (value.low, value.high)
        }
        for address, array in self.frame_arrays.items():
            name, excerpt = str(address[0]), array.excerpt(numbers)
            kept[name] = kept.get(name, getattr(self, name)).replace(of=excerpt) if address[1:] else excerpt
        self.update(**kept, times=self.frame_times[numbers], fps=self.defaults["fps"], period=self.duration)

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        given = dict(given)
        count = shape_of(given.get("positions", self._trait_values.get("positions")))[1:2]
        axes: dict[Meaning, int] = {"color": 3, "size": 2}
        for name, wanted in axes.items():
            value, shape = given.get(name), shape_of(given.get(name))
            is_column = shape[1:] == (1,) and count != (1,)
            if len(shape) >= wanted and not is_column and not isinstance(value, FrameArray):
                given[name] = FrameArray(value, name, f"Recording.{name}")
            elif (
                isinstance(value, ByValue)
                and len(shape_of(value.of)) == 2
                and not isinstance(value.of, FrameArray)
            ):
                given[name] = value.replace(of=FrameArray(value.of, "number", f"Recording.{name}"))
        return super()._convert(given)

    def _check_times(self) -> None:
        times, frames = self.frame_times, self.positions.shape[0]
        if self.times is not None and self.fps != self.defaults["fps"]:
            raise ValueError("Recording.fps and `times` both say when the frames are. Give one of them.")
        if len(times) != frames:
            raise ValueError(f"Recording.times needs one time for each frame ({frames}), got {len(times)}.")
        advice = "Subtract the first time, and scale them to the seconds that it should play for."
        if times[0] < 0 or times[-1] > limits.KEY_TIME:
            raise ValueError(
                f"Recording.times run from {times[0]:g} to {times[-1]:g} s, and an effect's clock from 0 to "
                f"{limits.KEY_TIME:g} s. {advice}"
            )
        if len(close := np.flatnonzero(np.diff(times) < _FINEST_GAP * times[1:])):
            raise ValueError(
                f"Recording: frames {close[0]} and {close[0] + 1} are too close for a shader's clock to tell apart "
                f"at {times[close[0]]:g} s. Take fewer frames, or start the times at 0."
            )

    def _check_history(self) -> None:
        """Raise unless the frames that each draw reads fit into a texture."""
        side, frames = TEXTURE_SIDE, self.positions.shape[0]
        lines = math.ceil(self.count / side)
        if 2 * lines > side:
            raise ValueError(
                f"Recording.positions has {self.count:,} particles; the limit is {side**2 // 2:,}."
            )
        if self.trail and (read := min(self.frames_in_a_ribbon(), frames)) * lines > side:
            raise ValueError(
                f"Recording.trail reaches back over {read:,} frames, and for {self.count:,} particles the limit is "
                f"{side // lines:,}. Shorten the Ribbon."
            )
        for overlay in self.emitter.overlays:
            if isinstance(overlay, Arrows) and overlay.of == "acceleration":
                raise ValueError(
                    "Recording.overlays: particles go straight from frame to frame, so Arrows can show only "
                    "their velocity."
                )
            if (
                not isinstance(overlay, Arrows)
                and (points := len(overlay.rows(self.count)) * frames) > side**2
            ):
                raise ValueError(
                    f"Recording.overlays: {type(overlay).__name__} would hold {points:,} positions, and the limit "
                    f"is {side**2:,}. Follow fewer particles."
                )

    def _check(self) -> None:
        self._check_times()
        for address, array in self.frame_arrays.items():
            if array.shape[:2] != self.positions.shape[:2]:
                raise ValueError(
                    f"Recording.{address[0]} needs a value for each frame and particle, {self.positions.shape[:2]}; "
                    f"got shape {array.shape}."
                )
        try:
            self.emitter  # noqa: B018  # Making it checks the looks.
        except ValueError as error:
            raise ValueError(str(error).replace("Emitter", "Recording")) from None
        self._check_history()
