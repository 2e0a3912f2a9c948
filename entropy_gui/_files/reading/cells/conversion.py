"""Changing the kind of a column that is already in memory."""

from dataclasses import replace

import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files.reading.cells.categories import sorted_categories
from entropy_gui._files.reading.cells.distinct import Cells, factorize, spread
from entropy_gui._files.reading.cells.kinds import decide, survey
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, ReadOptions


def convert_column(column: Column, kind: Kind, options: ReadOptions) -> Column:
    """`options` may be a table's `read_with`: its decimal mark and day order settle what the column leaves open."""
    if kind is column.kind:
        return column
    blank = Column(column.name, column.position, kind, np.empty(0), row_names=column.row_names, ignored=column.ignored)
    cells = _as_cells(column)
    if kind is Kind.CATEGORICAL:
        labels, codes, *_spellings = sorted_categories(cells.texts, cells.codes)
        return replace(blank, values=codes, labels=labels)
    found = survey(cells, kind)
    # Labels made from numbers have a point, whatever the file had.
    from_numbers = isinstance(found.written, WrittenNumbers) and not found.written.has_commas
    rule = DecimalRule("." if from_numbers else options.decimal or ".")
    converted = decide(blank, found, replace(options, day_first=None), rule, options.day_first).column
    if converted.kind is kind:
        return converted
    if kind is Kind.NUMERIC:
        raise UserError(_("No cell in “{name}” is a number.", name=column.name), _("Keep the column as it is."))
    raise UserError(_("No cell in “{name}” is a date.", name=column.name), _("Keep the column as it is."))


def _as_cells(column: Column) -> Cells:
    if not column.ordered:
        return Cells(pl.Series(column.labels, dtype=pl.String), column.values)
    known = column.known()
    distinct, inverse = np.unique(column.values[known], return_inverse=True)
    codes = np.full(len(known), BLANK_CODE, dtype=np.int32)
    codes[known] = inverse
    if column.strays is not None:
        rows = np.flatnonzero(column.strays[: len(known)] != BLANK_CODE)
        rows = rows[~known[rows]]
        codes[rows] = column.strays[rows] + len(distinct)
    written = pl.Series([*(value_text(column, value) for value in distinct), *column.labels], dtype=pl.String)
    unused = np.bincount(codes + 1, minlength=len(written) + 1)[1:] == 0
    texts, merged = factorize(written.set(pl.Series(unused), None))
    return Cells(texts, spread(merged, codes, BLANK_CODE))
