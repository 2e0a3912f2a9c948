"""Prune against the held-out rows, at once or a node at a time."""

from weakref import ref

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.dependencies import Shape
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, whole_tree_stats
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.pruning_edits import grown_if_bare, held_out_decisions, prune_as_decided
from entropy_gui._sandbox.edits.tree_edits import enter
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.pruning import decision_figures, decision_outcome, decision_place
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.trees.pruning import Decision
from entropy_gui._scoring.trees.tree import Node
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.transient import Transient
from entropy_gui._ui.views.tree.commands.growing import show_tree


class Position(Frozen, eq=False):
    """A position records how far pruning has got."""

    whole: TreeStats
    before_growing: bool
    decisions: list[Decision]
    done: int
    root: Node  # the tree that the decisions so far have left

    @property
    def last(self) -> Decision | None:
        return self.decisions[self.done - 1] if self.done else None

    @property
    def rule(self) -> str:
        if self.before_growing:
            return _("From the root down, a split is made only if the held-out rows do better with it.")
        return _("This is the whole tree. Deepest first, a split goes if the held-out rows do better without it.")

    @property
    def sentence(self) -> str:
        """Return the last decision in one line, for a lecture."""
        if (last := self.last) is None:
            return self.rule
        place, figures = decision_place(self.whole, last), decision_figures(self.whole.data, last)
        outcome = decision_outcome(last, self.before_growing)
        return _("{place}: {figures}. {outcome}", place=place, figures=figures, outcome=outcome)


def _judged(sandbox: Sandbox) -> tuple[object, ...]:
    """Return the parts of the state that the decisions depend on."""
    rows = sandbox.table, sandbox.edits, sandbox.weight, sandbox.holdout
    return rows, sandbox.target, sandbox.score, sandbox.blanks, Shape(sandbox.whole_tree)


class PruningSteps:
    """Each decision is a step of undo, so the position is looked up from the tree that is there now."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._visited = Transient[list[Position]](session, lambda now: _judged(now.sandbox))
        self._latest: Position | None = None
        self._resumed: ref[Document] | None = None

    def _resume(self) -> None:
        """Go on from where a scene or a file was saved, if its tree is still the same."""
        session = self._session
        if self._resumed and self._resumed() is session.document:
            return
        self._resumed = ref(session.document)
        sandbox, before, done = session.sandbox, session.view.pre_pruning, session.view.decided
        visited = []
        if done is not None and len(session.analysis.data.held_out):
            decisions = held_out_decisions(sandbox, before)
            root = prune_as_decided(sandbox, decisions[:done], before).root
            if decisions and 0 <= done <= len(decisions) and root.splits_like(sandbox.root):
                visited.append(Position(whole_tree_stats(sandbox), before, decisions, done, sandbox.root))
        self._visited.set(visited)

    @property
    def position(self) -> Position | None:
        """Return how far pruning has got, or None if these steps did not make the present tree."""
        self._resume()
        root, visited = self._session.sandbox.root, self._visited.value or []
        found = next((each for each in visited if each.root is root), self._latest)  # a draft makes another root
        self._latest = found if found in visited and found and found.root.splits_like(root) else None
        return self._latest and replace(self._latest, whole=whole_tree_stats(self._session.sandbox))

    @property
    def has_next(self) -> bool:
        return (position := self.position) is not None and position.done < len(position.decisions)

    def start(self, before_growing: bool, at_once: bool) -> None:
        def decide(sandbox: Sandbox, progress: Progress) -> tuple[Sandbox, str, list[Decision]]:
            grown, limit = grown_if_bare(sandbox, part_of(progress, 0, 0.5))
            return grown, limit, held_out_decisions(grown, before_growing, part_of(progress, 0.5, 1))

        def take(result: tuple[Sandbox, str, list[Decision]]) -> None:
            grown, limit, decisions = result
            start = Position(whole_tree_stats(grown), before_growing, decisions, 0, grown.root)
            if decisions:
                self._move(grown, start, len(decisions) if at_once else 0, limit, stepping=not at_once)
                show_tree(self._session)
            else:
                self._session.publish(_("There is no tree to prune."))

        self._session.edit_slowly(_("Pruning…"), decide, take)

    def go_to(self, done: int) -> None:
        if position := self.position:
            self._move(self._session.sandbox, position, done)

    def step(self, direction: int) -> None:
        if (position := self.position) and 0 <= position.done + direction <= len(position.decisions):
            self._move(self._session.sandbox, position, position.done + direction)

    def close(self) -> None:
        self._visited.set(None)
        self._session.set_view(decided=None)
        self._session.publish()

    def _move(self, sandbox: Sandbox, start: Position, done: int, remark: str = "", stepping: bool = True) -> None:
        self._resume()
        pruned = prune_as_decided(sandbox, start.decisions[:done], start.before_growing)
        position = replace(start, done=done, root=pruned.root)
        path = start.whole.flat.path(position.last.node) if position.last else ()
        self._session.edit_with_remark(lambda _sandbox: (enter(pruned, path), remark))
        self._visited.set([*(self._visited.value or []), position])  # only now is the sandbox the one that it is about
        self._session.set_view(pre_pruning=start.before_growing, decided=done if stepping else None)
        self._session.publish(remark)
