"""Find the rows inside a table that are not examples: empty ones, repeated headers, footers and totals."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.distinct import PADDING
from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.layout.header_votes import is_ordered
from entropy_gui._files.reading.layout.table_start import RULED_LINE
from entropy_gui._files.reading.layout.totals import find_totals, row_texts
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._sandbox.data.table import ReadOptions

_LONGEST_FOOTER = 30


def without_extra_rows(grid: Grid, options: ReadOptions) -> Grid:
    """Leave out the rows that are not examples, with a note on each kind."""
    if grid.declared.verbatim:
        return grid
    grid = grid.without(_rows_like(grid, [""] * len(grid.names)))
    repeats = _rows_like(grid, grid.names) if grid.read_with.header_row else np.empty(0, np.intp)
    if len(repeats) and all(map(_is_a_value, grid.without(repeats).columns, grid.names)):
        repeats = repeats[:0]  # as in a row of "milk, sugar" under the header "milk, sugar"
    repeated = on_lines(
        "Line {lines} repeats the header and was left out.",
        "{n} lines repeat the header and were left out: {lines}.",
        grid.lines[repeats],
        "header_row",
    )
    grid = grid.noting(repeated).without(repeats)
    if not options.keep_summary_rows:
        grid = _without_totals(_without_footer(grid) if grid.whole else grid)
    short = on_lines(
        "Line {lines} has too few cells; the missing ones, at its end, count as blank.",
        "{n} lines have too few cells; the missing ones, at their end, count as blank: {lines}.",
        np.intersect1d(grid.lines, grid.short_lines) if grid.short_lines else (),
        "separator",
    )
    return grid.noting(short)


def _is_a_value(column: pl.Series, text: str) -> bool:
    return column.dtype == pl.String and (column.str.strip_chars(PADDING) == text).any()


def _rows_like(grid: Grid, wanted: list[str]) -> NDArray[np.intp]:
    """Return the rows that hold exactly these texts."""
    rows: NDArray[np.intp] | None = None  # all
    # Number columns first: they are the quickest to rule a row out.
    for column, text in sorted(zip(grid.columns, wanted, strict=True), key=lambda pair: pair[0].dtype == pl.String):
        cells = column if rows is None else column.gather(rows)
        if column.dtype == pl.String:
            same = cells.str.strip_chars(PADDING).fill_null("") == text
        elif re.fullmatch(r"[0-9]+", text):
            same = cells.eq_missing(float(text))
        else:
            same = cells.is_null() & (not text)
        found = same.arg_true().to_numpy().astype(np.intp)
        rows = found if rows is None else rows[found]
        if not len(rows):
            break
    return np.arange(len(grid.lines)) if rows is None else rows


def _without_footer(grid: Grid) -> Grid:
    count = len(grid.lines)
    footer: list[int] = []
    for row in range(count - 1, max(count - _LONGEST_FOOTER, 1), -1):
        if not _is_remark(grid, row):
            break
        footer.insert(0, row)
    below = on_lines(
        "Line {lines} is below the table and was left out.",
        "{n} lines below the table were left out: {lines}.",
        grid.lines[footer],
        "keep_summary_rows",
    )
    return grid.noting(below).without(footer)


def _is_remark(grid: Grid, row: int) -> bool:
    """Tell whether a row is mostly empty and starts with words, such as “Source: …”, unlike those above it."""
    texts = row_texts(grid, row)
    filled = [index for index, text in enumerate(texts) if text]
    if not filled or all(RULED_LINE.fullmatch(texts[index]) for index in filled):
        return True
    first, above = filled[0], row_texts(grid, 0)
    if grid.columns[first].dtype != pl.String or is_ordered(texts[first]):
        return False
    # A comma in a sentence fills a second cell.
    cut_prose = len(filled) < len(texts) and int(grid.lines[row]) in grid.short_lines[-_LONGEST_FOOTER:]
    if 2 * len(filled) > sum(map(bool, above)) and not cut_prose:
        return False
    if any(
        (grid.columns[index] == grid.columns[index][row]).sum() > 1 for index in filled if not is_ordered(texts[index])
    ):
        return False
    recent = grid.lines[max(row - 3, 0) : row + 1]
    set_apart = recent[-1] - recent[0] >= len(recent) and grid.lines[1] - grid.lines[0] == 1
    prose = re.search(r"[:：©*#]|\S \S+ \S", texts[first]) is not None and not re.search(r"[:：©*#]| .* ", above[first])
    return bool(set_apart or prose or is_ordered(above[first]))


def _without_totals(grid: Grid) -> Grid:
    certain, possible = find_totals(grid)
    kept = on_lines(
        "Line {lines} may be a total, but was kept as a row.",
        "{n} lines may be totals, but were kept as rows: {lines}.",
        grid.lines[possible],
    )
    left_out = on_lines(
        "Line {lines} looks like a total and was left out.",
        "{n} lines look like totals and were left out: {lines}.",
        grid.lines[certain],
        "keep_summary_rows",
    )
    return grid.noting(kept + left_out).without(certain)
