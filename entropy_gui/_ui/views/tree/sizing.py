"""Follow the errors of the tree at every size in the background, for the tree's panel."""

from entropy_gui._sandbox.analysis import tree_size
from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit
from entropy_gui._ui.session.session import Session


def path_fit(session: Session) -> PathFit | None:
    """Return the pruning path with its errors, or None if there is no tree or it is not worked out yet."""
    return session.result(tree_size.path_fit) if session.sandbox.whole_tree.split else None


def cross_validation(session: Session) -> CrossValidation | None:
    """Return the cross-validated errors, or None if there is no tree or they are not worked out yet."""
    return session.result(tree_size.cross_validation) if session.sandbox.whole_tree.split else None
