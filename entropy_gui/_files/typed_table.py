"""Edit a typed table. Each edit reads the text again, as a file would be read, and carries the work over."""

from collections.abc import Iterable, Sequence

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files.column_edits import change_table
from entropy_gui._files.reading.typed_text import read_grid
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.class_counts import class_count_columns, stacked
from entropy_gui._sandbox.data.table import ColumnChange, Kind, Table
from entropy_gui._sandbox.data.typed_grid import Cell, TypedGrid
from entropy_gui._sandbox.edits.mark_edits import with_added_labels_of
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import on_best_feature, start
from entropy_gui._sandbox.edits.typed_roles import with_roles
from entropy_gui._sandbox.state import Sandbox, Target, Weight

_MIN_WIDTH = 2  # a feature and a target


def new_table() -> Sandbox:
    return Sandbox(read_grid(TypedGrid(), _MIN_WIDTH, {}, ()), Target(1), feature=0)


def grid_of(sandbox: Sandbox) -> TypedGrid:
    return sandbox.table.grid or TypedGrid()


def write_cells(sandbox: Sandbox, cells: Iterable[Cell]) -> Sandbox:
    """Write text into cells. It takes the place of any what-if in them."""
    cells, old = list(cells), grid_of(sandbox)
    places = {(column, line - 1) for line, column, _text in cells if line <= sandbox.table.row_count}
    others = tuple(cell for cell in sandbox.edits.cells if cell[:2] not in places)
    grid = old.written(cells)
    if grid == old and len(others) == len(sandbox.edits.cells):
        return sandbox
    without = replace(sandbox, edits=replace(sandbox.edits, cells=others))
    return _retyped(without, grid, range(len(old.lines)), range(len(sandbox.table.columns)))


def insert(sandbox: Sandbox, places: range, columns: bool) -> Sandbox:
    """Insert empty lines, or columns, so that they stand at these places."""
    order = _order(sandbox, columns)
    return _rearranged(sandbox, [*order[: places.start], *[None] * len(places), *order[places.start :]], columns)


def remove(sandbox: Sandbox, places: range, columns: bool) -> Sandbox:
    return _rearranged(sandbox, [i for i in _order(sandbox, columns) if i not in places], columns)


def stack_class_counts(sandbox: Sandbox) -> Sandbox:
    """Retype a table that has a column of counts for each class, with one line for each count."""
    old = grid_of(sandbox)
    numbered = replace(sandbox.table, lines=np.arange(1, old.row_count + 1, dtype=np.int32))
    table = stacked(numbered, class_count_columns(numbered))
    *features, classes, counts = table.columns
    lines = [tuple(column.name for column in table.columns)]
    for row in range(table.row_count):
        typed = old.lines[table.line_of(row)][: len(features)]
        lines.append((*typed, classes.labels[classes.values[row]], f"{counts.values[row]:.0f}"))
    grid = TypedGrid(target_chosen=True).written(
        (line, column, text) for line, texts in enumerate(lines) for column, text in enumerate(texts)
    )
    retyped = replace(read_grid(grid, grid.width, {}, ()), name=table.name)
    return on_best_feature(start(retyped, len(features), weight=Weight(len(features) + 1, counts=True)))


def _order(sandbox: Sandbox, columns: bool) -> range:
    return range(len(sandbox.table.columns) if columns else len(grid_of(sandbox).lines))


def _rearranged(sandbox: Sandbox, order: Sequence[int | None], of_columns: bool) -> Sandbox:
    lines, columns = (_order(sandbox, False), order) if of_columns else (order, _order(sandbox, True))
    grid = grid_of(sandbox).rearranged(lines, columns)
    return sandbox if grid == sandbox.table.grid else _retyped(sandbox, grid, lines, columns)


def _choices(table: Table, moved: dict[int, int], grid: TypedGrid, width: int) -> tuple[dict[int, Kind], set[int]]:
    """Return the kinds that the user has set, and the columns to ignore: theirs, and those with nothing typed."""
    old = table.grid or TypedGrid()
    as_read = read_grid(old, len(table.columns), {}, ()).columns
    kept = {new: table.columns[i] for i, new in moved.items() if table.columns[i].kind is not as_read[i].kind}
    ignored = {new for i, new in moved.items() if table.columns[i].ignored and old.is_used(i)}
    ignored |= {i for i in range(grid.width) if not grid.is_used(i)}
    while width - len(ignored) < _MIN_WIDTH:
        ignored.remove(min(ignored, key=grid.is_used))
    return {i: column.kind for i, column in kept.items()}, ignored


def _with_changes_of(old: Table, new: Table, moved: dict[int, int]) -> Table:
    """Repeat in the new table what the user has declared blank, or not an identifier, in the old one."""
    as_read = read_grid(old.grid or TypedGrid(), len(old.columns), {}, ()).columns
    for was, now in moved.items():
        before = old.columns[was]
        missing = None if before.missing == as_read[was].missing else before.missing
        if missing is not None or before.never_identifier:
            new = change_table(new, now, ColumnChange(missing=missing, never_identifier=before.never_identifier))
    return new


def _retyped(old: Sandbox, grid: TypedGrid, lines: Sequence[int | None], columns: Sequence[int | None]) -> Sandbox:
    """Read the new grid and carry the work over. `lines` and `columns` give the old number of each."""
    rows = {was - 1: now - 1 for now, was in enumerate(lines[: len(grid.lines)]) if was and now}

    def read(width: int) -> Sandbox:
        moved = {was: now for now, was in enumerate(columns[:width]) if was is not None}
        table = read_grid(grid, width, *_choices(old.table, moved, grid, width))
        table = _with_changes_of(old.table, table, moved)
        table = with_added_labels_of(old, replace(table, name=old.table.name), moved)
        return with_roles(old, Renumbering(old, table, moved, rows))

    width = max(grid.width, _MIN_WIDTH)
    try:
        return read(width)
    except UserError:  # every column has too many values to be the target, which is then still to be typed
        return read(width + 1)
