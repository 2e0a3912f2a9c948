"""Show the searchable list of commands (Ctrl+K)."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from entropy_gui._i18n import _
from entropy_gui._ui.commands.finding import Findable, findables, search
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import column, filled_on_show, label
from entropy_gui._ui.widgets.guard import guarded

_WIDTH, _HEIGHT, _MENUS_WIDTH = 720, 420, 250
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@guarded
class CommandList(QDialog):
    """Find a command by its name in either language, whichever mode it belongs to, and run it."""

    def __init__(
        self, window: QWidget, look: Look, actions: Actions, fillers: Mapping[str, Filler], on_stage: Sequence[QMenu]
    ) -> None:
        """Make the list from the commands, the menus that `fillers` fill, and the menus above the current view."""
        super().__init__(window, modal=True)  # nothing can then change what its entries were made for
        self._look = look
        self.setWindowTitle(_("Find a command"))
        menus = [filled_on_show(QMenu(title, window), fill) for title, fill in fillers.items()]
        for menu in menus:
            self.destroyed.connect(menu.deleteLater)
        self.entries = findables(actions, [*menus, *on_stage])
        self.found: list[Findable] = []
        self.field = QLineEdit(placeholderText=_("Type a few letters of its name, in English or Chinese"))
        self.field.setAccessibleName(_("Find a command"))
        self.field.installEventFilter(self)
        self.list = QTreeWidget(columnCount=3)
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(_("Commands"))
        self.list.setHeaderHidden(True)
        self.list.setFocusProxy(self.field)
        self.list.setStyleSheet("QTreeView::item { padding: 3px 2px }")
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, _MENUS_WIDTH)
        header.setSectionResizeMode(2, QHeaderView.ResizeMode.ResizeToContents)
        self._nothing = label(_("No command has these words in its name."), "soft")
        self.setLayout(column(self.field, self._nothing, self.list, margins=(10, 10, 10, 10)))
        self.resize(_WIDTH, _HEIGHT)
        self.rejected.connect(self.deleteLater)
        self.field.textChanged.connect(self._list)
        self.field.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self._list("")

    def _list(self, typed: str) -> None:
        self.found = search(self.entries, typed)
        self.list.clear()
        for entry in self.found:
            name = f"{entry.name}  ✓" if entry.action.isChecked() else entry.name
            line = QTreeWidgetItem(self.list, [name, " › ".join(entry.menus), entry.key_text])
            line.setDisabled(not entry.action.isEnabled())
            if entry.action.isEnabled():
                line.setForeground(1, self._look.colour("soft"))
                line.setForeground(2, self._look.colour("accent"))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self._nothing.setVisible(not self.found)

    def _run(self) -> None:
        place = self.list.currentIndex().row()
        if place < 0 or not self.found[place].action.isEnabled():
            return
        action, corner = self.found[place].action, self.mapToGlobal(QPoint(0, 0))
        self.accept()
        submenu = action.menu()
        if isinstance(submenu, QMenu):
            submenu.aboutToHide.connect(self.deleteLater)
            submenu.popup(corner)
        else:
            action.trigger()
            self.deleteLater()  # only now, since the entry belongs to one of this dialog's menus

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the up and down keys move in the list while the field keeps the focus."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVING_KEYS:
            self.list.keyPressEvent(event)
            return True
        return False
