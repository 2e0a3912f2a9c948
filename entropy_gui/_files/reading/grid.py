"""Hold rows and columns of cells, before any column has a kind."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.data.table import Kind, Note, ReadOptions, Role, TextLayout


class Record(NamedTuple):
    line: int  # where it starts: 1-based line of the file, or row of the sheet
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def extent(self) -> int:
        """Count the cells, without the empty ones at the end."""
        return next((count for count in range(len(self.cells), 0, -1) if self.cells[count - 1]), 0)


@dataclass(frozen=True)
class Declared:
    """Record what a file says of its own columns, by their 1-based position."""

    kinds: dict[int, Kind] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)
    verbatim: bool = False  # the format has its own sign for a blank, so "NA" is a value like any other
    blanks: frozenset[str] = frozenset()  # the format's signs for a blank, beside the usual ones
    missing: dict[int, tuple[str, ...]] = field(default_factory=dict)  # values that stand for a blank
    label_orders: dict[int, tuple[str, ...]] = field(default_factory=dict)
    day_first: dict[int, bool] = field(default_factory=dict)
    descriptions: dict[int, str] = field(default_factory=dict)


class Grid(Frozen):
    names: list[str]  # empty where a column has none
    columns: list[pl.Series]  # String, or Float64 where every cell was a plain number or a blank; never −0
    lines: NDArray[np.int32]  # of each row
    read_with: ReadOptions
    notes: list[Note]
    declared: Declared
    short_lines: tuple[int, ...] = ()  # rows that were filled up with blanks
    plain_decimal: str | None = None  # the decimal mark seen in the Float64 columns
    stored_numbers: frozenset[int] = frozenset()  # positions of a sheet's columns whose points are surely decimal
    sheets: tuple[str, ...] = ()
    layout: TextLayout | None = None
    whole: bool = True  # false when only the start of the file was read

    def noting(self, notes: list[Note]) -> Self:
        return replace(self, notes=self.notes + notes)

    def without(self, rows: NDArray[np.intp] | list[int]) -> Self:
        if not len(rows):
            return self
        keep = np.ones(len(self.lines), dtype=bool)
        keep[rows] = False
        kept = pl.DataFrame({str(index): cells for index, cells in enumerate(self.columns)}).filter(keep)
        return replace(self, columns=kept.get_columns(), lines=self.lines[keep])
