"""A table from a pandas or polars frame. Its types are believed, and its index is no column."""

from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.cells.categories import sorted_categories
from entropy_gui._files.reading.cells.distinct import factorize, spread, without_controls
from entropy_gui._files.reading.cells.precision import exact_values
from entropy_gui._files.reading.layout.column_names import unique_names
from entropy_gui._files.reading.notes import quoted
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.formatting import EPOCH
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, Table
from entropy_gui._scoring.arrays import Floats

_EXACT_INTEGERS = 2**53


def read_frame(native: Any) -> Table:
    try:
        frame = nw.from_native(native)
        frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    except TypeError as error:
        raise UserError(
            _("A {kind} is not a table.", kind=type(native).__name__), _("Give a path, or a pandas or polars frame.")
        ) from error
    except nw.exceptions.DuplicateError as error:
        raise UserError(_("Some of the frame's columns have the same name."), _("Rename them.")) from error
    limits.check_columns(len(frame.columns))
    limits.check_rows(len(frame))
    if not len(frame) or len(frame.columns) < 2:
        raise UserError(_("The frame needs a row, a target and a feature."))
    names, notes = unique_names([str(name) for name in frame.columns])
    given = zip(names, frame.iter_columns(), strict=True)
    columns = [_column(Column(name, i, Kind.NUMERIC, np.empty(0)), cells) for i, (name, cells) in enumerate(given, 1)]
    if endless := [i for i, column in enumerate(columns) if np.isinf(column.values).any()]:
        text = later("Infinite numbers in {columns} count as blank.", columns=quoted(names[i] for i in endless))
        notes.append(Note(text))
        for i in endless:
            columns[i] = replace(columns[i], values=np.where(np.isinf(columns[i].values), np.nan, columns[i].values))
    return Table(_("Data frame"), tuple(columns), tuple(notes))


def _column(named: Column, cells: nw.Series[Any]) -> Column:
    known = np.flatnonzero(~cells.is_null().to_numpy().astype(bool))
    present, kind = cells.drop_nulls(), cells.dtype

    def ordered(numbers: Any, **more: Any) -> Column:
        values: Floats = np.full(len(cells), np.nan)
        values[known] = numbers
        return replace(named, values=values + 0.0, **more)

    if kind.is_float() or (
        kind.is_integer() and abs(present.to_numpy().astype(float)).max(initial=0) < _EXACT_INTEGERS
    ):
        return ordered(present.to_numpy() if kind != nw.Float32 else _as_written(present.to_numpy()))
    if kind == nw.Datetime:
        return ordered(present.dt.timestamp("us").to_numpy() / 1e6, kind=Kind.DATE)
    if kind == nw.Duration:
        return ordered(present.dt.total_microseconds().to_numpy() / 3.6e9, unit="h")
    items = present.to_list()
    types = {type(item) for item in items} if kind not in (nw.String, nw.Boolean, nw.Categorical, nw.Enum) else {str}
    if types and all(issubclass(each, Real | Decimal) and each is not bool for each in types):
        numbers, origin, _rounded = exact_values(pl.Series(list(map(str, items)), dtype=pl.String))
        return ordered(numbers, origin=origin)
    if types and all(issubclass(each, date) for each in types):
        return ordered([_seconds(item) for item in items], kind=Kind.DATE)
    if types == {time}:
        return ordered([_seconds(datetime.combine(EPOCH, item)) for item in items], kind=Kind.DATE, clock=True)
    distinct, codes = factorize(pl.Series([without_controls(str(item)) or None for item in items], dtype=pl.String))
    labels, codes = sorted_categories(distinct, codes)[:2]
    if isinstance(kind, nw.Enum):  # as an ordered pandas category is, too
        declared = {without_controls(str(label)): i for i, label in enumerate(kind.categories)}
        order = np.argsort([declared[label] for label in labels])
        labels, codes = tuple(labels[i] for i in order), spread(order.argsort().astype(np.int32), codes, BLANK_CODE)
    values = np.full(len(cells), BLANK_CODE, dtype=np.int32)
    values[known] = codes
    return replace(named, kind=Kind.CATEGORICAL, values=values, labels=labels)


def _as_written(singles: Any) -> Floats:
    """A float32 0.1 means 0.1, not 0.10000000149."""
    return pl.Series(singles).cast(pl.String).cast(pl.Float64).to_numpy()


def _seconds(moment: date) -> float:
    when = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    return when.timestamp() if when.tzinfo else (when - EPOCH).total_seconds()
