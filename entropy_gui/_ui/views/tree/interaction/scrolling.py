"""Scroll a figure under a fixed band, and enlarge it, but never shrink its text below reading size."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QScrollBar

from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.guard import guarded

_BAR = 11
_NOTCH, _PIXELS_PER_NOTCH = 120, 66
_LARGEST_ZOOM = 2.5
_LECTURE_SHRINK = 0.8  # of a lecture's larger type


@guarded
class ScrollingCanvas(Canvas):
    def __init__(self, session: Session, look: Look, name: str) -> None:
        super().__init__(session, look, name)
        self.zoom, self.least_scale = 1.0, min(max(_LECTURE_SHRINK, 1 / look.scale), 1)
        self.pixel = look.scale  # the view's pixels to one of the figure's
        self._origin, self._frame = QPointF(), QRectF()  # the unscrolled figure's corner, and where it shows
        self.across, self.down = (QScrollBar(way, self) for way in (Qt.Orientation.Horizontal, Qt.Orientation.Vertical))
        for bar in (self.across, self.down):
            bar.hide()
            bar.setSingleStep(_PIXELS_PER_NOTCH // 3)
            bar.valueChanged.connect(self.repaint_soon)

    def place_figure(self, size: QSizeF, scale: float, top: float, centred: bool) -> None:
        """Place a figure under the fixed band. `top` is the band's height in the view's pixels."""
        self.pixel, whole = self.look.scale * scale, self.viewport().rect()
        self._frame = QRectF(whole).adjusted(0, top, 0, 0)
        spare = self._frame.size() - size * self.pixel
        self._origin = self._frame.topLeft()
        if centred:
            self._origin += QPointF(max(spare.width(), 0), max(spare.height(), 0)) / 2
        self.across.setGeometry(0, whole.height() - _BAR, whole.width() - _BAR, _BAR)
        self.down.setGeometry(whole.width() - _BAR, round(top), _BAR, whole.height() - round(top))
        for bar, page, more in (
            (self.across, self._frame.width(), -spare.width()),
            (self.down, self._frame.height(), -spare.height()),
        ):
            bar.setRange(0, max(round(more), 0))
            bar.setPageStep(round(page))
            bar.setVisible(bar.maximum() > 0)

    def to_figure(self, position: QPointF) -> QPointF:
        return (position - self.to_view(QPointF())) / self.pixel

    def to_view(self, point: QPointF) -> QPointF:
        return self._origin + point * self.pixel - QPoint(self.across.value(), self.down.value())

    @property
    def in_sight(self) -> QRectF:
        """Return the part of the figure that is in sight."""
        return QRectF(self.to_figure(self._frame.topLeft()), self.to_figure(self._frame.bottomRight()))

    def scroll_by(self, pixels: QPointF) -> None:
        self.across.setValue(self.across.value() + round(pixels.x()))
        self.down.setValue(self.down.value() + round(pixels.y()))

    def pan_by(self, distance: QPointF) -> None:
        self.scroll_by(-distance * self.look.scale)

    def bookmark(self) -> Callable[[], None]:
        corner = self.to_view(QPointF())
        return lambda: self.scroll_by(self.to_view(QPointF()) - corner)

    def scroll_to(self, rect: QRectF) -> None:
        """Scroll just far enough to bring the rectangle into sight."""
        seen = self.in_sight
        x = min(rect.left() - seen.left(), max(rect.right() - seen.right(), 0))
        y = min(rect.top() - seen.top(), max(rect.bottom() - seen.bottom(), 0))
        self.scroll_by(QPointF(x, y) * self.pixel)

    def zoom_by(self, factor: float) -> None:
        self.zoom = min(max(self.zoom / factor**0.5, self.least_scale), _LARGEST_ZOOM)
        self.repaint_soon()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = QPointF(event.angleDelta()) / _NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(0.8 ** turn.y())
            return
        sideways = not turn.x() and (event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not self.down.maximum())
        self.scroll_by((QPointF(turn.y(), 0) if sideways else turn) * -_PIXELS_PER_NOTCH)
