"""Read a grid's columns as text, with no guess at their kinds, for a tree that knows how to read them itself."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.layout.column_names import unique_names
from entropy_gui._sandbox.data.table import Column, Kind, Notation, Note


@dataclass(frozen=True, eq=False)
class TextColumn(Column):
    """A text column holds its cells as they are written. Its values only say which of them are not empty."""

    cells: pl.Series = field(default_factory=pl.Series)


def text_columns(grid: Grid) -> tuple[list[Column], list[Note]]:
    """Return each column as text, but for a workbook's columns of numbers, which stay numbers."""
    names, notes = unique_names(grid.names)
    columns: list[Column] = []
    for position, (name, cells) in enumerate(zip(names, grid.columns, strict=True), 1):
        if not grid.names[position - 1] and not cells.count():
            continue  # a margin, or what follows a separator at the end of each line
        if cells.dtype == pl.Float64:
            columns.append(Column(name, position, Kind.NUMERIC, cells.to_numpy()))
        else:
            codes = -cells.is_null().to_numpy().astype(np.int32)
            notation = Notation(stored_numbers=position in grid.stored_numbers)
            columns.append(TextColumn(name, position, Kind.CATEGORICAL, codes, notation=notation, cells=cells))
    return columns, notes
