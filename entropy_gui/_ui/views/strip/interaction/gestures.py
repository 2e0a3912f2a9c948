"""Answer the mouse on the strip."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits import cut_edits, mark_edits
from entropy_gui._ui.parts.canvas import PanDrag
from entropy_gui._ui.parts.drag import Drag
from entropy_gui._ui.parts.score_menu import fill_blanks_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.strip.interaction.canvas import StripCanvas
from entropy_gui._ui.views.strip.interaction.context_menu import strip_menu
from entropy_gui._ui.views.strip.interaction.cut_editor import CutEditor
from entropy_gui._ui.views.strip.interaction.drags import (
    CategoryDrag,
    CurveDrag,
    CutDrag,
    MarkDrag,
    RangeDrag,
    StripDrag,
)
from entropy_gui._ui.views.strip.interaction.hit_testing import Hit, Part, hit_at, tip_for
from entropy_gui._ui.widgets.controls import popup, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Cursor = Qt.CursorShape
_CURSORS = {
    Part.CUT: _Cursor.SizeHorCursor,
    Part.CLOSE: _Cursor.PointingHandCursor,
    Part.MARK: _Cursor.OpenHandCursor,
    Part.CHIP: _Cursor.OpenHandCursor,
    Part.CARD: _Cursor.PointingHandCursor,
    Part.CURVE: _Cursor.PointingHandCursor,
    Part.BLANKS: _Cursor.PointingHandCursor,
}


def flips_on_double_click(analysis: Analysis) -> bool:
    """Return whether a double-click on a mark changes its class.

    It never does on the user's own table, where a double-click that is meant to add a cut easily lands on a mark.
    """
    return analysis.data.table.built_in and not analysis.data.measure


@guarded
class StripView(StripCanvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self.editor = CutEditor(self.viewport(), session)
        self._hover = Hit()
        self._pointer = QPointF()
        self._block_to_enter = 0
        # A click enters a block only once it is known not to be half of a double-click.
        self._entering = QTimer(self, singleShot=True, interval=min(QApplication.doubleClickInterval(), 300))
        self._entering.timeout.connect(lambda: self._enter(self._block_to_enter))
        session.changed.connect(self._entering.stop)

    def type_cut(self) -> None:
        figure = self.figure
        if (selected := figure.analysis.selected) is not None:
            fallback = QRectF(figure.frame.plot.center().x(), figure.frame.plot.top() - 26, 1, 22)
            self.editor.open_at(self.scaled(figure.pills.get(selected, fallback)))

    def _enter(self, block: int) -> None:
        if self.session.analysis.is_branching and block < len(self.session.sandbox.node.children):
            self.session.enter_node((*self.session.sandbox.path, block))

    def _is_placing_at(self, hit: Hit) -> bool:
        return self.session.placing_class.value is not None and hit.part in (Part.BLOCK, Part.MARK, Part.CARD)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        session, frame, point = self.session, self.figure.frame, self.point(event)
        hit, placed = hit_at(self.figure, point), session.placing_class.value
        if placed is not None and self._is_placing_at(hit) and session.analysis.block_count:
            session.edit(mark_edits.add_mark, frame.snapped_mark(point.x()), frame.target_at(point.y(), placed))
        elif hit.part is Part.BLANKS:
            fill_blanks_menu(session, menu := popup(self))
            menu.popup(event.globalPosition().toPoint())
        else:
            self.dragger.start(self._take_hold(hit, point.x(), event.modifiers()), event)

    def _take_hold(self, hit: Hit, x: float, modifiers: Qt.KeyboardModifier) -> Drag:
        """Select what was pressed, and return the drag that moves it."""
        session, click = self.session, partial(self._click, hit, x)
        if hit.part in (Part.BLOCK, Part.MARK) and modifiers & Qt.KeyboardModifier.ShiftModifier:
            return RangeDrag(self)
        match hit.part:
            case Part.CUT:
                offset = self.figure.cut_xs[hit.index] - x
                session.selection.select([])  # Delete now means the cut.
                session.navigate(replace, selected=hit.index)
                return CutDrag(self, offset)
            case Part.CURVE:
                return CurveDrag(self)
            case Part.MARK:
                adding = modifiers & Qt.KeyboardModifier.ControlModifier
                session.selection.select(np.setxor1d(session.selection.rows, [hit.index]) if adding else [hit.index])
                return MarkDrag(self, hit.index)
            case Part.CHIP:
                return CategoryDrag(self, hit.index, click)
            case Part.BLOCK | Part.NOTHING:
                return PanDrag(self, click)
            case _:
                return StripDrag(self, click)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self.point(event)
        self._point_at(hit_at(self.figure, self._pointer))

    def _point_at(self, hit: Hit) -> None:
        placing = self._is_placing_at(hit)
        enters = hit.part is Part.BLOCK and self.session.analysis.is_branching
        plain = _Cursor.PointingHandCursor if enters else _Cursor.ArrowCursor
        self.show_cursor(_Cursor.CrossCursor if placing else _CURSORS.get(hit.part, plain))
        crowded = hit.part is Part.BLOCK and len(self.figure.cards) < self.session.analysis.block_count
        self.session.highlighted_block.set(hit.index if hit.part is Part.CARD or enters or crowded else None)
        if hit != self._hover or placing:
            self._hover, self.hot_cut = hit, hit.index if hit.part in (Part.CUT, Part.CLOSE) else None
            self.repaint_soon()

    def _click(self, hit: Hit, x: float) -> None:
        session, analysis = self.session, self.session.analysis
        if hit.part is Part.CLOSE:
            session.edit(cut_edits.remove_cut)
        elif (
            hit.part in (Part.CARD, Part.BLOCK, Part.CHIP)
            and analysis.is_branching
            and (hit.part is Part.CHIP or hit.index < len(analysis.sandbox.node.children))
        ):
            self._block_to_enter = (self.figure.block_at(x) or 0) if hit.part is Part.CHIP else hit.index
            if hit.part is Part.BLOCK and analysis.line:
                self._entering.start()
            else:
                self._enter(self._block_to_enter)
        elif hit.part is Part.CARD:
            session.selection.select(analysis.rows_in(hit.index))
        elif hit.part in (Part.BLOCK, Part.NOTHING):
            session.selection.select([])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._entering.stop()
        session, point = self.session, self.point(event)
        hit = hit_at(self.figure, point)
        if event.button() != Qt.MouseButton.LeftButton or session.placing_class.value is not None:
            self.mousePressEvent(event)
        elif hit.part is Part.MARK and flips_on_double_click(session.analysis):
            session.edit(mark_edits.set_class, [hit.index])
        elif hit.part is Part.CUT:
            self.type_cut()
        elif (
            hit.part in (Part.BLOCK, Part.CARD, Part.MARK)
            and session.analysis.line
            and self.figure.frame.has_value_at(point.x())
        ):
            session.selection.select([])
            session.edit(cut_edits.add_cut, self.figure.frame.snapped_cut(point.x()))

    def leaveEvent(self, event: QEvent) -> None:
        if self.dragger.held is None:
            self._point_at(Hit())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        highlighted = self.session.highlighted_block.value
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif highlighted is not None and self.session.analysis.is_branching:
            self._enter(highlighted)
        else:
            self.type_cut()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = QPointF(event.pos()) / self.look.scale
        strip_menu(self, hit_at(self.figure, point), point, self.type_cut).popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(),
                tooltip(tip_for(self.session.analysis, hit_at(self.figure, QPointF(event.pos()) / self.look.scale))),
                self,
            )
            return True
        return bool(super().viewportEvent(event))

    def paint_figure(self, painter: Painter) -> None:
        super().paint_figure(painter)
        held, marks, placed = self.dragger.held, self.figure.frame.marks, self.session.placing_class.value
        if held and self.dragger.has_moved:
            if isinstance(held, StripDrag) and not held.is_outdated:
                held.paint(painter)
        elif placed is not None and self._hover.part in (Part.BLOCK, Part.MARK):
            painter.qt.setOpacity(0.45)
            painter.mark(self.session.analysis.data.classes.marks[placed], self._pointer.x(), self._pointer.y(), 22)
        elif self._hover.part is Part.MARK and marks is not None:
            for i in np.flatnonzero(marks.rows == self._hover.index):
                painter.dot(marks.xs[i], marks.ys[i], max(marks.pitch * 0.56, 5), None, "accent")
