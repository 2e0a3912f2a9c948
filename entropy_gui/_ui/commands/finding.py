"""Collect all that the commands and the menus of both modes can do, and search it by name."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import in_other_language
from entropy_gui._ui.widgets.actions import Actions

_DEEPEST_MENU = 3  # a menu below this is listed by its title, since it may hold every value of a column


class Findable(Frozen):
    """Describe one line of the list of commands."""

    action: QAction
    name: str
    menus: tuple[str, ...]  # the titles on the way to it
    own_words: str  # its name in both languages, in lower case
    all_words: str  # the same with the titles and the tip

    @property
    def key_text(self) -> str:
        return self.action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def _plain_text(action: QAction) -> str:
    return action.text().replace("&&", "&")


def _in_both_languages(texts: Sequence[str]) -> str:
    return "\n".join(each for text in texts for each in (text, *in_other_language(text))).casefold()


def _findable(action: QAction, menus: tuple[str, ...], more_names: Sequence[str] = (), tip: str = "") -> Findable:
    name = _plain_text(action)
    own_words = _in_both_languages([name, *more_names, *(action.data() or ())])
    return Findable(action, name, menus, own_words, own_words + "\n" + _in_both_languages([*menus, tip]))


def _entries(menu: QMenu, titles: tuple[str, ...], depth: int = 1) -> Iterator[tuple[QAction, tuple[str, ...]]]:
    """Yield each entry of a menu and of its submenus, with the titles on the way to it."""
    menu.aboutToShow.emit()
    for action in menu.actions():
        submenu = action.menu()
        if isinstance(submenu, QMenu) and depth < _DEEPEST_MENU:
            yield from _entries(submenu, (*titles, _plain_text(action)), depth + 1)
        elif not action.isSeparator():
            yield action, titles


def findables(actions: Actions, menus: Sequence[QMenu]) -> list[Findable]:
    """List every command and every entry of these menus, each once."""
    places: dict[QAction, tuple[str, ...]] = {}
    seen = set()
    for menu in menus:
        for action, titles in _entries(menu, (menu.title(),)):
            if action not in places and (titles[-1], action.text()) not in seen:
                seen.add((titles[-1], action.text()))
                places[action] = titles
    found = []
    for topic, commands in actions.topics.items():
        for name, command in commands.items():
            titles = places.pop(actions[name], (topic,))
            found.append(_findable(actions[name], titles, [command.text], command.tip))
    return found + [_findable(action, titles) for action, titles in places.items() if action.isEnabled()]


def search(entries: Sequence[Findable], typed: str) -> list[Findable]:
    """Return the entries that hold every word that was typed, the closest first and those that cannot run now last."""
    wanted = " ".join(typed.casefold().split())
    words = wanted.split()

    def distance(entry: Findable) -> tuple[bool, ...]:
        names = [name.removesuffix("…") for name in entry.own_words.splitlines()]
        is_exact = wanted in names
        starts_so = any(name.startswith(wanted) for name in names)
        is_in_name = all(word in entry.own_words for word in words)
        return not entry.action.isEnabled(), not is_exact, not starts_so, not is_in_name

    return sorted((entry for entry in entries if all(word in entry.all_words for word in words)), key=distance)
