"""Which command stands in which menu, and the menus whose entries depend on the moment."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QMenuBar

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._lessons.examples import GROUPS, LARGER_TABLES
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.commands.declarations import Shell
from entropy_gui._ui.commands.lecture_menu import lecture_menu
from entropy_gui._ui.commands.lesson_menu import fill_lesson_menu, fill_practice_menu
from entropy_gui._ui.commands.walkthrough_menu import fill_walkthrough_menu
from entropy_gui._ui.parts.score_menu import fill_score_menu
from entropy_gui._ui.parts.target_menu import fill_target_menu
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets.actions import Actions, Filler, MenuItems
from entropy_gui._ui.widgets.controls import entry, filled_on_show, tooltip


def _fill_examples(documents: Documents, actions: Actions, menu: QMenu) -> None:
    for title, group in (*GROUPS.items(), ("", LARGER_TABLES)):
        own = menu.addMenu(_(title)) if title else menu
        own.setToolTipsVisible(True)
        for example in group.values():
            entry(own, _(example.title), partial(documents.open_example, example)).setToolTip(tooltip(example.caption))
    menu.addSeparator()
    actions.add_to(menu, "new_table blank_strip random_strip typed_strip")


def _fill_recent(documents: Documents, preferences: Preferences, menu: QMenu) -> None:
    for path in map(Path, preferences.recent):
        entry(menu, path.name, partial(documents.open_path, path)).setToolTip(tooltip(str(path)))
    if not preferences.recent:
        menu.addAction(_("No recent files")).setEnabled(False)


def fillers(window: Shell, actions: Actions) -> dict[str, Filler]:
    """The menus that the toolbar and a lecture share with the menu bar."""
    return {
        "examples": partial(_fill_examples, window.documents, actions),
        "lessons": partial(fill_lesson_menu, window, actions),
        "walkthrough": partial(fill_walkthrough_menu, window.session, window.player),
        "handout": window.exporter.fill_handout_menu,
        "recent": partial(_fill_recent, window.documents, window.preferences),
        "target": partial(fill_target_menu, window.session),
        "score": partial(fill_score_menu, window.session),
    }


def _fill(actions: Actions, items: MenuItems, menu: QMenu) -> None:
    for item in items:
        if not isinstance(item, tuple):
            actions.add_to(menu, item if isinstance(item, str) else item())
        elif isinstance(item[1], str):
            actions.add_to(menu.addMenu(item[0]), item[1])
        else:
            filled_on_show(menu.addMenu(item[0]), item[1])


def menu_bar(window: Shell, actions: Actions, filled: Mapping[str, Filler]) -> QMenuBar:
    of_views: dict[str, MenuItems] = {}
    for view in all_views().values():
        for title, items in view.menus(window.session).items():
            of_views[title] = [*of_views.get(title, ()), *items]
    file, edit, learn, shown = (of_views.pop(title, ()) for title in (_("File"), _("Edit"), _("Learn"), _("View")))
    contents: dict[str, MenuItems] = {
        _("File"): [
            "new_table open",
            (_("Open recent"), filled["recent"]),
            (_("Examples"), filled["examples"]),
            "paste | reload import | save save_as",
            (_("Export"), window.exporter.fill_export_menu),
            *file,
            "| quit",
        ],
        _("Edit"): [
            "undo redo | copy_picture",
            (_("Copy"), window.exporter.fill_copy_menu),
            *edit,
            "revert | next_row previous_row |",
            (_("Target"), filled["target"]),
        ],
        **of_views,
        _("Learn"): [
            (_("Lessons"), filled["lessons"]),
            (_("Work the whole tree"), filled["walkthrough"]),
            (_("Practice"), partial(fill_practice_menu, window)),
            *learn,
        ],
        _("Lecture"): lecture_menu(window),
        _("View"): [
            *Stage,
            "|",
            *shown,
            (_("Zoom"), "zoom_in zoom_out fit"),
            "|",
            (_("Appearance"), "system_theme light dark | safe_colours"),
            "other_language",
        ],
        _("Help"): ["keys about"],
    }
    bar = QMenuBar()
    for title, items in contents.items():
        _fill(actions, items, menu := bar.addMenu(title))
        if any(map(callable, items)):
            filled_on_show(menu, partial(_fill, actions, items))
    return bar
