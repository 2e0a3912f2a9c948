"""Change how one column is read: its kind, the values that count as blank, and whether it may be an identifier."""

from entropy_gui._sandbox.data.table import Column, ColumnChange, Table
from entropy_gui._sandbox.edits import table_edits
from entropy_gui._sandbox.state import Sandbox


def _changed(table: Table, index: int, change: ColumnChange) -> Column:
    from entropy_gui._files.reading import changed_column  # brings in polars

    return changed_column(table.columns[index], change, table.read_with)


def change_column(sandbox: Sandbox, index: int, change: ColumnChange) -> Sandbox:
    """Read a column again, which is slow on a long table. A reload repeats the change."""
    column = _changed(sandbox.table, index, change)
    return sandbox if column is sandbox.table.columns[index] else table_edits.replace_column(sandbox, index, column)


def change_table(table: Table, index: int, change: ColumnChange) -> Table:
    """Read a column again, in a table that has no sandbox yet."""
    return table_edits.with_column(table, index, _changed(table, index, change))
