"""The way that one row takes down the tree."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.trace import Trace, trace, values_of
from entropy_gui._ui.session.session import Session

_LECTURE_STEPS = 6


def trace_row(session: Session) -> Trace | None:
    """The node that the typed row, or the one selected row, ends in, and its steps in words."""
    tree, rows, typed = session.tree.value, session.selection.rows, session.selection.typed_row
    if tree is None or (typed is None and len(rows) != 1):
        return None
    return trace(tree, values_of(tree, int(rows[0])) if typed is None else typed)


def lecture_trace(session: Session) -> str:
    if (way := trace_row(session)) is None:
        return ""
    which = [_("Row {n}.", n=int(session.selection.rows[0]) + 1)] if session.selection.typed_row is None else []
    return " ".join([*which, *way.steps[-_LECTURE_STEPS:]])[:300]
