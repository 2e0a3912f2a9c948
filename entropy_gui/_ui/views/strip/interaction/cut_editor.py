"""Provide the field in which a cut's exact value is typed, in place of its pill."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.edits.cut_edits import move_cut
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.guard import guarded


@guarded
class CutEditor(QLineEdit):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent
        self.setAccessibleName(_("Cut value"))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        session.changed.connect(self._close)

    def open_at(self, pill: QRectF) -> None:
        analysis = self._session.analysis
        self.setText(analysis.cut_text(analysis.cuts[analysis.selected or 0]))
        self.resize(int(max(pill.width(), pill.height() * 6)), self.sizeHint().height())
        left = min(max(pill.center().x() - self.width() / 2, 0), self._parent.width() - self.width())
        self.move(int(left), int(pill.center().y() - self.height() / 2))
        self.show()
        self.setFocus()
        self.selectAll()

    def _close(self) -> None:
        if self.hasFocus():
            self._parent.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # while typing, no key is a shortcut
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        column = self._session.analysis.column
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif (value := parse_value(column, self.text())) is None:
            headline = _("“{text}” is not a valid value of “{name}”.", text=self.text(), name=column.name)
            self._session.errors.report(UserError(headline, _("Type a number as 1234.5, or a date as 2024-01-31.")))
        else:
            self._session.edit(move_cut, value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.hide()
