"""Paint the lane above the marks that shows the rate of the event along the feature, and each block's rate."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import BlockRate, trend_of
from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.parts.tints import is_rough
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.axis import Axis

MIN_ROWS = 100  # among fewer, the marks themselves say more than a rate
_MAX_POINTS, _POSSIBLE_ENDS = 24, 600
_ROWS_PER_POINT, _RARER_PER_POINT = 50, 5  # with fewer, the line would draw noise
_MIN_RUN = 20
_TOPS = tuple(step / 10**power for power in range(6, -1, -1) for step in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1))


def has_rate_lane(analysis: Analysis) -> bool:
    node = analysis.node_data
    if analysis.data.measure or analysis.data.event is None or analysis.profile.blank_rows == node.size:
        return False
    return (node.weight if analysis.data.counted else node.size) >= MIN_ROWS


def _local_rates(analysis: Analysis, axis: Axis) -> tuple[Floats, Floats]:
    """Divide the visible rows into runs, and return the middle value and the rate of each.

    Events and the other rows have an equal say in where runs end, so runs are short where a rare event gathers.
    """
    assert analysis.line is not None
    line = analysis.line
    first, end = line.positions(axis.span).tolist()
    if first == end:
        return np.empty(0), np.empty(0)
    ends = np.unique(line.positions(line.values[np.linspace(first, end - 1, _POSSIBLE_ENDS).astype(np.intp)]))
    running = line.sums_between(np.append(first, ends)).cumsum(axis=0)
    events = running[:, analysis.data.event]
    others = running.sum(axis=1) - events
    cases, rate = running[-1].sum() if analysis.data.counted else end - first, events[-1] / running[-1].sum()
    count = int(min(cases / _ROWS_PER_POINT, cases * min(rate, 1 - rate) / _RARER_PER_POINT, _MAX_POINTS))
    passed = events / (events[-1] or 1) + others / (others[-1] or 1)
    run = ((np.append(0, passed[:-1]) + passed) / 2 * (max(count, 3) / passed[-1])).astype(np.intp)
    # A few rows beside a very common value would be a run of their own.
    before = running.sum(axis=1) if analysis.data.counted else ends - first
    last = np.flatnonzero(np.diff(run))
    least = min(_MIN_RUN, cases / 6)
    last = last[(np.diff(before[last], prepend=0) >= least) & (cases - before[last] >= least)]
    edges = np.concatenate([[first], ends[last], [end]])
    rates = trend_of(analysis, line.sums_between(edges))
    # A run of one kind has its rate from end to end: a slope towards its middle would show rates that no rows have.
    places = np.column_stack([edges[:-1], (edges[:-1] + edges[1:]) // 2, edges[1:] - 1])
    is_pure = (rates == 0) | (rates == 1)
    drawn = np.column_stack([is_pure, ~is_pure, is_pure])
    return line.values[places[drawn]], rates.repeat(drawn.sum(axis=1))


class RateLane:
    def __init__(self, analysis: Analysis, axis: Axis, area: QRectF) -> None:
        assert analysis.data.event is not None
        self.area, self._mark = area, analysis.data.classes.marks[analysis.data.event]
        self.xs = np.empty(0)
        if analysis.arrangement:
            self.rates = trend_of(analysis, analysis.arrangement.sums)
        else:
            values, self.rates = _local_rates(analysis, axis)
            self.xs = axis.xs(values)
        blank = analysis.profile.blank
        of_blanks = 0.0 if is_rough(analysis.data, blank.sum()) else float(trend_of(analysis, blank))
        highest = max(self.rates.max(initial=0) * 1.1, of_blanks)
        self.top = next((top for top in _TOPS if top >= highest > 0), 1.0)

    def y(self, rate: float) -> float:
        return self.area.bottom() - min(rate / self.top, 1) * self.area.height()

    def paint(self, painter: Painter) -> None:
        area, digits = self.area, max(0, -math.floor(math.log10(self.top * 100.001)))
        for rate, text in ((0.0, "0%"), (self.top, f"{self.top:.{digits}%}")):
            painter.line(area.left(), self.y(rate), area.right(), self.y(rate), "rule")
            painter.text(area.left() - 6, self.y(rate) if rate else self.y(rate) - 3, text, 11, "soft", align=RIGHT)
        painter.mark(self._mark, 14, area.center().y(), 10)
        if len(self.xs) > 1:
            colour = mix(painter.colour("card"), painter.look.mark_colour(self._mark), 0.75)
            ys = list(map(self.y, self.rates.tolist()))
            painter.curve(self.xs.tolist(), ys, colour)
            for x, y in zip(self.xs.tolist(), ys, strict=True):
                painter.dot(x, y, 2.2, colour, None)

    def paint_level(self, painter: Painter, block: QRectF, line: BlockRate) -> None:
        """Paint a block's rate within its interval. A rate above the scale is a dashed line along the top."""
        if line.rate is None or line.interval is None:
            return
        (low, high), y, band = map(self.y, line.interval), self.y(line.rate), painter.colour("ink")
        band.setAlphaF(0.09)
        painter.box(QRectF(block.left() + 1, high, block.width() - 2, low - high), band)
        painter.line(block.left() + 1, y, block.right() - 1, y, "ink", 2, dashed=line.rate > self.top)
