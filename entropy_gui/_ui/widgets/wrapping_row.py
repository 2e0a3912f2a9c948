"""Lay out a row with two ends, which takes a second line rather than widen the window."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from entropy_gui._ui.widgets.guard import guarded

_Direction = QBoxLayout.Direction


@guarded
class WrappingRow(QWidget):
    def __init__(self, left: QLayout, right: QLayout) -> None:
        super().__init__()
        self._ends, self._box = (left, right), QBoxLayout(_Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(0)
        for end, side in ((left, Qt.AlignmentFlag.AlignLeft), (right, Qt.AlignmentFlag.AlignRight)):
            end.setAlignment(side)
            self._box.addLayout(end)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(end.minimumSize().width() for end in self._ends), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = sum(end.sizeHint().width() for end in self._ends) <= self.width()
            if (direction := _Direction.LeftToRight if fits else _Direction.TopToBottom) != self._box.direction():
                self._box.setDirection(direction)
                self.updateGeometry()
        return super().event(event)
