"""Paint the part of the plane that holds still while the tree changes: axes, titles, the key and the rows."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.analysis.regions import rows_at, top_path
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import is_blank
from entropy_gui._scoring.sample import Sample
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, elided, text_width
from entropy_gui._ui.views.plane.axis import Dimension, PlaneAxis
from entropy_gui._ui.views.plane.key import paint_key
from entropy_gui._ui.views.plane.marks import PlaneDensity, Points, marks_or_density

Zoom = tuple[tuple[float, float], tuple[float, float]]  # the visible part of each axis
WHOLE: Zoom = ((0.0, 1.0), (0.0, 1.0))
_EDGE, _TOP, _BOTTOM, _RIGHT = 14, 50, 46, 72
_GLANCE = 5_000
_TICK_SIZE, _WIDEST_TICK = 12, 110


class PlaneFrame:
    def __init__(self, sandbox: Sandbox, pair: Pair, zoom: Zoom, width: float, height: float, handles: bool) -> None:
        """Lay out the axes and the rows. A frame without `handles` is for print."""
        self.data = data = dataset_of(sandbox)
        self.pair, self.width, self.height, self.handles = pair, width, height, handles
        across, upward = sandbox.cache.get(
            "plane axes", 2, (data, pair), lambda: [Dimension.of(data, feature) for feature in pair]
        )
        y_axis = PlaneAxis(upward, zoom[1], height - _BOTTOM, _TOP)
        self._y_ticks = y_axis.ticks(36)
        widest = max((text_width(text, _TICK_SIZE) for _pixel, text in self._y_ticks), default=0)
        left = _EDGE + min(max(widest, 30), _WIDEST_TICK) + 8
        right = width - (_RIGHT if upward.column.ordered else _EDGE)
        self.axes = PlaneAxis(across, zoom[0], left, right), y_axis
        self.plot = QRectF(left, _TOP, right - left, height - _BOTTOM - _TOP)
        self.training, self.held_out = rows_at(sandbox, top_path(sandbox, pair))
        self.points = Points.of(data, self.training, self.held_out, self.axes)
        self.rows = marks_or_density(data, self.points, self.plot)
        self._sums = scorer_of(sandbox).criterion.total(data.outcomes.take(self.training.rows), self.training.weights)
        titles = across.title, upward.title
        self._titles = [elided(title, width * 0.38, 15, True, titles) for title in titles]
        x_width, y_width = (text_width(title, 15, True) + (26 if handles else 12) for title in self._titles)
        self.title_rects = QRectF(right + 6 - x_width, height - 25, x_width, 24), QRectF(_EDGE - 6, 1, y_width, 24)
        self.notes = self._notes()

    @cached_property
    def glance(self) -> Sample:
        """Return a sample of the training rows that is small enough to be routed at every step of a drag."""
        rows = self.training
        if len(rows) <= _GLANCE:
            return rows
        return rows.take(np.sort(np.random.default_rng(0).choice(len(rows), _GLANCE, replace=False)))

    def _notes(self) -> list[str]:
        """Return notes on how to read the marks, and on the rows that have no place of their own."""
        notes, rows = [], np.append(self.training.rows, self.held_out.rows)
        weights = np.append(self.training.each_weight, self.held_out.each_weight)
        blank = np.zeros(len(rows), dtype=bool)
        for axis in self.axes:
            if axis.has_blanks:
                blank |= is_blank(axis.column.values.take(rows))
        if blank.any():
            notes.append(_("{n} with a blank", n=weight_text(float(weights[blank].sum()))))
        if len(self.points.rows) < len(rows):
            notes.append(_("{n} out of view", n=weight_text(float(weights.sum() - self.points.weights.sum()))))
        if isinstance(self.rows, PlaneDensity):
            notes.append(_("deeper colour, more rows"))
        elif self.rows.vary:
            notes.append(_("larger mark, more weight") if self.data.weight else _("larger mark, more rows"))
        return notes

    def paint(self, painter: Painter) -> None:
        self.rows.paint(painter)
        self._paint_ticks(painter)
        for title, rect in zip(self._titles, self.title_rects, strict=True):
            end = rect.left() + 6 + painter.text(rect.left() + 6, rect.center().y(), title, 15, bold=True)
            if self.handles:
                painter.caret(end + 9, rect.center().y(), "accent")
        beside = self.title_rects[1]
        room = QRectF(beside.right() + 12, beside.top(), self.width - _EDGE - beside.right() - 12, beside.height())
        paint_key(painter, room, self.data, self._sums, self.held_out.weight, dots=isinstance(self.rows, PlaneDensity))

    def _paint_ticks(self, painter: Painter) -> None:
        plot, axis = self.plot, self.axes[0]
        widest = max((text_width(text, _TICK_SIZE) for _pixel, text in axis.ticks(60)), default=0)
        ticks = axis.ticks(max(60, widest + 20))
        slots = len(ticks) - 1 if axis.has_blanks else len(ticks)
        most = np.inf if axis.levels is None else (axis.high - axis.low) / max(slots, 1) - 8
        free = -np.inf
        for x, text in ticks:
            half = min(text_width(text, _TICK_SIZE), most) / 2
            if x - half > free:
                painter.line(x, plot.bottom(), x, plot.bottom() + 4, "faint")
                painter.text(
                    x,
                    plot.bottom() + 13,
                    text,
                    _TICK_SIZE,
                    "soft",
                    align=CENTRE,
                    most=most,
                    among=(tick for _x, tick in ticks),
                )
                free = x + half + 3
        free = np.inf
        for y, text in self._y_ticks:
            if y < free:
                painter.line(plot.left() - 4, y, plot.left(), y, "faint")
                painter.text(
                    plot.left() - 8,
                    y,
                    text,
                    _TICK_SIZE,
                    "soft",
                    align=RIGHT,
                    most=_WIDEST_TICK,
                    among=(tick for _y, tick in self._y_ticks),
                )
                free = y - 14
