"""Show a plain chart: curves or bars on two axes, with a legend and a line to drag.

A `Chart` describes what to show, and a `ChartView` shows it. `chart_plot.py` draws it with pyqtgraph, which is slow
to load and so is imported only when the first chart appears.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._ui.parts.chart_description import Chart
from entropy_gui._ui.parts.drag import Dragger, EditDrag
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.controls import OwnKeys, column, entry, popup
from entropy_gui._ui.widgets.guard import guarded

if TYPE_CHECKING:
    from entropy_gui._ui.parts.chart_plot import ChartPlot

_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_GRIP = 6  # A press this near to the line takes hold of it without moving it.
_PICTURE_MARGINS = QMarginsF(14, 14, 14, 14)


def _new_plot(look: Look, device_scale: float) -> "ChartPlot":
    from entropy_gui._ui.parts.chart_plot import ChartPlot  # brings in pyqtgraph

    return ChartPlot(look, device_scale)


def chart_picture(chart: Chart, safe: bool, width: int = 520, height: int = 340) -> Picture:
    """Return the chart as a picture for print. pyqtgraph needs a widget, so encode it on the main thread."""

    def paint(painter: Painter) -> None:
        area = QRectF(0, 0, width, height).marginsRemoved(_PICTURE_MARGINS)
        plot = _new_plot(painter.look, painter.qt.deviceTransform().m11())
        plot.print_chart(chart, painter.qt, area)
        plot.deleteLater()

    return Picture(width, height, paint, safe)


class _LineDrag(EditDrag):
    """Move the line, and on Esc put it back, whether its place is part of the sandbox or not."""

    def __init__(self, view: "ChartView", plot: "ChartPlot") -> None:
        super().__init__(view.session)
        self._view, self._first, self._first_state = view, plot.chart.line, view.session.sandbox
        # The scale is kept for the whole drag, whatever the panel does meanwhile.
        self._x_at: Callable[[float], float] = plot.frozen_scale()
        self._line_pixel = None if self._first is None else plot.point_at(self._first.x).x()

    def begin(self, point: QPointF) -> None:
        super().begin(point)
        if self._line_pixel is None or abs(point.x() - self._line_pixel) > _GRIP:
            self.move(point)

    def edit(self, point: QPointF) -> None:
        self._view.choose(self._x_at(point.x()))

    def end(self, keep: bool) -> None:
        was_edited = self.session.sandbox is not self._first_state
        super().end(keep)
        if not (keep or was_edited) and self._first:
            self._view.choose(self._first.x)


@guarded
class ChartView(QWidget):
    """Show a chart. If the chart has stops, a click, a drag or an arrow key chooses one of them.

    The owner answers `chosen` by changing its state and showing a new chart. The edits of one drag are one step of
    undo.
    """

    chosen = Signal(int)  # the index of one of the chart's stops

    def __init__(self, session: Session, look: Look, name: str) -> None:
        super().__init__()
        self.session, self._look = session, look
        self.chart: Chart | None = None
        self._plot: ChartPlot | None = None
        self._dragger = Dragger(self)
        self._layout = column()
        self.setLayout(self._layout)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        OwnKeys(self, _ARROWS)

    def show_chart(self, chart: Chart | None) -> None:
        """Show this chart, or an empty space of the same size."""
        self.chart = chart
        if chart and self._plot is None:
            self._plot = _new_plot(self._look, self.devicePixelRatioF())
            self._layout.addWidget(self._plot)
        if self._plot:
            self._plot.setVisible(chart is not None)
        if self._plot and chart:
            self._plot.show_chart(chart)
        if chart is None or not len(chart.stops):
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor if chart.bars else Qt.CursorShape.SplitHCursor)

    def point_at(self, x: float) -> QPointF:
        """Return the point in this widget that lies halfway up the chart, above `x`."""
        assert self._plot is not None
        return self._plot.point_at(x)

    def choose(self, x: float) -> None:
        """Announce the stop that is nearest to `x`, unless the line is already there."""
        if (chart := self.chart) and len(chart.stops):
            index = int(np.argmin(abs(chart.x.scaled(chart.stops) - chart.x.scaled(x))))
            if chart.line is None or chart.line.dashed or chart.line.x != chart.stops[index]:
                self.chosen.emit(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._plot and self.chart and len(self.chart.stops):
            self._dragger.start(_LineDrag(self, self._plot), event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ARROWS or self.chart is None or self.chart.line is None:
            event.ignore()
            return
        stops, x = np.asarray(self.chart.stops), self.chart.line.x
        beyond = stops[(stops - x) * _ARROWS[event.key()] > 0]
        if len(beyond):
            self.choose(beyond[np.argmin(abs(beyond - x))])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chart:
            menu = popup(self)
            entry(menu, _("Copy the chart"), partial(self._copy, self.chart))
            menu.popup(event.globalPos())

    def _copy(self, chart: Chart) -> None:
        QGuiApplication.clipboard().setImage(chart_picture(chart, self._look.safe).image())
        self.session.publish(_("Copied to the clipboard."))
