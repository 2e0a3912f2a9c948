"""Declare commands as records, and make the menu entries and buttons that run them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.widgets.controls import button, filled_on_show, literal, restyle, tooltip
from entropy_gui._ui.widgets.native_keys import key_name, native_keys


class Command(Frozen):
    """A command is something that the user can ask for by name.

    Every command is in the list (Ctrl+K), with or without a menu.
    """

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


class Submenu(Frozen):
    """A submenu has its items, or a function that fills it each time it opens."""

    title: str
    content: "MenuItems | Filler"


class InMode(Frozen):
    """These items appear in their menu in one mode only. The list of commands has them in both."""

    mode: Mode
    items: "MenuItems"


# A string holds names for `Actions.add_to`, and a function returns the names that apply at the moment.
MenuItems = Sequence[str | Callable[[], str] | Submenu | InMode]


class Actions:
    """Make a Qt action of each command, and keep its buttons and menu entries up to date."""

    def __init__(self, owner: QWidget, topics: Topics, report: Callable[[BaseException], None]) -> None:
        self.topics, self._report = topics, report
        self.commands = {name: command for own in topics.values() for name, command in own.items()}
        self._buttons: list[tuple[str, QPushButton]] = []
        self._conditional: list[tuple[QWidget, Callable[[], object]]] = []
        self._candidates: list[tuple[str, QPushButton]] = []
        self._primary: Callable[[], str] = lambda: ""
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
        """Make a button for a command. With `shown`, the button is there only while that holds."""
        command = self.commands[name]
        made = button(text or command.text, self[name].trigger, style)
        made.setCheckable(command.checked is not None)
        tip = command.tip or command.text
        made.setToolTip(tooltip(f"{tip} ({command.key_text})" if command.key_text else tip))
        self._buttons.append((name, made))
        if shown:
            self.show_only_while(made, shown)
        return made

    def show_only_while(self, widget: QWidget, shown: Callable[[], object]) -> None:
        self._conditional.append((widget, shown))

    def choose_primary(self, bar: QWidget, primary: Callable[[], str]) -> None:
        """Fill with colour that one of the plain buttons in `bar` whose command `primary` names."""
        self._candidates = [
            (name, made) for name, made in self._buttons if bar.isAncestorOf(made) and not made.objectName()
        ]
        self._primary = primary

    def add_to(self, menu: QMenu, names: str) -> None:
        """Add commands to a menu. Their names are separated by spaces, and | stands for a line."""
        for name in names.split():
            if name == "|":
                menu.addSeparator()
            else:
                menu.addAction(self[name])

    def fill(self, items: MenuItems, mode: Mode | None, menu: QMenu) -> None:
        """Fill a menu with the items that are in sight in a mode or, for None, with all of them."""
        for item in items:
            if isinstance(item, str):
                self.add_to(menu, item)
            elif isinstance(item, Submenu):
                content = item.content
                filled_on_show(
                    menu.addMenu(item.title), content if callable(content) else partial(self.fill, content, mode)
                )
            elif isinstance(item, InMode):
                if mode in (None, item.mode):
                    self.fill(item.items, mode, menu)
            else:
                self.add_to(menu, item())

    def show_buttons(self) -> list[bool]:
        """Hide the buttons that do not apply, and return which of those that can go are shown."""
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
