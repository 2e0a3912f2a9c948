"""The errors of the tree at every size, worked out in the background."""

from entropy_gui._sandbox.analysis import tree_size
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit
from entropy_gui._sandbox.analysis.tree_stats import tree_key
from entropy_gui._sandbox.analysis.trust import Assessment, assess, needs_folds
from entropy_gui._scoring.trees.tree import FlatTree
from entropy_gui._scoring.trees.validation import FOLDS
from entropy_gui._ui.session.derived import Derived
from entropy_gui._ui.session.session import Session

_CELLS_PER_LEVEL = 20_000  # what a level of a tree costs, however few its rows
_CELLS_PER_ROW = 8  # of one level of the path


def _cells(analysis: Analysis, per_row: int) -> int:
    flat = FlatTree(analysis.sandbox.whole_tree)
    return (len(flat.levels) - 1) * (analysis.data.table.row_count * per_row + _CELLS_PER_LEVEL) + 200 * len(flat)


def _derived_fit(session: Session) -> Derived[PathFit]:
    return Derived(
        session,
        "pruning path",
        lambda now, progress: tree_size.path_fit(now.sandbox, progress),
        lambda old, new: tree_key(old.sandbox, old.sandbox.whole_tree) == tree_key(new.sandbox, new.sandbox.whole_tree),
        lambda now: 0 if tree_size.has_path_fit(now.sandbox) else _cells(now, _CELLS_PER_ROW),
    )


def _derived_folds(session: Session) -> Derived[CrossValidation]:
    def cells(now: Analysis) -> int:
        return 0 if tree_size.has_cross_validation(now.sandbox) else (FOLDS + 1) * _cells(now, len(now.data.features))

    return Derived(
        session,
        "cross-validation",
        lambda now, progress: tree_size.cross_validation(now.sandbox, progress),
        lambda old, new: tree_size.validation_key(old.sandbox) == tree_size.validation_key(new.sandbox),
        cells,
    )


def _may_start(session: Session) -> bool:
    """Not while a drag is making a new tree at every step."""
    return not session.document.history.in_gesture


def path_fit(session: Session) -> PathFit | None:
    """None if there is no tree, or until it is worked out."""
    sandbox = session.sandbox
    is_wanted = sandbox.whole_tree.split and (_may_start(session) or tree_size.has_path_fit(sandbox))
    return session.part(_derived_fit).value if is_wanted else None


def cross_validation(session: Session) -> CrossValidation | None:
    """Likewise."""
    sandbox = session.sandbox
    is_wanted = sandbox.whole_tree.split and (_may_start(session) or tree_size.has_cross_validation(sandbox))
    return session.part(_derived_folds).value if is_wanted else None


def assessment(session: Session) -> Assessment | None:
    """None while there is no figure to show yet."""
    if (tree := session.tree.value) is None:
        return None
    if not needs_folds(session.sandbox, tree):
        return assess(session.sandbox, tree, None, None)
    fit, folds = path_fit(session), cross_validation(session)
    if (fit is None or folds is None) and not tree.test and _may_start(session):
        return None
    return assess(session.sandbox, tree, fit, folds)
