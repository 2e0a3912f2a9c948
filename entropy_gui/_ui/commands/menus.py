"""Which command stands in which menu, and the menus whose entries depend on the moment."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QMenuBar

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._lessons import library
from entropy_gui._lessons.examples import STRIPS, TABLES
from entropy_gui._sandbox.edits.tree_edits import DEEPEST
from entropy_gui._ui.commands import operations
from entropy_gui._ui.commands.actions import Actions
from entropy_gui._ui.commands.column_menus import fill_class_menu
from entropy_gui._ui.export.menus import Exporting
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show, mark_icon, tooltip

Filler = Callable[[QMenu], None]


def add_commands(actions: Actions, names: str, menu: QMenu) -> None:
    """`names` is separated by spaces, with | for a line."""
    for name in names.split():
        if name == "|":
            menu.addSeparator()
        else:
            menu.addAction(actions[name])


def fill_marks_menu(controller: Controller, look: Look, actions: Actions, menu: QMenu) -> None:
    classes = controller.analysis.data.classes
    for k in classes.order:
        entry(
            menu,
            _("Add “{name}” by clicking", name=classes.names[k]),
            partial(controller.set_placing, k),
            icon=mark_icon(look, classes.marks[k]),
        )
    add_commands(actions, "| flip delete_marks revert | blank_strip random_strip typed_strip", menu)


def fill_depth_menu(controller: Controller, menu: QMenu) -> None:
    def ask() -> None:
        if depth := dialogs.ask_depth(menu.parentWidget() or menu, DEEPEST):
            operations.grow(controller, depth)

    for depth in range(1, 9):
        entry(menu, str(depth), partial(operations.grow, controller, depth))
    entry(menu, _("Deeper…"), ask)


def _fill_examples(documents: Documents, actions: Actions, menu: QMenu) -> None:
    for group in (STRIPS, TABLES):
        for example in group.values():
            entry(menu, _(example.title), partial(documents.open_example, example)).setToolTip(tooltip(example.caption))
        menu.addSeparator()
    add_commands(actions, "blank_strip random_strip typed_strip", menu)


def _open_lesson_folder() -> None:
    library.own_folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(library.own_folder()))


def _fill_lessons(teaching: LessonPlayer, preferences: Preferences, actions: Actions, menu: QMenu) -> None:
    for number, path in enumerate(library.lesson_paths(), 1):
        title, steps = library.outline(path)
        done = min(preferences.lesson_steps.get(path.stem, 0), steps)
        progress = "" if done <= 0 else "  ✓" if done == steps else f"  ({done}/{steps})"
        entry(menu, f"{number}. {title}{progress}", partial(teaching.start, path))
    add_commands(actions, "| practice leave |", menu)
    entry(menu, _("Folder for your own lessons"), _open_lesson_folder)


def _fill_recent(documents: Documents, preferences: Preferences, menu: QMenu) -> None:
    for path in map(Path, preferences.recent):
        entry(menu, path.name, partial(documents.open_path, path)).setToolTip(tooltip(str(path)))
    if not preferences.recent:
        menu.addAction(_("No recent files")).setEnabled(False)


def fillers(
    controller: Controller,
    documents: Documents,
    teaching: LessonPlayer,
    exporting: Exporting,
    preferences: Preferences,
    actions: Actions,
) -> dict[str, Filler]:
    def more(menu: QMenu) -> None:
        names = "best_k mdl | type_cut remove_cut" if controller.analysis.line else "ungroup order"
        add_commands(actions, f"{names} | to_lab", menu)

    return {
        "examples": partial(_fill_examples, documents, actions),
        "lessons": partial(_fill_lessons, teaching, preferences, actions),
        "recent": partial(_fill_recent, documents, preferences),
        "class": partial(fill_class_menu, controller),
        "score": partial(add_commands, actions, "gain ratio gini"),
        "depth": partial(fill_depth_menu, controller),
        "export": exporting.fill_export_menu,
        "copy": exporting.fill_copy_menu,
        "more": more,
    }


def menu_bar(actions: Actions, filled: Mapping[str, Filler]) -> QMenuBar:
    """A string lists commands; a pair is a submenu."""
    contents: dict[str, list[str | tuple[str, str]]] = {
        _("File"): [
            "open",
            (_("Open recent"), "recent"),
            (_("Examples"), "examples"),
            "paste | reload import | save save_as",
            (_("Export"), "export"),
            "| quit",
        ],
        _("Edit"): [
            "undo redo | copy_picture",
            (_("Copy"), "copy"),
            "| place flip nudge_left nudge_right delete revert | next_row previous_row |",
            (_("Class"), "class"),
        ],
        _("Cuts"): [
            "add_cut remove_cut type_cut next_cut | left right far_left far_right up down",
            "| best_cut best_k mdl | best_groups join ungroup order | gain ratio gini",
        ],
        _("Tree"): ["split prune | grow", (_("Grow to depth"), "depth"), "| parent next_node"],
        _("Learn"): [
            (_("Lessons"), "lessons"),
            "practice page_down page_up |",
            "lab to_lab more_outcomes fewer_outcomes predict predict_more predict_less nats",
        ],
        _("View"): [
            "strip tree lab | even zoom_in zoom_out fit | hide present larger smaller",
            "| system_theme light dark safe_colours | other_language",
        ],
        _("Help"): ["keys about"],
    }
    bar = QMenuBar()
    for title, items in contents.items():
        menu = bar.addMenu(title)
        for item in items:
            if isinstance(item, str):
                add_commands(actions, item, menu)
            else:
                filled_on_show(menu.addMenu(item[0]), filled[item[1]])
    return bar
