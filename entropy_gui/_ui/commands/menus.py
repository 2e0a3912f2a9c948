"""Say which command stands in which menu, in each mode. What stands in none is still in the list of commands."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QMenuBar

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._lessons.examples import GROUPS, LARGER_TABLES
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.commands.declarations import Shell
from entropy_gui._ui.commands.lecture_menu import lecture_menu
from entropy_gui._ui.commands.lesson_menu import fill_lesson_menu
from entropy_gui._ui.commands.walkthrough_menu import fill_walkthrough_menu
from entropy_gui._ui.parts.add_column_menu import fill_add_column_menu
from entropy_gui._ui.parts.filter_menu import fill_rows_menu
from entropy_gui._ui.parts.score_menu import fill_score_menu
from entropy_gui._ui.parts.target_menu import fill_target_menu
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets.actions import Actions, Filler, InMode, MenuItems, Submenu
from entropy_gui._ui.widgets.controls import entry, filled_on_show, frame, row, tooltip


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
    """Return the functions that fill the menus which the menu bar, the toolbar and a lecture share."""
    return {
        "examples": partial(_fill_examples, window.documents, actions),
        "lessons": partial(fill_lesson_menu, window, actions),
        "walkthrough": partial(fill_walkthrough_menu, window.session, window.player),
        "handout": window.exporter.fill_handout_menu,
        "recent": partial(_fill_recent, window.documents, window.preferences),
        "target": partial(fill_target_menu, window.session),
        "rows": partial(fill_rows_menu, window.session),
        "add_column": partial(fill_add_column_menu, window.session),
        "score": partial(fill_score_menu, window.session),
    }


def _contents(window: Shell, filled: Mapping[str, Filler], mode: Mode | None) -> dict[str, MenuItems]:
    """Return the items of each menu by its title: those of a mode or, for None, those of the list of commands."""
    session, exporter = window.session, window.exporter
    of_views: dict[str, MenuItems] = {}
    for view in all_views().values():
        for title, items in view.menus(session).items():
            of_views[title] = [*of_views.get(title, ()), *items]
    file, edit, shown = (of_views.pop(title, ()) for title in (_("File"), _("Edit"), _("View")))
    walkthrough = InMode(Mode.STUDY, [Submenu(_("Work the whole tree"), filled["walkthrough"])])
    of_views[_("Tree")] = [*of_views[_("Tree")], walkthrough]
    return {
        _("File"): [
            "new_table open",
            Submenu(_("Open recent"), filled["recent"]),
            Submenu(_("Examples"), filled["examples"]),
            "paste",
            lambda: "reload" if session.sandbox.table.source else "",
            InMode(Mode.EXPLORE, ["import"]),
            "| save save_as",
            Submenu(_("Picture"), ["save_picture copy_picture"]),
            Submenu(_("Export"), partial(exporter.fill_export_menu, mode)),
            *file,
            "| quit",
        ],
        _("Edit"): [
            "undo redo |",
            Submenu(_("Copy"), partial(exporter.fill_copy_menu, mode)),
            *edit,
            Submenu(_("Target"), filled["target"]),
            InMode(
                Mode.EXPLORE,
                [Submenu(_("Only these rows"), filled["rows"]), Submenu(_("Add a column"), filled["add_column"])],
            ),
        ],
        **of_views,
        _("Lecture"): lecture_menu(window),
        _("View"): [
            *shown,
            Submenu(_("Appearance"), ["system_theme light dark | safe_colours"]),
            "other_language",
        ],
        _("Help"): ["find_command keys about"],
    }


def every_menu(window: Shell, actions: Actions, filled: Mapping[str, Filler]) -> dict[str, Filler]:
    """Return a filler for each menu, by its title, that leaves out nothing of either mode."""
    menus: dict[str, Filler] = {_("Lessons"): filled["lessons"]}
    return menus | {
        title: partial(actions.fill, items, None) for title, items in _contents(window, filled, None).items()
    }


class MenuBar(QMenuBar):
    """Show the menus of the current mode. A menu with nothing in it is out of sight."""

    def __init__(self, window: Shell, actions: Actions, filled: Mapping[str, Filler]) -> None:
        super().__init__()
        self._window, self._actions, self._filled = window, actions, filled
        self._menus = {
            title: filled_on_show(self.addMenu(title), partial(self._fill, title))
            for title in _contents(window, filled, None)
        }
        self._filled_for: object = None
        find = actions.button(
            "find_command", "quiet", _("Find a command ({key})", key=actions.commands["find_command"].key_text)
        )
        self._corner = frame(row(find, actions.button("other_language", "quiet"), margins=(0, 0, 8, 0)), "plain")
        self.setCornerWidget(self._corner)
        window.session.changed.connect(self._follow)
        window.scenes.changed.connect(self._follow)
        self._follow()

    def _fill(self, title: str, menu: QMenu) -> None:
        mode = self._window.session.mode
        self._actions.fill(_contents(self._window, self._filled, mode)[title], mode, menu)

    def _follow(self) -> None:
        situation = (
            self._window.session.mode,
            bool(self._window.session.stack.scene_undos or self._window.scenes.scenes),
        )
        if situation != self._filled_for:
            self._filled_for = situation
            for menu in self._menus.values():
                menu.aboutToShow.emit()
                menu.menuAction().setVisible(not menu.isEmpty())
