"""In the ranking's place while the lab's bag has nothing to do with the open table."""

from PySide6.QtWidgets import QFrame

from entropy_gui._i18n import _
from entropy_gui._ui.parts.to_lab import can_send
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import STRETCH, column, frame, label, wrapped


def own_bag_card(session: Session, actions: Actions) -> QFrame:
    words = wrapped("soft")
    words.setText(_("These marks are not the rows of the open table. Drag or type the counts that you like."))
    fill = actions.button("to_lab", text=_("Fill from the strip"), shown=lambda: can_send(session))
    return frame(
        column(label(_("A bag of its own"), "title"), words, fill, STRETCH, spacing=10, margins=(12, 9, 12, 8))
    )
