"""The strip's mouse gestures."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits import cut_edits, mark_edits
from entropy_gui._ui.parts.score_menu import fill_blanks_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.interaction.canvas import StripCanvas
from entropy_gui._ui.views.strip.interaction.context_menu import strip_menu
from entropy_gui._ui.views.strip.interaction.cut_editor import CutEditor
from entropy_gui._ui.views.strip.interaction.hit_testing import Hit, Part, drop_place, hit_at, tip_for
from entropy_gui._ui.views.strip.rows.marks import positions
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
_SLOP = 3  # a press that moves less than this is a click


def flips_on_double_click(analysis: Analysis) -> bool:
    """Never on the user's own table, where a double-click that is meant to add a cut easily lands on a mark."""
    return analysis.data.table.built_in and not analysis.data.measure


@guarded
class StripView(StripCanvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self.editor = CutEditor(self.viewport(), session)
        self._held: Hit | None = None
        self._hover = Hit()
        self._start = self._pointer = QPointF()
        self._moved = False
        self._grab_offset = 0.0
        self._expected = session.sandbox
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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        session, point = self.session, self.point(event)
        hit = hit_at(self.figure, point)
        self._start, self._pointer, self._moved = point, point, False
        if (
            session.placing_class.value is not None
            and hit.part in (Part.BLOCK, Part.MARK, Part.CARD)
            and self.figure.analysis.block_count
        ):
            frame = self.figure.frame
            session.edit(
                mark_edits.add_mark,
                frame.snapped_mark(point.x()),
                frame.target_at(point.y(), session.placing_class.value),
            )
            return
        if hit.part is Part.BLANKS:
            fill_blanks_menu(session, menu := popup(self))
            menu.popup(event.globalPosition().toPoint())
            return
        if hit.part in (Part.BLOCK, Part.MARK) and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            hit = Hit(Part.RANGE)
        self._held = hit
        if hit.part is Part.CUT:
            self._grab_offset = self.figure.cut_xs[hit.index] - point.x()
            session.selection.select([])  # so that Delete now means the cut
            session.navigate(replace, selected=hit.index)
        elif hit.part is Part.MARK:
            adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            session.selection.select(np.setxor1d(session.selection.rows, [hit.index]) if adding else [hit.index])
            self.held_scale = self.figure.frame.axis.scale
        elif hit.part in (Part.BLOCK, Part.NOTHING):
            super().mousePressEvent(event)
        if hit.part in (Part.CUT, Part.MARK, Part.CURVE):
            session.begin_gesture()
        if hit.part is Part.CURVE:
            self._grab_offset = 0
            self._drag(hit, point.x())
        self._expected = session.sandbox

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = point = self.point(event)
        if self._held is not None and self.session.sandbox is not self._expected:
            self._let_go()  # a key or a finished job changed the state under the hand
        if self._held is None:
            self._point_at(hit_at(self.figure, point))
            return
        self._moved = self._moved or (point - self._start).manhattanLength() > _SLOP
        if self._held.part in (Part.BLOCK, Part.NOTHING):
            super().mouseMoveEvent(event)
        elif self._moved:
            self._drag(self._held, point.x())
            self._expected = self.session.sandbox

    def _point_at(self, hit: Hit) -> None:
        placing = self.session.placing_class.value is not None and hit.part in (Part.BLOCK, Part.MARK, Part.CARD)
        enters = hit.part is Part.BLOCK and self.session.analysis.is_branching
        plain = _Cursor.PointingHandCursor if enters else _Cursor.ArrowCursor
        self.show_cursor(_Cursor.CrossCursor if placing else _CURSORS.get(hit.part, plain))
        crowded = hit.part is Part.BLOCK and len(self.figure.cards) < self.session.analysis.block_count
        self.session.highlighted_block.set(hit.index if hit.part is Part.CARD or enters or crowded else None)
        if hit != self._hover or placing:
            self._hover, self.hot_cut = hit, hit.index if hit.part in (Part.CUT, Part.CLOSE) else None
            self.repaint_soon()

    def _drag(self, held: Hit, x: float) -> None:
        frame = self.figure.frame
        if held.part in (Part.CUT, Part.CURVE):
            self.session.edit(cut_edits.move_cut, frame.snapped_cut(x + self._grab_offset))
        elif held.part is Part.MARK and (self.session.analysis.line or frame.outcomes):
            value = frame.snapped_mark(x) if self.session.analysis.line and self._is_along(x) else None
            outcome = frame.outcomes.cell_at(self._pointer.y()) if frame.outcomes else None
            self.session.edit(mark_edits.move_mark, held.index, value, outcome)
        self.repaint_soon()

    def _is_along(self, x: float) -> bool:
        """False over the blanks, where a mark has no value."""
        blanks = self.figure.frame.blanks
        return blanks is None or x < blanks.rect.left()

    def _let_go(self, keep: bool = True) -> None:
        self._held = self.held_scale = None
        self.session.end_gesture(keep)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        held, session, x = self._held, self.session, self.point(event).x()
        super().mouseReleaseEvent(event)
        if held is None:
            return
        undisturbed = session.sandbox is self._expected
        if (
            undisturbed
            and self._moved
            and held.part is Part.MARK
            and session.analysis.arrangement
            and session.analysis.block_count
            and self._is_along(x)
        ):
            self.session.edit(mark_edits.move_mark, held.index, self.figure.frame.snapped_mark(x))
        self._let_go()
        if undisturbed:
            (self._drop if self._moved else self._click)(held, x)

    def _drop(self, held: Hit, x: float) -> None:
        analysis = self.session.analysis
        if held.part is Part.CHIP:
            self.session.edit(cut_edits.move_value, held.index, *drop_place(self.figure, x))
        elif held.part is Part.RANGE:
            low, high = self.figure.frame.axis.values(sorted((self._start.x(), x)))
            places = positions(analysis, analysis.node_data.rows)
            self.session.selection.select(analysis.node_data.rows[(places >= low) & (places <= high)])

    def _click(self, held: Hit, x: float) -> None:
        session, analysis = self.session, self.session.analysis
        if held.part is Part.CLOSE:
            session.edit(cut_edits.remove_cut)
        elif (
            held.part in (Part.CARD, Part.BLOCK, Part.CHIP)
            and analysis.is_branching
            and (held.part is Part.CHIP or held.index < len(analysis.sandbox.node.children))
        ):
            self._block_to_enter = (self.figure.block_at(x) or 0) if held.part is Part.CHIP else held.index
            if held.part is Part.BLOCK and analysis.line:
                self._entering.start()
            else:
                self._enter(self._block_to_enter)
        elif held.part is Part.CARD:
            session.selection.select(analysis.rows_in(held.index))
        elif held.part in (Part.BLOCK, Part.NOTHING):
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
        elif hit.part in (Part.BLOCK, Part.CARD, Part.MARK) and session.analysis.line and self._is_along(point.x()):
            session.selection.select([])
            session.edit(cut_edits.add_cut, self.figure.frame.snapped_cut(point.x()))

    def leaveEvent(self, event: QEvent) -> None:
        if self._held is None:
            self._point_at(Hit())

    def event(self, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride and self._held is not None:
            event.accept()  # during a drag, Esc takes the drag back
            return True
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        highlighted = self.session.highlighted_block.value
        if event.key() == Qt.Key.Key_Escape and self._held is not None:
            self._let_go(keep=False)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif highlighted is not None and self.session.analysis.is_branching:
            self._enter(highlighted)
        else:
            self.type_cut()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._held is None:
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
        figure, analysis, held, x = self.figure, self.session.analysis, self._held, self._pointer.x()
        plot, marks, classes = figure.frame.plot, figure.frame.marks, analysis.data.classes
        if held and self._moved and self.session.sandbox is self._expected:
            if held.part is Part.RANGE:
                painter.box(
                    QRectF(self._start.x(), plot.top(), x - self._start.x(), plot.height()).normalized(),
                    None,
                    0,
                    "accent",
                    2,
                )
            elif held.part is Part.MARK and analysis.arrangement and not analysis.data.measure:
                painter.mark(classes.marks[classes.of_row[held.index]], x, self._pointer.y(), 22)
            elif held.part is Part.CHIP:
                self._paint_dragged_value(painter, analysis.column.labels[held.index])
        elif self.session.placing_class.value is not None and self._hover.part in (Part.BLOCK, Part.MARK):
            painter.qt.setOpacity(0.45)
            painter.mark(classes.marks[self.session.placing_class.value], x, self._pointer.y(), 22)
        elif self._hover.part is Part.MARK and marks is not None:
            for i in np.flatnonzero(marks.rows == self._hover.index):
                painter.dot(marks.xs[i], marks.ys[i], max(marks.pitch * 0.56, 5), None, "accent")

    def _paint_dragged_value(self, painter: Painter, text: str) -> None:
        figure, x = self.figure, self._pointer.x()
        plot = figure.frame.plot
        block, join = drop_place(figure, x)
        if join:
            painter.box(figure.block_rect(block), None, 0, "accent", 3)
        else:
            painter.line(figure.edges[block], plot.top(), figure.edges[block], plot.bottom() + 30, "accent", 4)
        half = min(text_width(text, 13, True), 200) / 2 + 12
        painter.box(QRectF(x - half, self._pointer.y() - 13, 2 * half, 26), "accent", 13)
        painter.text(x, self._pointer.y(), text, 13, "card", bold=True, align=CENTRE, most=200)
