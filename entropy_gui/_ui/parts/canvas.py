"""A view that paints a figure itself, and turns the wheel and a drag of its ground into zooming and panning."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.guard import guarded

_ZOOM_PER_NOTCH = 0.74


@guarded
class Canvas(QAbstractScrollArea):
    """Figures are laid out in logical pixels, which lecture mode makes larger."""

    zoomable = True
    shows_path = False  # the way to the current node is in the figure, and needs no breadcrumb
    fills_stage = False  # the table under it is folded away until it is asked for

    def __init__(self, session: Session, look: Look, name: str) -> None:
        super().__init__()
        self.session, self.look = session, look
        self._panned_from: QPointF | None = None
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # files dropped here are for the window
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 150)

    @property
    def logical(self) -> QRectF:
        return QRectF(0, 0, self.viewport().width() / self.look.scale, self.viewport().height() / self.look.scale)

    def point(self, event: QSinglePointEvent) -> QPointF:
        return event.position() / self.look.scale

    def scaled(self, rect: QRectF) -> QRectF:
        return QRectF(rect.topLeft() * self.look.scale, rect.size() * self.look.scale)

    def repaint_soon(self) -> None:
        self.viewport().update()

    def paint_figure(self, painter: Painter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as qt:
            qt.fillRect(event.rect(), self.look.colour("card"))
            qt.scale(self.look.scale, self.look.scale)
            self.paint_figure(Painter(qt, self.look))

    def layer(self, *parts: Callable[[Painter], None]) -> QPixmap:
        """What these paint, on a clear sheet as large as the view."""
        pixmap = QPixmap(self.viewport().size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as qt:
            qt.scale(self.look.scale, self.look.scale)
            for paint in parts:
                paint(Painter(qt, self.look))
        return pixmap

    def zoom_at(self, factor: float, point: QPointF) -> None:
        """Show `factor` times as much, around a point that holds still."""

    def pan_by(self, distance: QPointF) -> None:
        """The figure follows the pointer."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self.point(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture:
            self._pinch(event)
            return True
        return super().viewportEvent(event)

    def _pinch(self, event: QNativeGestureEvent) -> None:
        """It becomes Ctrl with the wheel, which zooms every view. The fingers ask for a scale of 1 + value."""
        if self.zoomable and event.value() > -1:
            turn = QPoint(0, round(-120 * math.log(1 + event.value(), _ZOOM_PER_NOTCH)))
            held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier
            places = event.position(), event.globalPosition()
            self.wheelEvent(QWheelEvent(*places, QPoint(), turn, *held, Qt.ScrollPhase.NoScrollPhase, False))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._panned_from = self.point(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panned_from is not None and event.buttons():
            self.pan_by(self.point(event) - self._panned_from)
            self._panned_from = self.point(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panned_from = None

    def fit(self) -> None:
        """Zoom out to show everything."""

    def zoom_by(self, factor: float) -> None:
        """Show `factor` times as much."""

    def step_sideways(self, direction: int, far: bool) -> None:
        """The left (-1) and right keys. `far` is with Shift."""

    def step_upright(self, direction: int) -> None:
        """The up (+1) and down keys."""
        order = self.session.listed_features()
        self.session.navigate(show_feature, order[(order.index(self.session.sandbox.feature) - direction) % len(order)])

    def show_cursor(self, shape: Qt.CursorShape) -> None:
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
