"""Provide the field in which a cell is typed, with completion as in a spreadsheet."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.native_keys import is_command

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
ENTER_KEYS = (_Key.Key_Return, _Key.Key_Enter)
TAB_KEYS = (_Key.Key_Tab, _Key.Key_Backtab)


def is_text(event: QKeyEvent) -> bool:
    """Return whether the key types a character."""
    return not is_command(event) and bool(event.text()) and event.text().isprintable()


def direction_of(event: QKeyEvent) -> int:
    """Return the direction in which Tab or Enter moves: 1, or −1 with Shift."""
    return -1 if event.key() == _Key.Key_Backtab or event.modifiers() & _Modifier.ShiftModifier else 1


@guarded
class CellEditor(QLineEdit):
    """Edit one cell. `handle` sees each key first, including Tab, Enter and Esc, and returns whether it took it."""

    left = Signal()  # for another part of the window

    def __init__(self, parent: QWidget, look: Look, name: str, handle: Callable[[QKeyEvent], bool]) -> None:
        super().__init__(parent)
        self.complete: Callable[[str], str | None] = lambda _start: None
        self.is_composing = False  # an input method is putting a word together
        self._handle = handle
        self._completed = ""
        self.setAccessibleName(name)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(False)
        self.setStyleSheet(f"border: 2px solid {look.code('accent')}; border-radius: 0; padding: 0 {look.px(4)}px")

    @property
    def entry(self) -> str:
        """Return the typed text. An accepted completion is spelled as the value that it came from."""
        stands = self.hasSelectedText() and self.text().lower() == self._completed.lower()
        return self._completed if stands else self.text()

    def start_with(self, text: str) -> None:
        self._completed = ""
        self.setText(text)

    def _offer_completion(self) -> None:
        start = self.text()
        if self.cursorPosition() == len(start) and (whole := self.complete(start)):
            self._completed = whole
            self.setText(start + whole[len(start) :])
            self.setSelection(len(start), len(self.text()))

    def keeps(self, event: QKeyEvent) -> bool:
        """Return whether the key is for the field rather than for the window's shortcuts."""
        return True

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.keeps(event))
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in TAB_KEYS:
            return self._handle(event) or super().event(event)  # Qt would move the focus
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in TAB_KEYS or not self._handle(event):
            super().keyPressEvent(event)
            if is_text(event):
                self._offer_completion()
        event.accept()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if event.commitString() and not self.is_composing:
            self._offer_completion()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:  # a look at the book leaves the cell open
            self.left.emit()
