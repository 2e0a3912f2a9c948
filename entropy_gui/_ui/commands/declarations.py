"""Declare the commands that belong to no one view: their words, their keys, what they do, and when they apply."""

from functools import partial
from typing import Any, Protocol

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import LANGUAGE_NAMES, _, language
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import mark_edits
from entropy_gui._sandbox.edits.reveal_edits import toggle_hiding
from entropy_gui._sandbox.state import Edits, Mode, Stage
from entropy_gui._ui.commands.lecture_menu import Lecturer, lecture_commands
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.score_menu import next_score
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import all_views, stage_view
from entropy_gui._ui.views.shake.commands import shake_commands
from entropy_gui._ui.widgets.actions import Command, Topics


class Shell(Lecturer, Protocol):
    """List what these commands need of the window."""

    preferences: Preferences

    def canvas(self) -> Canvas: ...
    def prefer(self, **changes: Any) -> None: ...
    def present(self, on: bool) -> None: ...
    def resize_lecture(self, by: float) -> None: ...
    def escape(self) -> None: ...
    def show_import(self) -> None: ...
    def show_shortcuts(self) -> None: ...
    def show_command_list(self) -> None: ...
    def show_lesson_menu(self) -> None: ...
    def show_about(self) -> None: ...
    def close(self) -> bool: ...


def _file(window: Shell) -> dict[str, Command]:
    files = window.documents

    def source() -> Source | None:
        return window.session.sandbox.table.source

    return {
        "new_table": Command(_("New table"), files.new_table, ("Ctrl+Shift+N",)),
        "open": Command(
            _("Open…"), files.choose_file, ("Ctrl+O",), tip=_("Open a CSV file, a workbook or a saved sandbox")
        ),
        "paste": Command(_("Paste a table"), files.paste, ("Ctrl+V",)),
        "reload": Command(
            _("Reload"), lambda: files.reread(source() or Source()), ("Ctrl+R",), lambda: (source() or Source()).path
        ),
        "import": Command(_("Import settings…"), window.show_import, ("Ctrl+I",), source),
        "blank_strip": Command(_("Blank strip"), lambda: files.open_strip("")),
        "random_strip": Command(_("Random strip"), lambda: files.open_strip(None), ("Ctrl+N",)),
        "typed_strip": Command(_("Typed strip…"), files.type_strip, ("Ctrl+T",)),
        "save": Command(_("Save"), files.save, ("Ctrl+S",)),
        "save_as": Command(_("Save as…"), lambda: files.save(ask=True), ("Ctrl+Shift+S",)),
        "save_picture": Command(
            _("Save the picture…"), lambda: window.exporter.to_file(window.session.view.stage.value)
        ),
        "save_ranking": Command(_("Save a picture of the ranking…"), partial(window.exporter.to_file, "ranking")),
        "copy_ranking": Command(_("Copy a picture of the ranking"), partial(window.exporter.copy, "ranking")),
        "copy_picture": Command(
            _("Copy the picture"), lambda: window.exporter.copy(window.session.view.stage.value), ("Ctrl+C",)
        ),
        "findings": Command(
            _("Findings"),
            partial(window.exporter.to_file, "findings"),
            tip=_("Save what this table shows as a page that you can send"),
        ),
        "apply": Command(
            _("Apply to another table…"),
            window.session.apply_asked.emit,
            enabled=lambda: window.session.sandbox.root.split and not window.session.sandbox.hidden,
            tip=_("Predict the rows of another file, and score the tree if that file has the target"),
        ),
        "quit": Command(_("Quit"), window.close, ("Ctrl+Q",)),
    }


def _history(session: Session) -> dict[str, Command]:
    return {
        "undo": Command(_("Undo"), session.undo, ("Ctrl+Z",), lambda: session.document.history.past),
        "redo": Command(_("Redo"), session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), lambda: session.document.history.future),
    }


def _rows(session: Session) -> dict[str, Command]:
    def any_rows() -> int:
        return session.analysis.node_data.size

    return {
        "next_row": Command(_("Select the next row"), partial(session.selection.step, 1), ("R",), any_rows),
        "previous_row": Command(
            _("Select the previous row"), partial(session.selection.step, -1), ("Shift+R",), any_rows
        ),
        "revert": Command(
            _("Revert all edits"),
            lambda: session.edit(mark_edits.revert),
            enabled=lambda: session.sandbox.edits != Edits(),
        ),
    }


def _stages(session: Session) -> dict[str, Command]:
    def tab(stage: Stage) -> Command:
        view = stage_view(stage)
        show = partial(session.set_view, stage=stage)
        return Command(
            _(view.title),
            show,
            (view.key,),
            lambda: view.applies(session.analysis),
            lambda: session.view.stage is stage,
        )

    return {stage.value: tab(stage) for stage in Stage}


def _view(window: Shell) -> dict[str, Command]:
    session, liked = window.session, window.preferences

    def theme(name: str, text: str) -> Command:
        return Command(text, lambda: window.prefer(theme=name), checked=lambda: liked.theme == name)

    def zoomable() -> bool:
        return window.canvas().zoomable

    def mode(own: Mode, text: str, tip: str) -> Command:
        return Command(text, partial(session.switch_mode, own), checked=lambda: session.mode is own, tip=tip)

    other = "en" if language() == "zh" else "zh"
    return {
        "study": mode(Mode.STUDY, _("Study"), _("For learning and teaching: the working, lessons and lectures")),
        "explore": mode(Mode.EXPLORE, _("Explore"), _("For your own table: rates, chance and findings")),
        "zoom_in": Command(_("Zoom in"), lambda: window.canvas().zoom_by(0.6), ("+", "="), zoomable),
        "zoom_out": Command(_("Zoom out"), lambda: window.canvas().zoom_by(1 / 0.6), ("-",), zoomable),
        "fit": Command(_("Fit"), lambda: window.canvas().fit(), ("0",), zoomable, tip=_("Zoom out to show everything")),
        "hide": Command(
            _("Hide answers"), lambda: session.navigate(toggle_hiding), ("H",), checked=lambda: session.sandbox.hidden
        ),
        "present": Command(_("Lecture mode"), lambda: window.present(not window.lecture), ("F5",)),
        "larger": Command(
            _("Larger type in a lecture"),
            partial(window.resize_lecture, 0.1),
            ("Ctrl++", "Ctrl+="),
            lambda: window.lecture,
        ),
        "smaller": Command(
            _("Smaller type in a lecture"), partial(window.resize_lecture, -0.1), ("Ctrl+-",), lambda: window.lecture
        ),
        "escape": Command(_("Stop, deselect or leave"), window.escape, ("Esc",)),
        "other_language": Command(LANGUAGE_NAMES[other], lambda: window.prefer(language=other), ("Ctrl+L",)),
        "system_theme": theme("", _("Follow the system")),
        "light": theme("light", _("Light theme")),
        "dark": theme("dark", _("Dark theme")),
        "safe_colours": Command(
            _("Colour-blind-safe colours"),
            lambda: window.prefer(safe_colours=not liked.safe_colours),
            checked=lambda: liked.safe_colours,
        ),
    }


def _help(window: Shell) -> dict[str, Command]:
    player = window.player
    return {
        "leave": Command(_("Leave the lesson"), player.leave, ("Ctrl+W",), lambda: player.step),
        "lesson_menu": Command(_("Choose a lesson or an example"), window.show_lesson_menu, ("F2",)),
        "find_command": Command(_("Find a command…"), window.show_command_list, ("Ctrl+K",)),
        "keys": Command(_("Keys"), window.show_shortcuts, ("F1", "?")),
        "about": Command(_("About entropy-gui"), window.show_about),
    }


def commands(window: Shell) -> Topics:
    """Return every command, under the topic that the list of commands shows beside it."""
    session = window.session
    topics: Topics = {}
    for part in (
        *(view.commands(session, window.canvas) for view in all_views().values()),
        {
            _("File"): _file(window),
            _("Edit"): _history(session) | _rows(session),
            _("Cuts"): {"next_score": Command(_("Next score"), partial(next_score, session), ("Shift+S",))},
            _("Lecture"): lecture_commands(window),
            _("View"): _stages(session) | _view(window),
            _("Help"): _help(window),
        },
        shake_commands(session),
    ):
        for topic, own in part.items():
            topics.setdefault(topic, {}).update(own)
    return topics
