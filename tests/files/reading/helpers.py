"""Short ways to read a table and to look at it."""

from typing import Any

from entropy_gui._files.reading import read_table
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import Column, ReadOptions, Source, Table
from entropy_gui._sandbox.text.column_remarks import column_notes

HEADER = "size,colour,ripe\n"
ROWS = "1.5,red,yes\n2.5,blue,no\n3.5,red,no\n4.5,blue,yes\n"
CLEAN = {
    "size": ["1.5", "2.5", "3.5", "4.5"],
    "colour": ["red", "blue", "red", "blue"],
    "ripe": ["yes", "no", "no", "yes"],
}


def read(text: str, **options: Any) -> Table:
    return read_table(Source(pasted=text, options=ReadOptions(**options)))


def read_file(path: object, **options: Any) -> Table:
    return read_table(Source(path=str(path), options=ReadOptions(**options)))


def read_cells(cells: str, **options: Any) -> Table:
    """A table whose first column holds these cells, which "|" separates."""
    rows = (f"{cell}\t{'ab'[row % 2]}\n" for row, cell in enumerate(cells.split("|")))
    return read("x\tclass\n" + "".join(rows), **options)


def texts(column: Column) -> list[str]:
    return [value_text(column, value) for value in column.values]


def contents(table: Table) -> dict[str, list[str]]:
    return {column.name: texts(column) for column in table.columns}


def notes(table: Table) -> str:
    return "\n".join(str(note.text) for note in (*table.notes, *column_notes(table)))


def settings(table: Table) -> list[str]:
    return [note.setting for note in (*table.notes, *column_notes(table))]
