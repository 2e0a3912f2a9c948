"""Show the card that takes the ranking's place while the lab's bag has nothing to do with the open table."""

from PySide6.QtWidgets import QFrame

from entropy_gui._i18n import _
from entropy_gui._ui.widgets.controls import STRETCH, column, frame, label, wrapped


def own_bag_card() -> QFrame:
    words = wrapped("soft")
    words.setText(_("These marks are not the rows of the open table. Drag or type the counts that you like."))
    return frame(column(label(_("A bag of its own"), "title"), words, STRETCH, spacing=10, margins=(12, 9, 12, 8)))
