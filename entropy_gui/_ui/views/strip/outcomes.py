"""A measured target on the strip: its scale, and a dot for each row."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import exact_number
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.axis import Axis, round_values, rounded, short_number
from entropy_gui._ui.views.strip.marks import MOST_MARKS, Marks, positions, weight_scales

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
