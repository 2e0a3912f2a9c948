"""The menus of lessons and of practice, each entry with how the learner has done."""

from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons import library, practice
from entropy_gui._lessons.examples import Example
from entropy_gui._lessons.progress import LessonProgress
from entropy_gui._sandbox.edits.practice_table import practice_table
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._scoring.trees.growing import DEEPEST
from entropy_gui._ui.commands.declarations import Shell
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import entry, filled_on_show, list_in_menu

_FIRST_LESSONS = 7  # the others are in a submenu
_LAST_TABLE = 2**31 - 1  # the most that Qt's field for whole numbers takes


def _open_lesson_folder() -> None:
    library.own_folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(library.own_folder()))


def _list_lessons(window: Shell, paths: list[Path], first: int, menu: QMenu) -> None:
    names = []
    for number, path in enumerate(paths, first):
        title, steps = library.outline(path)
        names.append(f"{number}. {title}  {LessonProgress(window.preferences, path.stem, steps).summary}".rstrip())
    list_in_menu(menu, names, lambda into, i: entry(into, names[i], partial(window.player.start, paths[i])))


def fill_lesson_menu(window: Shell, actions: Actions, menu: QMenu) -> None:
    paths, built_in = library.lesson_paths(), len(library.built_in_paths())
    _list_lessons(window, paths[:_FIRST_LESSONS], 1, menu)
    further = menu.addMenu(_("{first}–{last}. CART, pruning and real data", first=_FIRST_LESSONS + 1, last=built_in))
    _list_lessons(window, paths[_FIRST_LESSONS:built_in], _FIRST_LESSONS + 1, further)
    own = menu.addMenu(_("Your own lessons"))
    _list_lessons(window, paths[built_in:], built_in + 1, own)
    own.addSeparator()
    entry(own, _("Open their folder"), _open_lesson_folder)
    menu.addSeparator()
    filled_on_show(menu.addMenu(_("Practice")), partial(fill_practice_menu, window))
    if window.player.step:
        actions.add_to(menu, "leave")


def _open_practice_table(window: Shell) -> None:
    """Its tree is grown, as on the command line, so that the exercise and its key cover the whole tree."""
    question = _("Each number gives a table of its own, the same on every computer:")
    number, accepted = QInputDialog.getInt(cast(QWidget, window), _("Practice table"), question, 1, 0, _LAST_TABLE)
    if accepted:
        notice = _("File → Export writes this table's exercise, and its worked solution as the key.")
        title = _("Practice table {n}", n=str(number))
        window.documents.open_example(Example(title, notice, "", lambda: grow(practice_table(number), DEEPEST)[0]))


def fill_practice_menu(window: Shell, menu: QMenu) -> None:
    liked, player = window.preferences, window.player
    for key, topic in practice.TOPICS.items():
        right, tried = practice.score(liked, key)
        count = len(practice.missed(liked)) if key == practice.MISSED else f"{right}/{tried}" if tried else ""
        action = entry(menu, _(topic.title) + (f"  ({count})" if count else ""), partial(player.practise, key))
        action.setEnabled(key != practice.MISSED or bool(count))
    menu.addSeparator()
    entry(menu, _("Practice table by number…"), partial(_open_practice_table, window))
    if liked.practice_tried:
        entry(menu, _("Clear the score"), player.clear_score)
