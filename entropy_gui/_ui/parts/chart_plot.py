"""Draw a chart with pyqtgraph, in the window's colours and type. Only `chart.py` uses this module."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import asdict
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent

from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, Numbers
from entropy_gui._ui.theme.look import Look, font
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.plotting import pg

_TYPE, _LINE_HEIGHT = 12, 17
_KEY_WIDTH, _LEGEND_GAP = 16, 10
_RIGHT_MARGIN = 18  # This leaves room for half of the last tick's label.
_RESOLUTION = 600  # A curve keeps one point for each of this many steps along either axis.
_BAR_WIDTH = 0.7


def _limits(axis: ChartAxis, values: list[Numbers], margin: float) -> tuple[float, float]:
    """Return the ends of an axis on its own scale. An end that follows the data gets a margin."""
    scaled = axis.scaled(np.concatenate([*values, [end for end in (axis.low, axis.high) if end is not None]]))
    scaled = scaled[np.isfinite(scaled)]
    low, high = (float(scaled.min()), float(scaled.max())) if len(scaled) else (0.0, 1.0)
    span = max(high - low, abs(high) / 100) if high > low else abs(high)  # A flat curve needs no fine ticks.
    room = margin * span or 1.0
    start = low - room if axis.low is None else float(axis.scaled(axis.low))
    end = high + room if axis.high is None else float(axis.scaled(axis.high))
    return start, end if end > start else start + 1


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    """Return the multiples of 1, 2 or 5 times a power of ten that divide the range into at most `most` steps."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(factor * power for factor in (1, 2, 5, 10) if (high - low) / (factor * power) <= most + 1e-9)
    return [i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _logarithmic_numbers(low: float, high: float) -> list[float]:
    """Return round numbers between two powers of ten: fewer to a decade as the range grows."""
    factors = (1, 2, 3, 5) if high - low <= 1.2 else (1, 3) if high - low <= 3 else (1,)
    numbers = [factor * 10.0**power for power in range(math.floor(low), math.ceil(high) + 1) for factor in factors]
    return [number for number in numbers if low <= math.log10(number) <= high]


def _ticks(axis: ChartAxis, low: float, high: float, most: int) -> list[tuple[float, str]]:
    values = axis.ticks
    if values is None:
        values = _logarithmic_numbers(low, high) if axis.logarithmic else _round_numbers(low, high, most)
    return [(float(axis.scaled(value)), axis.text(value)) for value in values]


def _thinned(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """Drop the points that would be drawn on top of the one before."""
    if len(xs) <= _RESOLUTION:
        return xs, ys
    cells = [np.round(values / (np.ptp(values) or 1) * _RESOLUTION) for values in (xs, ys)]
    kept = np.concatenate([[True], (np.diff(cells[0]) != 0) | (np.diff(cells[1]) != 0)])
    kept[-1] = True
    return xs[kept], ys[kept]


def _heights(chart: Chart) -> list[Numbers]:
    """Return the values that the upright axis must cover."""
    bars = [chart.bars.heights] if chart.bars else []
    return [*(series.ys for series in chart.series), *bars, [ring.y for ring in chart.rings]]


def _only_line_moves(before: Chart, after: Chart) -> bool:
    """Return whether two charts have the same curves on the same axes, as they do during a drag."""

    def outline(chart: Chart) -> list[object]:
        axes = [asdict(axis) | {"ticks": np.array(axis.ticks).tolist()} for axis in (chart.x, chart.y)]
        curves = [(each.name, each.colour, each.dashed) for each in chart.series]
        points = [np.array([each.xs, each.ys], dtype=float).tobytes() for each in chart.series]
        return [axes, curves, points, _limits(chart.y, _heights(chart), 0)]

    return not (before.bars or after.bars) and outline(before) == outline(after)


@guarded
class _PlotAxis(pg.AxisItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """Reach past both ends, since pyqtgraph leaves out a label that sticks out."""
        reach = 3 * self.style["tickFont"].pixelSize() if self.style["tickFont"] else 0
        return QRectF(super().boundingRect().adjusted(-reach, 0, reach, 0))

    def paint(self, painter: QPainter, *_others: Any) -> None:
        """Paint directly. pyqtgraph would replay a QPicture, which changes size with a PDF's resolution."""
        painter.setFont(self.style["tickFont"])
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)


@guarded
class ChartPlot(pg.PlotWidget):  # type: ignore[misc]
    """pyqtgraph draws the axes, curves and bars. The legend and the line are painted over them, as on the strip."""

    def __init__(self, look: Look, device_scale: float) -> None:
        """Set up the plot.

        `device_scale` is the device's dots per pixel, since pyqtgraph's pens are measured in dots.
        """
        self.chart = Chart(ChartAxis(), ChartAxis())
        self._look, self._device_scale = look, device_scale
        self._is_for_print = False
        self._legend: list[tuple[QPointF, ChartSeries]] = []
        axes = {side: _PlotAxis(side) for side in ("left", "bottom")}
        super().__init__(background=look.colour("card"), enableMenu=False, axisItems=axes)
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        plot = self.plotItem
        plot.ctrlMenu.setParent(self, plot.ctrlMenu.windowFlags())  # Without a parent it would never be freed.
        plot.hideButtons()
        plot.disableAutoRange()
        for axis in axes.values():
            axis.setPen(self._pen("faint", 1))
            axis.setTextPen(look.colour("soft"))
            axis.setStyle(tickFont=font(look.px(_TYPE)), tickLength=look.px(3), hideOverlappingLabels=False)

    def _pen(self, colour: str, width: float, dashed: bool = False) -> QPen:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        pen: QPen = pg.mkPen(
            self._look.colour(colour), width=width * self._look.scale * self._device_scale, style=style
        )
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        return pen

    def show_chart(self, chart: Chart) -> None:
        before, self.chart = self.chart, chart
        if _only_line_moves(before, chart):
            self.viewport().update()
            return
        self.plotItem.clear()
        if chart.bars:
            xs, heights = np.asarray(chart.bars.xs), np.asarray(chart.bars.heights)
            is_chosen = xs == (chart.line.x if chart.line else np.nan)
            for part, colour in ((~is_chosen, "faint"), (is_chosen, "best")):
                style = {"brush": self._look.colour(colour), "pen": pg.mkPen(None), "width": _BAR_WIDTH}
                self.plotItem.addItem(pg.BarGraphItem(x=xs[part], height=heights[part], **style))
        for series in chart.series:
            pen = self._pen(series.colour, 1 if series.dashed else 2, series.dashed)
            points = _thinned(chart.x.scaled(series.xs), chart.y.scaled(series.ys))
            self.plotItem.addItem(pg.PlotCurveItem(*points, pen=pen, antialias=True, connect="finite"))
        self._lay_out()

    def _lay_out(self) -> None:
        chart, look, plot = self.chart, self._look, self.plotItem
        xs = [series.xs for series in chart.series]
        if chart.bars:
            xs += [np.asarray(chart.bars.xs) + side * _BAR_WIDTH / 2 for side in (-1, 1)]
        across, upward = _limits(chart.x, xs, 0.04), _limits(chart.y, _heights(chart), 0.12)
        top, bottom = self._lay_out_legend() + 6, _LINE_HEIGHT if chart.x.title else 0
        height = self.height() / look.scale - top - bottom - _LINE_HEIGHT
        y_ticks = _ticks(chart.y, *upward, most=min(max(int(height // 22), 3), 6))
        plot.getAxis("left").setTicks([y_ticks])
        plot.getAxis("left").setWidth(look.px(max((text_width(text, _TYPE) for _y, text in y_ticks), default=0) + 10))
        plot.getAxis("bottom").setTicks([_ticks(chart.x, *across, most=5)])
        plot.getAxis("bottom").setHeight(look.px(_LINE_HEIGHT + 4))
        plot.layout.setContentsMargins(0, look.px(top), look.px(_RIGHT_MARGIN), look.px(bottom))
        plot.layout.activate()
        plot.setRange(xRange=across, yRange=upward, padding=0)
        self.viewport().update()

    def _lay_out_legend(self) -> float:
        """Place the curves' names after the title of the upright axis, on as many lines as they need.

        Return the height that these take.
        """
        title, width = self.chart.y.title, self.width() / self._look.scale
        x, y = text_width(title, _TYPE) + _LEGEND_GAP if title else 0.0, _LINE_HEIGHT / 2
        self._legend = []
        for series in self.chart.series:
            if series.name:
                needed = _KEY_WIDTH + text_width(series.name, _TYPE)
                if x and x + needed > width:
                    x, y = 0.0, y + _LINE_HEIGHT
                self._legend.append((QPointF(x, y), series))
                x += needed + _LEGEND_GAP
        return y + _LINE_HEIGHT / 2 if title or self._legend else 0

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:  # pyqtgraph passes None while it builds the widget.
            self._lay_out()

    def _pixel(self, x: float, y: float) -> QPointF:
        point = QPointF(float(self.chart.x.scaled(x)), float(self.chart.y.scaled(y)))
        return QPointF(self.plotItem.vb.mapViewToScene(point))

    def point_at(self, x: float) -> QPointF:
        """Return the point halfway up the chart, above `x`."""
        return QPointF(self._pixel(x, 1).x(), self.plotItem.vb.sceneBoundingRect().center().y())

    def frozen_scale(self) -> Callable[[float], float]:
        """Return a function from a pixel to its x, as the chart is laid out now."""
        area, ends = self.plotItem.vb.sceneBoundingRect(), self.plotItem.vb.viewRange()[0]
        logarithmic = self.chart.x.logarithmic

        def x_at(pixel: float) -> float:
            scaled = float(np.interp(pixel, (area.left(), area.right()), ends))
            return 10**scaled if logarithmic else scaled

        return x_at

    def drawForeground(self, qt: QPainter, _exposed: QRectF | QRect) -> None:
        chart, scale = self.chart, self._look.scale
        painter, scene_area = Painter(qt, self._look), self.plotItem.vb.sceneBoundingRect()
        area = QRectF(scene_area.topLeft() / scale, scene_area.size() / scale)
        with painter.moved(0, 0, scale):
            self._paint_legend(painter)
            title_y = self.height() / scale - _LINE_HEIGHT / 2
            painter.text(area.center().x(), title_y, chart.x.title, _TYPE, "soft", align=CENTRE, most=area.width())
            if chart.line and not chart.bars:
                self._paint_line(painter, chart.line, area)
            for ring in chart.rings:
                centre = self._pixel(ring.x, ring.y) / scale
                painter.dot(centre.x(), centre.y(), 7, None, "best")

    def _paint_legend(self, painter: Painter) -> None:
        width = self.width() / self._look.scale
        painter.text(0, _LINE_HEIGHT / 2, self.chart.y.title, _TYPE, "soft", most=width)
        for point, series in self._legend:
            x, y = point.x(), point.y()
            painter.line(x, y, x + _KEY_WIDTH - 4, y, series.colour, 1 if series.dashed else 2, series.dashed)
            painter.text(x + _KEY_WIDTH, y, series.name, _TYPE, series.colour, most=width - x - _KEY_WIDTH)

    def _paint_line(self, painter: Painter, line: ChartLine, area: QRectF) -> None:
        chart, scale = self.chart, self._look.scale
        x = self.point_at(line.x).x() / scale
        painter.line(x, area.top(), x, area.bottom(), "ink", 2, line.dashed)
        if len(chart.stops) and not self._is_for_print:
            outline = "accent" if self.parentWidget().hasFocus() else None
            painter.box(QRectF(x - 6, area.bottom() - 16, 12, 16), "ink", 3, outline, 2)
        width = text_width(line.text, _TYPE, True)
        text_x = x + 10 if x + 10 + width < area.right() else x - 10 - width
        painter.text(text_x, area.bottom() - 9, line.text, _TYPE, bold=True)
        for series in chart.series:
            if not (series.dashed or line.dashed) and len(series.xs):
                xs, order = chart.x.scaled(series.xs), np.argsort(series.xs, kind="stable")
                y = float(np.interp(chart.x.scaled(line.x), xs[order], np.asarray(series.ys)[order]))
                painter.dot(x, self._pixel(line.x, y).y() / scale, 4, series.colour)

    def print_chart(self, chart: Chart, qt: QPainter, area: QRectF) -> None:
        """Paint the chart into an area of a picture, without the line's handle."""
        self._is_for_print = True
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(area.size().toSize())
        self.show()  # A widget is laid out only once it is shown.
        self.show_chart(chart)
        self.render(qt, area, self.viewport().rect())
        self.hide()
