"""One open sandbox: its undo history, how it is looked at, its scenes, its file, and whether work is unsaved."""

from collections.abc import Callable
from pathlib import Path

from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits.renumbering import view_on
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.unsaved import worth_keeping


class Document:
    def __init__(
        self,
        sandbox: Sandbox,
        view: View | None = None,
        path: Path | None = None,
        caption: Callable[[], str] | None = None,
        scenes: Scenes = (),
    ) -> None:
        self.history, self.view, self.path = History(sandbox), view or View(), path
        self.kept: Sandbox | None = sandbox  # the state that is safe on disk, or that the user started from
        self.fingerprints: dict[Path, object] = {}  # of its files, as they were last read or written here
        self.caption = caption  # an example's; worded when shown, so that it follows the language
        self.in_file = path is not None  # not so for a table that was opened to join a lecture's scenes
        self.scenes = self.kept_scenes = scenes
        self.earlier_scenes: list[tuple[Scenes, str]] = []  # for undo, with the words that offer it
        self.last_scene: Scene | None = None  # that was shown
        self.scene: Scene | None = None  # set on the copy in which a scene is shown,
        self.waiting: Document | None = None  # with the user's own document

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

    @property
    def unsaved(self) -> bool:
        return self.scenes != self.kept_scenes or self.work_unsaved

    @property
    def has_work_beside_scenes(self) -> bool:
        """Whether anything would be lost if another table took this one's place beside the scenes."""
        in_a_scene = any(not worth_keeping(self.sandbox, scene.sandbox, False) for scene in self.scenes)
        return (self.work_unsaved or self.in_file) and not in_a_scene

    def take_scenes(self, other: "Document") -> None:
        """The file goes with its scenes."""
        self.scenes, self.kept_scenes, self.earlier_scenes = other.scenes, other.kept_scenes, other.earlier_scenes
        self.last_scene, self.path, self.fingerprints = other.last_scene, other.path, other.fingerprints
        self.in_file = False

    @property
    def most_cells(self) -> int:
        """The size of the largest table that it holds, for undo too."""
        states = (*self.history.past, self.sandbox, *self.history.future)
        return max(state.table.row_count * len(state.table.columns) for state in states)
