"""Commands, declared once as records, and the menu entries and buttons that run them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from entropy_gui._ui.widgets.controls import button, literal, restyle, tooltip
from entropy_gui._ui.widgets.native_keys import key_name, native_keys


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    tip: str = ""
    live_text: Callable[[], str] | None = None  # for a menu entry that names what it would act on

    @property
    def key_text(self) -> str:
        keys = native_keys(self.keys)
        return key_name(keys[0]) if keys else ""


Topics = dict[str, dict[str, Command]]  # commands by name, under their headings on the sheet of keys
Filler = Callable[[QMenu], None]
# Names for `Actions.add_to`, a function that gives those that apply now, or a submenu's title and its names or filler.
MenuItems = Sequence[str | Callable[[], str] | tuple[str, str | Filler]]


class Actions:
    def __init__(self, owner: QWidget, topics: Topics, report: Callable[[BaseException], None]) -> None:
        self.topics, self._report = topics, report
        self.commands = {name: command for own in topics.values() for name, command in own.items()}
        self._buttons: list[tuple[str, QPushButton]] = []
        self._conditional: list[tuple[QPushButton, Callable[[], object]]] = []
        self._candidates: list[tuple[str, QPushButton]] = []
        self._primary: Callable[[], str] = str
        self._actions: dict[str, QAction] = {}
        for name, command in self.commands.items():
            action = self._actions[name] = QAction(literal(command.text), owner)
            action.setShortcuts([QKeySequence(key) for key in native_keys(command.keys)])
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

    def button(
        self, name: str, style: str = "", text: str = "", shown: Callable[[], object] | None = None
    ) -> QPushButton:
        """With `shown`, the button is there only while that holds."""
        command = self.commands[name]
        made = button(text or command.text, self[name].trigger, style)
        made.setCheckable(command.checked is not None)
        made.setToolTip(
            tooltip(" ".join(filter(None, [command.tip or command.text, command.key_text and f"({command.key_text})"])))
        )
        self._buttons.append((name, made))
        if shown:
            self._conditional.append((made, shown))
        return made

    def choose_primary(self, bar: QWidget, primary: Callable[[], str]) -> None:
        """Of the plain buttons in `bar`, the one whose command `primary` names is filled with colour."""
        self._candidates = [
            (name, made) for name, made in self._buttons if bar.isAncestorOf(made) and not made.objectName()
        ]
        self._primary = primary

    def add_to(self, menu: QMenu, names: str) -> None:
        """`names` is separated by spaces, with | for a line."""
        for name in names.split():
            if name == "|":
                menu.addSeparator()
            else:
                menu.addAction(self[name])

    def show_buttons(self) -> list[bool]:
        """Hide the buttons that do not apply. Returns which are shown, of those that can go."""
        shown = [(made, bool(test())) for made, test in self._conditional]
        for made, visible in shown:
            made.setVisible(visible)
        return [visible for _made, visible in shown]

    def refresh(self) -> None:
        self.show_buttons()
        for name, command in self.commands.items():
            if command.enabled:
                self[name].setEnabled(bool(command.enabled()))
            if command.checked:
                self[name].setChecked(bool(command.checked()))
            if command.live_text:
                self[name].setText(literal(command.live_text()))
        for name, made in self._buttons:
            made.setEnabled(self[name].isEnabled())
            made.setChecked(self[name].isChecked())
        primary = self._primary()
        for name, made in self._candidates:
            restyle(made, "primary" if name == primary else "")
