"""Make what-if edits: type in cells, and move, flip, add and delete marks. The table's cells never change."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.decision_list import Condition
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.matching import find_label
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Table
from entropy_gui._sandbox.edits.cut_edits import pin_cuts
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import checked
from entropy_gui._sandbox.state import Edits, Sandbox
from entropy_gui._scoring.trees.tree import Cuts, Split

MAX_ROWS_AT_ONCE = 5_000


def _written(sandbox: Sandbox, cells: Iterable[tuple[int, int, float]]) -> Sandbox:
    table = sandbox.table
    merged = {(column, row): float(value) for column, row, value in (*sandbox.edits.cells, *cells)}
    differing = tuple(
        (column, row, math.nan if math.isnan(value) else value)  # the one NaN, so that equal edits compare equal
        for (column, row), value in sorted(merged.items())
        if row >= table.row_count or not np.array_equal(table.columns[column].values[row], value, equal_nan=True)
    )
    return _without_unused_labels(replace(pin_cuts(sandbox), edits=replace(sandbox.edits, cells=differing)))


def _own_labels(column: Column) -> tuple[str, ...]:
    return column.labels[: len(column.labels) - column.added_labels]


def _with_added_labels(table: Table, index: int, added: Sequence[str]) -> Table:
    column = table.columns[index]
    if (labels := (*_own_labels(column), *added)) == column.labels:
        return table
    column = replace(column, labels=labels, added_labels=len(added))
    return replace(table, columns=(*table.columns[:index], column, *table.columns[index + 1 :]))


def with_added_labels_of(sandbox: Sandbox, table: Table, columns: Mapping[int, int]) -> Table:
    """Give a table just those new categories that the what-ifs use. `columns` maps the old columns to it."""
    for was, now in columns.items():
        old, new = sandbox.table.columns[was], table.columns[now]
        if old.added_labels and not new.ordered:
            used = sorted({int(code) for column, _row, code in sandbox.edits.cells if column == was} - {BLANK_CODE})
            own = set(_own_labels(new))
            table = _with_added_labels(table, now, [old.labels[code] for code in used if old.labels[code] not in own])
    return table


def _without_unused_labels(sandbox: Sandbox) -> Sandbox:
    table = with_added_labels_of(sandbox, sandbox.table, {i: i for i in range(len(sandbox.table.columns))})
    return sandbox if table is sandbox.table else Renumbering(sandbox, table).sandbox()


def set_cell(sandbox: Sandbox, index: int, row: int, cell: float | str | None) -> Sandbox:
    """Change one cell. None is a blank, and a text is a category, which is added if the column lacks it."""
    column = sandbox.table.columns[index]
    if cell is None:
        cell = math.nan if column.ordered else BLANK_CODE
    elif isinstance(cell, str):
        shown = dataset_of(sandbox).column(index).labels
        code = find_label(shown, cell)
        if code is None:
            code = find_label(column.labels, cell)  # an example's label may be typed in English too
        if code is None:
            table = _with_added_labels(sandbox.table, index, [*column.labels[len(_own_labels(column)) :], cell])
            sandbox = Renumbering(sandbox, table).sandbox()
        cell = len(column.labels) if code is None else code
    if np.array_equal(dataset_of(sandbox).values(index)[row], cell, equal_nan=True):
        return sandbox
    return checked(_written(sandbox, [(index, row, cell)]))


def revert_cell(sandbox: Sandbox, index: int, row: int) -> Sandbox:
    """Give a cell of one of the table's own rows its original value back."""
    return _written(sandbox, [(index, row, sandbox.table.columns[index].values[row])])


def _checked(rows: Sequence[int]) -> list[int]:
    if len(rows) > MAX_ROWS_AT_ONCE:
        raise UserError(_("At most {most} rows can be edited at once.", most=MAX_ROWS_AT_ONCE))
    return [int(row) for row in rows]


def move_mark(sandbox: Sandbox, row: int, value: float | None, outcome: float | None = None) -> Sandbox:
    """Move a mark along the strip and, for a numeric target, to another `outcome`. None changes nothing."""
    cells = {sandbox.feature: value, sandbox.target.column: outcome}
    return _written(sandbox, [(column, row, cell) for column, cell in cells.items() if cell is not None])


def nudge_mark(sandbox: Sandbox, row: int, direction: int) -> Sandbox:
    """Move a mark to the next value on its left (−1) or right."""
    analysis = Analysis(sandbox)
    values = (
        analysis.line.distinct if analysis.line else analysis.arrangement.codes if analysis.arrangement else np.empty(0)
    )
    places = np.flatnonzero(values == analysis.column.values[row]) + direction
    return move_mark(sandbox, row, values[places[0]]) if len(places) and 0 <= places[0] < len(values) else sandbox


def set_class(sandbox: Sandbox, rows: Sequence[int], to: int | None = None) -> Sandbox:
    """Give these rows a class. If none is given, each row moves on to the next class."""
    classes = dataset_of(sandbox).classes
    if not classes.cell_values:
        raise UserError(
            _("The target is a number, so a mark has no class to change."), _("Drag it up or down instead.")
        )
    order = classes.order
    following = dict(zip(order, order[1:] + order[:1], strict=True))
    new = ((row, following[int(classes.of_row[row])] if to is None else to) for row in _checked(rows))
    return _written(sandbox, [(sandbox.target.column, row, classes.cell_values[k]) for row, k in new])


def _values_that_reach(rules: Sequence[tuple[Split, int]]) -> dict[int, float]:
    """Return a value for each feature on the way to a node, so that a new row arrives there."""
    values: dict[int, float] = {}
    ranges: dict[int, Condition] = {}
    for split, branch in rules:
        if branch == split.block_count:
            continue  # a new row is blank wherever it is given no value
        if isinstance(split, Cuts):
            own = ranges[split.feature] = ranges.get(split.feature, Condition()) & Condition.of(split, branch)
            low, high = own.low, own.high
            values[split.feature] = high if high < np.inf else low + max(1.0, abs(low) * 1e-9) if low > -np.inf else 0.0
        else:
            values[split.feature] = split.groups[branch][0]
    return values


def add_mark(sandbox: Sandbox, value: float, target: float) -> Sandbox:
    """Add a row at the current node, with this value of the feature and this cell in the target column."""
    row = sandbox.table.row_count + sandbox.edits.added
    cells = _values_that_reach(sandbox.conditions)
    cells |= {sandbox.feature: value, sandbox.target.column: target}
    written = _written(sandbox, [(column, row, cell) for column, cell in cells.items()])
    return replace(written, edits=replace(written.edits, added=sandbox.edits.added + 1))


def delete_marks(sandbox: Sandbox, rows: Sequence[int]) -> Sandbox:
    removed = tuple(sorted({*sandbox.edits.removed, *_checked(rows)}))
    return replace(pin_cuts(sandbox), edits=replace(sandbox.edits, removed=removed))


def revert(sandbox: Sandbox) -> Sandbox:
    return _without_unused_labels(replace(sandbox, edits=Edits()))
