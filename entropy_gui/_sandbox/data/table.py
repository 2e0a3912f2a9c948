"""A table as it was read: typed columns, where they came from, and what had to be guessed."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entropy_gui._i18n import Text
from entropy_gui._sandbox.data.typed_grid import TypedGrid
from entropy_gui._scoring.arrays import BLANK_CODE as BLANK_CODE

STANDARD_INPUT = "-"


class Kind(StrEnum):
    NUMERIC = "numeric"
    DATE = "date"
    CATEGORICAL = "categorical"


class Role(StrEnum):
    """What a file declares a column to be."""

    FEATURE = "feature"
    CLASS = "class"
    WEIGHT = "weight"
    IGNORED = "ignored"


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Its arrays are shared between states and never written to.

    Numbers are finite float64, dates are float64 seconds since 1970-01-01, and NaN is blank.
    Categories are int32 indices into `labels`, and BLANK_CODE is blank. Labels are sorted: bands and scales
    in their natural order, all others by code point.
    """

    name: str
    position: int  # 1-based, in the file's data rows
    kind: Kind
    values: NDArray[Any]
    labels: tuple[str, ...] = ()
    # Words in a number or date column count as blank but are kept: per row, an index into `labels` or BLANK_CODE.
    strays: NDArray[np.int32] | None = None
    # The true number is origin + value. Used where float64 alone would merge different numbers.
    origin: Decimal = Decimal(0)
    unit: str = ""  # shared by every cell and left out of the values: "$", "%", "kg"
    clock: bool = False  # a date column that holds times of day only, as seconds since midnight
    row_names: bool = False  # an unnamed leading column, as R and pandas write it
    ignored: bool = False
    role: Role = Role.FEATURE  # guides the first choice of class and weight only, so it is not saved
    added_labels: int = 0  # how many of the last labels are not the table's own, but were typed as what-ifs

    @property
    def ordered(self) -> bool:
        return self.kind is not Kind.CATEGORICAL

    def known(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = ~np.isnan(self.values) if self.ordered else self.values != BLANK_CODE
        return mask


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means "work it out"."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for runs of spaces
    decimal: str | None = None
    header_row: int | None = None  # 1-based line or sheet row; 0 for no header
    sheet: str | None = None
    day_first: bool | None = None
    merge_spellings: bool = True  # values that differ only in letter case or Unicode form are one value
    keep_summary_rows: bool = False  # read rows that look like totals or units as data
    # These two name their columns, since the file may have gained or lost some by the time it is read again.
    kinds: tuple[tuple[str, Kind], ...] = ()
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    """A file ("-" for standard input), or text from the clipboard, and the options that the user chose for it."""

    path: str = ""
    pasted: str = ""
    options: ReadOptions = ReadOptions()


@dataclass(frozen=True)
class TextLayout:
    """How a delimited file holds its table. Exported code needs this to say how to load the file."""

    encoding: str
    separator: str
    header: tuple[str, ...]  # the cells above the columns, exactly as they are written
    header_line: int  # 1-based; 0 for no header
    first_line: int  # of the first row
    width: int  # the number of cells in the first row


@dataclass(frozen=True)
class Note:
    """One line on a guess or on something left out."""

    text: Text
    setting: str = ""  # what changes the guess: a field of ReadOptions, "target", "measured" or "weight"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    notes: tuple[Note, ...] = ()
    source: Source | None = None
    read_with: ReadOptions = ReadOptions()  # the source's options with every guess filled in
    sheets: tuple[str, ...] = ()
    built_in: bool = False  # its name, column names and labels are messages of the catalog
    scratch: bool = False  # a strip to play with: its edits are not what-ifs
    lines: NDArray[np.int32] | None = None  # of each row in its source
    grid: TypedGrid | None = None  # the text that a typed table is read from
    layout: TextLayout | None = None  # None unless it was read from a delimited file

    def line_of(self, row: int) -> int:
        """Without a source, the row's number."""
        return int(self.lines[row]) if self.lines is not None and row < len(self.lines) else row + 1

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)
