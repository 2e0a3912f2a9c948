"""Read a grid from columns that are stored with their types, as in Parquet, Arrow and statistics programs' files."""

import io

import numpy as np
import polars as pl

from entropy_gui._files import limits
from entropy_gui._files.reading.formats.refusals import refusing_damaged
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.layout.column_names import chosen_kinds
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import Kind, ReadOptions, Role

_EXACT_INTEGERS = 2**53
_MICROSECONDS_PER_HOUR = 3.6e9


def read_parquet(data: bytes, options: ReadOptions, row_limit: int | None) -> Grid:
    with refusing_damaged("Parquet"):
        return _from_polars(pl.scan_parquet(io.BytesIO(data)), options, row_limit)


def read_arrow(data: bytes, options: ReadOptions, row_limit: int | None) -> Grid:
    with refusing_damaged("Arrow"):
        return _from_polars(pl.scan_ipc(io.BytesIO(data)), options, row_limit)


def _from_polars(stored: pl.LazyFrame, options: ReadOptions, row_limit: int | None) -> Grid:
    # A few bytes can stand for very many rows, so they are counted before any is loaded.
    limits.check_rows(stored.select(pl.len()).collect().item())
    limits.check_columns(len(stored.collect_schema()))
    frame = (stored if row_limit is None else stored.head(row_limit)).collect()
    columns = [leaf for column in frame.get_columns() for leaf in _unnested(column)]
    declared = Declared(verbatim=True)
    for position, column in enumerate(columns, 1):
        if column.dtype in (pl.Categorical, pl.Enum):
            declared.kinds[position] = Kind.CATEGORICAL
        if isinstance(column.dtype, pl.Enum):
            declared.label_orders[position] = tuple(column.dtype.categories)
        if column.name.startswith("__index_level_"):  # pandas's row labels
            declared.roles[position] = Role.IGNORED
    return grid_of_columns(columns, declared, options, row_limit)


def _unnested(column: pl.Series) -> list[pl.Series]:
    """Return a column of records as one column for each field, named as in address.city."""
    if column.dtype != pl.Struct:
        return [column]
    fields = column.struct.unnest().get_columns()
    return [leaf for field in fields for leaf in _unnested(field.alias(f"{column.name}.{field.name}"))]


def grid_of_columns(columns: list[pl.Series], declared: Declared, options: ReadOptions, row_limit: int | None) -> Grid:
    """Make a grid of named columns. Numbers stay numbers, and all else becomes text that the rules for cells read."""
    limits.check_columns(len(columns))
    names, rows = [column.name for column in columns], len(columns[0]) if columns else 0
    kinds = declared.kinds | chosen_kinds(names, options)
    cells = [
        _as_cells(column.alias("cells"), kinds.get(position, Kind.NUMERIC))
        for position, column in enumerate(columns, 1)
    ]
    read_with = replace(options, encoding=None, separator=None, header_row=None, sheet=None)
    lines = np.arange(1, rows + 1, dtype=np.int32)
    return Grid(names, cells, lines, read_with, [], declared, whole=row_limit is None or rows < row_limit)


def _as_cells(column: pl.Series, kind: Kind) -> pl.Series:
    if column.dtype.is_float():
        column = column.fill_nan(None)
    if column.dtype in (pl.Float32, pl.Float16):  # its 0.1 means 0.1, not 0.10000000149
        column = column.cast(pl.String).cast(pl.Float64)
    if kind is Kind.NUMERIC and (column.dtype.is_float() or column.dtype.is_integer()):
        numbers = column.cast(pl.Float64)
        is_exact = numbers.is_finite() if column.dtype.is_float() else numbers.abs() < _EXACT_INTEGERS
        if is_exact.all():
            return numbers.set(numbers == 0, 0.0)  # a grid has no −0
    return as_text(column)


def as_text(column: pl.Series) -> pl.Series:
    """Return each cell as a CSV file would write it."""
    if column.dtype.is_float():
        return column.cast(pl.String).str.strip_suffix(".0")
    if column.dtype == pl.Boolean:
        return column.cast(pl.String).str.to_titlecase()
    if column.dtype == pl.Duration:
        return as_text(column.dt.total_microseconds() / _MICROSECONDS_PER_HOUR) + " h"
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Object):
        return pl.Series([None if cell is None else str(cell) for cell in column.to_list()], dtype=pl.String)
    return column.cast(pl.String)
