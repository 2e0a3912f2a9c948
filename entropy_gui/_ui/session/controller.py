"""The one holder of state. Panels send it edits and redraw from what it publishes."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from entropy_gui._errors import UserError
from entropy_gui._files.preferences import home
from entropy_gui._i18n import _
from entropy_gui._lessons.examples import Example
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.routing import Rows
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.cache import forget, return_freed_memory
from entropy_gui._sandbox.edits.table_edits import on_best_feature
from entropy_gui._sandbox.edits.tree_edits import enter
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.state import Node, NodePath, Sandbox, View
from entropy_gui._scoring.multi_cut import BestCutsByK
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.ranking import FeatureScore
from entropy_gui._ui.session.jobs import Jobs

P = ParamSpec("P")
T = TypeVar("T")
LOG_NAME = "entropy-gui.log"
_INSTANT_CELLS = 400_000  # less work than this is done on the spot, so that nothing flickers
_CELLS_PER_STEP = 5_000  # what one feature or node costs, however few its rows
_log = logging.getLogger(__name__)


@dataclass
class Document:
    """One open sandbox with its undo history."""

    history: History
    view: View = field(default_factory=View)
    path: Path | None = None
    kept: Sandbox | None = None  # the state that is safe on disk, or that the user started from
    example: Example | None = None

    @classmethod
    def of(
        cls, sandbox: Sandbox, view: View | None = None, path: Path | None = None, example: Example | None = None
    ) -> "Document":
        return cls(History(sandbox), view or View(), path, sandbox, example)


class Controller(QObject):
    changed = Signal()  # the sandbox or the view
    derived = Signal()  # the ranking or the tree's numbers
    pointed = Signal()  # the selected rows or the typed row
    lit_changed = Signal()
    failed = Signal(object)  # a UserError
    opened = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.jobs = Jobs(self, self.report)
        self.document = document
        self.analysis = Analysis(document.history.present)
        self.ranking: tuple[FeatureScore, ...] | None = None  # None while it is being worked out, as is the tree
        self.tree: TreeStats | None = None
        self.selection: Rows = np.empty(0, dtype=np.intp)
        self.typed_row: dict[int, float] | None = None
        self.lit: int | None = None  # the block that is pointed at
        self.placing: int | None = None  # the class of the marks that clicks add
        self.best_by_k: BestCutsByK | None = None
        self.remark = ""  # about the last edit
        self._follow_best = False
        self._derive(None)

    @property
    def sandbox(self) -> Sandbox:
        return self.document.history.present

    @property
    def view(self) -> View:
        return self.document.view

    def report(self, error: BaseException) -> None:
        """The one funnel for errors."""
        if isinstance(error, MemoryError):
            error = UserError(_("There is not enough memory for this."))
        elif not isinstance(error, UserError):
            _log.error("Unexpected error", exc_info=error)
            error = UserError(
                _("Something went wrong: {error}", error=f"{type(error).__name__}: {error}"),
                _("Your work is still here. The details are in {path}.", path=str(home() / LOG_NAME)),
            )
        self.failed.emit(error)

    def open(self, document: Document, remark: str = "") -> None:
        self.jobs.cancel("edit")
        was_large = self.sandbox.table.row_count * len(self.sandbox.table.columns) > _INSTANT_CELLS
        self.document, self._follow_best = document, False
        self.selection, self.typed_row, self.placing = np.empty(0, dtype=np.intp), None, None
        forget(keep=document.history.present.table)
        self.publish(remark, keep_zoom=True)
        self.opened.emit()
        self.select(
            [row] if (row := self.view.selected_row) is not None and row in self.analysis.node_data.rows else []
        )
        if was_large:
            self.jobs.start("tidying", lambda _progress: return_freed_memory(), bool)

    def edit(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """One step of undo, or part of the gesture that is under way."""
        self.explain(lambda sandbox: (change(sandbox, *args, **kwargs), ""))

    def explain(self, change: Callable[[Sandbox], tuple[Sandbox, str]]) -> None:
        """An edit that comes with a remark."""
        try:
            state, remark = change(self.sandbox)
            analysis = Analysis(state)  # before it is recorded: a state that cannot be scored is never entered
        except UserError as error:
            self.report(error)
            return
        self.jobs.cancel("edit")
        self.document.history.record(state)
        self._follow_best = False
        self.publish(remark, analysis=analysis)

    def edit_slowly(self, label: str, work: Callable[[Sandbox, Progress], T], done: Callable[[T], object]) -> None:
        """Any edit in the meantime cancels the work, since it began from an older state."""
        sandbox = self.sandbox
        self.jobs.start("edit", lambda progress: work(sandbox, progress), done, label)

    def go(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """Look at something else, which is no step of undo."""
        state = change(self.sandbox, *args, **kwargs)
        if (state.hidden, state.path) != (self.sandbox.hidden, self.sandbox.path):
            self.jobs.cancel("edit")
        self.document.history.present, self._follow_best = state, False
        self.publish()

    def enter(self, path: NodePath) -> None:
        """A leaf opens on its best feature, as a new table does."""
        self.go(enter, path)
        self.follow_best()

    def follow_best(self) -> None:
        """Go to the best feature once the ranking is there, unless work has begun at this node."""
        self._follow_best = self.sandbox.node == Node() and not self.sandbox.hidden
        self._go_to_best_feature()

    def _go_to_best_feature(self) -> None:
        if self._follow_best and self.ranking is not None and np.count_nonzero(self.analysis.node_data.counts) > 1:
            self.go(on_best_feature)

    def travel(self, move: Callable[[History], None]) -> None:
        """Undo, redo, or the end of a gesture."""
        before = self.sandbox
        move(self.document.history)
        if self.sandbox is not before:
            self.jobs.cancel("edit")
        self.publish()

    def set_view(self, **changes: Any) -> None:
        self.document.view = replace(self.view, **changes)
        self.changed.emit()

    def set_placing(self, of_class: int | None) -> None:
        self.placing = of_class
        self.changed.emit()

    def set_best_by_k(self, best_by_k: BestCutsByK | None) -> None:
        self.best_by_k = best_by_k
        self.changed.emit()

    def select(self, rows: ArrayLike, typed: dict[int, float] | None = None) -> None:
        self.selection, self.typed_row = np.sort(np.asarray(rows, dtype=np.intp)), typed
        self.document.view = replace(
            self.view, selected_row=int(self.selection[0]) if len(self.selection) == 1 else None
        )
        self.pointed.emit()

    def light(self, block: int | None) -> None:
        if block != self.lit:
            self.lit = block
            self.lit_changed.emit()

    def listed_features(self) -> list[int]:
        """By rank; in column order while that is unknown or hidden."""
        if self.ranking is None:
            return self.analysis.data.features
        if self.sandbox.hidden:
            return sorted(self.analysis.data.features, key=self.analysis.data.is_identifier)
        return [worth.feature for worth in self.ranking]

    def trace(self) -> tuple[NodePath, list[str]] | None:
        """The way down the tree of the typed row, or of the one selected row."""
        if self.tree is None or (self.typed_row is None and len(self.selection) != 1):
            return None
        return self.tree.trace(
            self.tree.values_of(int(self.selection[0])) if self.typed_row is None else self.typed_row
        )

    def publish(self, remark: str = "", analysis: Analysis | None = None, keep_zoom: bool = False) -> None:
        before, self.analysis, self.remark = self.analysis, analysis or Analysis(self.sandbox), remark
        old, new = before.sandbox, self.analysis.sandbox
        if not keep_zoom and (old.feature, old.path, old.table) != (new.feature, new.path, new.table):
            self.document.view = replace(self.view, zoom=(0.0, 1.0))
        if self.analysis.profile is not before.profile or old.score != new.score or new.hidden:
            self.best_by_k = None
        if old.feature != new.feature or self.analysis.block_count != before.block_count:
            self.lit = None
        if (old.target, old.table) != (new.target, new.table):
            self.placing = self.typed_row = None
        if self.analysis.node_data is not before.node_data and len(self.selection):
            self.selection = self.selection[np.isin(self.selection, self.analysis.node_data.rows, kind="table")]
        renewed = self._derive(before)
        self.changed.emit()
        if renewed:
            self.derived.emit()

    def _derive(self, before: Analysis | None) -> bool:
        """Whatever the new state outdates is dropped at once, so no stale number is ever shown."""
        analysis, score, root = self.analysis, self.sandbox.score, self.sandbox.root
        new_ranking = before is None or before.node_data is not analysis.node_data or before.sandbox.score != score
        new_tree = before is None or before.data is not analysis.data or not root.splits_like(before.sandbox.root)
        if new_ranking:
            self.jobs.cancel("ranking")
            cells = len(analysis.data.features) * (analysis.node_data.size + _CELLS_PER_STEP)
            self.ranking = (
                analysis.node_data.ranking(score)
                if cells <= _INSTANT_CELLS or score in analysis.node_data.rankings
                else None
            )
            if self.ranking is None:
                self.jobs.start(
                    "ranking", lambda progress: analysis.node_data.ranking(score, progress), self._take_ranking
                )
        if new_tree:
            self.jobs.cancel("tree")
            cells = sum(
                analysis.data.table.row_count * bool(node.split) + _CELLS_PER_STEP for _path, node in root.walk()
            )
            self.tree = TreeStats(analysis.data, root) if cells <= _INSTANT_CELLS else None
            if self.tree is None:
                self.jobs.start("tree", lambda progress: TreeStats(analysis.data, root, progress), self._take_tree)
        return new_ranking or new_tree

    def _take_ranking(self, ranking: tuple[FeatureScore, ...]) -> None:
        self.ranking = ranking
        self.derived.emit()
        self._go_to_best_feature()

    def _take_tree(self, tree: TreeStats) -> None:
        self.tree = tree
        self.derived.emit()
