"""The Export and Copy menus. All is made off the interface thread, where Qt may paint on anything but a widget."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.export.formats import HANDOUTS, PICTURE_SUFFIXES, Format, all_formats, export, format_of, text_of
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry

_MOST_ENTRIES = 12
_TITLE_DETAIL = re.compile(r"\s*[(（,，、].*")  # not wanted in a file's name
_Entries = list[tuple[str, Callable[[], object]]]


def _add(menu: QMenu, entries: _Entries, room: int) -> None:
    """What has no room goes to a submenu."""
    shown = entries if len(entries) <= room else entries[: room - 1]
    for text, chosen in shown:
        entry(menu, text, chosen)
    if rest := entries[len(shown) :]:
        _add(menu.addMenu(_("More")), rest, _MOST_ENTRIES)


class Exporter:
    def __init__(self, window: QWidget, session: Session, documents: Documents, preferences: Preferences) -> None:
        self._window, self._session, self._documents, self._preferences = window, session, documents, preferences
        session.export_asked.connect(self.to_file)

    def fill_export_menu(self, menu: QMenu) -> None:
        self._fill(menu, lambda own: own.export_title and f"{_(own.export_title)}…", self.to_file)

    def fill_copy_menu(self, menu: QMenu) -> None:
        self._fill(menu, lambda own: _(own.copy_title), self.copy)

    def _fill(self, menu: QMenu, title: Callable[[Format], str], choose: Callable[[str], None]) -> None:
        pictures: _Entries = []
        others: _Entries = []
        for what, own in all_formats().items():
            if title(own) and own.applies(self._session.analysis):
                (pictures if own.suffixes == PICTURE_SUFFIXES else others).append((title(own), partial(choose, what)))
        crowded = len(pictures) + len(others) > _MOST_ENTRIES
        _add(menu.addMenu(_("Pictures")) if crowded else menu, pictures, _MOST_ENTRIES)
        room = _MOST_ENTRIES - len(menu.actions())
        menu.addSeparator()
        _add(menu, others, room)

    def copy(self, what: str) -> None:
        session, safe = self._session, self._preferences.safe_colours
        sandbox, view = session.sandbox, session.view

        def make(progress: Progress) -> QImage | str:
            if what not in all_views():
                return text_of(what, sandbox, progress)
            picture = all_views()[what].picture(Analysis(sandbox), view, safe)
            progress(0)
            return picture.image()

        def take(made: QImage | str) -> None:
            clipboard = QGuiApplication.clipboard()
            if isinstance(made, str):
                clipboard.setText(made)
            else:
                clipboard.setImage(made)
            session.publish(_("Copied to the clipboard."))

        session.jobs.start("copy", make, take, _("Copying…"))

    def to_file(self, what: str) -> None:
        own = format_of(what)
        # With its suffix, or the dialog would take what follows a dot in the table's name for one.
        suggestion = self._documents.suggested(
            f" - {_TITLE_DETAIL.sub('', _(HANDOUTS.get(what, own.export_title)))}{own.suffixes[0]}"
        )
        kinds = {suffix: suffix[1:].upper() for suffix in own.suffixes}
        if path := dialogs.ask_path_to_write(self._window, suggestion, kinds):
            self._write(what, path, self._session.sandbox, self._session.view)

    def _write(self, what: str, path: Path, sandbox: Sandbox, view: View) -> None:
        session = self._session
        session.jobs.write(
            path,
            partial(
                export, what, path, sandbox, view, self._preferences.safe_colours, scenes=self._documents.scenes.scenes
            ),
            lambda _nothing: session.publish(_("Written to {path}", path=str(path))),
            _("Exporting “{name}”…", name=path.name),
            partial(session.errors.report_unwritten, again=partial(self._write, what, path, sandbox, view)),
        )
