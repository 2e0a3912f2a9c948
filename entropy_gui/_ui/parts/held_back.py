"""Keep controls out of sight until a lesson has introduced them. Their keys and menu entries go on working."""

from PySide6.QtWidgets import QFrame, QWidget

from entropy_gui._lessons.steps import Control
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import row


def is_introduced(session: Session, control: Control) -> bool:
    return control in session.part(Introduced).controls


class HeldBack(QFrame):
    """Wrap widgets in a row, so that they can still show and hide themselves for their own reasons."""

    def __init__(self, session: Session, control: Control, *widgets: QWidget, spacing: int = 5) -> None:
        super().__init__()
        self._session, self._control = session, control
        self.setLayout(row(*widgets, spacing=spacing))
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        hidden = not is_introduced(self._session, self._control)
        if hidden or self.parentWidget():  # shown without a parent, it would be a window
            self.setHidden(hidden)
