"""Provide the base of every view, which paints a figure and turns the wheel and drags into zooming and panning."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._ui.parts.drag import Drag, Dragger
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.guard import guarded

_ZOOM_PER_NOTCH = 0.74


@guarded
class Canvas(QAbstractScrollArea):
    """Every view is a canvas. Figures are laid out in logical pixels, which lecture mode makes larger."""

    zoomable = True
    shows_path = False  # the way to the current node is in the figure, and needs no breadcrumb
    fills_stage = False  # the table under it is folded away until it is asked for

    def __init__(self, session: Session, look: Look, name: str) -> None:
        super().__init__()
        self.session, self.look = session, look
        self.dragger = Dragger(self.viewport(), look.scale)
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
        """Return what these functions paint, on a clear sheet as large as the view."""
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
        """Move the figure with the pointer."""

    def bookmark(self) -> Callable[[], None]:
        """Return a function that brings back the part of the figure that is in sight now."""
        return lambda: None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self.point(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture:
            self._pinch(event)
            return True
        return super().viewportEvent(event)

    def _pinch(self, event: QNativeGestureEvent) -> None:
        """Treat a pinch as Ctrl with the wheel, which zooms every view. It asks for a scale of 1 + value."""
        if self.zoomable and event.value() > -1:
            turn = QPoint(0, round(-120 * math.log(1 + event.value(), _ZOOM_PER_NOTCH)))
            held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier
            places = event.position(), event.globalPosition()
            self.wheelEvent(QWheelEvent(*places, QPoint(), turn, *held, Qt.ScrollPhase.NoScrollPhase, False))

    def fit(self) -> None:
        """Zoom out to show everything."""

    def zoom_by(self, factor: float) -> None:
        """Show `factor` times as much."""

    def step_sideways(self, direction: int, far: bool) -> None:
        """Answer the left (−1) or right (+1) key. `far` means that Shift is held."""

    def step_upright(self, direction: int) -> None:
        """Answer the up (+1) or down (−1) key, by showing the next feature in the list."""
        order = self.session.listed_features()
        self.session.navigate(show_feature, order[(order.index(self.session.sandbox.feature) - direction) % len(order)])

    def show_cursor(self, shape: Qt.CursorShape) -> None:
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class PanDrag(Drag):
    """Pan the figure by its background. A press that does not move is a click."""

    def __init__(self, canvas: Canvas, on_click: Callable[[], object]) -> None:
        self._canvas, self._on_click = canvas, on_click
        self._go_back = canvas.bookmark()
        self._last = QPointF()

    def begin(self, point: QPointF) -> None:
        self._last = point

    def move(self, point: QPointF) -> None:
        self._canvas.pan_by(point - self._last)
        self._last = point

    def click(self, point: QPointF) -> None:
        self._on_click()

    def end(self, keep: bool) -> None:
        if not keep:
            self._go_back()
