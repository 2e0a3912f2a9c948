"""Read typed text as columns and cells, by the rules for a file."""

import csv
import io
import re
from collections.abc import Container, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files.reading.cells.distinct import BLANKS, in_ascii
from entropy_gui._files.reading.cells.like_column import read_like
from entropy_gui._files.reading.cells.typed_columns import typed_columns
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.layout.column_names import unique_names
from entropy_gui._files.reading.reader import read_table
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, ReadOptions, Source, Table
from entropy_gui._sandbox.data.typed_grid import MAX_COLUMNS, NAMES, TypedGrid
from entropy_gui._scoring.progress import unwatched

# What one column shows of its decimal mark, or of the order of day and month, may settle another.
_SHARED_EVIDENCE = re.compile(r"\d[-,./，．／]\d")


class _Written(NamedTuple):
    name: str
    cells: tuple[str, ...]  # up to the last that is not empty
    kind: Kind | None  # as chosen
    ignored: bool


@lru_cache(maxsize=4 * MAX_COLUMNS)
def _read_together(written: tuple[_Written, ...]) -> tuple[list[Column], list[Note]]:
    """Read columns that share evidence. The result is kept, so that an entry has only its own column read again."""
    count = max(len(each.cells) for each in written)
    cells = [pl.Series([*each.cells, *[""] * (count - len(each.cells))], dtype=pl.String) for each in written]
    options = ReadOptions(
        kinds=tuple((each.name, each.kind) for each in written if each.kind),
        ignored=tuple(each.name for each in written if each.ignored),
    )
    lines = np.arange(1, count + 1, dtype=np.int32)
    text = Grid([each.name for each in written], cells, lines, ReadOptions(separator=","), [], Declared())
    columns, _read_with, notes = typed_columns(text, options, unwatched)
    return columns, [replace(note, setting="") for note in notes]  # there are no import settings to change


def _placed(column: Column, index: int, rows: int) -> Column:
    more = (0, rows - len(column.values))
    values = np.pad(column.values, more, constant_values=np.nan if column.ordered else BLANK_CODE)
    strays = None if column.strays is None else np.pad(column.strays, more, constant_values=BLANK_CODE)
    return replace(column, position=index + 1, values=values, strays=strays)


def read_grid(grid: TypedGrid, width: int, kinds: Mapping[int, Kind], ignored: Container[int]) -> Table:
    """Read `width` columns, whether or not they have been typed. `kinds` and `ignored` go by their indices."""
    names, notes = unique_names([grid.text(NAMES, i) for i in range(width)])
    written = [_Written(name, grid.cells(i), kinds.get(i), i in ignored) for i, name in enumerate(names)]
    linked = [i for i, each in enumerate(written) if _SHARED_EVIDENCE.search(" ".join(each.cells))]
    columns: dict[int, Column] = {}
    for group in filter(None, [linked, *([i] for i in range(width) if i not in linked)]):
        read, own_notes = _read_together(tuple(written[i] for i in group))
        columns |= {i: _placed(column, i, grid.row_count) for i, column in zip(group, read, strict=True)}
        notes += own_notes
    return Table(_("New table"), tuple(columns[i] for i in range(width)), tuple(notes), grid=grid)


def read_cell(column: Column, text: str) -> float | str | None:
    """Return a typed cell as a number or date on the column's scale, or as a category's text. None is a blank."""
    text = " ".join(text.split())
    if not column.ordered:
        return None if text in BLANKS and text not in column.labels else text
    if text in BLANKS:
        return None
    if text in column.stray_texts and not np.isnan(marked := read_like(column, [text]).values[0]):
        return float(marked)
    if (value := parse_value(column, in_ascii(text).removeprefix(column.unit))) is None:
        advice = _("Type a number as 1234.5, or a date as 2024-01-31.")
        if column.kind is Kind.DATE and column.clock:
            advice = _("Type a time as 14:30.")
        raise UserError(_("“{text}” is not a valid value of “{name}”.", text=text, name=column.name), advice)
    return value


def pasted_block(text: str, whole_table: bool) -> list[list[str]]:
    """Split cells as a spreadsheet copies them. A whole table may have any separator that a file may have."""
    separator = "\t"
    if whole_table and separator not in text:
        with suppress(UserError):
            separator = read_table(Source(pasted=text), preview_rows=1).read_with.separator or separator
    if separator == " ":
        text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:  # a quotation mark that is only text
        lines = [line.split(separator) for line in text.splitlines()]
    return [line or [""] for line in lines]
