"""The Export and Copy menus. All is made off the interface thread, where Qt may paint on anything but a widget."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._errors import UserError
from entropy_gui._files.atomic import refuse_source
from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.clipboard import copy_slowly
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import MOST_ENTRIES, Entry, entry, list_with_more

if TYPE_CHECKING:  # the formats, with all their writers, are imported on first use
    from entropy_gui._ui.export.formats import Format

_TITLE_DETAIL = re.compile(r"\s*[(（,，、].*")  # not wanted in a file's name


class Exporter:
    def __init__(self, window: QWidget, session: Session, documents: Documents, preferences: Preferences) -> None:
        self._window, self._session, self._documents, self._preferences = window, session, documents, preferences
        session.export_asked.connect(self.to_file)

    def fill_export_menu(self, menu: QMenu) -> None:
        self._fill(menu, lambda own: own.export_title and f"{_(own.export_title)}…", self.to_file)

    def fill_copy_menu(self, menu: QMenu) -> None:
        self._fill(menu, lambda own: _(own.copy_title), self.copy)

    def _fill(self, menu: QMenu, title: Callable[["Format"], str], choose: Callable[[str], None]) -> None:
        from entropy_gui._ui.export.formats import all_formats

        pictures: list[Entry] = []
        others: list[Entry] = []
        for what, own in all_formats().items():
            if title(own) and own.applies(self._session.analysis):
                (pictures if what in all_views() else others).append((title(own), partial(choose, what), None))
        crowded = len(pictures) + len(others) > MOST_ENTRIES
        list_with_more(menu.addMenu(_("Pictures")) if crowded else menu, pictures)
        room = MOST_ENTRIES - len(menu.actions())
        menu.addSeparator()
        list_with_more(menu, others, room)

    def fill_handout_menu(self, menu: QMenu) -> None:
        from entropy_gui._ui.export.formats import HANDOUTS

        for what, title in HANDOUTS.items():
            entry(menu, f"{_(title)}…", partial(self.to_file, what)).setEnabled(bool(self._documents.scenes.scenes))

    def copy(self, what: str) -> None:
        from entropy_gui._ui.export.formats import text_of

        session, safe = self._session, self._preferences.safe_colours
        sandbox, view = session.sandbox, session.view

        def make(progress: Progress) -> QImage | str:
            if what not in all_views():
                return text_of(what, sandbox, progress)
            picture = all_views()[what].picture(Analysis(sandbox), view, safe)
            progress(0)
            return picture.image()

        copy_slowly(session, make, _("Copying…"))

    def to_file(self, what: str) -> None:
        from entropy_gui._ui.export.formats import HANDOUTS, export, format_of

        own, session = format_of(what), self._session
        # With its suffix, or the dialog would take what follows a dot in the table's name for one.
        suggestion = self._documents.suggested(
            f" - {_TITLE_DETAIL.sub('', _(HANDOUTS.get(what, own.export_title)))}{own.suffixes[0]}"
        )
        kinds = {suffix: suffix[1:].upper() for suffix in own.suffixes}
        if path := dialogs.ask_path_to_write(self._window, suggestion, kinds):
            safe, scenes = self._preferences.safe_colours, self._documents.scenes.scenes
            self._write(path, partial(export, what, path, session.sandbox, session.view, safe, scenes=scenes))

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
