"""The effect: a scene, with the methods that show, save and inspect it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .capture import frames
from .capture.frame import Frame
from .compile.particles.overlays import check_followable, compiled_overlays
from .compile.scene import compiled_layers
from .compile.shader.overrides import ShaderOverride
from .headless.shader_log import diagnose
from .inspection import value_ranges  # noqa: F401  # It registers how default limits are measured.
from .inspection.fit_camera import fit_camera
from .inspection.launch_values import parent_indices
from .inspection.listings import Buffers, Shaders, list_buffers, list_shaders
from .inspection.state import State, read_launch_values, read_lost, read_state
from .inspection.systems import particle_systems
from .inspection.trajectory import Trajectory, read_trajectory
from .model.layers.base import Layer
from .model.properties.arrays import Array
from .model.scene import Scene

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

    from numpy.typing import ArrayLike

    from .inspection.stats import Stats
    from .model.appearance.sheets import SpriteSheet
    from .widget.controls import Controls
    from .widget.editor import ShaderEditor
    from .widget.view import View


class Effect(Scene):
    """Emitters and meshes on one canvas. Left at the end of a notebook cell, it plays.

    ``Effect(*layers, width=640, height=480, background="black", camera=None, seed=0, bloom=None, duration=None)``
    """

    # The edited shaders after the last change that went through, for telling what the next one alters.
    _accepted_edits: Mapping[tuple[Layer, str], ShaderOverride] = {}

    def __init__(self, /, *layers: Layer, **given: Any) -> None:
        super().__init__(*layers, **given)
        if given.get("camera") is None and any(layer.frames_itself for layer in self.layers):
            self.fit_camera()

    def view(self, **traits: Any) -> View:
        """A new live view, with `time`, `playing` and `speed` traits."""
        from .widget.view import View

        return View(self, **traits)

    def controls(self) -> Controls:
        """A live view beside sliders for every property."""
        from .widget.controls import Controls

        return Controls(self)

    def shader_editor(self, layer: int | str | Layer | None = None) -> ShaderEditor:
        """A live view beside its GLSL, opened at `layer`. What you type there becomes that layer's `shader`."""
        from .widget.editor import ShaderEditor

        return ShaderEditor(self, None if layer is None else self.layers[self._layer_number(layer)])

    def render(self, t: float | None = None, scale: float = 1) -> Frame:
        """The picture at `t` seconds, or at a representative moment, drawn without a browser.

        `scale` multiplies the width and height: the same picture, sharper.
        """
        return next(self.frames([t], scale))

    def frames(
        self, times: Iterable[float | None], scale: float = 1, *, executor: Executor | None = None
    ) -> Iterator[Frame]:
        """A `Frame` for each time, made as it is asked for, of the effect as it is now.

        Frames are independent, so any `executor` can share the work: processes, Dask or Ray.
        """
        return frames.render_frames(self, times, scale, executor)

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Write a picture, animation, video, web page or effect file, by the suffix of `path`.

        Animations take `duration` (by default one loop), `fps`, `scale` and `executor`; stills take `t` and
        `scale`. If it fails, any earlier file is left whole.
        """
        from .files import save

        save(self, path, **options)

    def to_code(self) -> str:
        """Python source that rebuilds this effect, pixel for pixel, in a variable named ``effect``."""
        from .formats.code import to_code

        return to_code(self)

    def to_html(self, title: str | None = None) -> str:
        """A web page that plays this effect, with sliders. It needs no kernel and no network."""
        from .widget.page import standalone_html

        return standalone_html(self, title)

    def sprite_sheet(self, rows: int, cols: int, **options: Any) -> SpriteSheet:
        """One loop, baked into a `SpriteSheet` of `rows` by `cols` frames. Takes `duration` and `scale`."""
        from .capture.baking import sprite_sheet

        return sprite_sheet(self, rows, cols, **options)

    def state(self, t: float | None = None) -> State:
        """Every particle's position, velocity, age, alpha and size at `t`, read back from the shader."""
        return read_state(*particle_systems(self), self.moment(t))

    def trajectory(self, particles: ArrayLike, times: ArrayLike) -> Trajectory:
        """What `state` gives for these rows at each of these times, as arrays of (particles, times, ...).

        Where generations overlap, each row follows the life that it holds at the first time, to its end.
        One number for `particles`, instead of a list, leaves that axis out.
        """
        return read_trajectory(*particle_systems(self), particles, times)

    def stats(self, t: float | None = None) -> Stats:
        """The work in the picture at `t`, by layer: draw calls, vertices, primitives, fragments and bytes."""
        from .inspection.stats import read_stats

        return read_stats(self, self.moment(t))

    def lost(self) -> dict[str, int]:
        """How many particles are hidden at some age because their path could not be followed, by reason."""
        return read_lost(self)

    def attributes(self, layer: int | str | Layer | None = None) -> dict[str, Array]:
        """Each particle's launch values by property name, as the shader sees them. Needs no GL.

        For one `layer` without children, the keys are keywords of `Emitter`. Otherwise `layer` and `parent`
        are added, and a child's values are relative to its parent.
        """
        drawlist, systems = particle_systems(self)
        if layer is not None:
            number = self._layer_number(layer)
            systems = [(n, system) for n, system in systems if n == number]
        return read_launch_values(drawlist, systems) | (
            parent_indices(systems) if layer is None or len(systems) > 1 else {}
        )

    def buffers(self) -> Buffers:
        """The buffers that the GPU is given: name, dtype, shape, bytes and decoding."""
        return list_buffers(compiled_layers(self))

    @property
    def shaders(self) -> Shaders:
        """The exact GLSL that runs, in the browser and here: a `vertex` and `fragment` source for each draw."""
        return list_shaders(compiled_layers(self))

    def fit_camera(self) -> None:
        """Move the camera, keeping its direction, so that every path is in view, between near and far."""
        fit_camera(self)

    def _layer_number(self, layer: int | str | Layer) -> int:
        layer = self[layer] if isinstance(layer, str) else layer
        count = len(self.layers)
        if isinstance(layer, Layer) and layer in self.layers:
            return int(self.layers.index(layer))
        if not isinstance(layer, Layer) and layer in range(-count, count):
            return int(layer) % count
        raise ValueError(
            f"layer must be one of this effect's {count} layers, its name or its number, got {layer!r}."
        )

    def _check(self) -> None:
        super()._check()
        for key, shaders in self._edits().items():
            shaders.check(self._accepted_edits.get(key))
            if problems := diagnose(**shaders.sources):
                raise shaders.map_errors(problems)
        for system in (s for layer in compiled_layers(self) for s in layer.systems if s.shaders.edit):
            check_followable(system)
            for overlay in compiled_overlays(system):
                for problem in diagnose(overlay.vertex, overlay.fragment):
                    raise ValueError(f"Emitter.overlays cannot be drawn with this shader: {problem.message}")

    def _edits(self) -> dict[tuple[Layer, str], ShaderOverride]:
        draws = (item for layer in compiled_layers(self) for item in layer.editable.items())
        return {(shaders.layer, name): shaders for name, shaders in draws if shaders.edit}

    def _accepted(self, changes: dict[str, Any]) -> None:
        self._accepted_edits = self._edits()

    def _notify(self) -> None:
        self._accepted_edits = self._edits()
        super()._notify()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .widget.display import mimebundle

        return mimebundle(self, **options)

    def _ipython_display_(self) -> None:
        from .widget.display import show

        show(self, self)


def load(path: str | PathLike[str], **options: Any) -> Effect:
    """The effect in a ``.json`` file, a saved ``.png`` frame, or a Particle Designer ``.plist`` or ``.pex``.

    For the last two, `texture` replaces the file's own.
    """
    from .files import read

    return Effect.rebuild(read(path, **options).arguments())
