"""Answer the mouse in the plane: drag a border, enter and split a region, and choose an axis."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from entropy_gui._sandbox.analysis.regions import Border, RegionKind, top_path
from entropy_gui._sandbox.edits.region_edits import border_range, gap_middle, move_border
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.parts.canvas import PanDrag
from entropy_gui._ui.parts.drag import EditDrag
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
_PULL = 4  # From this near, a border goes to the middle of its gap.
_FEW_ROWS = 20_000  # More rows than this are not searched or sorted at each step of a drag.


class _BorderDrag(EditDrag):
    """Move a border. A large tree is counted for one step at a time, and the border runs ahead of that."""

    def __init__(self, plane: PlaneCanvas, figure: PlaneFigure, border: Border) -> None:
        super().__init__(plane.session)
        assert border.cut is not None
        self._plane, self._axis = plane, border.axis
        self._path, self._cut = figure.partition.flat.path(border.node), border.cut
        self._first_pixel = figure.frame.axes[border.axis].pixel(border.value)
        self._offset = 0.0  # from the pointer to the border
        self._has_many_rows = len(figure.frame.data.training) > _FEW_ROWS

    def _along(self, point: QPointF) -> float:
        return point.y() if self._axis else point.x()

    def begin(self, point: QPointF) -> None:
        current = self.session.sandbox.path
        if self._has_many_rows and current[: len(self._path)] == self._path != current:
            self.session.enter_node(self._path)  # The rows of a node below the border would be sorted at every step.
        self._plane.chosen = self._plane.hot = self._path, self._cut
        self._offset = self._first_pixel - self._along(point)
        self.session.derived.connect(self._catch_up)
        super().begin(point)
        self._plane.repaint_soon()

    def edit(self, point: QPointF) -> None:
        if figure := self._plane.figure:
            value = self._snapped(figure, self._along(point) + self._offset)
            self._plane.ahead = move_border(figure.sandbox, self._path, self._cut, value)
            self._catch_up()

    def _snapped(self, figure: PlaneFigure, pixel: float) -> float:
        sandbox, axis, feature = figure.sandbox, figure.frame.axes[self._axis], figure.frame.pair[self._axis]
        first, last = sorted(axis.pixel(end) for end in border_range(sandbox, self._path, self._cut))
        value = axis.cut_at(min(max(pixel, first + 2), last - 2))
        if self._has_many_rows or axis.levels is not None:
            return value
        middle = gap_middle(sandbox, self._path, feature, value)
        return middle if middle is not None and abs(axis.pixel(middle) - pixel) <= _PULL else value

    def _catch_up(self) -> None:
        if self.session.tree.value is not None:
            self._publish()
        self._plane.repaint_soon()

    def _publish(self) -> None:
        state, self._plane.ahead = self._plane.ahead, None
        if state and state is not self.session.sandbox and not self.is_outdated:
            edit_in_plane(self.session, lambda _sandbox: state)
            self.note_state()

    def drop(self, point: QPointF) -> None:
        self._publish()

    def end(self, keep: bool) -> None:
        self.session.derived.disconnect(self._catch_up)
        self._plane.ahead = None
        super().end(keep)


@guarded
class PlaneView(PlaneCanvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self._entered: NodePath | None = None  # the leaf that the last click entered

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
        if border := self._border_at(figure, point):
            self.dragger.start(_BorderDrag(self, figure, border), event)
        else:
            self.dragger.start(PanDrag(self, partial(self._click, point, event.globalPosition().toPoint())), event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if figure := self.figure:
            self._point_at(figure, self.point(event))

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

    def _click(self, point: QPointF, on_screen: QPoint) -> None:
        if (figure := self.figure) is None:
            return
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
        """Split the leaf that the first click entered. That click may have moved the plane, by adding a breadcrumb."""
        if event.button() == Qt.MouseButton.LeftButton and self._entered == self.session.sandbox.path:
            self._entered = None
            split_region(self.session)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        figure, point = self.figure, QPointF(event.pos()) / self.look.scale
        if figure is None:
            return
        if border := self._border_at(figure, point):
            self._open_menu(partial(fill_border_menu, self.session, figure, border), event.globalPos())
        elif region := figure.region_at(point):
            self._open_menu(partial(fill_region_menu, self.session, figure, region, point), event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            figure = self.figure
            tip = tip_at(figure, QPointF(event.pos()) / self.look.scale) if figure else ""
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        if self.hot and not self.dragger.held:
            self.hot = None
            self.repaint_soon()
