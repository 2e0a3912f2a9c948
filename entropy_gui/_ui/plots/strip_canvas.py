"""The strip on screen: keeps what holds still in a pixmap, and paints the rest at every step of a drag."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from entropy_gui._sandbox.state import Groups
from entropy_gui._ui.controller import Controller
from entropy_gui._ui.figures.axis import Scale
from entropy_gui._ui.figures.ink import Ink
from entropy_gui._ui.figures.marks import positions
from entropy_gui._ui.figures.strip import StripFigure
from entropy_gui._ui.figures.strip_frame import StripFrame
from entropy_gui._ui.look import Look, mix
from entropy_gui._ui.plots.canvas import Canvas
from entropy_gui._words import _

_DEEPEST_ZOOM = 1e-13  # unit positions are float64


class StripCanvas(Canvas):
    def __init__(self, controller: Controller, look: Look) -> None:
        super().__init__(controller, look, _("Strip"))
        self.hot_cut: int | None = None
        self.held_scale: Scale | None = None  # so that the axis does not slide away under a dragged mark
        self._key: Hashable = None
        self._figure: StripFigure | None = None
        self._still: QPixmap | None = None
        self.box.setMouseEnabled(x=True, y=False)
        self.box.setLimits(xMin=0, xMax=1, minXRange=_DEEPEST_ZOOM)
        self.box.sigRangeChangedManually.connect(self._publish_zoom)
        controller.changed.connect(self._follow)
        controller.lit_changed.connect(self.repaint_soon)
        controller.pointed.connect(self._follow_selection)
        self._follow()

    def _follow(self) -> None:
        if tuple(self.box.viewRange()[0]) != self.controller.view.zoom:
            self.box.setXRange(*self.controller.view.zoom, padding=0)
        self.repaint_soon()

    def _follow_selection(self) -> None:
        self._still = None
        self.repaint_soon()

    def _publish_zoom(self) -> None:
        low, high = (float(end) for end in self.box.viewRange()[0])
        self.controller.set_view(zoom=(0.0, 1.0) if high - low > 0.999 else (max(low, 0.0), min(high, 1.0)))

    def fit(self) -> None:
        self.controller.set_view(zoom=(0.0, 1.0))

    def zoom_by(self, factor: float) -> None:
        """About the selected cut, if it is in view."""
        figure, (low, high) = self.figure, self.controller.view.zoom
        x = figure.cut_xs.get(figure.now.selected or 0, figure.frame.plot.center().x())
        along = (x - figure.frame.axis.left) / figure.frame.axis.width
        self.box.scaleBy(x=factor, center=QPointF(low + along * (high - low), 0))
        self._publish_zoom()

    def reveal_cut(self) -> None:
        now, (low, high) = self.controller.now, self.controller.view.zoom
        if now.selected is not None and now.selected not in self.figure.cut_xs:
            self.box.translateBy(x=float(self.figure.frame.axis.scale.units(now.cuts[now.selected])) - (low + high) / 2)
            self._publish_zoom()

    @property
    def figure(self) -> StripFigure:
        controller, size = self.controller, self.logical
        now, view, old = controller.now, controller.view, self._figure
        draft = now.sandbox.node.draft(now.feature)
        key = (
            now.profile, now.curve, draft if isinstance(draft, Groups) else None, now.sandbox.score, now.sandbox.hidden,
            view.even, view.zoom, size.width(), size.height(), self.held_scale, self.devicePixelRatioF(),
        )  # fmt: skip
        if old is None or key != self._key:
            frame = StripFrame(now, view, size.width(), size.height(), self.held_scale)
            self._key, self._still = key, None
            self.box.setGeometry(self.scaled(QRectF(frame.plot.left(), 0, frame.plot.width(), size.height())))
        elif old.now is now and old.lit == controller.lit:
            return old
        else:
            frame = old.frame
        self._figure = StripFigure(frame, now, controller.lit)
        return self._figure

    def paint_figure(self, ink: Ink) -> None:
        figure = self.figure
        if self._still is None:
            self._still = self._paint_still(figure.frame)
        figure.paint_blocks(ink)
        with ink.moved(0, 0, 1 / self.look.scale):
            ink.painter.drawPixmap(0, 0, self._still)
        figure.paint_cuts(ink, self.hot_cut)

    def _paint_still(self, frame: StripFrame) -> QPixmap:
        pixmap = QPixmap(self.viewport().size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.scale(self.look.scale, self.look.scale)
            ink = Ink(painter, self.look)
            self._paint_selection(ink, frame)
            frame.paint(ink)
        return pixmap

    def _paint_selection(self, ink: Ink, frame: StripFrame) -> None:
        now, selection, marks = self.controller.now, self.controller.selection, frame.marks
        glow = mix(ink.colour("card"), ink.colour("accent"), 0.25)
        if marks is None:
            places = positions(now, selection)
            low, high = frame.axis.span
            xs = np.unique(frame.axis.xs(places[(places >= low) & (places <= high)]).round())
            ink.boxes([QRectF(x - 1, frame.room.top(), 2, frame.room.height()) for x in xs.tolist()], glow)
            ink.boxes([QRectF(x - 2, frame.plot.bottom() - 7, 4, 7) for x in xs.tolist()], "accent")
            return
        edited = [] if now.data.table.scratch else list(now.sandbox.edits.rows)
        radius = max(marks.pitch * 0.56, 5)
        for i in np.flatnonzero(np.isin(marks.rows, selection)):
            ink.dot(marks.xs[i], marks.ys[i], radius, glow, "accent")
        for i in np.flatnonzero(np.isin(marks.rows, edited)):
            ink.dot(marks.xs[i], marks.ys[i], radius + 2, None, "best", dashed=True)
