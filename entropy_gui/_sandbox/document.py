"""Hold one open sandbox, with its undo history, the way it is looked at, and its file."""

from collections.abc import Callable
from pathlib import Path

from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits.renumbering import view_on
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.unsaved import worth_keeping


class Document:
    """A document holds the user's own work, the copy of a scene, or a step of a lesson.

    `DocumentStack` knows which is which.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        view: View | None = None,
        path: Path | None = None,
        caption: Callable[[], str] | None = None,
    ) -> None:
        self.history = History(sandbox)
        self.view = view or View()
        self.caption = caption  # of an example; it is worded when shown, so that it follows the language
        self.path = path  # the file that Save writes
        self.in_file = path is not None  # False for a table that was opened beside the scenes of a saved lecture
        self.fingerprints: dict[Path, object] = {}  # of its files, as they were last read or written here
        self.kept: Sandbox | None = sandbox  # the state that was opened or last saved; None after a crash

    @property
    def view(self) -> View:
        """Return the view. It follows its columns whenever an edit, a reload or an undo has replaced the table."""
        if self._seen_on is not self.sandbox.table:
            self.view = view_on(self.sandbox.table, self._view, self._seen_on)
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        self._view: View = view
        self._seen_on: Table = self.sandbox.table

    @property
    def sandbox(self) -> Sandbox:
        return self.history.present

    @property
    def work_unsaved(self) -> bool:
        return worth_keeping(self.sandbox, self.kept, self.in_file)
