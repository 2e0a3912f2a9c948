"""Hold a table as it was read: typed columns, where they came from, and what had to be guessed."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import Text
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.formula import Formula
from entropy_gui._sandbox.data.typed_grid import TypedGrid
from entropy_gui._scoring.arrays import BLANK_CODE as BLANK_CODE

STANDARD_INPUT = "-"


class Kind(StrEnum):
    NUMERIC = "numeric"
    DATE = "date"
    CATEGORICAL = "categorical"


class Role(StrEnum):
    """A role is what a file declares a column to be."""

    FEATURE = "feature"
    CLASS = "class"
    WEIGHT = "weight"
    COUNT = "count"
    IGNORED = "ignored"


@dataclass(frozen=True)
class MergedSpelling:
    written: str
    label: str  # that it went under


@dataclass(frozen=True)
class Notation:
    """A notation says how a column's cells were written, so that further cells can be read in the same way."""

    decimal: str = "."  # the mark for a number such as 1,234, which can be read with either
    only_that_decimal: bool = False  # the user chose it, so a number with the other mark is not a number
    stored_numbers: bool = False  # a workbook's own numbers have a point, whatever its text cells use
    units: tuple[str, ...] = ("",)  # the ways in which a cell may give the unit, the column's own first
    bound_step: float = 0  # how far <0.5 was put below 0.5, and >100 above 100
    durations: bool = False  # 36:30 is 36.5
    day_first: bool | None = None  # None where no cell could be read both ways
    merges_spellings: bool = False  # values that differ only in letter case, spacing or Unicode form are one
    merged: MergedSpelling | None = None  # an example of that
    is_known: bool = True  # a file of version 2 kept the values, but not how they were written
    declared_order: bool = False  # the file gave the order of the labels
    labels_from: Kind | None = None  # the labels were made from numbers or dates, and are written as those are shown


class ColumnChange(Frozen):
    """Say what the user wants changed in how a column is read. None leaves a thing as it is."""

    kind: Kind | None = None
    missing: tuple[str, ...] | None = None  # all the values that are to count as blank
    never_identifier: bool | None = None


@dataclass(frozen=True, eq=False)
class Column:
    """A column's arrays are shared between states and never written to.

    Numbers are finite float64, dates are float64 seconds since 1970-01-01, and NaN is blank.
    Categories are int32 indices into `labels`, and BLANK_CODE is blank. Labels are sorted: bands and scales
    in their natural order, all others by their characters.
    """

    name: str
    position: int  # 1-based, in the file's data rows
    kind: Kind
    values: NDArray[Any]
    labels: tuple[str, ...] = ()
    # A stray is a cell that holds more than its value, and is kept as it was written: a word among numbers or a missing
    # code, which count as blank, or a number with a mark. Per row, this is an index into `stray_texts` or BLANK_CODE.
    strays: NDArray[np.int32] | None = None
    # The true number is origin + value. Used where float64 alone would merge different numbers.
    origin: Decimal = Decimal(0)
    unit: str = ""  # shared by every cell and left out of the values: "$", "%", "kg"
    clock: bool = False  # a date column that holds times of day only, as seconds since midnight
    row_names: bool = False  # an unnamed leading column, as R and pandas write it
    ignored: bool = False
    role: Role = Role.FEATURE  # guides the first choice of class and weight only, so it is not saved
    added_labels: int = 0  # how many of the last labels are not the table's own, but were typed as what-ifs
    stray_texts: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()  # the values that count as blank, such as -999, as they would be shown
    never_identifier: bool = False  # the user wants it treated like any other feature
    notation: Notation = Notation()
    decisions: tuple[ReadingDecision, ...] = ()
    formula: Formula | None = None  # of a column that the user has added; see added_columns.py
    spellings: tuple[str, ...] = ()  # distinct cells that are not written plainly, for exported code to learn from
    description: str = ""  # as a statistics program's file gives one beside a short name

    @property
    def ordered(self) -> bool:
        return self.kind is not Kind.CATEGORICAL

    def known(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = ~np.isnan(self.values) if self.ordered else self.values != BLANK_CODE
        return mask


@dataclass(frozen=True)
class ReadOptions:
    """Say how to read a file. None means "work it out"."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for runs of spaces
    decimal: str | None = None
    header_row: int | None = None  # 1-based line or sheet row; 0 for no header
    sheet: str | None = None
    day_first: bool | None = None
    merge_spellings: bool = True  # values that differ only in letter case or Unicode form are one value
    as_text: bool = False  # every cell stays as it is written, and one column is enough
    keep_summary_rows: bool = False  # read rows that look like totals or units as data
    class_counts: bool | None = None  # the last columns count the rows of each class
    # These two name their columns, since the file may have gained or lost some by the time it is read again.
    kinds: tuple[tuple[str, Kind], ...] = ()
    missing: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by column name; a column that is listed has no other codes
    never_identifiers: tuple[str, ...] = ()  # column names
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    """A source is a file ("-" for standard input) or text from the clipboard, with the user's options for it."""

    path: str = ""
    pasted: str = ""
    options: ReadOptions = ReadOptions()


@dataclass(frozen=True)
class TextLayout:
    """Record how a delimited file holds its table. Exported code needs this to say how to load the file."""

    encoding: str
    separator: str
    header: tuple[str, ...]  # the cells above the columns, exactly as they are written
    header_line: int  # 1-based; 0 for no header
    first_line: int  # of the first row
    width: int  # the number of cells in the first row
    # Most loaders skip records, and a record is longer than a line where a cell holds a line break.
    records_before_header: int = 0
    records_before_rows: int = 0
    has_empty_lines: bool = False  # after the first row; a long file is searched only near its end


@dataclass(frozen=True)
class Note:
    """A note is one line on a guess or on something left out."""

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
        """Return a row's line in the source or, without a source, its number."""
        return int(self.lines[row]) if self.lines is not None and row < len(self.lines) else row + 1

    @property
    def own_columns(self) -> tuple[Column, ...]:
        """Return the columns that were read, without the added ones that follow them."""
        return tuple(column for column in self.columns if not column.formula)

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)
