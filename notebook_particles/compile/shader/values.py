"""Each kind of value as a GLSL expression over uniforms and attributes, with its NumPy reading beside it.

A new kind registers a function with `to_glsl`, in any module of `compile`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from ...glsl.syntax import identifier
from ...model.motion import parameters
from ...model.motion.fields import VectorField
from ...model.properties.addresses import Address, Entry, children
from ...model.properties.arrays import Array
from ...model.properties.numeric import WIDTHS, NumericProperty, Shape
from ...model.values.bounds import clipped
from ...model.values.curves import OverLife
from ...model.values.distributions import NORMAL_CUT, Choice, Distribution, Normal, Uniform
from ...model.values.keyframes import Keyframes
from . import attributes
from .attributes import AttributeBuffer
from .builder import ShaderBuilder, comment_for
from .keyframes import TIME_COMMENT, interpolation
from .packing import GLSL_TYPES
from .places import Origin, less, place_axes

MOST_UNIFORM_CHOICES = 16
IN_FLIGHT = ("acceleration", "drag", "force", "flow")  # Their keys are read along the path; others, at birth.

_births: ContextVar[Any] = ContextVar("births", default=0.0)


@contextmanager
def born_at(times: Any) -> Iterator[None]:
    """Within this block, `Expr.launch` reads keyframes at these times: one, or a column with each particle's."""
    token = _births.set(times)
    try:
        yield
    finally:
        _births.reset(token)


class Expr(NamedTuple):
    glsl: str
    launch: Callable[[], Any]  # Its value at launch: anything that broadcasts to (particles, width).


def name_of(address: Address) -> str:
    """The stem of the uniforms and attribute for a value."""
    if "parameters" in address[:-1]:
        at = address.index("parameters")
        return "_".join(map(str, [*address[:at], identifier(str(address[at + 1])), *address[at + 2 :]]))
    return "_".join(str(step) for step in address if step != "values")


def _kind(entry: Entry) -> str:
    return entry.declared.kind if isinstance(entry.declared, NumericProperty) else "scalar"


def expression(builder: ShaderBuilder, entry: Entry) -> Expr:
    """The value at `entry`. Its uniforms, attributes and functions are added to `builder`."""
    value = entry.value
    axes = place_axes(builder.node, entry) if any(builder.origin) else None
    if axes is None or isinstance(value, Shape | Keyframes):  # The places inside those come here in turn.
        return to_glsl(value, builder, entry)
    if isinstance(value, np.ndarray):
        return stored(builder, entry, measured(value, builder.origin))
    value = less(value, builder.origin[axes])
    return to_glsl(value, builder, entry._replace(value=value))


def measured(points: Array, origin: Origin) -> AttributeBuffer:
    """A user's positions, less the origin."""
    if not any(origin):
        return attributes.literal(points, 1)
    return attributes.column(
        ("measured", id(points), origin), np.float32, 3, "from the origin", lambda: points - origin
    )


def define(builder: ShaderBuilder, entry: Entry, name: str | None = None) -> None:
    """Define the function that gives a value, if it is set.

    It takes the fraction of life if it may be a curve, and the age if it has keys that are read in flight.
    """
    if entry.value is not None:
        keys = len(builder.keys_in_flight)
        name, expr = name or name_of(entry.address), expression(builder, entry)
        takes = "float life" if isinstance(entry.declared, NumericProperty) and entry.declared.curves else ""
        takes = "float t" if len(builder.keys_in_flight) > keys else takes
        builder.function(f"{GLSL_TYPES[WIDTHS[_kind(entry)]]} {name}({takes})", expr.glsl)
        builder.launch[name] = expr.launch


def uniform(builder: ShaderBuilder, entry: Entry, suffix: str, value: Any) -> str:
    """A uniform that is named after `entry`, and commented from its declaration."""
    return builder.uniform(name_of(entry.address) + suffix, value, comment_for(entry.declared))


def stored(builder: ShaderBuilder, entry: Entry, buffer: AttributeBuffer) -> Expr:
    """An attribute that is named after `entry`."""
    return Expr(builder.attribute(name_of(entry.address), buffer), lambda: buffer.values)


def random(builder: ShaderBuilder, entry: Entry, width: int, **options: bool) -> Expr:
    """So many random numbers from 0 to 1 for each particle, from the stream of `entry`."""
    name, node = name_of(entry.address), builder.node
    ordered = name == "launch_time" and node.parent is None
    keyed = next((at for at in builder.keyed if entry.address[: len(at) + 1] == (*at, "values")), None)
    if keyed:  # All keys share their random numbers, so that a range is as wide between keys as at them.
        address = (*keyed, *entry.address[len(keyed) + 2 :])
        kinds = [f"keys{width}", *(option for option, chosen in options.items() if chosen)]
        name, entry = name_of(address), entry._replace(address=(*address, *kinds))
    buffer = attributes.random((*builder.stream, name), node.count, width, ordered=ordered, **options)
    expr = stored(builder, entry, buffer)
    return expr._replace(glsl=f"unorm16({expr.glsl})")


def _clipped(builder: ShaderBuilder, entry: Entry, drawn: Expr) -> Expr:
    value: Distribution | OverLife = entry.value
    glsl = drawn.glsl
    for limit, end, bound in zip(("max", "min"), ("_floor", "_ceiling"), value.clip or (), strict=False):
        if bound is not None:
            glsl = f"{limit}({glsl}, {uniform(builder, entry, end, bound)})"
    return Expr(glsl, lambda: clipped(drawn.launch(), value))


@functools.singledispatch
def to_glsl(value: Any, builder: ShaderBuilder, entry: Entry) -> Expr:
    """A constant is a uniform."""
    if not isinstance(value, int | float | tuple):
        raise TypeError(f"{type(value).__name__} has no GLSL. Register a function for it with to_glsl.")
    return Expr(uniform(builder, entry, "", value), lambda: value)


@to_glsl.register(np.ndarray)
def _array(value: Array, builder: ShaderBuilder, entry: Entry) -> Expr:
    return stored(builder, entry, attributes.literal(value, builder.parents))


@to_glsl.register
def _shape(shape: Shape, builder: ShaderBuilder, entry: Entry) -> Expr:
    builder.require(f"shapes/{shape.shader}.glsl")
    samples = random(builder, entry, shape.samples)
    fields = [expression(builder, each) for each in children(entry)]

    def launch() -> Array:
        return shape.place(samples.launch(), *(np.atleast_2d(each.launch()).astype(float) for each in fields))

    return Expr(f"{shape.shader}({', '.join(each.glsl for each in [samples, *fields])})", launch)


def define_field(builder: ShaderBuilder, entry: Entry) -> str:
    """Define a function of a position for the `VectorField` at `entry`, and return its name."""
    field: VectorField = entry.value
    builder.require("fields/grid.glsl")
    name = f"field_{name_of(entry.address)}"
    counts = ", ".join(f"{count}.0" for count in field.counts)
    corners = ", ".join(expression(builder, each).glsl for each in children(entry))
    grid = f"Grid(u_fields_size, {builder.grid(field.values)}.0, vec3({counts}), {corners})"
    builder.function(f"vec3 {name}(vec3 p)", f"field_{field.values.shape[-1]}d(u_fields, {grid}, p)")
    return name


@to_glsl.register
def _curve(curve: OverLife, builder: ShaderBuilder, entry: Entry) -> Expr:
    name, at = name_of(entry.address), curve.fractions
    *key_entries, scale_entry = children(entry)
    keys = [expression(builder, key) for key in key_entries]
    comment = f"The fraction of life at each key of {name.replace('_', ' ')}."
    fractions = [builder.uniform(f"{name}_at_{i}", fraction, comment) for i, fraction in enumerate(at)]
    kind = GLSL_TYPES[WIDTHS[_kind(entry)]]
    steps = [
        f"    value = mix(value, {key.glsl}, ramp({start}, {stop}, life));"
        for key, start, stop in zip(keys[1:], fractions, fractions[1:], strict=False)
    ]
    body = "\n".join([f"    {kind} value = {keys[0].glsl};", *steps, "    return value;"])
    builder.write(f"{kind} {name}_curve(float life) {{\n{body}\n}}")
    first = keys[max(at.count(0.0) - 1, 0)].launch
    if scale_entry.value is None:
        return _clipped(builder, entry, Expr(f"{name}_curve(life)", first))
    scale = expression(builder, scale_entry)
    scaled = Expr(f"{name}_curve(life) * {scale.glsl}", lambda: np.multiply(first(), scale.launch()))
    return _clipped(builder, entry, scaled)


@to_glsl.register
def _keyframes(value: Keyframes, builder: ShaderBuilder, entry: Entry) -> Expr:
    name, in_flight = name_of(entry.address), entry.address[0] in IN_FLIGHT
    builder.require("motion/keyed.glsl")
    builder.keyed.append(entry.address)
    keys = [expression(builder, key) for key in children(entry)]
    times = [builder.uniform(f"{name}_times_{i}", time, TIME_COMMENT) for i, time in enumerate(value.times)]
    width = parameters.width(value) if "parameters" in entry.address[:-1] else WIDTHS[_kind(entry)]
    head = f"{GLSL_TYPES[width]} {name}_keys(float time{', float t' * in_flight})"
    builder.write(interpolation(head, [key.glsl for key in keys], times, value.ease))
    clock = "effect_time(birth_time())"
    if in_flight:
        builder.keys_in_flight += times
        # Steps end on keys, and rounding must not let the last sample of one step see beyond the jump.
        jumps = value.ease == "step" and builder.node.emitter.steps is None
        clock = "during_step, t" if jumps else "launched_at + t, t"
    return Expr(
        f"{name}_keys({clock})", lambda: value.interpolate([key.launch() for key in keys], _births.get())
    )


@to_glsl.register
def _uniform(value: Uniform, builder: ShaderBuilder, entry: Entry) -> Expr:
    kind = _kind(entry)
    on_a_line = kind == "color" and not value.per_channel
    u = random(builder, entry, 1 if on_a_line else WIDTHS[kind], stratified=value.even)
    low, high = uniform(builder, entry, "_low", value.low), uniform(builder, entry, "_high", value.high)
    if kind == "integer":
        glsl = f"{low} + min(floor(({high} - {low} + 1.0) * {u.glsl}), {high} - {low})"
        drawn = Expr(glsl, lambda: value.low + np.floor((value.high - value.low + 1) * u.launch()))
    else:
        glsl = f"mix({low}, {high}, {u.glsl})"
        drawn = Expr(glsl, lambda: value.low + np.subtract(value.high, value.low) * u.launch())
    return _clipped(builder, entry, drawn)


@to_glsl.register
def _normal(value: Normal, builder: ShaderBuilder, entry: Entry) -> Expr:
    u = random(builder, entry, WIDTHS[_kind(entry)], normal=True)
    mean, std = uniform(builder, entry, "_mean", value.mean), uniform(builder, entry, "_std", value.std)
    real = Expr(
        f"({mean} + {std} * {NORMAL_CUT} * (2.0 * {u.glsl} - 1.0))",
        lambda: value.mean + np.multiply(value.std, NORMAL_CUT * (2 * u.launch() - 1)),
    )
    whole = Expr(f"floor({real.glsl} + 0.5)", lambda: np.floor(real.launch() + 0.5))
    return _clipped(builder, entry, whole if _kind(entry) == "integer" else real)


@to_glsl.register
def _choice(value: Choice, builder: ShaderBuilder, entry: Entry) -> Expr:
    name, width = name_of(entry.address), WIDTHS[_kind(entry)]
    weights = value.weights or (1.0,) * len(value.values)
    indices = attributes.choice_indices((*builder.stream, name), builder.node.count, weights)

    def chosen() -> Array:
        return np.asarray(np.array(value.values).reshape(-1, width)[indices.array[:, 0].astype(int)])

    # Launch times must be stored as times, to be put in order.
    if len(value.values) > MOST_UNIFORM_CHOICES or name == "launch_time":
        buffer = attributes.column((indices.key, value.values), np.float32, width, "as stored", chosen)
        return _clipped(builder, entry, stored(builder, entry, buffer))
    choices = uniform(builder, entry, "_choices", list(value.values))
    return _clipped(builder, entry, Expr(f"{choices}[int({builder.attribute(name, indices)})]", chosen))
