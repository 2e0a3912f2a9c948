"""Give every panel the controller, with the small objects that follow it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from PySide6.QtCore import Signal

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.slow_result import SlowResult
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.finding_edits import on_most_informative_feature
from entropy_gui._sandbox.edits.table_edits import on_best_feature
from entropy_gui._sandbox.edits.tree_edits import enter
from entropy_gui._sandbox.mode import in_mode
from entropy_gui._sandbox.state import Mode, Sandbox, Stage
from entropy_gui._scoring.trees.tree import Node, NodePath
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.session.derived import Derived
from entropy_gui._ui.session.presorting import Presorter
from entropy_gui._ui.session.selection import Selection
from entropy_gui._ui.session.transient import Transient

T = TypeVar("T")


class Session(Controller):
    export_asked = Signal(str)  # a panel's shortcut to an entry of File → Export, by the format's name
    import_settings_asked = Signal(str)  # the same for File → Import settings, by the setting to begin with
    apply_asked = Signal()  # a panel's shortcut to Apply to another table

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.selection = Selection(self)
        self.highlighted_block = Transient[int](
            self, lambda now: (now.feature, now.block_count, now.profile.blank_rows > 0)
        )
        self.placing_class = Transient[int](self, lambda now: (now.sandbox.table, now.sandbox.target))  # clicks add it
        self._followed: dict[SlowResult[Any], Derived[Any]] = {}
        self.ranking, self.tree = self._follow(ranking_of), self._follow(tree_stats_of)
        self._parts: dict[object, Any] = {}
        self._awaiting_ranking: Sandbox | None = None
        self.changed.connect(self.ranking.start)
        self.changed.connect(self.tree.start)
        self.derived.connect(self._show_best_if_awaited)
        self._presorter = Presorter(self, lambda: self.listed_features() if self.is_ranked else None)

    def result(self, slow: SlowResult[T]) -> T | None:
        """Return a slow result for the current state, or None until `derived` tells that it has been worked out."""
        return self._follow(slow).value

    def _follow(self, slow: SlowResult[T]) -> Derived[T]:
        if slow not in self._followed:
            self._followed[slow] = Derived(self, slow, self._follow(slow.after) if slow.after else None)
        return self._followed[slow]

    def part(self, make: Callable[["Session"], T]) -> T:
        """Return a view's own object, making it on first use. It outlives the widgets, which are rebuilt."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(T, self._parts[make])

    def show_top(self, remark: str = "") -> None:
        self._awaiting_ranking = None
        self.placing_class.set(None)
        super().show_top(remark)
        self.selection.restore()

    def switch_mode(self, mode: Mode) -> None:
        self.set_view(**vars(in_mode(self.view, mode)))

    def enter_node(self, path: NodePath) -> None:
        """Go to a node of the tree. A leaf opens on its best feature, as a new table does."""
        self.finish_setting()
        if self.view.stage is Stage.PLANE:  # its axes hold still
            self.navigate(replace, path=path, selected=0)
            return

        def go() -> None:
            self.navigate(enter, path)
            self.show_best_feature()

        self.once_ready(enter(self.sandbox, path), go)

    def show_best_feature(self) -> None:
        """Show the best feature once the ranking is there, unless work has begun at this node by then."""
        self._awaiting_ranking = self.sandbox if self.sandbox.node == Node() and not self.sandbox.hidden else None
        self._show_best_if_awaited()

    def _show_best_if_awaited(self) -> None:
        if self._awaiting_ranking is not None and self.is_ranked:
            awaited, self._awaiting_ranking = self._awaiting_ranking, None
            if awaited is self.sandbox and self.analysis.node_data.is_mixed:
                on_best = on_most_informative_feature if self.mode is Mode.EXPLORE else on_best_feature
                state, remark = on_best(self.sandbox), self.remark  # the user has not moved on from it
                self.once_ready(state, lambda: self._go_to(state, remark))

    @property
    def is_ranked(self) -> bool:
        """Tell whether the features' order is known: by score in Study, and by what they explain in Explore."""
        return self.ranking.value is not None and (self.mode is Mode.STUDY or self.result(explains_of) is not None)

    def listed_features(self) -> list[int]:
        """List the features by rank, or in column order while the ranking is unknown or hidden."""
        if not self.is_ranked:
            return self.analysis.data.features
        if self.sandbox.hidden:
            return sorted(self.analysis.data.features, key=self.analysis.data.is_identifier)
        if self.mode is Mode.EXPLORE:
            return list(self.result(explains_of) or ())
        return [score.feature for score in self.ranking.value or ()]
