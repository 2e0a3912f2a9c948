"""Draw the small triangle of a menu, a fold or a sorted column, since many fonts have no such character."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QPushButton, QStyle, QStyleOptionButton, QStylePainter

from entropy_gui._ui.widgets.guard import guarded

DOWN, UP, RIGHT = 0, 180, 270  # degrees clockwise
_SHAPE = QPolygonF([QPointF(-0.5, -0.3), QPointF(0.5, -0.3), QPointF(0, 0.35)])
_WIDTH, _ROOM = 0.5, 0.75  # of the size of the type
_ICON = 48


def _draw(qt: QPainter, centre: QPointF, width: float, direction: int, colour: QColor) -> None:
    qt.setRenderHint(QPainter.RenderHint.Antialiasing)
    qt.setPen(Qt.PenStyle.NoPen)
    qt.setBrush(colour)
    qt.translate(centre)
    qt.rotate(direction)
    qt.scale(width, width)
    qt.drawPolygon(_SHAPE)


def triangle_icon(direction: int) -> QIcon:
    """Return the triangle for a sorted column's heading."""
    pixmap, colour = QPixmap(_ICON, _ICON), QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as qt:
        _draw(qt, QPointF(_ICON, _ICON) / 2, _ICON / 2, direction, colour)
    return QIcon(pixmap)


@guarded
class TriangleButton(QPushButton):
    """This button has a triangle after its text."""

    direction = DOWN

    def point(self, direction: int) -> None:
        if direction != self.direction:
            self.direction = direction
            self.update()

    @property
    def _room(self) -> int:
        return round(self.fontInfo().pixelSize() * _ROOM)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._room, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        option, room, width = QStyleOptionButton(), self._room, self.fontInfo().pixelSize() * _WIDTH
        self.initStyleOption(option)
        words = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        centre = QPointF(self.width() + words + room - width, self.height() + 1) / 2
        with (qt := QStylePainter(self)):
            qt.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            option.rect = self.rect().adjusted(0, 0, -room, 0)
            qt.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
            _draw(qt, centre, width, self.direction, self.palette().color(QPalette.ColorRole.ButtonText))
