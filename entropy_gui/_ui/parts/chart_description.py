"""Describe what a plain chart shows, as data. A colour is the name of one of the look's colours."""

from collections.abc import Callable, Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices

Numbers = Sequence[float] | Floats | Indices


def plain_number(value: float) -> str:
    return f"{value:,.6g}"


def percentage(value: float) -> str:
    return f"{100 * value:.4g}%"


class ChartAxis(Frozen, eq=False):
    """An axis follows the data where an end is not given, and has round ticks where none are given."""

    title: str = ""
    low: float | None = None
    high: float | None = None
    logarithmic: bool = False
    ticks: Numbers | None = None
    text: Callable[[float], str] = plain_number

    def scaled(self, values: Numbers | float) -> Floats:
        """Return the values on a scale on which equal distances look equal."""
        numbers = np.asarray(values, dtype=float)
        return np.log10(numbers) if self.logarithmic else numbers


class ChartSeries(Frozen, eq=False):
    """A series is a curve.

    It is in the legend if it has a name, and a dashed one is a reference, such as a diagonal.
    """

    xs: Numbers
    ys: Numbers
    name: str = ""
    colour: str = "accent"
    dashed: bool = False


class Bars(Frozen, eq=False):
    """Bars stand at whole numbers."""

    xs: Numbers
    heights: Numbers


class Ring(Frozen):
    """A ring marks one point, such as the best one."""

    x: float
    y: float


class ChartLine(Frozen):
    """The line marks the chosen place, with a dot on each curve. Among bars, the chosen bar is coloured instead."""

    x: float
    text: str = ""
    dashed: bool = False  # The choice is not one of the curves' points, so they get no dots.


class Chart(Frozen, eq=False):
    x: ChartAxis
    y: ChartAxis
    series: Sequence[ChartSeries] = ()
    bars: Bars | None = None
    rings: Sequence[Ring] = ()
    line: ChartLine | None = None
    stops: Numbers = ()  # The places to which the user can move the line.
