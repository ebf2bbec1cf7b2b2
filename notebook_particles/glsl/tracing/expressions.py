"""The expression graph that tracing builds. Its nodes never change, so they can be shared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

TYPES = {0: "bool", 1: "float", 2: "vec2", 3: "vec3"}


class AttributeBuffer(NamedTuple):
    """A parameter that was given as an array with a row for each particle."""

    name: str
    rows: int


@dataclass(frozen=True, eq=False, repr=False)
class Expression:
    """A GLSL `form` with its `operands` left open.

    Attributes
    ----------
    width
        How many numbers it has. 0 is a GLSL bool, which users never hold: their truth is 1.0 or 0.0.
    dtype
        What NumPy would hold it as: "?", "l" or "d" for bool, integer or float.
    nan
        For each component, the condition under which it is NaN, or None for never. Metal and Direct3D
        assume that no number is NaN, so the shader cannot ask the number itself.
    outside
        For such a condition, the part of it that says a function was used outside its domain. The rest is 0 / 0.
    unsigned
        Whether it is known never to be negative, which spares a test of a function's domain.
    column
        A per-particle array that it depends on.
    moving
        Whether it depends on a variable, such as the position.
    """

    width: int
    form: str
    operands: tuple[Expression, ...] = ()
    dtype: str = "d"
    nan: tuple[Expression | None, ...] = (None, None, None)
    outside: Expression | None = None
    unsigned: bool = False
    constant: float | None = None
    column: AttributeBuffer | None = None
    moving: bool = False

    def replace(self, **changes: Any) -> Expression:
        return replace(self, **changes)

    def part(self, axis: int) -> Expression:
        """One component. A number stands for every axis."""
        if self.width == 1:
            return self
        if self.form == _constructor(self.width):
            part = self.operands[axis]
        elif self.form == f"{TYPES[self.width]}({{0}})":
            part = self.operands[0]
        else:
            whole, axes = _swizzled(self)
            part = node(1, "{0}." + axes[axis], whole, unsigned=self.unsigned)
        return part.replace(dtype=self.dtype, nan=(self.nan[axis],) * 3)

    @property
    def parts(self) -> list[Expression]:
        return [self.part(axis) for axis in range(self.width)]


Condition = Expression | None  # A GLSL bool, or None for false.


def node(width: int, form: str, *operands: Expression, **facts: Any) -> Expression:
    column = next((x.column for x in operands if x.column), None)
    return Expression(width, form, operands, column=column, moving=any(x.moving for x in operands), **facts)


def number(value: float, dtype: str = "d") -> Expression:
    return Expression(1, repr(float(value)), dtype=dtype, unsigned=value >= 0, constant=float(value))


def alike(a: Expression, b: Expression, depth: int = 4) -> bool:
    """Whether a short look shows that they are the same calculation."""
    pairs = zip(a.operands, b.operands, strict=False)
    return a is b or (depth > 0 and a.form == b.form and all(alike(x, y, depth - 1) for x, y in pairs))


def promoted(operands: Sequence[Expression]) -> str:
    """The dtype that holds them all."""
    return max((x.dtype for x in operands), key="?ld".index)


def _constructor(width: int) -> str:
    return f"{TYPES[width]}({', '.join(f'{{{i}}}' for i in range(width))})"


def _swizzled(value: Expression) -> tuple[Expression, str]:
    """The vector that `value` picks its components from, and their names."""
    axes = value.form.removeprefix("{0}.")
    return (value.operands[0], axes) if value.operands and axes.isalpha() else (value, "xyz"[: value.width])


def vector(parts: Sequence[Expression]) -> Expression:
    """The vector of these components, or for just one, that number."""
    if len(parts) == 1:
        return parts[0]
    facts = {
        "dtype": promoted(parts),
        "nan": tuple(part.nan[0] for part in parts),
        "unsigned": all(part.unsigned for part in parts),
    }
    wholes, axes = zip(*map(_swizzled, parts), strict=True)
    if wholes[0].width > 1 and len(set(wholes)) == 1:
        return node(len(parts), "{0}." + "".join(axes), wholes[0], **facts)
    return node(len(parts), _constructor(len(parts)), *parts, **facts)


def common_width(operands: Sequence[Expression]) -> int:
    widths = {x.width for x in operands} - {1}
    if len(widths) > 1:
        raise ValueError(
            "a vector of 2 numbers cannot be combined with one of 3. Write (x, y, 0) for the one, or p[:2] "
            "for the other."
        )
    return max(widths, default=1)


def broadcast(value: Expression, width: int) -> Expression:
    if value.width == width:
        return value
    facts = {"dtype": value.dtype, "nan": (value.nan[0],) * 3, "unsigned": value.unsigned}
    return node(width, f"{TYPES[width]}({{0}})", value, **facts)


def _any(conditions: Iterable[Condition]) -> Condition:
    possible = list({(x.form, x.operands): x for x in conditions if x}.values())
    if len(possible) < 2:
        return possible[0] if possible else None
    return node(0, " || ".join(f"{{{i}}}" for i in range(len(possible))), *possible)


def either(*conditions: Condition) -> Condition:
    whole = _any(conditions)
    if whole is None or whole in conditions:
        return whole
    return whole.replace(outside=_any(x.outside for x in conditions if x))


def both(a: Condition, b: Condition) -> Condition:
    return node(0, "{0} && {1}", a, b, outside=both(a, b.outside)) if a and b else None


def domain_error(form: str, *operands: Expression) -> Expression:
    """The condition that a function was used outside its domain."""
    test = node(0, form, *operands)
    return test.replace(outside=test)


def negated(condition: Expression) -> Expression:
    return node(0, "!{0}", condition)


def truth(value: Expression) -> Expression:
    """Whether a number counts as true, as NaN does."""
    if value.form == "float({0})":
        return value.operands[0]
    test = node(0, "{0} != 0.0", value)
    return either(value.nan[0], test) or test


def indicator(condition: Expression) -> Expression:
    """1.0 where the condition holds, and else 0.0."""
    return node(1, "float({0})", condition, dtype="?", unsigned=True)


def select(condition: Condition, a: Expression, b: Expression) -> Expression:
    """`a` where the condition holds, and else `b`. It is no blend, for the side not taken may be NaN."""
    if condition is None:
        return b
    width = common_width([a, b])
    a, b = broadcast(a, width), broadcast(b, width)
    nan = [either(both(condition, a.nan[i]), both(negated(condition), b.nan[i])) for i in range(width)]
    facts = {"dtype": promoted([a, b]), "nan": tuple(nan), "unsigned": a.unsigned and b.unsigned}
    return node(width, "{0} ? {1} : {2}", condition, a, b, **facts)
