"""Commands, declared once as records, and the menu entries and buttons that run them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from entropy_gui._ui.widgets.controls import button, literal, tooltip


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    tip: str = ""
    topic: str = ""  # its heading on the sheet of keys

    @property
    def key_text(self) -> str:
        return QKeySequence(self.keys[0]).toString(QKeySequence.SequenceFormat.NativeText) if self.keys else ""


class Actions:
    def __init__(
        self, owner: QWidget, commands: Mapping[str, Command], report: Callable[[BaseException], None]
    ) -> None:
        self.commands, self._report = commands, report
        self._buttons: list[tuple[str, QPushButton]] = []
        self._actions: dict[str, QAction] = {}
        for name, command in commands.items():
            action = self._actions[name] = QAction(literal(command.text), owner)
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            action.setCheckable(command.checked is not None)
            action.triggered.connect(partial(self._run, name))
            owner.addAction(action)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _run(self, name: str, _checked: bool = False) -> None:
        try:
            self.commands[name].run()
        except Exception as error:
            self._report(error)
        self.refresh()

    def button(self, name: str, style: str = "", text: str = "") -> QPushButton:
        command = self.commands[name]
        made = button(text or command.text, self[name].trigger, style)
        made.setCheckable(command.checked is not None)
        made.setToolTip(
            tooltip(" ".join(filter(None, [command.tip or command.text, command.key_text and f"({command.key_text})"])))
        )
        self._buttons.append((name, made))
        return made

    def refresh(self) -> None:
        for name, command in self.commands.items():
            if command.enabled:
                self[name].setEnabled(bool(command.enabled()))
            if command.checked:
                self[name].setChecked(bool(command.checked()))
        for name, made in self._buttons:
            made.setEnabled(self[name].isEnabled())
            made.setChecked(self[name].isChecked())
