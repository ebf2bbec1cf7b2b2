"""The stand-ins, which behave as NumPy's numbers and vectors do."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import ExitStack
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from .expressions import Expression, broadcast, common_width, promoted, vector
from .functions import FUNCTIONS, Traced, call, cast, lift, refuse_across_particles
from .ufuncs import UFUNCS, apply

AFTERWARDS: ContextVar[ExitStack] = ContextVar("afterwards")  # What to undo when tracing ends.
_AXES = ("x", "y", "z")


class Symbol(Traced, NDArrayOperatorsMixin):
    """A number or vector that will be known only in the shader. A vector can be changed in place."""

    _in_array = False  # Whether NumPy has put it into an array of objects.

    def __init__(self, expression: Expression) -> None:
        self._expression = expression

    @property
    def expression(self) -> Expression:
        return self._expression

    @property
    def shape(self) -> tuple[int, ...]:
        refuse_across_particles(self.expression, "shape")
        return (len(self),) if self.expression.width > 1 else ()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        (out,) = options.pop("out", (None,))  # `a += b` arrives with out=a.
        name = ufunc.__name__
        if method != "__call__" or options:
            raise TypeError(f"np.{name}.{method} with options cannot run in a shader.")
        result = call(name, *inputs) if name == "matmul" else apply(name, *map(lift, inputs))
        # An array of objects is summed with +, which for true bools would count, and here means "or".
        if name == "add" and result.dtype == "?" and any(getattr(x, "_in_array", False) for x in inputs):
            raise TypeError("adding these comparisons is ambiguous. Write a | b, or 1 * a + 1 * b to count.")
        if out is None or (held := lift(out)).width == 1:
            return Symbol(result)
        result = broadcast(result, common_width([held, result]))
        if promoted([held, result]) != held.dtype:
            raise TypeError("an array of whole numbers cannot take fractions in place; write a = a + b.")
        if isinstance(out, Symbol):
            out._become(result.replace(dtype=held.dtype))
            return out
        _retire(out)
        return Symbol(result.replace(dtype=held.dtype))

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return _call(function.__name__, *args, **options)

    def _become(self, value: Expression) -> None:
        self._expression = value

    def _places(self, index: Any) -> NDArray[Any]:
        """The components that an index picks."""
        steps = index if isinstance(index, tuple) else (index,)
        if any(isinstance(step, Symbol) for step in steps):
            raise TypeError("a vector cannot be indexed by a traced value. Use np.where.")
        refuse_across_particles(self.expression, "indexing", -1 if steps and steps[0] is ... else None)
        if self.expression.width == 1:
            raise TypeError("a number has no components.")
        return np.asarray(np.arange(self.expression.width)[index])

    def __getitem__(self, index: Any) -> Any:
        places = self._places(index)
        if places.shape in ((2,), (3,)):
            view = _View(self, places)
            steps = index if isinstance(index, tuple) else (index,)
            is_slice = all(step is ... or isinstance(step, slice) for step in steps)
            return view if is_slice else Symbol(view.expression)
        return np.frompyfunc(lambda place: Symbol(self.expression.part(place)), 1, 1)(places)

    def __setitem__(self, index: Any, value: Any) -> None:
        is_one = isinstance(value, tuple | list | np.ndarray) and np.shape(value) == (1,)
        self._write(self._places(index), lift(value[0] if is_one else value))

    def _write(self, places: NDArray[Any], value: Expression) -> None:
        if value.width not in (1, places.size):
            raise ValueError(f"{value.width} numbers cannot be assigned to {places.size}.")
        parts = self.expression.parts
        for axis, place in enumerate(places.flat):
            parts[place] = cast(value.part(axis), self.expression.dtype)
        self._become(vector(parts))

    def __len__(self) -> int:
        refuse_across_particles(self.expression, "len() or a loop")
        return self._places(slice(None)).size

    def __iter__(self) -> Iterator[Any]:
        yield from (self[axis] for axis in range(len(self)))

    def __getattr__(self, name: str) -> Any:
        if name in _AXES:
            return self[..., _AXES.index(name)]
        if name in FUNCTIONS:
            return functools.partial(_call, name, self)
        if name in UFUNCS:  # How NumPy applies a function to an array of objects.
            return lambda *args: getattr(np, name)(self, *args)
        if name == "conjugate":
            return lambda: self
        if name == "__array_interface__":  # NumPy asks this of whatever it puts into an array.
            self._in_array = True
        elif not name.startswith("_") and hasattr(np.ndarray, name) and not self.expression.moving:
            refuse_across_particles(self.expression, f".{name}")
        raise AttributeError(f"a traced value has no {name!r}. Use .x, .y, .z or NumPy's functions.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _AXES:
            self[..., _AXES.index(name)] = value
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return "<number>" if self.expression.width == 1 else "<vector>"

    def __bool__(self) -> bool:
        raise TypeError(
            "`if`, `and`, `or`, min() and max() cannot depend on a particle's values in a shader. "
            "Write np.where(condition, a, b), & and |, np.minimum or np.maximum instead."
        )

    def __float__(self) -> float:
        raise TypeError(
            "math's functions, float() and arrays of floats need an actual number, which a shader has only "
            "later. Write np.sin for math.sin, and return a tuple rather than filling an array. "
            "A keyword default is not a number yet either, so it cannot count a loop."
        )

    __int__ = __index__ = __float__


class _View(Symbol):
    """A slice of a vector. As in NumPy, changing either changes the other."""

    def __init__(self, base: Symbol, places: NDArray[Any]) -> None:
        self._base, self._picked = base, places

    @property
    def expression(self) -> Expression:
        whole = self._base.expression
        return vector([whole.part(place) for place in self._picked])

    def _become(self, value: Expression) -> None:
        self._base._write(self._picked, value)


def _call(name: str, /, *args: Any, **options: Any) -> Symbol:
    return Symbol(call(name, *args, **options))


def _retire(array: NDArray[Any]) -> None:
    """Spoil an array that should have taken a traced value, until tracing ends.

    `a += p` rebinds `a` to the result, but any other name for the array would see the old numbers.
    """
    if array.dtype.kind not in "fO":
        raise TypeError("an array of whole numbers cannot take a traced value in place; write a = a + b.")
    if array.flags.writeable:
        AFTERWARDS.get().callback(np.copyto, array, array.copy())
        array[...] = np.nan
