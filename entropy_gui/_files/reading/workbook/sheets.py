"""Read a grid from a sheet of an .xlsx, .xls or .ods workbook."""

from itertools import islice

import numpy as np

from entropy_gui._files.reading.cells.distinct import PADDING
from entropy_gui._files.reading.formats.refusals import refusing_damaged
from entropy_gui._files.reading.grid import Grid, Record
from entropy_gui._files.reading.layout.column_names import chosen_kinds
from entropy_gui._files.reading.layout.table_start import HEAD_ROWS, find_layout
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._files.reading.workbook.book import Book, Sheet
from entropy_gui._files.reading.workbook.values import as_durations, as_series, cell_text
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Kind, Note, ReadOptions
from entropy_gui._sandbox.text.lists import quoted
from entropy_gui._scoring.progress import Progress, part_of


def read_workbook(data: bytes, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    with refusing_damaged("OpenDocument" if b"opendocument" in data[:100] else "Excel"):
        book = Book(data)
        progress(0.1)
        sheet, notes = book.chosen_sheet(options.sheet)
    grid = grid_of_sheet(sheet, book.names, options, row_limit, part_of(progress, 0.7, 1))
    return replace(grid, notes=notes + grid.notes)


def grid_of_sheet(
    sheet: Sheet, sheet_names: tuple[str, ...], options: ReadOptions, row_limit: int | None, progress: Progress
) -> Grid:
    """Find the table on a sheet, and return its cells."""
    progress(0)
    notes = []
    _fill_merged_down(sheet)
    layout = find_layout(_head(sheet, options.header_row or 0), options)
    names = _named_across(layout.names, layout.header_row - 1, sheet)
    body = [row for row in sheet.rows if row + 1 >= layout.body[0].line]
    rows = body[:row_limit]
    kinds = layout.declared.kinds | chosen_kinds(names, options)

    columns, stored_numbers, in_hours = [], set(), []
    for position, values in enumerate(zip(*map(sheet.rows.get, rows), strict=True), 1):
        progress(position / len(names))
        durations = as_durations(values, sheet.left + position - 1 in sheet.outline.duration_columns)
        columns.append(as_series(durations or values, as_text=kinds.get(position, Kind.NUMERIC) is not Kind.NUMERIC))
        if durations:
            in_hours.append(names[position - 1] or _("Column {n}", n=str(position)))
        if durations or any(isinstance(value, float) and value % 1 for value in values):
            stored_numbers.add(position)
    if in_hours:
        notes.append(Note(later("Durations in {columns} were read as hours: 1:30 is 1.5.", columns=quoted(in_hours))))
    return Grid(
        names,
        columns,
        np.array(rows, dtype=np.int32) + 1,
        replace(options, encoding=None, separator=None, header_row=layout.header_row, sheet=sheet.name),
        notes + layout.notes + _hidden_notes(body, sheet.outline.hidden_rows),
        layout.declared,
        stored_numbers=frozenset(stored_numbers),
        sheets=sheet_names,
        whole=len(rows) == len(body),
    )


def _fill_merged_down(sheet: Sheet) -> None:
    """Copy a cell that is merged down a column into each of its rows. Rows that hold nothing else stay out."""
    for (top, column), (bottom, _right) in sheet.outline.merged:
        index = column - sheet.left
        if top in sheet.rows and 0 <= index < len(sheet.rows[top]):
            for row in filter(sheet.rows.__contains__, range(top + 1, bottom + 1)):
                sheet.rows[row][index] = sheet.rows[top][index]


def _named_across(names: list[str], header: int, sheet: Sheet) -> list[str]:
    """Give a name that is merged across columns to each of them."""
    names = names.copy()
    for (top, left), (bottom, right) in sheet.outline.merged:
        first = left - sheet.left
        if top <= header <= bottom and first >= 0:
            for index in range(first + 1, min(right - sheet.left + 1, len(names))):
                names[index] = names[index] or names[first]
    return names


def _head(sheet: Sheet, header_row: int) -> list[Record]:
    records = (
        Record(row + 1, [cell_text(value).strip(PADDING) for value in values])
        for row, values in sheet.rows.items()
        if row + 1 >= header_row
    )
    return list(islice((record for record in records if record.filled), HEAD_ROWS))


def _hidden_notes(rows: list[int], hidden: list[range]) -> list[Note]:
    spans = np.searchsorted(rows, [(each.start, each.stop) for each in hidden])
    return on_lines(
        "Line {lines} is hidden or filtered out in the workbook, but was read like the rest.",
        "{n} lines are hidden or filtered out in the workbook, but were read like the rest: {lines}.",
        sorted(row + 1 for first, end in spans for row in rows[first:end]),
    )
