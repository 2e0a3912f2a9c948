"""The plane under the mouse: dragging a border, entering and splitting a region, and choosing an axis."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from entropy_gui._sandbox.analysis.regions import Border, RegionKind, top_path
from entropy_gui._sandbox.edits.region_edits import border_range, gap_middle, move_border
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.plane.canvas import PlaneCanvas
from entropy_gui._ui.views.plane.commands import edit_in_plane, fill_feature_menu, split_region
from entropy_gui._ui.views.plane.context_menu import fill_border_menu, fill_branch_menu, fill_region_menu
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.views.plane.tooltips import tip_at
from entropy_gui._ui.widgets.controls import popup, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Cursor = Qt.CursorShape
_SLOP = 3  # a press that moves no further is a click
_PULL = 4  # from this near, a border goes to the middle of its gap
_FEW_ROWS = 20_000  # more are not searched or sorted at each step of a drag


@dataclass
class _Drag:
    path: NodePath
    cut: int
    axis: int
    offset: float  # from the pointer to the border
    expected: Sandbox  # the state that the last step left


def _along(point: QPointF, axis: int) -> float:
    return point.y() if axis else point.x()


@guarded
class PlaneView(PlaneCanvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self._drag: _Drag | None = None
        self._start: QPointF | None = None  # where the button went down
        self._moved = False
        self._entered: NodePath | None = None  # the leaf that the last click entered
        session.derived.connect(self._catch_up)

    def _open_menu(self, fill: Callable[[QMenu], None], at: QPoint) -> None:
        fill(menu := popup(self))
        self.session.opened.connect(menu.close)
        menu.popup(at)

    def _border_at(self, figure: PlaneFigure, point: QPointF) -> Border | None:
        return figure.border_at(point, self.border(self.selected))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        figure, point = self.figure, self.point(event)
        if event.button() != Qt.MouseButton.LeftButton or figure is None:
            return
        self._entered = None
        for axis, rect in enumerate(figure.frame.title_rects):
            if rect.contains(point):
                below = self.viewport().mapToGlobal(self.scaled(rect).bottomLeft().toPoint())
                self._open_menu(partial(fill_feature_menu, self.session, axis), below)
                return
        self._start, self._moved = point, False
        if border := self._border_at(figure, point):
            self._take_hold(figure, border, point)
        else:
            super().mousePressEvent(event)

    def _take_hold(self, figure: PlaneFigure, border: Border, point: QPointF) -> None:
        session, path, axis = self.session, figure.partition.flat.path(border.node), figure.frame.axes[border.axis]
        assert border.cut is not None
        inside = session.sandbox.path[: len(path)] == path != session.sandbox.path
        if inside and len(figure.frame.data.training) > _FEW_ROWS:
            session.enter_node(path)  # the rows of a node below the border would be sorted anew at every step
        self.chosen = self.hot = path, border.cut
        at = axis.pixel(border.value)
        session.begin_gesture()
        self._drag = _Drag(path, border.cut, border.axis, at - _along(point, border.axis), session.sandbox)
        self.repaint_soon()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.point(event)
        if self._drag and self.session.sandbox is not self._drag.expected:
            self._let_go()  # a key or a finished job changed the state under the hand
        if (figure := self.figure) is None:
            return
        if self._start is None:
            self._point_at(figure, point)
            return
        self._moved = self._moved or (point - self._start).manhattanLength() > _SLOP
        if self._drag is None:
            super().mouseMoveEvent(event)
        elif self._moved:
            drag = self._drag
            to = self._snapped(figure, drag, _along(point, drag.axis) + drag.offset)
            self.ahead = move_border(figure.sandbox, drag.path, drag.cut, to)
            self._catch_up()

    def _catch_up(self) -> None:
        """A large tree is counted for one step at a time. The border does not wait for that."""
        if self.ahead and self.session.tree.value is not None:
            self._publish_drag()
        self.repaint_soon()

    def _publish_drag(self) -> None:
        state, self.ahead = self.ahead, None
        if self._drag and state and self.session.sandbox is self._drag.expected and state is not self._drag.expected:
            self._drag.expected = state
            edit_in_plane(self.session, lambda _sandbox: state)

    def _snapped(self, figure: PlaneFigure, drag: _Drag, pixel: float) -> float:
        sandbox, axis, feature = figure.sandbox, figure.frame.axes[drag.axis], figure.frame.pair[drag.axis]
        first, last = sorted(axis.pixel(end) for end in border_range(sandbox, drag.path, drag.cut))
        value = axis.cut_at(min(max(pixel, first + 2), last - 2))
        if len(figure.frame.data.training) > _FEW_ROWS or axis.levels is not None:
            return value
        middle = gap_middle(sandbox, drag.path, feature, value)
        return middle if middle is not None and abs(axis.pixel(middle) - pixel) <= _PULL else value

    def _point_at(self, figure: PlaneFigure, point: QPointF) -> None:
        border = self._border_at(figure, point)
        hot = (figure.partition.flat.path(border.node), border.cut or 0) if border else None
        on_title = any(rect.contains(point) for rect in figure.frame.title_rects)
        if border:
            self.show_cursor(_Cursor.SplitVCursor if border.axis else _Cursor.SplitHCursor)
        elif on_title or (figure.sandbox.root.split and figure.region_at(point)):
            self.show_cursor(_Cursor.PointingHandCursor)
        else:
            self.show_cursor(_Cursor.ArrowCursor)
        if hot != self.hot:
            self.hot = hot
            self.repaint_soon()

    def _let_go(self, keep: bool = True) -> None:
        self._drag = self._start = self.ahead = None
        self.session.end_gesture(keep)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        super().mouseReleaseEvent(event)
        start, self._start = self._start, None
        if self._drag:
            self._publish_drag()
            self._let_go()
        elif start is not None and not self._moved and (figure := self.figure):
            self._click(figure, start, event.globalPosition().toPoint())

    def _click(self, figure: PlaneFigure, point: QPointF, on_screen: QPoint) -> None:
        region = figure.region_at(point)
        if region is None:
            self.session.enter_node(top_path(figure.sandbox, figure.frame.pair))
            return
        path = figure.partition.flat.path(region.node)
        if region.kind is RegionKind.ELSEWHERE:
            self._open_menu(partial(fill_branch_menu, self.session, path), on_screen)
            return
        self.session.enter_node(path)
        self._entered = path if region.kind is RegionKind.LEAF else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click decides the region: the way back up appears after it, and moves the plane."""
        if event.button() == Qt.MouseButton.LeftButton and self._entered == self.session.sandbox.path:
            self._entered = None
            split_region(self.session)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        figure, point = self.figure, QPointF(event.pos()) / self.look.scale
        if figure is None or self._drag:
            return
        if border := self._border_at(figure, point):
            self._open_menu(partial(fill_border_menu, self.session, figure, border), event.globalPos())
        elif region := figure.region_at(point):
            self._open_menu(partial(fill_region_menu, self.session, figure, region, point), event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._drag:
            if event.type() == QEvent.Type.KeyPress:
                self._let_go(keep=False)
            event.accept()  # also ahead of the window's own shortcut
            return True
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            figure = self.figure
            tip = tip_at(figure, QPointF(event.pos()) / self.look.scale) if figure else ""
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        if self.hot and not self._drag:
            self.hot = None
            self.repaint_soon()
