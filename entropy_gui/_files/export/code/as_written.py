"""Columns as they stand in the file, which is how pandas or a database will meet them."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files.content import read_bytes
from entropy_gui._sandbox.data.table import Column, Table
from entropy_gui._scoring.progress import Progress

_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Written:
    header: str | None  # None if it has no name, or shares it with another column
    spellings: dict[str, float | None]  # each different cell, and the value or code it was read as; None for a blank


def _text(table: Table) -> str | None:
    options = table.read_with
    if table.source is None or table.sheets or options.separator in (None, " ") or options.header_row is None:
        return None
    if not table.source.path:
        return table.source.pasted
    return read_bytes(table.source.path).decode(options.encoding or "utf-8", "replace").removeprefix("\ufeff")


def _records(text: str, separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    """Each with the line that it starts on."""
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=separator), 1
    for cells in reader:
        if line >= first_line and cells:
            yield line, cells
        line = reader.line_num + 1


def _header(names: list[str], column: Column) -> str | None:
    own = names[column.position - 1] if names else ""
    return own if own.strip() and sum(name.lower() == own.lower() for name in names) == 1 else None


def _spellings(column: Column, cells: list[str]) -> dict[str, float | None] | None:
    values = np.where(column.known(), column.values, np.inf).tolist()
    spellings = dict(zip(cells, values, strict=True))
    if list(map(spellings.get, cells)) != values:
        return None
    return {cell: None if value == np.inf else value for cell, value in spellings.items()}


def as_written(table: Table, features: Sequence[int], progress: Progress) -> dict[int, Written] | None:
    """None unless a plain CSV parser finds the table's own rows in its source."""
    columns, options = [table.columns[feature] for feature in features], table.read_with
    cells: list[list[str]] = [[] for _column in columns]
    lines, rows = None if table.lines is None else set(table.lines.tolist()), 0
    try:
        if (text := _text(table)) is None:
            return None
        records = _records(text, options.separator or ",", options.header_row or 0)
        names = next(records, (0, []))[1] if options.header_row else []
        for line, record in records:
            if line in lines if lines is not None else any(map(str.strip, record)):
                rows += 1
                if rows % _ROWS_AT_ONCE == 0:
                    progress(min(rows / table.row_count, 1))
                for own, column in zip(cells, columns, strict=True):
                    own.append(record[column.position - 1] if column.position <= len(record) else "")
    except (UserError, csv.Error):
        return None
    # R writes no name above its row names, and a plain import then gives each column its neighbour's.
    if rows != table.row_count or 0 < len(names) < table.columns[-1].position:
        return None
    written = {}
    for feature, column, own in zip(features, columns, cells, strict=True):
        if (spellings := _spellings(column, own)) is None:
            return None
        written[feature] = Written(_header(names, column), spellings)
    return written
