"""First-order motion: a velocity field that carries particles along."""

from __future__ import annotations

from typing import Any, ClassVar

from ...messages import short_repr
from ..properties.base import Value
from .fields import VectorField
from .formula import Formula


class Flow(Formula):
    """Your own velocity field, from position `p` and age `t`. It adds to a particle's own velocity.

    ``Flow(lambda p, t, k=2.0: -k * p)`` and ``Flow("-k * p", k=2.0)`` are the same flow. `Emitter` takes a bare
    function or string too.
    """

    variables: ClassVar[dict[str, str]] = {"p": "vec3", "t": "float"}


def flow(value: Any, where: str) -> Value:
    if isinstance(value, Flow | VectorField):
        return value
    if isinstance(value, str) or (callable(value) and not isinstance(value, type)):
        return Flow.given_as(value, where)
    raise TypeError(
        f"{where} takes a function of (p, t), a GLSL expression or a VectorField; got {short_repr(value)}."
    )
