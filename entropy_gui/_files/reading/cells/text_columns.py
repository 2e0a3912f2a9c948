"""Read a grid's columns as text, with no guess at their kinds, for a tree that knows how to read them itself."""

import numpy as np
import polars as pl

from entropy_gui._files.reading.cells.distinct import as_tuple, factorize
from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.layout.column_names import unique_names
from entropy_gui._sandbox.data.table import Column, Kind, Notation, Note


def text_columns(grid: Grid) -> tuple[list[Column], list[Note]]:
    """Return each column as categories that are its cells as written. A workbook's columns of numbers stay numbers."""
    names, notes = unique_names(grid.names)
    columns = []
    for position, (name, cells) in enumerate(zip(names, grid.columns, strict=True), 1):
        if not grid.names[position - 1] and not cells.count():
            continue  # a margin, or what follows a separator at the end of each line
        if cells.dtype == pl.Float64:
            columns.append(Column(name, position, Kind.NUMERIC, cells.to_numpy().astype(np.float64)))
        else:
            texts, codes = factorize(cells)
            notation = Notation(stored_numbers=position in grid.stored_numbers)
            columns.append(Column(name, position, Kind.CATEGORICAL, codes, as_tuple(texts), notation=notation))
    return columns, notes
