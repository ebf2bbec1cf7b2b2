"""Between a slider's ticks and the numbers that they stand for."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..model.properties.numeric import NumericProperty

# In the browser, a float slider rounds and clamps what Python sends it, then sends that back as if dragged.
# Whole ticks between fixed ends come back unchanged, so whatever does come back is the user's.
TICKS = 400


def round_up(magnitude: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on, or of their fractions."""
    exponent = math.floor(math.log10(magnitude))
    return next(nice for digit in (1, 2, 5, 10, 20) if (nice := float(f"{digit}e{exponent}")) >= magnitude)


@dataclass(frozen=True)
class Scale:
    """What a slider spans: tick 0 is `low`, and tick `TICKS` is `high`."""

    low: float
    high: float
    whole: bool = False
    logarithmic: bool = False

    @classmethod
    def around(cls, declared: NumericProperty, values: Sequence[float]) -> Scale:
        """The declared range: wider if a value is beyond it, narrower if the values would be lost in it."""
        low, high = declared.soft_range
        whole, reach = declared.kind == "integer", max(map(abs, values))
        if min(values) < low or max(values) > high:
            wide, centred = round_up(1.5 * reach) if reach else 0, low == -high
            if max(values) > high or centred:
                high = max(high, wide)
            if min(values) < low or centred:
                low = -wide if centred or min(values) < 0 else min(values)
        elif not whole and 0 < reach < (high - low) / 60 and low <= 0 and reach > (high - low) * 1e-9:
            high = round_up(4 * reach)
            low = -high if low else 0
        low, high = min(max(low, declared.min), *values), max(min(high, declared.max), *values)
        if declared.logarithmic:
            low = low if low > 0 else declared.soft_range[0]
        return cls(low, high, whole, declared.logarithmic)

    @property
    def digits(self) -> int:
        """The decimal places that a drag can mean, unless the scale is logarithmic."""
        return -round(math.log10((self.high - self.low) / 1000))

    def tick(self, value: float) -> int:
        """The nearest tick."""
        if self.logarithmic:
            return round(TICKS * math.log(max(value, self.low) / self.low) / math.log(self.high / self.low))
        return round(TICKS * (value - self.low) / (self.high - self.low))

    def value(self, tick: int) -> float:
        """The number at a tick, with no more digits than a drag can mean."""
        if self.logarithmic:
            value = float(f"{self.low * (self.high / self.low) ** (tick / TICKS):.2g}")
        else:
            # The same operations as js/widget/links.ts, so that ties round the same way in both.
            exact, grains = self.low + (self.high - self.low) / TICKS * tick, 10.0**self.digits
            value = round(math.floor(exact * grains + 0.5) / grains, self.digits)
        value = (
            self.high if tick == TICKS else self.low if tick == 0 else min(max(value, self.low), self.high)
        )
        return round(value) if self.whole else float(value) + 0.0


def written(value: float, digits: int) -> str:
    """A number in few characters. It is "0" only if it is zero."""
    if isinstance(value, int) or 10**digits <= abs(value) < 1e7:
        return str(round(value))
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
