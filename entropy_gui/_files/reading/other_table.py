"""Hold a table to which a tree is applied. Its cells stay as written until a column of the first table reads them."""

import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files.reading.cells.distinct import DistinctCells, as_tuple, factorize, spread
from entropy_gui._files.reading.cells.kinds import decide, survey
from entropy_gui._files.reading.cells.like_column import read_like
from entropy_gui._files.reading.cells.number_column import DecimalRule
from entropy_gui._files.reading.cells.text_columns import TextColumn
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.matching import find_label
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, ReadOptions, Table
from entropy_gui._scoring.arrays import Floats, Indices


class OtherTable:
    """Wrap a table that was read as text, or one that came with types of its own, as a frame does."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._columns = [column for column in table.columns if not column.formula]
        self.names = [column.name for column in self._columns]
        self._texts = [_texts_of(column) for column in self._columns]

    def find(self, name: str) -> int | None:
        """Return the index of the column with this name. Letter case counts only where it tells two names apart."""
        return find_label(self.names, name)

    def cell(self, row: int, index: int) -> str:
        return self._texts[index][row] or ""

    def cells(self, rows: Indices, index: int) -> list[str]:
        return self._texts[index].gather(rows).fill_null("").to_list()

    def read_as(self, own: Column, index: int, synonyms: dict[str, str] | None = None) -> Column:
        """Read a column as `own` was read. `synonyms` gives the label for a text that is not its usual spelling."""
        other, texts = self._columns[index], self._texts[index]
        is_stored = other.ordered or other.notation.stored_numbers  # so its numbers have a point, whatever own's have
        own = replace(own, notation=replace(own.notation, stored_numbers=is_stored))
        if own.ordered:
            return _read_values(own, texts)
        distinct, codes = factorize(texts.replace(synonyms) if synonyms else texts)
        read = read_like(own, distinct)
        # A frame's label may have spaces around it, which reading would take away.
        exact = {label: code for code, label in enumerate(own.labels)}
        found = [exact.get(text, code) for text, code in zip(as_tuple(distinct), read.values.tolist(), strict=True)]
        return replace(read, values=spread(np.array(found, dtype=np.int32), codes, BLANK_CODE))

    def sort_keys(self, index: int) -> Floats:
        """Return a number for each row by which to sort a column as whatever it seems to hold. A blank is NaN."""
        column = self._columns[index]
        if isinstance(column, TextColumn):
            found = survey(column.name, DistinctCells.of(column.cells), None)
            column = decide(
                Column(column.name, index, Kind.NUMERIC, np.empty(0)), found, ReadOptions(), DecimalRule("."), None
            )
        return np.where(column.known(), column.values, np.nan)


def _texts_of(column: Column) -> pl.Series:
    if isinstance(column, TextColumn):
        return column.cells
    distinct, places = np.unique(column.values, return_inverse=True)
    texts = [value_text(column, value) for value in distinct.tolist()]
    if column.strays is not None:
        places = np.where(column.strays == BLANK_CODE, places, column.strays + len(texts))
    return pl.Series([*texts, *column.stray_texts], dtype=pl.String).gather(places)


def _read_values(own: Column, texts: pl.Series) -> Column:
    """Read numbers or dates. Where the first table did not show how to, the cells must leave no doubt."""
    if own.kind is Kind.DATE and own.notation.day_first is None:
        ways = [replace(own.notation, day_first=True), replace(own.notation, day_first=False)]
    elif own.kind is Kind.NUMERIC and not own.notation.is_known:
        ways = [replace(own.notation, decimal="."), replace(own.notation, decimal=",")]
    else:
        return read_like(own, texts)
    one, other = (read_like(replace(own, notation=way), texts) for way in ways)
    if np.array_equal(one.values, other.values, equal_nan=True):
        return one
    if _fit(one, own) != _fit(other, own):
        return max(one, other, key=lambda read: _fit(read, own))
    example = texts[int(np.argmax(one.known() & (one.values != other.values)))]
    if own.kind is Kind.DATE:
        raise UserError(
            _(
                "It is not clear whether “{cell}” in “{name}” starts with the day or the month.",
                cell=example,
                name=own.name,
            ),
            _("Write the dates as 2024-01-31."),
        )
    raise UserError(
        _("It is not clear which decimal mark “{cell}” in “{name}” has.", cell=example, name=own.name),
        _("Open the first table again from its own file, which shows how its numbers are written."),
    )


def _fit(read: Column, own: Column) -> int:
    """Count the cells that speak for a reading: dates that exist, or numbers in the first table's range."""
    if own.kind is Kind.DATE:
        return int(read.known().sum())
    return int(((read.values >= np.nanmin(own.values)) & (read.values <= np.nanmax(own.values))).sum())
