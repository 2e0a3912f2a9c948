"""The field in which a count of the bag is typed, in its place under the bar."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.lab import typed_count
from entropy_gui._ui.parts.to_lab import edit_lab
from entropy_gui._ui.widgets.cell_editor import ENTER_KEYS, TAB_KEYS, CellEditor, direction_of

if TYPE_CHECKING:
    from entropy_gui._ui.views.lab.gestures import LabView


class CountEditor(QObject):
    def __init__(self, view: "LabView") -> None:
        super().__init__(view)
        self._view, self._session = view, view.session
        self._outcome: int | None = None
        self.field = CellEditor(view.viewport(), view.look, _("count"), self._press)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.hide()
        self.field.left.connect(self.finish)
        view.session.changed.connect(self._close)

    def open(self, outcome: int) -> None:
        self._outcome = outcome
        self.field.start_with(str(self._session.sandbox.lab.counts[outcome]))
        self.field.setGeometry(self._view.scaled(self._view.figure.count_box(outcome).adjusted(-4, -3, 4, 3)).toRect())
        self.field.show()
        self.field.setFocus()
        self.field.selectAll()

    def _close(self) -> None:
        self._outcome = None
        if self.field.hasFocus():
            self._view.setFocus()
        self.field.hide()

    def _commit(self, outcome: int) -> bool:
        try:
            edit_lab(self._session, typed_count(self._session.sandbox.lab, outcome, self.field.text()))
        except UserError as error:
            self._session.errors.report(error)
            return False
        return True

    def finish(self) -> None:
        if (outcome := self._outcome) is not None:
            self._close()
            if self.field.text().strip():
                self._commit(outcome)

    def _press(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif (outcome := self._outcome) is not None and event.key() in (*ENTER_KEYS, *TAB_KEYS):
            if self._commit(outcome) and event.key() in TAB_KEYS:
                self.open((outcome + direction_of(event)) % len(self._session.sandbox.lab.counts))
        else:
            return False
        return True
