"""Show the strip. What holds still is kept in a pixmap, and the rest is painted at every step of a drag."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPixmap

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._scoring.trees.tree import Groups
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import strip_shakes
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.strip.axis import Scale
from entropy_gui._ui.views.strip.drawing.figure import StripFigure
from entropy_gui._ui.views.strip.drawing.frame import StripFrame
from entropy_gui._ui.views.strip.rows.marks import positions
from entropy_gui._ui.widgets.span import WHOLE_SPAN, Span, panned, zoomed

_DEEPEST_ZOOM = 1e-13  # unit positions are float64


class StripCanvas(Canvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Strip"))
        self.hot_cut: int | None = None
        self.held_scale: Scale | None = None  # so that the axis does not slide away under a dragged mark
        self._key: Hashable = None
        self._figure: StripFigure | None = None
        self._still: QPixmap | None = None
        session.changed.connect(self.repaint_soon)
        session.derived.connect(self.repaint_soon)
        session.highlighted_block.changed.connect(self.repaint_soon)
        session.placing_class.changed.connect(self.repaint_soon)
        session.selection.changed.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        self._still = None
        self.repaint_soon()

    def _show(self, span: Span) -> None:
        if span != self.session.view.zoom:
            self.session.set_view(zoom=span)

    def fit(self) -> None:
        self._show(WHOLE_SPAN)

    def zoom_at(self, factor: float, point: QPointF) -> None:
        axis = self.figure.frame.axis
        self._show(zoomed(axis.zoom, factor, (point.x() - axis.left) / axis.width, _DEEPEST_ZOOM))

    def pan_by(self, distance: QPointF) -> None:
        self._show(panned(self.session.view.zoom, -distance.x() / self.figure.frame.axis.width))

    def bookmark(self) -> Callable[[], None]:
        return partial(self._show, self.session.view.zoom)

    def zoom_by(self, factor: float) -> None:
        """Zoom about the selected cut, if it is in view."""
        figure = self.figure
        x = figure.cut_xs.get(figure.analysis.selected or 0, figure.frame.plot.center().x())
        self.zoom_at(factor, QPointF(x, 0))

    def step_sideways(self, direction: int, far: bool) -> None:
        session, analysis, highlight = self.session, self.session.analysis, self.session.highlighted_block
        block = highlight.value
        if analysis.line:
            session.edit(cut_edits.step_cut, direction, far)
            self.reveal_cut()
        elif far and block is not None and 0 <= block + direction < analysis.block_count:
            session.edit(cut_edits.swap_blocks, min(block, block + direction))
            highlight.set(block + direction)
        elif analysis.block_count and not far:
            highlight.set(0 if block is None else (block + direction) % analysis.block_count)

    def reveal_cut(self) -> None:
        analysis, (low, high) = self.session.analysis, self.session.view.zoom
        if analysis.selected is not None and analysis.selected not in self.figure.cut_xs:
            place = float(self.figure.frame.axis.scale.units(analysis.cuts[analysis.selected]))
            self._show(panned((low, high), (place - (low + high) / 2) / (high - low)))

    def _chance_level(self) -> float | None:
        """Return the score that chance reaches, or None if it is not wanted or not yet known."""
        session = self.session
        if session.analysis.line is None or not shows_chance(session.sandbox, session.view):
            return None
        chance = (session.result(chance_of) or {}).get(session.analysis.feature)
        return chance.level if chance else None

    @property
    def figure(self) -> StripFigure:
        session, size = self.session, self.logical
        analysis, view, old = session.analysis, session.view, self._figure
        draft = analysis.sandbox.node.draft(analysis.feature)
        chance, shaken = self._chance_level(), strip_shakes(session)
        key = (
            analysis.profile, analysis.curve, draft if isinstance(draft, Groups) else None,
            analysis.scorer, analysis.sandbox.hidden, shows_rates(analysis.sandbox, view), chance,
            analysis.sandbox.revealed, analysis.block_count, session.mode, view.untried, view.curve, shaken,
            view.even, view.zoom, size.width(), size.height(), self.held_scale, self.devicePixelRatioF(),
        )  # fmt: skip
        if old is None or key != self._key:
            frame = StripFrame(analysis, view, size.width(), size.height(), self.held_scale, chance, shaken)
            self._key, self._still = key, None
        elif old.analysis is analysis and old.highlighted == session.highlighted_block.value:
            return old
        else:
            frame = old.frame
        self._figure = StripFigure(frame, analysis, session.highlighted_block.value)
        return self._figure

    def paint_figure(self, painter: Painter) -> None:
        figure = self.figure
        if self._still is None:
            self._still = self._paint_still(figure.frame)
        figure.paint_blocks(painter)
        with painter.moved(0, 0, 1 / self.look.scale):
            painter.qt.drawPixmap(0, 0, self._still)
        figure.paint_cuts(painter, self.hot_cut)

    def _paint_still(self, frame: StripFrame) -> QPixmap:
        return self.layer(lambda painter: self._paint_selection(painter, frame), frame.paint)

    def _paint_selection(self, painter: Painter, frame: StripFrame) -> None:
        analysis, selection, marks = self.session.analysis, self.session.selection.rows, frame.marks
        glow = mix(painter.colour("card"), painter.colour("accent"), 0.25)
        if marks is None:
            places = positions(analysis, selection)
            low, high = frame.axis.span
            xs = np.unique(frame.axis.xs(places[(places >= low) & (places <= high)]).round())
            painter.boxes([QRectF(x - 1, frame.room.top(), 2, frame.room.height()) for x in xs.tolist()], glow)
            painter.boxes([QRectF(x - 2, frame.plot.bottom() - 7, 4, 7) for x in xs.tolist()], "accent")
            return
        edited = [] if analysis.data.table.scratch else list(analysis.sandbox.edits.rows)
        radius = max(marks.pitch * 0.56, 5)
        for i in np.flatnonzero(np.isin(marks.rows, selection)):
            painter.dot(marks.xs[i], marks.ys[i], radius, glow, "accent")
        for i in np.flatnonzero(np.isin(marks.rows, edited)):
            painter.dot(marks.xs[i], marks.ys[i], radius + 2, None, "best", dashed=True)
