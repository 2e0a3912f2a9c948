"""Write a document to its file, and ask before replacing what another window has saved there."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from entropy_gui._files import saved
from entropy_gui._files.atomic import refuse_source
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.document import Document
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.dialogs import Answer


class _ChangedElsewhere(Exception):
    pass


class Saver:
    def __init__(
        self, window: QWidget, session: Session, suggested: Callable[[], Path], written: Callable[[Path], object]
    ) -> None:
        self._window, self._session, self._suggested, self._written = window, session, suggested, written

    def ask_where(self, document: Document, then: Callable[[], object] | None) -> None:
        if path := dialogs.ask_path_to_write(self._window, self._suggested(), {saved.SUFFIX: _("Sandbox")}):
            self.write(document, path, then, replace_any=True)  # the dialog has asked

    def write(self, document: Document, path: Path, then: Callable[[], object] | None, replace_any: bool) -> None:
        stack = self._session.stack
        sandbox, view, scenes, tables = document.sandbox, document.view, stack.scenes, stack.tables()

        def write(progress: Progress) -> tuple[str, ...]:
            for table in tables:
                refuse_source(path, table)
            if not replace_any and saved.fingerprint(path) not in (None, document.fingerprints.get(path)):
                raise _ChangedElsewhere
            repairs = saved.save(path, sandbox, view, progress, scenes)
            document.fingerprints[path] = saved.fingerprint(path)  # here, for a save that is waiting its turn
            return repairs

        def done(repairs: tuple[str, ...]) -> None:
            stack.note_saved(document, path, sandbox, scenes)
            self._written(path)
            if repairs:
                self._session.publish(sentences(repairs))
            if then:
                then()

        def failed(error: Exception) -> None:
            if isinstance(error, _ChangedElsewhere):
                self._ask_about_change(document, path, then)
            else:
                self._session.errors.report_unwritten(error, lambda: self.write(document, path, then, replace_any))

        self._session.jobs.write(path, write, done, _("Saving “{name}”…", name=path.name), failed)

    def _ask_about_change(self, document: Document, path: Path, then: Callable[[], object] | None) -> None:
        answer = dialogs.tell(
            self._window,
            _("Another window or program has changed “{name}”. Replacing it loses those changes.", name=path.name),
            Answer.Yes | Answer.No | Answer.Cancel,
            {Answer.No: _("Save as…"), Answer.Yes: _("Replace")},
        )
        if answer == Answer.Yes:
            self.write(document, path, then, replace_any=True)
        elif answer == Answer.No:
            self.ask_where(document, then)
