"""Trace the way that one row takes down the tree."""

import math
from fractions import Fraction

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.text.trace import Trace, trace, values_of
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.tree_in_sight import TreeInSight
from entropy_gui._ui.views.tree.drawing.entries import Entries
from entropy_gui._ui.views.tree.drawing.figure import TracedRow

_LECTURE_STEPS = 6
_MAX_ENDS = 100  # of a shared row that are shown, the largest parts first
_LARGEST_DENOMINATOR = 300


def trace_row(session: Session) -> Trace | None:
    """Return the node that the typed row, or the one selected row, ends in, and its steps in words."""
    tree, rows, typed = session.tree.value, session.selection.rows, session.selection.typed_row
    if tree is None or (typed is None and len(rows) != 1):
        return None
    return trace(tree, values_of(tree, int(rows[0])) if typed is None else typed)


def _parts_text(parts: list[float]) -> list[str]:
    """Write the parts over one denominator if that is small, as a student would."""
    fractions = [Fraction(part).limit_denominator(_LARGEST_DENOMINATOR) for part in parts]
    whole = math.lcm(*(fraction.denominator for fraction in fractions))
    if whole > _LARGEST_DENOMINATOR or not all(map(math.isclose, fractions, parts)):
        return [percent(part) for part in parts]
    return [f"{fraction * whole}/{whole}" if whole > 1 else "" for fraction in fractions]


def traced_row(session: Session, entries: Entries) -> TracedRow | None:
    """Return the traced row's way, for drawing. There is none in a tree whose branches are hidden."""
    if entries.tree is not session.tree.value or (way := trace_row(session)) is None:
        return None
    values, mark, classes = session.selection.typed_row, None, entries.data.classes
    if values is None:
        row = int(session.selection.rows[0])
        values, mark = values_of(entries.tree, row), classes.marks[classes.of_row[row]]
    paths = sorted(way.ends, key=way.ends.__getitem__, reverse=True)[:_MAX_ENDS]
    ends = [entries.end_of(path, values) for path in paths]
    parts = dict(zip(ends, _parts_text([way.ends[path] for path in paths]), strict=True))
    return TracedRow(mark, parts, frozenset({0}.union(*map(entries.way, ends))))


def lecture_trace(session: Session) -> str:
    if session.part(TreeInSight).conceals or (way := trace_row(session)) is None:
        return ""
    which = [_("Row {n}.", n=int(session.selection.rows[0]) + 1)] if session.selection.typed_row is None else []
    return " ".join([*which, *way.steps[-_LECTURE_STEPS:]])[:300]
