"""The Export and Copy menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.export.formats import PICTURE_SUFFIXES, SHEETS, export, text_of
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry


class Exporter:
    def __init__(self, window: QWidget, session: Session, documents: Documents, preferences: Preferences) -> None:
        self._window, self._session, self._documents, self._preferences = window, session, documents, preferences

    def _picture_names(self) -> dict[str, str]:
        return {
            name: _(view.picture_name) for name, view in all_views().items() if view.applies(self._session.analysis)
        }

    def fill_export_menu(self, menu: QMenu) -> None:
        for what, name in self._picture_names().items():
            entry(menu, f"{name}…", partial(self.to_file, what, *PICTURE_SUFFIXES))
        menu.addSeparator()
        for what, name, suffix in (
            ("solution", _("Worked solution (HTML)…"), ".html"),
            ("exercise", _("Exercise, without answers (HTML)…"), ".html"),
            ("ranking_csv", _("Ranking (CSV)…"), ".csv"),
            ("table_csv", _("Table with blocks and leaves (CSV)…"), ".csv"),
            ("rules", _("Tree rules (text)…"), ".txt"),
        ):
            entry(menu, name, partial(self.to_file, what, suffix))

    def fill_copy_menu(self, menu: QMenu) -> None:
        texts = {
            "text": _("Working as text"),
            "latex": _("Working as LaTeX"),
            "python": _("Copy as Python"),
            "rules": _("Tree rules"),
        }
        for names in (self._picture_names(), texts):
            for what, name in names.items():
                entry(menu, name, partial(self.copy, what))
            menu.addSeparator()

    def copy(self, what: str) -> None:
        session, clipboard = self._session, QGuiApplication.clipboard()
        if view := all_views().get(what):
            clipboard.setImage(view.picture(session.analysis, session.view, self._preferences.safe_colours).image())
        else:
            clipboard.setText(text_of(what, session.sandbox))
        session.publish(_("Copied to the clipboard."))

    def to_file(self, what: str, *suffixes: str) -> None:
        session = self._session
        suggestion = self._documents.suggested(
            f"-{what.removesuffix('_csv')}{suffixes[0] if len(suffixes) == 1 else ''}"
        )
        path = dialogs.ask_path_to_write(self._window, suggestion, {suffix: suffix[1:].upper() for suffix in suffixes})
        if path is None:
            return
        analysis = session.analysis
        write: Callable[..., None] = partial(
            export, what, path, analysis.sandbox, session.view, self._preferences.safe_colours
        )

        def prepare(progress: Progress) -> None:
            if what in SHEETS:
                write(progress)
            else:
                analysis.node_data.ranking(analysis.scorer, progress)

        def finish(_nothing: None) -> None:
            if what not in SHEETS:
                write()
            session.publish(_("Written to {path}", path=str(path)))

        session.jobs.start("export", prepare, finish, _("Exporting…"))
