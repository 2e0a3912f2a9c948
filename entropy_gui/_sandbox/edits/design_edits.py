"""Set which rows belong together, which column holds the time, and from when on rows are held out."""

import numpy as np

from entropy_gui._errors import UsageError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.roles import value_count
from entropy_gui._sandbox.edits.setting_edits import hold_out
from entropy_gui._sandbox.edits.table_edits import checked, refuse_other_roles
from entropy_gui._sandbox.state import GROUP, Holdout, Sandbox


def set_group(sandbox: Sandbox, column: int | None) -> Sandbox:
    """Keep the rows that share this column's value together. None makes every row a case of its own."""
    refuse_other_roles(sandbox, column, GROUP)
    if column is not None and value_count(sandbox.table.columns[column], 1) < 2:
        name = dataset_of(sandbox).name_of(column)
        raise UsageError(_("“{name}” has a single value, so it makes no groups.", name=name))
    return _regrouped(sandbox, column, guess=column is not None)


def guess_group_again(sandbox: Sandbox) -> Sandbox:
    """Go back to the groups or the copies that are found in the table."""
    return _regrouped(sandbox, None, guess=True)


def _regrouped(sandbox: Sandbox, column: int | None, guess: bool) -> Sandbox:
    """Change the groups. A random hold-out is drawn again, so a tree that stands may have seen its rows."""
    design = replace(sandbox.design, group=column, guess_group=guess)
    changed = checked(replace(sandbox, design=design))
    if not sandbox.holdout.share:
        return changed
    changed = replace(changed, holdout=Holdout(sandbox.holdout.share, sandbox.holdout.seed))
    is_same = np.array_equal(dataset_of(changed).held_out.rows, dataset_of(sandbox).held_out.rows)
    return replace(changed, held_out_late=sandbox.held_out_late or not (is_same or changed.whole_tree.split is None))


def _refuse_unless_time(sandbox: Sandbox, column: int) -> None:
    name = dataset_of(sandbox).name_of(column)
    if column == sandbox.target.column:
        raise UsageError(_("“{name}” has another role already.", name=name), _("Choose another column."))
    if not sandbox.table.columns[column].ordered:
        raise UsageError(
            _("“{name}” cannot be the time column, since it holds categories.", name=name),
            _("Choose a column of dates or numbers."),
        )


def set_time(sandbox: Sandbox, column: int | None) -> Sandbox:
    """Name the time column, so that the tree is also tried on the rows that come last. None stops that."""
    if column is not None:
        _refuse_unless_time(sandbox, column)
    return replace(sandbox, design=replace(sandbox.design, time=column, guess_time=column is not None))


def hold_out_since(sandbox: Sandbox, column: int, text: str) -> Sandbox:
    """Hold out the rows from a date on, or from a number on. The column stays a feature."""
    _refuse_unless_time(sandbox, column)
    dates = dataset_of(sandbox).column(column)
    start = parse_value(dates, text)
    if start is None:
        raise UsageError(
            _("“{text}” is not a valid value of “{name}”.", text=text, name=dates.name),
            _("Write a date as 2025-01-31, and a number with a decimal point."),
        )
    if not (dates.values >= start).any():
        raise UsageError(_("No row has “{name}” from {value} on.", name=dates.name, value=text))
    return hold_out(sandbox, Holdout(seed=sandbox.holdout.seed, since=column, start=start))
