"""A measured target on the strip: its scale, a dot for each row, and their density where they are many."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import exact_number
from entropy_gui._scoring.arrays import Floats, Indices, Mask
from entropy_gui._scoring.criterion import add_up
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.axis import Axis, round_values, rounded, short_number
from entropy_gui._ui.views.strip.marks import MOST_MARKS, Marks, positions, weight_scales

_CELL = 5  # the side of a cell of the density
_SHADES = 7
_TAIL = 0.002  # among many rows, this share at either end may lie off the scale, so that outliers squash nothing
_GOLDEN = 0.6180339887


def outcome_range(analysis: Analysis) -> tuple[float, float]:
    """What the vertical scale spans, in the terms of Dataset.outcomes."""
    node, measure = analysis.node_data, analysis.data.measure
    assert measure is not None
    outcomes = measure.outcomes[node.rows[:: node.size // 20_000 + 1]]
    tail = _TAIL if node.size > MOST_MARKS else 0
    low, high = np.quantile(outcomes, [tail, 1 - tail]).tolist() if node.size else (0.0, 0.0)
    margin = (high - low) * 0.07 or measure.spread
    return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class OutcomeAxis:
    analysis: Analysis
    span: tuple[float, float]
    room: QRectF

    def shares(self, outcomes: ArrayLike) -> Floats:
        """How far up the scale they lie: from 0 to 1, unless they are off it."""
        return np.asarray((np.asarray(outcomes) - self.span[0]) / (self.span[1] - self.span[0]))

    def ys(self, outcomes: ArrayLike) -> Floats:
        return np.asarray(self.room.bottom() - self.shares(outcomes).clip(0, 1) * self.room.height())

    def leaves_out(self, rows: Indices) -> bool:
        return bool((abs(self.shares(self.analysis.data.outcomes[rows]) - 0.5) > 0.5).any())

    @property
    def _offset(self) -> float:
        """From an outcome to a cell of the target column."""
        data = self.analysis.data
        assert data.measure is not None
        return data.measure.centre - float(data.column(data.target.column).origin)

    def cell_at(self, y: float) -> float:
        """The short number that a pointer at this height can be said to mean."""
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
        """Rows that share a category are strewn across its `cell`, each always to the same place."""
        pitch = next(pitch for most, pitch in ((30, 17), (200, 10), (800, 7), (MOST_MARKS, 5)) if len(rows) <= most)
        strewn = xs + (rows * _GOLDEN % 1 - 0.5) * min(cell * 0.7, 12 * np.sqrt(len(rows)))
        marks, ys = np.full(len(rows), self.analysis.data.classes.marks[0]), self.ys(self.analysis.data.outcomes[rows])
        return Marks(rows, marks, strewn, ys, pitch, False, weight_scales(self.analysis, rows))


def lay_dots(axis: Axis, outcomes: OutcomeAxis, rows: Indices) -> Marks:
    analysis, (low, high) = outcomes.analysis, axis.span
    cell = axis.width / (high - low) if analysis.arrangement else 0
    return outcomes.dots(rows, axis.xs(positions(analysis, rows)), cell)


@dataclass(frozen=True, eq=False)
class OutcomeDensity:
    """Shaded cells, or for a few categories a histogram of each, side by side."""

    centres: Floats
    width: float
    weights: Floats  # columns × cells, from the top down
    off_scale: Mask  # columns × 2: whether rows lie above the scale, and below it
    room: QRectF

    @classmethod
    def of(
        cls, outcomes: OutcomeAxis, rows: Indices, columns: Indices, centres: Floats, width: float
    ) -> "OutcomeDensity":
        """`columns` gives each row's place among the centres."""
        analysis, room = outcomes.analysis, outcomes.room
        cells = max(int(room.height() // _CELL), 1)
        from_top = (1 - outcomes.shares(analysis.data.outcomes[rows])) * cells
        heights = (from_top + 1).clip(0, cells + 1).astype(np.intp)  # with one more cell at either end
        weights = None if analysis.node_data.sample.weights is None else analysis.node_data.sample.weights_of(rows)
        counts = add_up(columns * (cells + 2) + heights, weights, len(centres) * (cells + 2)).reshape(-1, cells + 2)
        return cls(centres, width, counts[:, 1:-1], counts[:, [0, -1]] > 0, room)

    @classmethod
    def along(cls, axis: Axis, outcomes: OutcomeAxis, shown: Floats | None) -> "OutcomeDensity":
        """`shown` holds the visible values if they are few; each then gets a column of its own."""
        rows, (low, high) = outcomes.analysis.node_data.rows, axis.span
        places = positions(outcomes.analysis, rows)
        visible = np.flatnonzero((places > low) & (places <= high))
        rows, places = rows.take(visible), places.take(visible)
        if shown is not None and (gap := np.diff(axis.xs(shown)).min(initial=axis.width / 2)) >= _CELL:
            return cls.of(outcomes, rows, shown.searchsorted(places), axis.xs(shown), min(gap * 0.85, 150))
        count = int(axis.width // _CELL)
        columns = ((axis.xs(places) - axis.left) * (count / axis.width)).astype(np.intp).clip(0, count - 1)
        return cls.of(
            outcomes, rows, columns, axis.left + (np.arange(count) + 0.5) * axis.width / count, axis.width / count
        )

    def paint(self, painter: Painter) -> None:
        columns, cells = np.nonzero(self.weights)
        weights, height = self.weights[columns, cells], self.room.height() / self.weights.shape[1]
        if self.width >= 4 * _CELL:
            widths = np.maximum(weights / self.weights.max(axis=1)[columns] * self.width, 2)
            shades = np.full(len(weights), _SHADES // 2)
        else:
            widths = np.full(len(weights), self.width)
            shades = np.ceil(np.sqrt(weights / weights.max(initial=0)) * _SHADES).astype(np.intp)
        lefts, tops = self.centres[columns] - widths / 2, self.room.top() + cells * height
        for shade in np.unique(shades).tolist():
            own = zip(*(each[shades == shade].tolist() for each in (lefts, tops, widths)), strict=True)
            colour = mix(painter.colour("card"), painter.colour("accent"), 0.15 + 0.75 * shade / _SHADES)
            painter.boxes([QRectF(x, y, width, height) for x, y, width in own], colour, sharp=True)
        self._paint_arrows(painter)

    def _paint_arrows(self, painter: Painter) -> None:
        """Shaded like the rest, rows off the scale would pass for a plateau."""
        arrows = QPainterPath()
        for end, (y, step) in enumerate(((self.room.top(), -_CELL), (self.room.bottom(), _CELL))):
            for x in self.centres[self.off_scale[:, end]].tolist():
                base = y - step / 2
                arrows.addPolygon([QPointF(x - _CELL / 2, base), QPointF(x + _CELL / 2, base), QPointF(x, y + step)])
        painter.path(arrows, None, fill="soft")
