"""The tree on screen: zoomable, with a row running down it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QPainterPath, QResizeEvent
from PySide6.QtWidgets import QToolTip

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.tree_edits import prune
from entropy_gui._scoring.tree import NodePath
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.views.tree.commands import step_node
from entropy_gui._ui.views.tree.figure import TreeFigure, full_height
from entropy_gui._ui.views.tree.tracing import trace_row
from entropy_gui._ui.widgets.canvas import Canvas
from entropy_gui._ui.widgets.controls import entry, popup, tooltip
from entropy_gui._ui.widgets.guard import guarded

_LARGEST_FIT = 1.45
_FALL_PER_LEVEL = 550  # milliseconds


@guarded
class TreeView(Canvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Tree"))
        self._figure: TreeFigure | None = None
        self._fitted = True
        self._hot: NodePath | None = None
        self._pressed_at = QPointF()
        self.trail: NodePath | None = None
        self._fall = QVariantAnimation(self)
        self._fall.setStartValue(0.0)
        self._fall.setEndValue(1.0)
        self._fall.valueChanged.connect(self.repaint_soon)
        self.setMinimumHeight(60)
        self.box.invertY()
        self.box.setAspectLocked()
        self.box.setLimits(minXRange=120, maxXRange=1e8)
        self.box.sigRangeChangedManually.connect(self._leave_fit)
        self.box.sigRangeChanged.connect(self.repaint_soon)
        self._shown = (session.sandbox.path, session.sandbox.hidden)
        self._traced: tuple[object, ...] = ()
        session.derived.connect(self._follow)
        session.selection.changed.connect(self._follow_trace)
        session.changed.connect(self._follow)
        self._follow_trace()

    @property
    def figure(self) -> TreeFigure | None:
        tree, old = self.session.tree.value, self._figure
        if tree is None:
            return None
        hidden, compact = self.session.sandbox.hidden, self.logical.height() < full_height(min(tree.depth, 3))
        if old is None or (old.tree, old.hidden, old.compact) != (tree, hidden, compact):
            self._figure = TreeFigure(tree, hidden, compact)
            if self._fitted or old is None or not self._figure.bounds.intersects(self.box.viewRect()):
                self.fit()
        return self._figure

    def fit(self) -> None:
        self._fitted = True
        if self._figure:
            least = self.logical.size() / (1.1 if self._figure.compact else _LARGEST_FIT)
            area = QRectF(QPointF(), self._figure.bounds.size().expandedTo(least))
            area.moveCenter(self._figure.bounds.center())
            self.box.setRange(area, padding=0)

    def zoom_by(self, factor: float) -> None:
        figure, path = self.figure, self.session.sandbox.path
        self.box.scaleBy((factor, factor), center=figure.rect(path).center() if figure else None)
        self._leave_fit()

    def step_sideways(self, direction: int, far: bool) -> None:
        step_node(self.session, direction)

    def _leave_fit(self) -> None:
        self._fitted = False

    def _follow(self) -> None:
        sandbox = self.session.sandbox
        if self._traced != (self.session.tree.value, self.session.analysis.node_data):
            self._follow_trace()
        if self._shown != (sandbox.path, sandbox.hidden):
            self._shown = (sandbox.path, sandbox.hidden)
            if (
                not self._fitted
                and (figure := self.figure)
                and not self.box.viewRect().contains(figure.rect(sandbox.path))
            ):
                self.box.translateBy(figure.rect(sandbox.path).center() - self.box.viewRect().center())
            self.repaint_soon()

    def _follow_trace(self) -> None:
        self._traced = (self.session.tree.value, self.session.analysis.node_data)
        trace = trace_row(self.session)
        self.trail, self._hot = max(trace.ends, key=trace.ends.__getitem__) if trace else None, None
        self._fall.stop()
        if self.trail:
            self._fall.setDuration(_FALL_PER_LEVEL * min(len(self.trail), 5))
            self._fall.start()
        self.repaint_soon()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:  # pyqtgraph passes None while the view is being built
            self.box.setGeometry(QRectF(self.viewport().rect()))
            if self._fitted:
                self.fit()

    @property
    def _zoom(self) -> float:
        return float(self.logical.width() / self.box.viewRect().width())

    def place_of(self, path: NodePath) -> QPointF:
        """A node's middle in the view's own pixels."""
        figure = self.figure
        assert figure is not None
        return QPointF((figure.rect(path).center() - self.box.viewRect().topLeft()) * self._zoom * self.look.scale)

    def _node_at(self, position: QPointF) -> NodePath | None:
        figure = self.figure
        return (
            figure.node_at(self.box.viewRect().topLeft() + position / self.look.scale / self._zoom) if figure else None
        )

    def paint_figure(self, painter: Painter) -> None:
        figure, size = self.figure, self.logical
        if figure is None:
            painter.text(size.center().x(), size.center().y(), _("Counting…"), 14, "soft", align=CENTRE)
            return
        area, zoom = self.box.viewRect(), self._zoom
        with painter.moved(-area.left() * zoom, -area.top() * zoom, zoom):
            figure.paint(painter, area, zoom, self.session.sandbox.path, self._hot, self.trail)
            if self.trail:
                self._paint_falling_row(painter, figure, self.trail)

    def _paint_falling_row(self, painter: Painter, figure: TreeFigure, trail: NodePath) -> None:
        way = QPainterPath(figure.branch(trail[:1]))
        for depth in range(2, len(trail) + 1):
            way.connectPath(figure.branch(trail[:depth]))
        way.lineTo(figure.rect(trail).topLeft() + QPointF(6, 0))
        at = way.pointAtPercent(float(self._fall.currentValue()))
        painter.dot(at.x(), at.y(), 11, "card", "accent")
        if self.session.selection.typed_row is None:
            classes = figure.tree.data.classes
            painter.mark(classes.marks[classes.of_row[self.session.selection.rows[0]]], at.x(), at.y(), 11)
        else:
            painter.text(at.x(), at.y(), "?", 14, "accent", bold=True, align=CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position()
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
        elif (hot := self._node_at(event.position())) != self._hot:
            self._hot = hot
            self.show_cursor(Qt.CursorShape.ArrowCursor if hot is None else Qt.CursorShape.PointingHandCursor)
            self.repaint_soon()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.scene().clickEvents:
            super().mouseReleaseEvent(event)
            path = self._node_at(event.position())
            if path is not None and (event.position() - self._pressed_at).manhattanLength() < 5:
                self.session.enter_node(path)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, path, session = popup(self), self._node_at(QPointF(event.pos())), self.session
        session.changed.connect(menu.close)  # the node may be gone
        if path is not None:
            entry(menu, _("Enter this node"), lambda: session.enter_node(path))
            entry(menu, _("Prune"), lambda: session.edit(prune, path)).setEnabled(
                bool(session.sandbox.root.at(path).split)
            )
        entry(menu, _("Fit"), self.fit)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            path, tree = self._node_at(QPointF(event.pos())), self.session.tree.value
            QToolTip.showText(
                event.globalPos(),
                tooltip(tree.data.conditions_text(tree.conditions(tree.flat.number(path))))
                if tree and path is not None
                else "",
                self,
            )
            return True
        return bool(super().viewportEvent(event))
