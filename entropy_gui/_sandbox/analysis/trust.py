"""Choose the figure that says best how a tree will do on new rows, or name the reason why there is no fair one."""

from dataclasses import dataclass
from enum import Enum, auto

from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit, is_pruned
from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats
from entropy_gui._sandbox.state import Sandbox

_HANDFUL = 30  # rows, too few to cross-validate to any purpose


class Basis(Enum):
    """A basis names the rows that a figure is measured on."""

    HELD_OUT = auto()
    SEEN = auto()  # held out after the tree was built on them
    PRUNED_BY = auto()  # held out, but in sight while the tree was pruned
    FOLDS = auto()
    NO_TREE = auto()  # the rest are on the training rows, and name the reason
    FEW_ROWS = auto()
    BY_HAND = auto()

    @property
    def is_held_out(self) -> bool:
        return self in (Basis.HELD_OUT, Basis.SEEN, Basis.PRUNED_BY)

    @property
    def is_training(self) -> bool:
        return not self.is_held_out and self is not Basis.FOLDS


@dataclass(frozen=True)
class Assessment:
    basis: Basis
    performance: Performance


def needs_folds(sandbox: Sandbox, tree: TreeStats) -> bool:
    """Tell whether `assess` has a use for cross-validation."""
    if tree.test:
        return is_pruned(sandbox) and sandbox.root.split is not None and not sandbox.tree_saw_test_rows
    return sandbox.root.split is not None and not _is_handful(tree)


def _is_handful(tree: TreeStats) -> bool:
    rows = tree.data.training
    return (rows.weight if tree.data.counted else len(rows)) <= _HANDFUL


def assess(sandbox: Sandbox, tree: TreeStats, fit: PathFit | None, folds: CrossValidation | None) -> Assessment:
    """Return the fairest figure for a tree. Cross-validation counts only for a tree that was grown automatically."""
    step = fit.step_of(tree) if fit else None
    if tree.test:
        if sandbox.tree_saw_test_rows:
            return Assessment(Basis.SEEN, tree.test)
        is_right_size = folds is not None and step == folds.right_size  # which is chosen on training rows alone
        is_fair = is_right_size or not needs_folds(sandbox, tree)
        return Assessment(Basis.HELD_OUT if is_fair else Basis.PRUNED_BY, tree.test)
    if sandbox.root.split is None:
        return Assessment(Basis.NO_TREE, tree.training)
    if _is_handful(tree):
        return Assessment(Basis.FEW_ROWS, tree.training)
    if folds is None or not folds.automatic or step is None:
        return Assessment(Basis.BY_HAND, tree.training)
    return Assessment(Basis.FOLDS, folds.performance(step))
