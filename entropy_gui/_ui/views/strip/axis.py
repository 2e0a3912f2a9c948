"""Define the strip's horizontal scale. A *unit* position runs from 0 to 1 over the whole strip, whatever the zoom."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import DAY, EARLIEST, LATEST, value_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._scoring.arrays import Floats

_TIME_STEPS = (1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, DAY, 2 * DAY, 7 * DAY, 14 * DAY)
_MONTH = 30.44 * DAY
_BLANK_STRIP = (1.0, 10.0)


def round_step(least: float) -> float:
    """Return the smallest of 1, 2 and 5 times a power of ten that reaches `least`."""
    power = math.floor(math.log10(max(least, 1e-300)))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least)


def _multiple(times: float, step: float) -> float:
    return round(times * step, -math.floor(math.log10(step))) + 0.0


def rounded(column: Column, value: float, precision: float) -> float:
    """Return a value with few digits that lies within `precision` of this one."""
    if column.kind is Kind.DATE and precision > 0.5:
        step = max(step for step in (1, 60, 3600, DAY) if step <= 2 * precision)
        return float(round(value / step) * step)
    try:
        return round(value, -math.floor(math.log10(max(precision, 1e-300)))) + 0.0
    except OverflowError:  # at the very end of the floats
        return value


def round_values(column: Column, low: float, high: float, most: float) -> list[float]:
    """Return round numbers or calendar dates between two values, for ticks."""
    least = high / most - low / most
    if column.kind is Kind.DATE and least > _TIME_STEPS[-1]:
        months = next((n for n in (1, 3, 6) if n * _MONTH >= least), 12 * int(round_step(max(1, least / 12 / _MONTH))))
        first, last = (
            int(np.datetime64(int(min(max(end, EARLIEST), LATEST)), "s").astype("M8[M]").astype(int))
            for end in (low, high)
        )
        starts = np.arange(-(-first // months) * months, last + 1, months).astype("M8[M]")
        return [value for value in starts.astype("M8[s]").astype(float).tolist() if low <= value <= high]
    dated = column.kind is Kind.DATE and least > 0.5
    step = float(next(step for step in _TIME_STEPS if step >= least)) if dated else round_step(least)
    if math.isinf(step) or not abs(low / step) < 2**62:
        return []
    return [_multiple(i, step) for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def short_number(value: float) -> str:
    """Format a number for the narrow margin beside a scale, as in 0.25, 1,200, 35k and 1e-07."""
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if 1e4 <= abs(value) < 1e15 and abs(value) >= size and len(text := f"{value / size:.12g}{letter}") <= 7:
            return text.replace("-", "−")
    return f"{value + 0.0:,.6g}".replace("-", "−")


def tick_text(column: Column, value: float) -> str:
    text = value_text(column, value)
    return text[5:] if " " in text else text.replace("-", "−") if column.kind is Kind.NUMERIC else text


class Scale(Frozen, eq=False):
    """A scale is straight between its knots. These are the two ends or, for even spacing, every distinct value."""

    knots: Floats
    margin: float  # in unit positions, at either end
    outcomes: tuple[float, float] | None = None  # the span of a measured target, while a dragged dot holds it still

    @classmethod
    def of(cls, analysis: Analysis, even: bool) -> "Scale":
        if analysis.arrangement is not None:  # the places 0, 1, 2, … of the values
            count = max(len(analysis.arrangement.codes), 1)
            return cls(np.array([-0.5, count - 0.5]), 0.0)
        assert analysis.line is not None
        if even and len(analysis.line.distinct) > 1:
            return cls(analysis.line.distinct, max(0.5 / len(analysis.line.distinct), 0.01))
        low, high = analysis.line.span
        count = len(analysis.line.distinct) if analysis.line.size < 100_000 else 100
        table = analysis.data.table
        if table.scratch:  # the strip holds still while marks come and go
            first, last = (1.0, float(table.row_count)) if table.row_count else _BLANK_STRIP
            low, high, count = min(low, first), max(high, last), max(count, int(last))
        if not low < high:
            middle = low if math.isfinite(low) else 0.0
            reach = max(DAY if analysis.column.kind is Kind.DATE else 1.0, abs(middle) * 1e-9)
            low, high, count = middle - reach, middle + reach, 3
        return cls(np.array([low, high]), max(0.5 / count, 0.02))

    def units(self, values: ArrayLike) -> Floats:
        halves, last = np.asarray(values, dtype=np.float64) / 2, len(self.knots) - 1  # halves cannot overflow
        i = self.knots[1:-1].searchsorted(np.asarray(values), "right")
        with np.errstate(all="ignore"):
            along = (halves - self.knots[i] / 2) / (self.knots[i + 1] / 2 - self.knots[i] / 2)
        along = np.where(np.isnan(along), 0, along)
        return np.asarray(self.margin + np.minimum(np.maximum((i + along) / last, -2), 3) * (1 - 2 * self.margin))

    def values(self, units: ArrayLike) -> Floats:
        last = len(self.knots) - 1
        along = (np.asarray(units, dtype=np.float64) - self.margin) / (1 - 2 * self.margin) * last
        i = np.minimum(np.maximum(along, 0), last - 1).astype(np.intp)
        with np.errstate(all="ignore"):
            values = np.asarray(self.knots[i] + (along - i) * 2 * (self.knots[i + 1] / 2 - self.knots[i] / 2))
        return values if np.isfinite(values).all() else np.asarray(np.nan_to_num(values))


@dataclass(frozen=True, eq=False)
class Axis:
    scale: Scale
    zoom: tuple[float, float]
    left: float
    width: float

    def xs(self, values: ArrayLike) -> Floats:
        along = (self.scale.units(values) - self.zoom[0]) / (self.zoom[1] - self.zoom[0])
        return np.asarray(self.left + np.minimum(np.maximum(along, -100), 100) * self.width)

    def values(self, xs: ArrayLike) -> Floats:
        along = (np.asarray(xs, dtype=np.float64) - self.left) / self.width
        return self.scale.values(self.zoom[0] + along * (self.zoom[1] - self.zoom[0]))

    def x(self, value: float) -> float:
        return float(self.xs(value))

    def value(self, x: float) -> float:
        return float(self.values(x))

    def clamped(self, x: float) -> float:
        return min(max(x, self.left), self.left + self.width)

    @cached_property
    def span(self) -> tuple[float, float]:
        return self.value(self.left), self.value(self.left + self.width)
