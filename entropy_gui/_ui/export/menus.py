"""Offer the exports in menus. They are made off the interface thread, where Qt may paint on anything but a widget."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._errors import UserError
from entropy_gui._files.atomic import refuse_source
from entropy_gui._files.export.formats import FORMATS, HANDOUTS, Format, text_of, write_export
from entropy_gui._files.export.writers import Subject
from entropy_gui._files.preferences import Preferences
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Mode
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.export.drawing import draw
from entropy_gui._ui.parts.clipboard import copy_slowly
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import all_views, picture_of
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry

_TITLE_DETAIL = re.compile(r"\s*[(（,，、].*")  # not wanted in a file's name


def _title_of(what: str) -> str:
    """Return an export's title, before translation."""
    if what in all_views():
        return all_views()[what].picture_name
    return HANDOUTS.get(what) or FORMATS[what].export_title


def _has_chart(what: str) -> bool:
    return what in all_views() and all_views()[what].has_chart


class Exporter:
    """The exporter fills the menus, and makes the export that is chosen from them."""

    def __init__(self, window: QWidget, session: Session, documents: Documents, preferences: Preferences) -> None:
        self._window, self._session, self._documents, self._preferences = window, session, documents, preferences
        session.export_asked.connect(self.to_file)

    def fill_export_menu(self, mode: Mode | None, menu: QMenu) -> None:
        for name, each in self._offered(mode).items():
            if each.export_title:
                entry(menu, f"{_(each.export_title)}…", partial(self.to_file, name))

    def fill_copy_menu(self, mode: Mode | None, menu: QMenu) -> None:
        for name, each in self._offered(mode).items():
            if each.copy_title:
                entry(menu, _(each.copy_title), partial(self.copy, name))
        if menu.isEmpty():
            menu.addAction(_("Grow a tree to copy its rules")).setEnabled(False)

    def _offered(self, mode: Mode | None) -> dict[str, Format]:
        """Return the formats that apply now and are in sight in a mode or, for None, in either."""
        has_tree = self._session.sandbox.root.split is not None
        return {
            name: each
            for name, each in FORMATS.items()
            if (has_tree or not each.needs_tree) and (mode is None or each.mode in (None, mode))
        }

    def fill_handout_menu(self, menu: QMenu) -> None:
        for what, title in HANDOUTS.items():
            entry(menu, f"{_(title)}…", partial(self.to_file, what)).setEnabled(bool(self._documents.scenes.scenes))

    def copy(self, what: str) -> None:
        session, safe = self._session, self._preferences.safe_colours
        sandbox, view = session.sandbox, session.view

        def make(progress: Progress) -> QImage | str:
            if what not in all_views():
                return text_of(what, sandbox, progress)
            picture = picture_of(what, Analysis(sandbox), view, safe)
            progress(0)
            return picture.image()

        if _has_chart(what):
            made = make(unwatched)
            copy_slowly(session, lambda _progress: made, _("Copying…"))
        else:
            copy_slowly(session, make, _("Copying…"))

    def to_file(self, what: str) -> None:
        """Ask for a file's name, and write the export in the background."""
        suffixes, session = FORMATS[what].suffixes, self._session
        # The suggestion has its suffix, or the dialog would take what follows a dot in the table's name for one.
        suggestion = self._documents.suggested(f" - {_TITLE_DETAIL.sub('', _(_title_of(what)))}{suffixes[0]}")
        if path := dialogs.ask_path_to_write(self._window, suggestion, {each: each[1:].upper() for each in suffixes}):
            safe, scenes = self._preferences.safe_colours, self._documents.scenes.scenes
            subject = Subject(session.sandbox, session.view, safe=safe, scenes=scenes, draw=draw)
            if _has_chart(what) or (what in HANDOUTS and any(_has_chart(scene.view.stage) for scene in scenes)):
                drawn = draw(what, replace(subject, suffix=path.suffix.lower()))
                subject = replace(subject, draw=lambda _name, _subject: drawn)
            self._write(path, lambda progress: write_export(what, path, replace(subject, progress=progress)))

    def _write(self, path: Path, work: Callable[[Progress], None]) -> None:
        session = self._session
        try:
            for table in session.stack.tables():
                refuse_source(path, table)
        except UserError as error:
            session.errors.report(error)
            return
        session.publish()  # an earlier export's “Written to” would pass for this one's
        session.jobs.write(
            path,
            work,
            lambda _nothing: session.publish(_("Written to {path}", path=str(path))),
            _("Exporting “{name}”…", name=path.name),
            partial(session.errors.report_unwritten, again=partial(self._write, path, work)),
        )
