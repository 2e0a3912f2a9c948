"""One open sandbox: its undo history, how it is looked at, its file, and whether work is unsaved."""

from collections.abc import Callable
from pathlib import Path

from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.unsaved import worth_keeping


class Document:
    def __init__(
        self,
        sandbox: Sandbox,
        view: View | None = None,
        path: Path | None = None,
        caption: Callable[[], str] | None = None,
    ) -> None:
        self.history, self.view, self.path = History(sandbox), view or View(), path
        self.kept: Sandbox | None = sandbox  # the state that is safe on disk, or that the user started from
        self.fingerprints: dict[Path, object] = {}  # of its files, as they were last read or written here
        self.caption = caption  # an example's; worded when shown, so that it follows the language

    @property
    def sandbox(self) -> Sandbox:
        return self.history.present

    @property
    def unsaved(self) -> bool:
        return worth_keeping(self.sandbox, self.kept, self.path is not None)

    @property
    def most_cells(self) -> int:
        """The size of the largest table that it holds, for undo too."""
        states = (*self.history.past, self.sandbox, *self.history.future)
        return max(state.table.row_count * len(state.table.columns) for state in states)
