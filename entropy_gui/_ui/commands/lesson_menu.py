"""Fill the menus of lessons and of practice, each entry with how the learner has done."""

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
from entropy_gui._ui.widgets.controls import entry, filled_on_show

_LAST_TABLE = 2**31 - 1  # the most that Qt's field for whole numbers takes


def _open_lesson_folder() -> None:
    library.own_folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(library.own_folder()))


def _add_lesson(window: Shell, number: int, path: Path, menu: QMenu) -> None:
    title, steps = library.outline(path)
    progress = LessonProgress(window.preferences, path.stem, steps).summary
    action = entry(menu, f"{number}. {title}  {progress}".rstrip(), partial(window.player.start, path))
    action.setData(library.titles(path))  # for the list of commands


def fill_lesson_menu(window: Shell, actions: Actions, menu: QMenu) -> None:
    """List every lesson, the user's own after those that are built in, and then the practice."""
    for number, path in enumerate(library.lesson_paths(), 1):
        _add_lesson(window, number, path, menu)
    menu.addSeparator()
    filled_on_show(menu.addMenu(_("Practice")), partial(fill_practice_menu, window))
    entry(menu, _("Open the folder for your own lessons"), _open_lesson_folder)
    if window.player.step:
        actions.add_to(menu, "leave")


def _open_practice_table(window: Shell) -> None:
    """Ask for a number and open that practice table, with its tree grown so that the exercise covers all of it."""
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
