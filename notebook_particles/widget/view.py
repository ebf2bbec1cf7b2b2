"""The live view."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..capture.embedding import streamed_bytes
from ..capture.frame import Frame
from ..capture.frames import SCALE
from ..compile import compile_scene
from ..headless.render import scaled_size
from ..inspection.fit_camera import fit_camera
from ..model.properties.node import SCENE_LOCK, Node
from ..model.scene import TIME, Scene
from ..model.values.frames import EMBEDDED
from . import camera_sync, kernel, lifecycle
from .backup import LARGEST, backup
from .capturing import Capture
from .display import WithStill
from .drawlist_sync import DrawListSync, Streamer, answer
from .inspector import Inspector
from .links import Links
from .page import inline_page
from .slider import ValueSlider
from .throttle import pace

STATIC = Path(__file__).with_name("static")
TIMEOUT = TIME.replace(min=1e-3)


class Finite(traitlets.TraitType):  # type: ignore[type-arg]  # Not generic in traitlets 5.7.
    def validate(self, obj: Any, value: Any) -> float:
        return float(TIME.convert(value, f"View.{self.name}"))


class Playhead(Finite):
    """Assigning always seeks, even to the value that it has: the browser's clock may have moved on."""

    def __set__(self, obj: Any, value: float) -> None:
        with obj.hold_sync():
            super().__set__(obj, value)
            obj._seek = uuid.uuid4().hex[:8]


class View(WithStill, lifecycle.LeftOpenAtExit, anywidget.AnyWidget):
    """An effect playing in the notebook. It follows every edit; `Effect.view` makes one.

    Attributes
    ----------
    effect : Effect
        What it shows.
    time : float
        Seconds. Assign to seek. The browser writes it back on pause, scrub and step, and not while playing.
    playing : bool
    speed : float
        Seconds of the effect for each real second.
    note : str
        Plain text shown over the picture.
    clicked : dict or None
        The last click on the paused picture: ``x`` and ``y``, in the effect's pixels from the top left,
        and ``time``. A click on a particle puts its launch values and its state in `note`.
    shader_error : dict or None
        While a shader fails in the browser: its ``draw``, its ``stage`` and the driver's ``log``.
    """

    # Text, not paths: for a path, anywidget adds a file watcher that keeps every instance alive.
    _esm = (STATIC / "widget.js").read_text("utf-8")
    _css = (STATIC / "widget.css").read_text("utf-8")

    time = Playhead(0.0).tag(sync=True)
    playing = traitlets.Bool(True).tag(sync=True)
    speed = Finite(1.0).tag(sync=True)
    note = traitlets.Unicode().tag(sync=True)
    clicked: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)
    shader_error: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)

    # Names the latest seek.
    _seek = traitlets.Unicode().tag(sync=True)
    # The user's latest camera, with an ID that comes back as ``_steered`` once the draw list reflects it.
    _steering: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)
    # The ``x``, ``y`` and ``radius`` of the particle that the note is about. The note then moves under the bar.
    _ring: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)
    # The picture that `capture` is waiting for.
    _capture: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)
    # Nobody else holds this view, so the browser should say when it no longer shows it.
    _disposable = traitlets.Bool(False).tag(sync=True)

    _unwatch: Callable[[], None] | None = None
    _inspector: Inspector | None = None

    def __init__(self, effect: Scene, **traits: Any) -> None:
        if unknown := traits.keys() - set(self.class_trait_names()):
            raise TypeError(f"A view has no trait {min(unknown)!r}. It takes time, playing, speed and note.")
        self.effect = effect
        self._drawlist_sync = DrawListSync()
        self._home = camera_sync.Home(effect)
        self._links = Links(self._changed)
        self._streamer, self._opening_time = Streamer(), TIME.convert(traits.get("time", 0.0), "View.time")
        self._steered = ""
        self._unsent: set[str] = set()
        self._pending: Capture | None = None
        with SCENE_LOCK:
            self._update_drawlist()  # marimo reads the state before `open` is called.
        super().__init__(**traits)
        self.on_msg(View._on_message)
        self._unwatch = effect.watch(self._edited)
        lifecycle.watch_cells()

    def capture(self, t: float | None = None, scale: float = 1, *, timeout: float = 10) -> Frame:
        """The browser's own picture at `t` seconds, or else at `time`. The view plays on undisturbed.

        Raises TimeoutError when no browser has sent anything for `timeout` seconds.
        """
        t = self.time if t is None else TIME.convert(t, "t")
        scale = SCALE.convert(scale, "scale")
        capture = Capture(t, *scaled_size(self.effect.width, self.effect.height, scale))
        with kernel.poll_comm(self.model_id, capture.receive) as poll:
            try:
                self._pending, self._capture = capture, capture.request
                self._send_changes()
                capture.wait(poll, TIMEOUT.convert(timeout, "timeout"))
            finally:
                self._pending = self._capture = None
        return Frame(capture.pixels, time=t, scale=scale, renderer=capture.renderer, scene=self.effect)

    def slider(
        self, node: Node | str, address: str | Sequence[str | int], **options: Any
    ) -> ipywidgets.Widget:
        """An ordinary ipywidgets slider for one number or range, which also follows assignments in Python.

        Where the value is only a uniform, the picture moves without waiting for the kernel.

        Parameters
        ----------
        node
            A layer or child, or its name; the effect; or its camera.
        address
            A property's name, or a path into it: ``"size"``, ``"velocity.speed"``, ``"position.y"``, or a tuple
            such as ``("force", 0, "strength")``.
        options
            The slider's own keywords, such as `min`, `max`, `step` and `description`.
        """
        return ValueSlider(self, node, address, options).widget

    def drive(
        self,
        control: ipywidgets.Widget,
        binding: Mapping[str, Any],
        axis: int = 0,
        span: tuple[float, float] | None = None,
        digits: int | None = None,
    ) -> None:
        """Let a slider or colour picker move the picture inside the browser, even while the kernel is busy.

        This changes only the picture, and only until Python catches up. So first give the control an observer
        that makes the same edit to the effect. The link lasts until the control is closed or linked anew.

        Parameters
        ----------
        binding
            An entry of `notebook_particles.compile.bindings.bindings`.
        axis
            Which of a vector's x, y and z, or of a colour's red, green, blue and alpha, a slider sets.
        span
            The numbers that a slider's two ends stand for, if not its own `min` and `max`.
        digits
            The decimal places that the observer keeps. Rounding alike spares the view a second drawing.
        """
        self._links.add(control, binding, axis, span, digits)

    def __repr__(self) -> str:
        return f"View(time={self.time:g}, playing={self.playing}, speed={self.speed:g})"

    @property
    def _still_time(self) -> float | None:
        return None if self.playing else self.time

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if kernel.unattended():
            if streamed_bytes(compile_scene(self.effect)) > EMBEDDED:  # The still stands alone.
                return {"text/plain": repr(self)}, {}
            playback = {"time": self.time, "playing": self.playing, "speed": self.speed}
            return inline_page(self.effect, repr(self), playback=playback)
        lifecycle.release_with_cell(self._release)
        return super()._repr_mimebundle_(**kwargs)

    @property
    def model_id(self) -> str:
        # A released view opens again when it is next needed.
        if self.comm is None and self._unwatch:
            self.layout.open()
            self.open()
        return str(super().model_id)

    def open(self) -> None:
        with SCENE_LOCK:
            if self.comm is None:
                self._update_drawlist()
            super().open()

    def close(self) -> None:
        """Remove the view from the page, and stop following the effect."""
        if self._unwatch:
            self._unwatch()
            self._unwatch = None
        self._disconnect()

    def _release(self) -> None:
        """Let the view be collected, unless a box shows it."""
        if not lifecycle.in_a_box(self):
            self._disconnect()

    def _disconnect(self) -> None:
        with SCENE_LOCK:
            if self.comm is None:
                return
            super().close()
            del self._repr_mimebundle_
            self.layout.close()
            self._drawlist_sync = DrawListSync()

    def get_state(
        self, key: str | Iterable[str] | None = None, drop_defaults: bool = False
    ) -> dict[str, Any]:
        synced = self._drawlist_sync.state
        keys = [*self.keys, *synced] if key is None else [key] if isinstance(key, str) else list(key)
        state = {name: synced.get(name) for name in keys if not self.has_trait(name)}
        return {**super().get_state([name for name in keys if name not in state], drop_defaults), **state}

    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        if key is None or self.comm is None:
            super().send_state(key)
        else:
            with SCENE_LOCK:
                self._unsent.update([key] if isinstance(key, str) else key)
            self._changed()

    def _edited(self) -> None:
        self._home.follow(self.effect)
        self._changed()

    def _changed(self) -> None:
        if self.comm is not None and not self._holding_sync:
            pace(self._send_changes)

    def _send_changes(self) -> None:
        with SCENE_LOCK:
            if self.comm is not None:
                keys, self._unsent = [*self._update_drawlist(), *self._unsent], set()
                super().send_state(keys)

    def _update_drawlist(self) -> list[str]:
        extras = {"_home": self._home.camera, "_steered": self._steered, **self._links.state()}
        times: list[Any] = [self._opening_time, *([self._pending.request["time"]] if self._pending else [])]
        return self._drawlist_sync.update(
            self._streamer.with_moments(compile_scene(self.effect), times), extras
        )

    @traitlets.observe("clicked")
    def _on_click(self, change: Any) -> None:
        if click := change["new"]:
            self._inspector = self._inspector or Inspector(self)
            self._inspector.inspect(click["x"], click["y"], click["time"])

    @traitlets.observe("_steering")
    def _on_steering(self, change: Any) -> None:
        if steer := change["new"]:
            self._move_camera(lambda: camera_sync.steer(self.effect, steer["camera"]))
            self._steered = steer["id"]
            self._changed()

    def _move_camera(self, move: Callable[[], object]) -> None:
        try:
            with camera_sync.by_user():
                move()
        except Exception as error:
            self._show_failure(error)

    def _show_failure(self, error: Exception) -> None:
        """For an error while no cell is running, when the view is the only place where the user would see it."""
        self.send({"failure": f"{type(error).__name__}: {error}"})

    def _on_message(self, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        match message.get("kind"):
            case "fit":
                self._move_camera(lambda: fit_camera(self.effect))
            case "paused" if message["seek"] == self._seek and not self.playing:
                self.set_trait("time", message["time"])
            case "capture" if pending := self._pending:
                pending.receive(message, buffers)
            case "images":
                self.send(*answer(compile_scene(self.effect), message))
            case "ping":
                self.send({"pong": True})
            case "backup":
                is_small = streamed_bytes(compile_scene(self.effect)) <= LARGEST
                self.send({"backup": backup(self.effect) if is_small else None})
            case "unseen":
                self.close()
