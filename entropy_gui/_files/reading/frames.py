"""Read a pandas, polars or Arrow frame. Its types are trusted, and its index is not a column."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.cells.categories import in_declared_order, sorted_categories
from entropy_gui._files.reading.cells.distinct import factorize, without_controls
from entropy_gui._files.reading.cells.precision import exact_values
from entropy_gui._files.reading.layout.column_names import unique_names
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.formatting import DAY, EPOCH
from entropy_gui._sandbox.data.missing_codes import with_codes_blank
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, Table
from entropy_gui._sandbox.text.lists import quoted

_EXACT_INTEGERS = 2**53
_HOUR = np.timedelta64(3_600_000_000, "us")


def read_frame(native: Any, needs_target: bool = True) -> Table:
    """Return the table in a frame, or raise UserError if it cannot be used."""
    frame = _as_frame(native)
    limits.check_columns(len(frame.columns))
    limits.check_rows(len(frame))
    if not len(frame) or len(frame.columns) < (2 if needs_target else 1):
        raise UserError(_("The frame needs a row, a target and a feature."))
    names, notes = unique_names([str(name) for name in frame.columns])
    columns = []
    with_infinities = []
    for position, (name, cells) in enumerate(zip(names, frame.iter_columns(), strict=True), 1):
        column = _read_column(Column(name, position, Kind.NUMERIC, np.empty(0)), cells)
        if np.isinf(column.values).any():
            with_infinities.append(name)
            column = replace(column, values=np.where(np.isinf(column.values), np.nan, column.values))
        columns.append(column)
    if with_infinities:
        notes.append(Note(later("Infinite numbers in {columns} count as blank.", columns=quoted(with_infinities))))
    return Table(_("Data frame"), tuple(with_codes_blank(columns)), tuple(notes))


def column_labels(native: Any) -> list[object]:
    """Return the labels by which a frame knows its columns. In pandas they may be numbers or tuples."""
    return list(nw.from_native(native).collect_schema().names())


def _as_frame(native: Any) -> nw.DataFrame[Any]:
    try:
        frame = nw.from_native(native)
        collected: nw.DataFrame[Any] = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    except TypeError as error:
        raise UserError(
            _("A {kind} is not a table.", kind=type(native).__name__), _("Give a path, or a pandas or polars frame.")
        ) from error
    except nw.exceptions.DuplicateError as error:
        raise UserError(_("Some of the frame's columns have the same name."), _("Rename them.")) from error
    return collected


def _read_column(empty: Column, cells: nw.Series[Any]) -> Column:
    """Fill in a column that has only its name and position so far."""
    try:
        cells = cells.alias("cells")  # polars takes a name such as ^x.*$ for a pattern
        return _from_array(empty, cells) or _from_objects(empty, cells)
    except MemoryError:
        raise
    except (Exception, pl.exceptions.PanicException) as error:  # each library has its own for a type that it lacks
        raise UserError(
            _("The values in “{name}” cannot be read as numbers, dates or categories.", name=empty.name),
            _("Convert the column to numbers, dates or text, or leave it out of the frame."),
        ) from error


def _from_array(empty: Column, cells: nw.Series[Any]) -> Column | None:
    """Read a column of numbers, moments or durations all at once. Return None for any other."""
    dtype = cells.dtype
    if not (dtype.is_float() or dtype.is_integer() or dtype in (nw.Datetime, nw.Duration)):
        return None
    if dtype in (nw.Int128, nw.UInt128):  # NumPy has no such numbers
        return None
    present = cells.drop_nulls()
    if dtype == nw.Datetime:
        seconds = present.dt.timestamp("us").to_numpy() / 1e6
        return replace(_with_numbers(empty, cells, seconds), kind=Kind.DATE)
    if dtype == nw.Duration:
        hours = present.to_numpy().astype("timedelta64[us]") / _HOUR
        return replace(_with_numbers(empty, cells, hours), unit="h")
    numbers = present.to_numpy()
    if dtype.is_integer() and np.abs(numbers.astype(float)).max(initial=0) >= _EXACT_INTEGERS:
        return None
    if dtype == nw.Float32:  # its 0.1 means 0.1, not 0.10000000149
        numbers = pl.Series(numbers).cast(pl.String).cast(pl.Float64).to_numpy()
    return _with_numbers(empty, cells, numbers)


def _with_numbers(empty: Column, cells: nw.Series[Any], numbers: ArrayLike) -> Column:
    """Put one number in the place of each cell that is not null."""
    values = np.full(len(cells), np.nan)
    values[~_nulls(cells)] = numbers
    return replace(empty, values=values + 0.0)  # adding 0 turns −0 into 0


def _nulls(cells: nw.Series[Any]) -> NDArray[np.bool_]:
    return cells.is_null().to_numpy().astype(bool)


def _from_objects(empty: Column, cells: nw.Series[Any]) -> Column:
    """Read a column one Python object at a time. Whatever is not a number, a moment or a duration is a category."""
    if cells.dtype in (nw.Categorical, nw.Enum):
        return _categories(empty, cells, cells.drop_nulls().to_list())
    # Arrow cannot drop the nulls from every type, such as its string views.
    items = [item for item, is_null in zip(cells.to_list(), _nulls(cells), strict=True) if not is_null]
    types = set(map(type, items))
    if not types:
        return _categories(empty, cells, items)
    if all(issubclass(each, timedelta | np.timedelta64) for each in types):
        return replace(_with_numbers(empty, cells, [item / _HOUR for item in items]), unit="h")
    if bool not in types and all(issubclass(each, Real | Decimal) for each in types):
        # A fraction prints as 1/3, which is not a decimal number.
        texts = [str(float(item)) if "/" in str(item) else str(item) for item in items]
        numbers, origin, _rounded = exact_values(pl.Series(texts, dtype=pl.String))
        return replace(_with_numbers(empty, cells, numbers), origin=origin)
    if all(issubclass(each, date | np.datetime64) or hasattr(each, "start_time") for each in types):
        return replace(_with_numbers(empty, cells, [_seconds(item) for item in items]), kind=Kind.DATE)
    if types == {time}:
        seconds = [_seconds(datetime.combine(EPOCH, item)) % DAY for item in items]
        return replace(_with_numbers(empty, cells, seconds), kind=Kind.DATE, clock=True)
    return _categories(empty, cells, items)


def _categories(empty: Column, cells: nw.Series[Any], items: list[Any]) -> Column:
    distinct, codes = factorize(pl.Series([without_controls(str(item)) or None for item in items], dtype=pl.String))
    found = sorted_categories(distinct, codes)
    values = np.full(len(cells), BLANK_CODE, dtype=np.int32)
    values[~_nulls(cells)] = found.codes
    column = replace(empty, kind=Kind.CATEGORICAL, values=values, labels=found.labels)
    if isinstance(cells.dtype, nw.Enum):  # an ordered pandas category is one too
        return in_declared_order(column, [str(label) for label in cells.dtype.categories])
    return column


def _seconds(moment: Any) -> float:
    """Return the seconds since 1970. A pandas period counts from its start, and a time without a zone as UTC."""
    if isinstance(moment, np.datetime64):
        return float((moment - np.datetime64(EPOCH)) / np.timedelta64(1, "s"))
    when = getattr(moment, "start_time", moment)
    if not isinstance(when, datetime):
        when = datetime.combine(when, time())
    return when.timestamp() if when.tzinfo else (when - EPOCH).total_seconds()
