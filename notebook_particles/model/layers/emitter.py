"""The emitter: every property of a particle, declared once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ...messages import short_repr
from .. import limits
from ..appearance.blending import Blending
from ..appearance.checks import check_looks
from ..appearance.textures import Textures, listed
from ..motion import flows, motion_paths
from ..motion.colliders import Collider
from ..motion.fields import VectorField, check_samples
from ..motion.forces import BuiltInForce, Force, forces
from ..motion.formula import Formula
from ..motion.ranges import any_range, check_range
from ..properties.addresses import Address, children, entry
from ..properties.numeric import NumericProperty
from ..properties.simple import CustomProperty, Flag, Option, instance, one_or_several
from ..shader_edit import shader_property
from ..shader_inputs import Attributes, uniforms_property
from ..values.bounds import scalar_bounds
from ..values.frames import shape_of
from ..values.keyframes import Keyframes
from ..values.shapes import Velocity
from . import initializers
from .base import Layer
from .mesh import FILTER_HELP, MeshLayer
from .overlays import Overlay, check_overlays, overlays
from .rate import launch_count, launch_span
from .ribbon import Ribbon, check_shapes
from .timeline import SHORTEST_PERIOD, TRIGGERS, Timeline, children_of

_LIVES_FROM_ZERO = 25_000  # Further out, float32 rounding takes over a hundredth of a life.


def _children(value: Any, where: str, ribbons: bool) -> Any:
    """None, one child, or a tuple of several."""
    children = one_or_several(value, where, limits.CHILDREN, "children")
    for child in children:
        if not isinstance(child, (Emitter, Ribbon) if ribbons else Emitter):
            kinds = "Emitter(...) or Ribbon(...)," if ribbons else "Emitter(...)"
            raise TypeError(f"{where} takes one {kinds} or a list of them, got {short_repr(child)}.")
    return tuple(children) if len(children) > 1 else next(iter(children), None)


def _trigger(help: str, ribbons: bool = False) -> CustomProperty:
    help += " A list gives several."
    return CustomProperty(
        None,
        lambda value, where: _children(value, where, ribbons),
        help,
        group="Children",
        holds=("Emitter", Ribbon) if ribbons else ("Emitter",),
        shorthands=("array",),
    )


def _mesh(value: Any, where: str) -> MeshLayer:
    if not isinstance(value, MeshLayer):
        raise TypeError(f"{where} takes one Cube(...) or Mesh(...), got {short_repr(value)}.")
    return value


def _arrays(owner: Emitter, values: Mapping[str, Any]) -> dict[Address, int]:
    """The length of every per-particle array among `values`, however deep."""
    lengths = {}
    pending = [entry(owner, name)._replace(value=value) for name, value in values.items()]
    for current in pending:
        if isinstance(current.value, np.ndarray):
            lengths[current.address] = len(current.value)
        elif not isinstance(current.value, float | int | str | None):
            guesses = current.value.guesses if isinstance(current.value, Formula) else ()
            pending.extend(part for part in children(current) if part.address[-1] not in guesses)
    return lengths


def _settled(value: Any, count: int, where: str) -> Any:
    """A property's value, with any formulas in it checked against the count."""
    if isinstance(value, tuple) and any(isinstance(item, Formula) for item in value):
        return tuple(_settled(item, count, where) for item in value)
    return value.settled(count, where) if isinstance(value, Formula) else value


class Emitter(Layer):
    """A source of particles.

    Most properties take a constant, a ``(low, high)`` tuple, a distribution, or a list or array with one
    value for each particle. Assign to one and every open view follows; `update` changes several at once.
    """

    # fmt: off
    count = NumericProperty(
        1000, "integer", "How many particles launch in each period. For a child, from each parent.",
        soft_range=(1, 1_000_000), min=0, max=limits.PARTICLES, logarithmic=True, group="Launch", affects={"timing"})
    rate = NumericProperty(
        None, "scalar", "Particles a second. It sets the count and the launch times. With Keyframes it plays once.",
        unit="1/s", soft_range=(0, 5000), min=0, keyed=True, group="Launch", affects={"timing"})
    position = NumericProperty(
        (0, 0, 0), "vector", "Where a particle starts. A child's is measured from its parent.",
        unit="units", soft_range=(-2, 2), varies=True, shapes=True, keyed=True, group="Launch", essential=True)
    velocity = Velocity(
        (0, 0, 0), "vector", "A particle's velocity at launch.",
        unit="units/s", soft_range=(-4, 4), varies=True, shapes=True, keyed=True, group="Launch", essential=True)
    path = CustomProperty(
        None, motion_paths.path,
        "The path that the emitter travels. A Path or a function of t; particles stay where they were born.",
        group="Launch", holds=(motion_paths.Path, motion_paths.PathFormula))

    acceleration = NumericProperty(
        (0, 0, 0), "vector", "A constant acceleration, such as gravity.",
        unit="units/s²", soft_range=(-10, 10), varies=True, shapes=True, keyed=True, group="Motion", essential=True)
    drag = NumericProperty(
        None, "scalar", "Linear drag: adds -drag * velocity to the acceleration.",
        unit="1/s", soft_range=(0, 10), min=0, varies=True, keyed=True, group="Motion")
    force = CustomProperty(
        (), forces,
        "Forces that add to the acceleration. A force, a collider, a function of (p, v, t), or a list of these.",
        group="Motion", holds=(BuiltInForce, Collider, Force, VectorField))
    flow = CustomProperty(
        None, flows.flow,
        "A velocity field that carries particles along. A function of (p, t) or a VectorField.",
        group="Motion", holds=(flows.Flow, VectorField))
    die_on_hit = Flag(
        False, "End a particle's life when it first hits a collider.",
        group="Motion", affects={"timing"})
    max_step = NumericProperty(
        None, "scalar", "The longest step of the integrator. Set it if a force has details that are stepped over.",
        unit="s", soft_range=(0.001, 0.1), min=1e-18, group="Motion", unset="auto", affects={"timing"})
    steps = NumericProperty(
        None, "integer", "A fixed number of RK4 steps. By default, forces are integrated to a tolerance.",
        soft_range=(1, 256), min=1, max=1024, group="Motion", unset="auto")
    orbit = CustomProperty(
        None, lambda value, where: instance(value, motion_paths.Orbit, where),
        "A circle or spiral added to the motion.",
        group="Motion", holds=(motion_paths.Orbit,))
    overlays = CustomProperty(
        (), overlays, "Drawings that follow some particles. Paths, Arrows, Strobe, or a list of these.",
        group="Motion", holds=(Overlay,))

    launch_time = NumericProperty(
        None, "scalar", "When a particle launches. By default, evenly over the period. For a child, a delay.",
        unit="s", soft_range=(0, 5), varies=True, group="Time", unset="auto", affects={"timing"}, essential=True)
    lifetime = NumericProperty(
        2.0, "scalar", "How long a particle lives.",
        unit="s", soft_range=(0, 10), min=0, varies=True, keyed=True, group="Time", affects={"timing"}, essential=True)
    fade_time = NumericProperty(
        0.0, "scalar", "How long a particle takes to fade out before it dies.",
        unit="s", soft_range=(0, 5), min=0, varies=True, keyed=True, group="Time")
    loop = Flag(
        True, "Repeat every period, or play once. Children follow their root.",
        group="Time", affects={"timing"})
    period = NumericProperty(
        None, "scalar", "The length of one loop. By default the longest lifetime, or with launch_time the last death.",
        unit="s", soft_range=(0.1, 10), min=SHORTEST_PERIOD, group="Time", unset="auto", affects={"timing"})

    size = NumericProperty(
        8.0, "scalar", "The longer side of the sprite, in `size_unit`.",
        unit="px", soft_range=(0, 64), min=0, varies=True, curves=True, keyed=True, group="Looks",
        affects={"extent"}, essential=True)
    size_unit = Option(
        "pixels", ("pixels", "world"), "The unit of `size`: pixels of the effect's picture, or world units.",
        group="Looks", affects={"extent"})
    aspect = NumericProperty(
        None, "scalar", "The sprite's width over its height. By default, the texture's.",
        soft_range=(0.1, 4), min=0.001, keyed=True, group="Looks")
    color = NumericProperty(
        "white", "color", "The colour of a particle. It multiplies the texture.",
        varies=True, curves=True, keyed=True, group="Looks", essential=True)
    intensity = NumericProperty(
        1.0, "scalar", "Multiplies the particle's light. Above 1 it is brighter than white.",
        soft_range=(0, 8), min=0, varies=True, curves=True, keyed=True, group="Looks")
    texture = Textures(
        "glow", "A built-in sprite's name, an image, or a list of these.",
        group="Looks")
    texture_index = NumericProperty(
        None, "integer", "Which texture of a list a particle uses. Random if not given.",
        soft_range=(0, 7), min=0, varies=True, group="Looks", unset="random")
    filter = Option("linear", ("linear", "nearest"), FILTER_HELP, group="Looks")
    blend = Blending(
        "alpha", ("alpha", "add"),
        "The blend mode: cover what is behind, or add light to it. A Blend gives any GL factors.",
        group="Looks")
    depth_write = Flag(
        False, "Hide whatever is drawn later and lies behind it, as a solid does. "
        'Clear pixels hide nothing, unless the effect has order="layers".',
        group="Looks")
    soft = NumericProperty(
        None, "scalar", "Fade within this distance of a solid, so that no hard line shows where they meet.",
        unit="units", soft_range=(0, 1), min=0, keyed=True, group="Looks")
    facing = NumericProperty(
        None, "vector", "The normal of the plane that sprites lie in. By default they face the camera.",
        soft_range=(-1, 1), keyed=True, group="Looks", affects={"extent"})
    mesh = CustomProperty(
        None, _mesh, "A Cube or Mesh that each particle is drawn as. It tumbles by `spin`.",
        group="Looks", holds=(MeshLayer,), affects={"extent"})
    rotation = NumericProperty(
        0.0, "scalar", "The sprite's rotation, anticlockwise.",
        unit="°", soft_range=(-180, 180), varies=True, curves=True, keyed=True, group="Looks")
    spin = NumericProperty(
        0.0, "scalar", "How fast the sprite turns.",
        unit="°/s", soft_range=(-720, 720), varies=True, keyed=True, group="Looks")
    aim = Flag(
        False, "Measure rotation from the direction of launch in the xy plane.",
        group="Looks")
    stretch = NumericProperty(
        None, "scalar",
        "The exposure time of motion blur. The sprite is stretched along the path that it covers in this time.",
        unit="s", soft_range=(0, 0.3), min=0, varies=True, keyed=True, group="Looks", affects={"extent"})

    on_death = _trigger("An emitter that launches its count where and when each particle dies.")
    on_hit = _trigger("An emitter that launches its count where and when each particle first hits a collider.")
    trail = _trigger("An emitter that sheds its count evenly over each particle's life, or a Ribbon.", ribbons=True)
    inherit_velocity = NumericProperty(
        0.0, "scalar", "The share of its parent's velocity that a child inherits.",
        keyed=True, group="Children")
    inherit_color = Flag(
        False, "For a child: multiply its red, green and blue by its parent's.",
        group="Children")

    shader = shader_property()
    uniforms = uniforms_property()
    attributes = Attributes("Each particle's values for the attributes that your shader declares, by name.")
    # fmt: on

    _count_given = False
    _timeline: tuple[int, Timeline] | None = None

    @classmethod
    def from_function(
        cls,
        fn: Callable[[int, np.random.Generator], Mapping[str, Any]],
        count: int,
        seed: int = 0,
        **rest: Any,
    ) -> Emitter:
        """An emitter whose particle `i` has the properties in the dict that ``fn(i, rng)`` returns.

        `fn` runs at once, in order, with one generator made from `seed`. Keywords give the other properties.
        """
        plain = cls(count=count, **rest)
        return plain.replace(**initializers.from_function(fn, plain.count, seed, cls.properties, given=rest))

    @classmethod
    def from_image(
        cls, image: Any, count: int = 10_000, *, height: float = 1.5, seed: int = 0, **rest: Any
    ) -> Emitter:
        """An emitter whose particles take the place and colour of an image's pixels.

        The picture is centred in the xy plane, `height` world units tall. Transparent pixels get no particles.
        """
        plain = cls(count=count, **{"launch_time": 0, "texture": "disc", "size": 4, **rest})
        return plain.replace(**initializers.from_image(image, plain.count, height, seed, given=rest))

    @property
    def timeline(self) -> Timeline:
        """Its tree of child emitters and their times, such as the `period` in force."""
        if self._timeline is None or self._timeline[0] != self.revision:
            self._timeline = self.revision, Timeline(self)
        return self._timeline[1]

    @property
    def family(self) -> Iterator[Layer]:
        yield self  # Its `mesh` is a shape, not a child.
        for trigger in TRIGGERS:
            for child in children_of(self, trigger):
                yield from child.family

    @property
    def ribbons(self) -> tuple[Ribbon, ...]:
        """The ribbons in its `trail`."""
        held = self.trail if isinstance(self.trail, tuple) else (self.trail,)
        return tuple(each for each in held if isinstance(each, Ribbon))

    @property
    def particles(self) -> int:
        return self.timeline.particles

    @property
    def repeats(self) -> tuple[float, ...]:
        return (self.timeline.period,) if self.loop else ()

    @property
    def ends(self) -> float | None:
        drain = max(
            (each.seconds for node in self.timeline.nodes for each in node.emitter.ribbons), default=0
        )
        return None if self.loop else self.timeline.last_death + drain

    @property
    def poster_hint(self) -> tuple[int, float]:
        timeline = self.timeline
        most = max(
            (n for n in timeline.nodes if all(a.trigger != "trail" for a in n.ancestors)),
            key=lambda node: node.count,
        )
        age = 0.2 * sum(scalar_bounds(most.emitter.lifetime))
        launch = (timeline.first_launch + timeline.last_launch) / 2
        if abs(timeline.central_launch - launch) > age / 2:  # The middle falls in a lull.
            launch = timeline.central_launch
        return most.count, launch + (most.first_birth + most.last_birth) / 2 + age

    @classmethod
    def rebuild(cls, arguments: Mapping[str, Any]) -> Emitter:
        with any_range():  # What was once stored must open, whatever it draws.
            emitter = cls(**arguments)
        # Beside arrays the count is only their length, and new arrays may change it.
        emitter._count_given &= not _arrays(emitter, emitter._trait_values)
        return emitter

    def replace(self, /, **changes: Any) -> Emitter:
        """A new emitter like this one, with `changes` applied."""
        emitter = self.rebuild(self.arguments())
        emitter.update(**changes)
        return emitter

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        if self.rate is not None:
            arguments.pop("count", None)
        return arguments | ({"loop": self.loop} if isinstance(self.rate, Keyframes) else {})

    def _follow_rate(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The changes, with the count that the rate gives."""
        values = self._trait_values | changes
        rate = values["rate"]
        if rate is None:
            return changes
        if values["launch_time"] is not None:
            raise ValueError(
                "Emitter.rate and launch_time both say when particles launch. Leave one of them None."
            )
        count = launch_count(rate, launch_span(rate, values["period"], scalar_bounds(values["lifetime"])[1]))
        check_particles(count, "Emitter.rate")
        if changes.get("count", count) != count:
            raise ValueError(
                f"Emitter.rate sets the count, to {count:,}, so it cannot be {changes['count']:,}. "
                "Change the rate, or set rate=None."
            )
        # Keys are on the effect's clock, which a loop would not follow.
        plays_once = isinstance(rate, Keyframes) and not isinstance(self.rate, Keyframes)
        return {**({"loop": False} if plays_once else {}), **changes, "count": count}

    def _convert(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if len(shape := shape_of(given.get("position"))) == 3:
            raise ValueError(
                f"Emitter.position needs one vector for each particle, got shape {shape}. To play positions of "
                "shape (frames, particles, 3), write Recording(positions, fps=30)."
            )
        return super()._convert(given)

    def _complete(self, changes: dict[str, Any]) -> dict[str, Any]:
        changes = self._follow_rate(changes)
        if "count" not in changes and not self._count_given and (lengths := _arrays(self, changes)):
            changes = {**changes, "count": next(iter(lengths.values()))}
        count = changes.get("count", self.count)
        return {name: _settled(value, count, f"Emitter.{name}") for name, value in changes.items()}

    def _accepted(self, changes: dict[str, Any]) -> None:
        self._count_given |= "count" in changes

    def _check_motion(self) -> None:
        collides = any(isinstance(each, Collider) for each in self.force)
        if collides and self.flow is not None:
            raise ValueError(
                "Emitter.flow cannot be combined with a collider: it would carry particles through the wall. "
                "Remove one of them, or pull particles along with a force such as Wind()."
            )
        used = {"on_hit": self.on_hit is not None, "die_on_hit": self.die_on_hit}
        for name in filter(used.get, used):
            if not collides:
                raise ValueError(
                    f"Emitter.{name} needs a collider in `force`, such as Floor(). Add the collider before "
                    f"you set {name}, and switch {name} off before you remove the last one."
                )
            if self.steps is not None:
                raise ValueError(
                    f"Emitter.{name} cannot be combined with `steps`: fixed steps do not find the time of an "
                    "impact. Leave steps=None."
                )
        if self.max_step is not None and self.steps is not None:
            raise ValueError("Emitter.max_step and `steps` both set the step. Leave one of them None.")
        movers = [("flow", self.flow), ("path", self.path), *(("force", each) for each in self.force)]
        fields = [each for _, each in movers if isinstance(each, VectorField)]
        for name, formula in movers:
            if isinstance(formula, Formula):
                fields += formula.fields.values()
                if name != "path":
                    life = scalar_bounds(self.lifetime)[1]
                    check_range(formula, self.position, self.velocity, life, f"Emitter.{name}")
        grids = {id(field.values): field.values for field in fields}
        check_samples(sum(grid[..., 0].size for grid in grids.values()), "Emitter")

    def _check(self) -> None:
        for address, length in _arrays(self, self._trait_values).items():
            if length != self.count:
                name, value = ".".join(map(str, address)), getattr(self, str(address[0]))
                is_pair = length == 2 and isinstance(value, np.ndarray) and value.ndim == 1
                hint = f" For a range, write a tuple: {name}=({value[0]:g}, {value[1]:g})." if is_pair else ""
                raise ValueError(
                    f"Emitter.{name} needs one value per particle ({self.count}), got {length}.{hint}"
                )
        self._check_motion()
        check_shapes(self)
        check_looks(self)
        textures = len(listed(self.texture))
        if (
            self.texture_index is not None
            and (last := round(scalar_bounds(self.texture_index)[1])) >= textures
        ):
            raise ValueError(
                f"Emitter.texture_index reaches {last}, but the textures are 0 to {textures - 1}."
            )
        check_overlays(self.overlays, self.count, scalar_bounds(self.lifetime)[1])
        timeline = self.timeline
        check_particles(timeline.particles, "Emitter.count")
        farthest = max(timeline.first_launch, timeline.last_launch, key=abs)
        lives = _LIVES_FROM_ZERO * max(timeline.nodes[0].last_death, 1.0)
        if self.launch_time is not None and abs(farthest) > lives:
            raise ValueError(
                f"Emitter.launch_time reaches {farthest:g} s, where a shader's clock is too coarse for such short "
                f"lives. Keep it within ±{lives:g} s: from timestamps, subtract the first."
            )
        if (
            overlap := timeline.generations(timeline.last_death - timeline.first_launch)
        ) > limits.GENERATIONS:
            raise ValueError(
                f"Emitter.period of {short_repr(timeline.period)} s overlaps {overlap:,} generations; the limit is "
                f"{limits.GENERATIONS:,}. Lengthen the period and raise the count to match."
            )


def check_particles(total: int, where: str) -> None:
    if total > limits.PARTICLES:
        raise ValueError(
            f"{where}: that makes {total:,} particles, with children and overlapping generations. "
            f"The limit is {limits.PARTICLES:,}; lower a count or lengthen the period."
        )
