"""Draw a measured target on a vertical scale, with a dot for each row or shading where rows are many."""

from itertools import pairwise, starmap

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import exact_number
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values, add_up
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.axis import Axis, round_values, rounded, short_number
from entropy_gui._ui.views.strip.rows.marks import MAX_MARKS, Marks, positions, weight_scales

_TAIL = 0.002  # among many rows, this share at either end may lie off the scale, so that outliers squash nothing
_GOLDEN = 0.6180339887
_CELL = 5  # the side of a cell
_SHADES = 7


def outcome_range(analysis: Analysis) -> tuple[float, float]:
    """Return what the vertical scale spans, in the terms of Dataset.outcomes."""
    node, measure = analysis.node_data, analysis.data.measure
    assert measure is not None
    outcomes = measure.outcomes[node.rows[:: node.size // 20_000 + 1]]
    tail = _TAIL if node.size > MAX_MARKS else 0
    low, high = np.quantile(outcomes, [tail, 1 - tail]).tolist() if node.size else (0.0, 0.0)
    margin = (high - low) * 0.07 or measure.spread
    return low - margin, high + margin


class OutcomeAxis(Frozen, eq=False):
    analysis: Analysis
    span: tuple[float, float]
    room: QRectF

    def shares(self, outcomes: ArrayLike) -> Floats:
        """Return how far up the scale the outcomes lie, from 0 to 1 unless they are off it."""
        return np.asarray((np.asarray(outcomes) - self.span[0]) / (self.span[1] - self.span[0]))

    def ys(self, outcomes: ArrayLike) -> Floats:
        return np.asarray(self.room.bottom() - self.shares(outcomes).clip(0, 1) * self.room.height())

    def leaves_out(self, rows: Indices) -> bool:
        return bool((abs(self.shares(self.analysis.data.outcomes[rows]) - 0.5) > 0.5).any())

    @property
    def _offset(self) -> float:
        """Return what must be added to an outcome to give the value in the target column."""
        data = self.analysis.data
        assert data.measure is not None
        return data.measure.centre - float(data.column(data.target.column).origin)

    def cell_at(self, y: float) -> float:
        """Return a target value with few digits that lies at this height."""
        data, (low, high) = self.analysis.data, self.span
        along = min(max((self.room.bottom() - y) / self.room.height(), 0), 1)
        precision = 2 * (high - low) / self.room.height()
        return rounded(data.column(data.target.column), low + along * (high - low) + self._offset, precision)

    def paint(self, painter: Painter, left: float, right: float) -> None:
        data = self.analysis.data
        column, (low, high) = data.column(data.target.column), (end + self._offset for end in self.span)
        values = round_values(column, low, high, max(self.room.height() / 24, 2.5))
        for value, y in zip(values, self.ys(np.array(values) - self._offset).tolist(), strict=True):
            painter.line(left, y, right, y, "rule")
            painter.text(left - 6, y, short_number(float(exact_number(column, value))), 11, "soft", align=RIGHT)

    def dots(self, rows: Indices, xs: Floats, cell: float) -> Marks:
        """Return a dot for each row.

        Rows that share a category are spread across its `cell`, always in the same way.
        """
        pitch = next(pitch for most, pitch in ((30, 17), (200, 10), (800, 7), (MAX_MARKS, 5)) if len(rows) <= most)
        strewn = xs + (rows * _GOLDEN % 1 - 0.5) * min(cell * 0.7, 12 * np.sqrt(len(rows)))
        marks, ys = np.full(len(rows), self.analysis.data.classes.marks[0]), self.ys(self.analysis.data.outcomes[rows])
        return Marks(rows, marks, strewn, ys, pitch, False, weight_scales(self.analysis, rows))


def lay_dots(axis: Axis, outcomes: OutcomeAxis, rows: Indices) -> Marks:
    analysis, (low, high) = outcomes.analysis, axis.span
    cell = axis.width / (high - low) if analysis.arrangement else 0
    return outcomes.dots(rows, axis.xs(positions(analysis, rows)), cell)


def _histograms(
    scale: OutcomeAxis, outcomes: Values, weights: Floats | None, columns: Indices | None = None, count: int = 1
) -> Floats:
    """Return an array of columns × cells, from the top down. An extra cell at either end holds rows off the scale."""
    cells = max(int(scale.room.height() // _CELL), 1)
    places = (cells + 1 - scale.shares(outcomes) * cells).clip(0, cells + 1).astype(np.intp)
    if columns is not None:
        places += columns * (cells + 2)
    return add_up(places, weights, count * (cells + 2)).reshape(count, -1)


def _histograms_between(scale: OutcomeAxis, edges: Floats) -> Floats:
    """Return a histogram for each range (low, high] between two edges on the strip's axis."""
    analysis, node = scale.analysis, scale.analysis.node_data
    scale = replace(scale, span=(scale.span[0] - node.shift, scale.span[1] - node.shift))  # a node centres its outcomes
    if analysis.line is not None:  # sorted, so that each column is counted within the processor's cache
        parts = starmap(analysis.line.between, pairwise(edges.tolist()))
        return np.concatenate([_histograms(scale, part.outcomes, part.weights) for part in parts])
    assert analysis.arrangement is not None
    places = analysis.arrangement.place_of
    column_of = np.where(places < 0, 0, edges.searchsorted(places))  # the first and the last are out of sight
    columns = column_of.take(node.sample.values(analysis.column.values))
    return _histograms(scale, node.outcomes, node.sample.weights, columns, len(edges) + 1)[1:-1]


class OutcomeDensity(Frozen, eq=False):
    """Many rows of a numeric target are shown as shaded cells or, for a few categories, as a histogram of each."""

    centres: Floats
    width: float
    histograms: Floats
    room: QRectF

    @classmethod
    def of(cls, scale: OutcomeAxis, rows: Indices, centre: float, width: float) -> "OutcomeDensity":
        """Return a density of one column."""
        data, sample = scale.analysis.data, scale.analysis.node_data.sample
        weights = None if sample.weights is None else sample.weights_of(rows)
        return cls(np.array([centre]), width, _histograms(scale, data.outcomes[rows], weights), scale.room)

    @classmethod
    def along(cls, axis: Axis, scale: OutcomeAxis, shown: Floats | None) -> "OutcomeDensity":
        """Return the density along the axis. If the values in `shown` are few, each gets a column of its own."""
        if shown is not None and (gap := np.diff(axis.xs(shown)).min(initial=axis.width / 2)) >= _CELL:
            histograms = _histograms_between(scale, np.append(axis.span[0], shown))
            return cls(axis.xs(shown), min(gap * 0.85, 150), histograms, scale.room)
        xs, width = np.linspace(axis.left, axis.left + axis.width, int(axis.width // _CELL) + 1, retstep=True)
        return cls(xs[:-1] + width / 2, float(width), _histograms_between(scale, axis.values(xs)), scale.room)

    @property
    def weights(self) -> Floats:
        return self.histograms[:, 1:-1]

    @property
    def off_scale(self) -> Mask:
        """Return for each column whether rows lie above the scale, and whether rows lie below it."""
        return self.histograms[:, [0, -1]] > 0

    def paint(self, painter: Painter) -> None:
        columns, cells = np.nonzero(self.weights)
        weights = self.weights[columns, cells]
        if self.width >= 4 * _CELL:
            widths = np.maximum(weights / self.weights.max(axis=1)[columns] * self.width, 2)
            shades = np.full(len(weights), _SHADES // 2)
        else:
            widths = np.full(len(weights), self.width)
            shades = np.ceil(np.sqrt(weights / weights.max(initial=0)) * _SHADES).astype(np.intp)
        # On whole pixels, or rounding would leave seams. The nudge keeps an edge that two cells share off a half.
        lefts, rights = (np.round(self.centres[columns] + side * widths + 1e-6) for side in (-0.5, 0.5))
        ys = np.linspace(self.room.top(), self.room.bottom(), self.weights.shape[1] + 1).round()
        boxes = np.column_stack([lefts, ys[cells], rights - lefts, np.diff(ys)[cells]])
        for shade in np.unique(shades).tolist():
            colour = mix(painter.colour("card"), painter.colour("accent"), 0.15 + 0.75 * shade / _SHADES)
            painter.boxes([QRectF(*box) for box in boxes[shades == shade].tolist()], colour, sharp=True)
        self._paint_arrows(painter)

    def _paint_arrows(self, painter: Painter) -> None:
        """Point at the rows that are off the scale. Shaded like the rest, they would be taken for a plateau."""
        arrows = QPainterPath()
        for end, (y, step) in enumerate(((self.room.top(), -_CELL), (self.room.bottom(), _CELL))):
            for x in self.centres[self.off_scale[:, end]].tolist():
                base = y - step / 2
                arrows.addPolygon([QPointF(x - _CELL / 2, base), QPointF(x + _CELL / 2, base), QPointF(x, y + step)])
        painter.path(arrows, None, fill="soft")
