"""Make labels, buttons, menus and layouts in which the user's text is never read as markup."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from html import escape
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from entropy_gui._i18n import _
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter, elided
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.triangles import TriangleButton

_Button = TypeVar("_Button", bound=QPushButton)
_Option = TypeVar("_Option")
ModelIndex = QModelIndex | QPersistentModelIndex  # Qt passes either to the methods of a model or a delegate
STRETCH = None
MAX_ENTRIES = 12  # of a menu


class Entry(NamedTuple):
    text: str
    chosen: Callable[[], object]
    checked: bool | None


def literal(text: str, most: float = 420) -> str:
    """Escape text for a button or a menu, where & would make a shortcut and a tab a second column."""
    return elided(text.replace("\t", " "), most).replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<qt>{escape(text[:2000]).replace(chr(10), '<br>')}</qt>" if text else ""


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setWordWrap(wrap)
    return made


def wrapped(style: str = "") -> QLabel:
    """Make a label for prose, which one long word of the user's cannot widen."""
    made = label("", style, wrap=True)
    made.setMinimumWidth(1)
    return made


@guarded
class LineLabel(QLabel):
    """Show one line of text, shortened with an ellipsis and a tooltip instead of widening the window."""

    def __init__(self, style: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        if (line := text.replace("\n", " ")) != self.text():
            self.setText(line)
            self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            qt.setPen(self.palette().color(self.foregroundRole()))
            text, metrics = self.text(), self.fontMetrics()
            while " · " in text and metrics.horizontalAdvance(text) > self.width():  # half a number would mislead
                text = text.rpartition(" · ")[0] + " …"
            qt.drawText(
                self.rect(), self.alignment(), metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
            )


def restyle(widget: QWidget, style: str) -> None:
    if widget.objectName() != style:
        widget.setObjectName(style)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(text: str, pressed: Callable[[], object] | None = None, style: str = "", name: str = "") -> QPushButton:
    return _prepared(QPushButton(), text, pressed, style, name)


def triangle_button(text: str, pressed: Callable[[], object] | None = None, style: str = "") -> TriangleButton:
    return _prepared(TriangleButton(), text, pressed, style, text)


def _prepared(made: _Button, text: str, pressed: Callable[[], object] | None, style: str, name: str) -> _Button:
    made.setText(literal(text))
    made.setObjectName(style)
    made.setAccessibleName(name or text)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the strip
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def tab(text: str, pressed: Callable[[], object]) -> QPushButton:
    made = button(text, pressed, "tab")
    made.setCheckable(True)
    return made


def filled_on_show(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def menu_button(text: str, fill: Callable[[QMenu], None], style: str = "") -> QPushButton:
    made = triangle_button(text, style=style)
    made.setMenu(menu := filled_on_show(QMenu(text, made), fill))
    # The open menu takes the event by which the button would learn that the pointer has left.
    menu.aboutToHide.connect(lambda: made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    return made


def entry(
    menu: QMenu, text: str, chosen: Callable[[], object], checked: bool | None = None, icon: QIcon | None = None
) -> QAction:
    action = menu.addAction(literal(text))
    action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take a column called “Exited” for Quit
    action.triggered.connect(lambda: chosen())
    if icon:
        action.setIcon(icon)
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    return action


def list_in_menu(menu: QMenu, names: Sequence[str], add: Callable[[QMenu, int], object], first: int = 0) -> None:
    """List names in a menu, in submenus if they are many. `add` makes the entry for a name, given its place."""
    if len(names) <= MAX_ENTRIES:
        for place in range(len(names)):
            add(menu, first + place)
        return
    size = max(MAX_ENTRIES, math.ceil(len(names) / MAX_ENTRIES))
    for start in range(0, len(names), size):
        part = names[start : start + size]
        title = " … ".join(literal(name, 160) for name in dict.fromkeys((part[0], part[-1])))
        filled_on_show(menu.addMenu(title), partial(list_in_menu, names=part, add=add, first=first + start))


def list_choices(
    menu: QMenu, names: Mapping[_Option, str], choose: Callable[[_Option], object], current: _Option | None
) -> None:
    """Add an entry for each option, with a tick at the current one."""
    options, texts = list(names), list(names.values())
    list_in_menu(menu, texts, lambda own, i: entry(own, texts[i], partial(choose, options[i]), options[i] == current))


def list_with_more(menu: QMenu, entries: Sequence[Entry], room: int = MAX_ENTRIES) -> None:
    """Add entries to a menu, and put those that do not fit in a submenu, “More”."""
    shown = entries if len(entries) <= room else entries[: room - 1]
    for each in shown:
        entry(menu, each.text, each.chosen, each.checked)
    if rest := entries[len(shown) :]:
        filled_on_show(menu.addMenu(_("More")), partial(list_with_more, entries=rest))


def popup(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def mark_icon(look: Look, mark: int) -> QIcon:
    pixmap = QPixmap(QSize(48, 48))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as qt:
        Painter(qt, look).mark(mark, 24, 24, 36)
    return QIcon(pixmap)


def _filled(
    layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], spacing: int, margins: tuple[int, int, int, int]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item, int(isinstance(item, LineLabel)))
    return layout


def row(
    *items: QWidget | QLayout | None, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(
    *items: QWidget | QLayout | None, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def frame(layout: QLayout, style: str = "card") -> QFrame:
    made = QFrame()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


@guarded
class OwnKeys(QObject):
    """Let a widget keep two arrow keys, and a drop-down its letters, from the window's shortcuts."""

    def __init__(self, widget: QWidget, keys: Collection[int] = (Qt.Key.Key_Up, Qt.Key.Key_Down)) -> None:
        super().__init__(widget)
        self._keys = keys
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        typed = isinstance(watched, QComboBox) and event.text().isalnum() and not event.modifiers()
        event.setAccepted(typed or event.key() in self._keys)
        return event.isAccepted()
